"""Which labeller a language has. Those the user trained cannot be fetched again, so are data."""

import shutil
import tempfile
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from dictate.callbacks import Progress, do_nothing
from dictate.errors import DictateError
from dictate.languages import language_code, language_name
from dictate.paths import data_home

if TYPE_CHECKING:
    from dictate.punctuation.labeller.network import Labeller

NO_LABELLER = "none"
_ENGLISH_BASE, _MULTILINGUAL_BASE = "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"
_FEWEST_WORDS, _MOST_WORDS = 500, 10_000_000
#: A short text is read several times, until about this many words have been.
_ENOUGH_WORDS, _MOST_EPOCHS = 300_000, 10


def _folder(language: str) -> Path:
    return data_home() / "labellers" / language_code(language)


def load_labeller(name: str | None, language: str, progress: Progress) -> "Labeller | None":
    """`name` is a Hub name, a folder or "none". Without one, the language's own, if it has one."""
    folder = _folder(language)
    if (name or "").lower() == NO_LABELLER or not (name or folder.is_dir()):
        return None
    from dictate.pretrained import store
    from dictate.punctuation.labeller.network import Labeller

    if name:
        model = store.fetch(name, progress, "labeller")
        with model.loading():
            return Labeller(model.folder)
    try:
        return Labeller(folder)
    except Exception as error:
        raise DictateError(
            f"Cannot load the labeller in {folder} ({error}): train it again, or remove it."
        ) from error


def train_labeller(
    texts: Sequence[str | PathLike[str]],
    language: str,
    base: str | None = None,
    epochs: int | None = None,
    progress: Progress = do_nothing,
) -> int:
    """Train a language's labeller, in place of its last. Returns how many words it learned from."""
    from dictate.asr.runtime import has_gpu
    from dictate.pretrained import conversion, store
    from dictate.punctuation.labeller.examples import read_examples
    from dictate.punctuation.labeller.training import fine_tune

    folder = _folder(language)
    if epochs is not None and epochs < 1:
        raise DictateError("Training needs at least one epoch.")
    examples = [example for text in texts for example in read_examples(Path(text), language)]
    if not _FEWEST_WORDS <= len(examples) <= _MOST_WORDS:
        raise DictateError(
            f"Training takes {_FEWEST_WORDS} to {_MOST_WORDS:,} words, not {len(examples):,}."
        )
    if not any(mark for _, mark in examples):
        raise DictateError("The text has no punctuation to learn from.")
    base = base or (_ENGLISH_BASE if folder.name == "en" else _MULTILINGUAL_BASE)
    checkpoint = store.checkpoint_of(base, progress)
    family = conversion.family_of(checkpoint, base)
    if family not in (encoders := conversion.FAMILIES["labeller"]):
        raise DictateError(f"{base} is a {family} model; a base is one of {', '.join(encoders)}.")
    epochs = epochs or max(1, min(_MOST_EPOCHS, _ENOUGH_WORDS // len(examples)))
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as workshop:
        trained, converted, old = (Path(workshop, name) for name in ("trained", "new", "old"))
        fine_tune(checkpoint, examples, epochs, trained, progress)
        converted.mkdir()
        progress("Converting the labeller", 0, None)
        conversion.convert("the labeller", family, trained, converted, gpu=has_gpu())
        progress("Converting the labeller", 1, 1)
        if folder.exists():
            folder.rename(old)
        converted.rename(folder)
    return len(examples)


def remove_labeller(language: str) -> None:
    if not _folder(language).is_dir():
        raise DictateError(f"No labeller has been trained for {language_name(language)}.")
    shutil.rmtree(_folder(language))
