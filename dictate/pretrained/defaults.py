"""Which models are used when the user names none."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dictate.asr.runtime import core_speed, has_gpu
from dictate.callbacks import Progress
from dictate.errors import DictateError
from dictate.files.disk import write_atomically
from dictate.machine import compute_threads
from dictate.paths import model_home
from dictate.pretrained import catalogue, store
from dictate.pretrained.hub import NotOnHub

#: The longest usual wait for text that a default model may cause.
PATIENCE_S = 1.1
_ONLY_A_JUDGE = "only-a-judge"


@dataclass(frozen=True)
class SpeechChoice:
    name: str
    #: The expected wait for a usual sentence, by model, most accurate first. Empty on a GPU.
    waits: dict[str, float]
    #: Billions of eight-bit operations a second.
    speed: float


def choose_speech(*, measure_again: bool = False) -> SpeechChoice:
    """The most accurate model that answers in time. The machine is measured only once."""
    entries = catalogue.entries("speech")
    if has_gpu():
        return SpeechChoice(entries[0].name, {}, 0.0)
    record = model_home() / "core-speed.json"
    if measure_again or not record.exists():
        record.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(record, json.dumps(core_speed()).encode())
    # A decoder step is bound by memory, so more cores help less and less.
    speed = json.loads(record.read_bytes()) * 2 * (compute_threads() / 2) ** 0.7
    waits = {entry.name: entry.work / speed for entry in entries}
    in_time = (name for name, wait in waits.items() if wait <= PATIENCE_S)
    return SpeechChoice(next(in_time, entries[-1].name), waits, speed)


def default_speech(progress: Progress) -> store.Installed:
    try:
        return store.fetch(choose_speech().name, progress)
    except DictateError:
        # Offline, any model that is here beats none.
        for entry in catalogue.entries("speech"):
            if model := store.find(entry.name):
                return model
        raise


def default_mt(source: str, target: str, progress: Progress) -> store.Installed | None:
    """The best installed model for the pair, so that no connection is opened once there is one."""
    for entry in catalogue.mt_candidates(source, target):
        if (model := store.find(entry.name)) and not (model.folder / _ONLY_A_JUDGE).exists():
            return model
    return None if _no_mt_note(source, target).exists() else fetch_best_mt(source, target, progress)


def fetch_best_mt(source: str, target: str, progress: Progress) -> store.Installed | None:
    """The first candidate that the Hub offers. If there is none, that is remembered."""
    for entry in catalogue.mt_candidates(source, target):
        with suppress(NotOnHub):
            model = store.fetch(entry.name, progress)
            (model.folder / _ONLY_A_JUDGE).unlink(missing_ok=True)
            return model
    _no_mt_note(source, target).touch()
    return None


def fetch_judge(name: str, progress: Progress) -> store.Installed:
    """An MT model that is wanted for scoring. Being here must not make it any pair's default."""
    if not (model := store.find(name)):
        model = store.fetch(name, progress, "mt")
        (model.folder / _ONLY_A_JUDGE).touch()
    return model


def _no_mt_note(source: str, target: str) -> Path:
    return model_home() / f"no-mt-for-{source}-{target}"
