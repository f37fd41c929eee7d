"""The models of one run, each loaded on first use. Safe to share between threads."""

import threading
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from dictate.callbacks import Progress, do_nothing
from dictate.languages import language_code
from dictate.mt.translations import Translations
from dictate.paths import data_home
from dictate.priority import Priority
from dictate.steering import prepared
from dictate.steering.context import Context

# The editor builds an engine before it takes keys, so the heavy imports wait until they are needed.
if TYPE_CHECKING:
    import onnxruntime

    from dictate.asr.clip import Clip
    from dictate.asr.recogniser import Recogniser
    from dictate.asr.transcript import Transcript
    from dictate.audio.phrases import PhraseCutter
    from dictate.audio.samples import Samples
    from dictate.mt.translator import Translator
    from dictate.steering.steering import Steering
    from dictate.steering.weights import Weights

NO_MT = "none"


class Engine:
    """`model` and `mt` are Hub names or folders; `mt="none"` turns MT off. None picks the best.

    `lm` is an n-gram model of the target language, in ARPA or KenLM's binary format.
    """

    def __init__(
        self,
        model: str | None = None,
        mt: str | None = None,
        progress: Progress = do_nothing,
        lm: str | PathLike[str] | None = None,
    ) -> None:
        self._model, self._mt = model, mt
        self._lm = None if lm is None else Path(lm)
        self.progress = progress
        self.priority = Priority()
        self._recogniser: Recogniser | None = None
        self._translators: dict[tuple[str, str], Translator | None] = {}
        self._silero: onnxruntime.InferenceSession | None = None
        self._steering: Steering | None = None
        self._loading_speech, self._loading_mt = threading.Lock(), threading.Lock()
        self._loading_steering, self._preparing = threading.Lock(), threading.Lock()

    def recogniser(self) -> "Recogniser":
        from dictate.asr.loading import load_recogniser, own_weights

        with self._loading_speech:
            if self._recogniser is None:
                self._recogniser = load_recogniser(self._model, self.progress, self._lm)
                if weights := own_weights(self._model):
                    self.steering().weights = weights
            return self._recogniser

    def weights(self) -> "Weights":
        """The steering weights for this speech model. One that was named is loaded to tell."""
        if self._model:
            self.recogniser()
        return self.steering().weights

    def translator(self, source_lang: str, target_lang: str) -> "Translator | None":
        """None if MT is off, or no model can be had for the pair."""
        pair = language_code(source_lang), language_code(target_lang)
        if (self._mt or "").lower() == NO_MT or pair[0] == pair[1]:
            return None
        from dictate.mt.loading import load_translator

        with self._loading_mt:
            if pair not in self._translators:
                loaded = [each for each in self._translators.values() if each]
                self._translators[pair] = load_translator(self._mt, *pair, self.progress, loaded)
            return self._translators[pair]

    def steering(self) -> "Steering":
        """The user's steering: it has their weights and own words, and learns from `confirm`."""
        from dictate.steering.steering import Steering
        from dictate.steering.weights import Weights

        with self._loading_steering:
            self._steering = self._steering or Steering(Weights.of_user(), data_home() / "words")
            return self._steering

    def translations(self, context: Context, *, wait: bool = True) -> Translations:
        """The MT outputs for a source. Without `wait`, only if they are already prepared."""
        if not (context.source.strip() and context.source_lang):
            return Translations()
        pair = language_code(context.source_lang), language_code(context.target_lang)
        translator = self.translator(*pair) if wait else self._translators.get(pair)
        if translator is None:
            return Translations()
        key = prepared.key_for(translator.identity, context.source)
        if (translations := prepared.load(key)) or not wait:
            return translations or Translations()
        with self._preparing:
            if not (translations := prepared.load(key)):
                translations = translator.explore(context.source, self.priority.give_way)
                prepared.save(key, translations)
        return translations

    def prepare(self, context: Context) -> str:
        """Do a sentence's MT ahead of its speech, and return the best translation, if any."""
        translations = self.translations(context)
        # The first model of a language loads its word lists, which speech should not wait for.
        self.steering().sentence(context, Translations())
        return translations.text

    def confirm(self, context: Context, target: str, heard: str = "") -> None:
        """Learn a finished target. `heard` is what the recogniser had written for it."""
        self.steering().confirm(context, target, heard)

    def phrase_cutter(self) -> "PhraseCutter":
        from dictate.audio.phrases import PhraseCutter
        from dictate.audio.voicing import Voicing, load_silero

        self._silero = self._silero or load_silero()
        return PhraseCutter(Voicing(self._silero).chances)

    def listen(self, audio: "str | PathLike[str] | Samples", language: str) -> "Clip":
        """A file, or mono samples at 16 kHz, ready to be decoded once or under many steerings."""
        from dictate.asr.clip import Clip
        from dictate.audio.samples import as_samples

        language_code(language)
        samples = as_samples(audio)
        return Clip(self.recogniser(), self.phrase_cutter().cut_recording(samples), language)

    def transcribe(
        self, audio: "str | PathLike[str] | Samples", context: Context, *, steer: bool = True
    ) -> "Transcript":
        """What was said in a recording of any length."""
        from dictate.steering.sentence import SentenceModel

        clip = self.listen(audio, context.target_lang)
        if not steer:
            return clip.decode(SentenceModel.plain(), context.before)
        model = self.steering().sentence(context, self.translations(context))
        return clip.decode(model, context.before)
