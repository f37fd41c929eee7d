"""Converted models on disk. A model's folder appears whole or not at all."""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from filelock import FileLock

from dictate.asr.runtime import has_gpu
from dictate.callbacks import Progress, do_nothing
from dictate.errors import DictateError
from dictate.paths import model_home
from dictate.pretrained import catalogue, conversion, hub
from dictate.pretrained.catalogue import Role

# Raise this when converted folders change, and they will be made again.
FORMAT = 1


@dataclass(frozen=True)
class Installed:
    name: str
    family: str
    licence: str
    folder: Path

    @property
    def role(self) -> Role:
        return next(role for role, known in conversion.FAMILIES.items() if self.family in known)

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Each runtime has its own exceptions for a damaged file; the remedy is the same."""
        try:
            yield
        except DictateError:
            raise
        except Exception as error:
            raise DictateError(
                f"Cannot load {self.name} ({error}). If it is damaged, "
                f"`dictate models remove {self.name}` lets it be fetched again."
            ) from error

    @property
    def size(self) -> int:
        return sum(file.stat().st_size for file in self.folder.rglob("*") if file.is_file())


@dataclass(frozen=True)
class Listed:
    name: str
    role: Role
    installed: bool
    #: On disk if installed, and otherwise to download.
    size_mb: int
    licence: str


def _root() -> Path:
    return model_home() / f"v{FORMAT}-{'gpu' if has_gpu() else 'cpu'}"


def _folder_for(name: str) -> Path:
    identity = name.lower()
    if (checkpoint := Path(name)).is_dir():
        # A checkpoint that is trained further in place is another model.
        files = sorted(file for file in checkpoint.resolve().iterdir() if file.is_file())
        identity = repr([(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files])
    readable = re.sub(r"[^a-z0-9]+", "-", Path(name).name.lower())[:60]
    return _root() / f"{readable}-{hashlib.sha256(identity.encode()).hexdigest()[:10]}"


def _read(folder: Path) -> Installed:
    return Installed(**json.loads((folder / "model.json").read_bytes()), folder=folder)


def installed() -> list[Installed]:
    return [_read(card.parent) for card in sorted(_root().glob("*/model.json"))]


def listing() -> list[Listed]:
    """The installed models, then the rest of the catalogue."""
    here = [Listed(m.name, m.role, True, round(m.size / 1e6), m.licence) for m in installed()]
    return here + [
        Listed(entry.name, role, False, entry.download_mb, entry.licence)
        for role in get_args(Role)
        for entry in catalogue.entries(role)
        if not find(entry.name)
    ]


def find(name: str) -> Installed | None:
    folder = _folder_for(name)
    return _read(folder) if (folder / "model.json").exists() else None


def fetch(name: str, progress: Progress = do_nothing, role: Role | None = None) -> Installed:
    """The model of this Hub name or folder, downloaded and converted if it is not here yet."""
    model = find(name) or _install(name, progress)
    if role not in (None, model.role):
        kinds = {"speech": "a speech model", "mt": "an MT model", "labeller": "a labeller"}
        raise DictateError(f"{name} is {kinds[model.role]}, not {kinds[role]}.")
    return model


def _install(name: str, progress: Progress) -> Installed:
    folder = _folder_for(name)
    workshop = _root() / "unfinished" / folder.name
    workshop.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(workshop.with_suffix(".lock")):
        if model := find(name):
            return model
        if Path(name).is_dir():
            checkpoint, licence = Path(name).resolve(), "see its folder"
        else:
            checkpoint = workshop / "download"
            licence = hub.download(name, checkpoint, progress)
        family = conversion.family_of(checkpoint, name)
        task = f"Converting {name}"
        progress(task, 0, None)
        workshop.mkdir(exist_ok=True)
        # A fresh folder each time: the converter of a killed run may still be writing to its own.
        converted = Path(tempfile.mkdtemp(dir=workshop))
        conversion.convert(name, family, checkpoint, converted, gpu=has_gpu())
        shown = str(checkpoint) if Path(name).is_dir() else name
        card = {"name": shown, "family": family, "licence": licence}
        (converted / "model.json").write_text(json.dumps(card))
        shutil.rmtree(folder, ignore_errors=True)
        converted.chmod(0o755)
        converted.rename(folder)
        shutil.rmtree(workshop, ignore_errors=True)
        progress(task, 1, 1)
    return _read(folder)


def checkpoint_of(name: str, progress: Progress = do_nothing) -> Path:
    """A model as it was published, to train on. One from the Hub is downloaded once and kept."""
    if Path(name).is_dir():
        return Path(name)
    folder = model_home() / "checkpoints" / _folder_for(name).name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            unfinished = folder.with_suffix(".part")
            hub.download(name, unfinished, progress)
            unfinished.rename(folder)
    return folder


def remove(name: str) -> None:
    """Delete our converted copy. A folder of the user's is never touched."""
    spellings = (name.lower(), str(Path(name).resolve()).lower())
    copies = [model for model in installed() if model.name.lower() in spellings]
    if not copies:
        raise DictateError(f"{name} is not installed; `dictate models` lists what is.")
    for model in copies:
        (model.folder / "model.json").unlink()
        shutil.rmtree(model.folder)
