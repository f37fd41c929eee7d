"""From a model's name, or a language pair, to a translator."""

from collections.abc import Sequence
from functools import cache

import ctranslate2

from dictate.asr.runtime import has_gpu
from dictate.callbacks import Progress
from dictate.machine import compute_threads
from dictate.mt.families import UnknownPair, pieces_for
from dictate.mt.translator import Translator
from dictate.pretrained import defaults, store


def load_translator(
    name: str | None, source: str, target: str, progress: Progress, loaded: Sequence[Translator]
) -> Translator | None:
    """One of the `loaded` translators lends its network if it has the same model."""
    model = (
        store.fetch(name, progress, "mt") if name else defaults.default_mt(source, target, progress)
    )
    if model is None:
        return None
    try:
        with model.loading():
            pieces = pieces_for(model, source, target)
            networks = (each.network for each in loaded if each.name == model.name)
            network = next(networks, None) or _open(model)
    except UnknownPair:
        if name:
            raise
        return None
    identity = f"{model.folder.name} {source} {target}"
    return Translator(model.name, identity, network, pieces, cache(lambda: _open(model)))


def _open(model: store.Installed) -> ctranslate2.Translator:
    ctranslate2.set_random_seed(0)
    return ctranslate2.Translator(
        str(model.folder),
        # CTranslate2 sees a GPU even where the CUDA libraries that it needs are missing.
        device="auto" if has_gpu() else "cpu",
        compute_type="auto",
        intra_threads=compute_threads(),
    )
