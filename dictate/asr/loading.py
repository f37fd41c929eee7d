"""From a model's name to its recogniser."""

from pathlib import Path

from dictate.asr.ctc.extra import CTC_FAMILIES, require_extra
from dictate.asr.ctc.settings import ctc_weights
from dictate.asr.ngrams.recogniser import NgramRecogniser, load_ngrams
from dictate.asr.recogniser import Recogniser
from dictate.asr.runtime import has_gpu
from dictate.asr.whisper.recogniser import WhisperRecogniser
from dictate.callbacks import Progress
from dictate.pretrained import defaults, store
from dictate.steering.weights import Weights


def load_recogniser(name: str | None, progress: Progress, lm: Path | None = None) -> Recogniser:
    if lm is None:
        return _load(name, progress)
    require_extra("An n-gram model (--lm)")
    # First, so that a bad file is found before any download.
    ngrams, identity = load_ngrams(lm)
    recogniser = _load(name, progress)
    strength = (own_weights(name) or Weights.shipped()).strength
    return NgramRecogniser(recogniser, ngrams, identity, strength)


def own_weights(name: str | None) -> Weights | None:
    """For an installed model whose engine is steered otherwise than Whisper."""
    model = store.find(name) if name else None
    return ctc_weights() if model and model.family in CTC_FAMILIES else None


def _load(name: str | None, progress: Progress) -> Recogniser:
    model = store.fetch(name, progress, "speech") if name else defaults.default_speech(progress)
    with model.loading():
        if model.family in CTC_FAMILIES:
            require_extra(model.name)
            from dictate.asr.ctc.recogniser import CtcRecogniser

            return CtcRecogniser(model.name, model.folder, gpu=has_gpu())
        return WhisperRecogniser(model.name, model.folder, gpu=has_gpu())
