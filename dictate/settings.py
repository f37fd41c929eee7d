"""What the translator has chosen, kept in the data folder for all jobs."""

import json
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from dictate.errors import DictateError
from dictate.files.disk import write_atomically
from dictate.files.toml import read_toml
from dictate.paths import data_home

if TYPE_CHECKING:
    from punct.dictation import Marks

_VALUES = {"marks": ("mixed", "automatic", "spoken"), "theme": ("", "light", "dark")}


@dataclass(frozen=True)
class Settings:
    numbers: bool = False
    suggestions: bool = True
    explanations: bool = True
    neighbours: bool = True
    completions: bool = True
    post_editing: bool = False
    marks: "Marks" = "mixed"
    theme: str = ""
    sounds: bool = True
    read_back: bool = False
    log: bool = True
    keep_audio: bool = False
    microphone: str = ""

    @classmethod
    def load(cls) -> Self:
        settings, path = cls(), data_home() / "settings.toml"
        for name, value in read_toml(path).items():
            try:
                settings = settings.changed(name, value)
            except DictateError as error:
                raise DictateError(f"Cannot use {path}: {error}") from error
        return settings

    def changed(self, name: str, value: object) -> Self:
        old = asdict(self).get(name)
        if old is None:
            raise DictateError(f'There is no setting "{name}".')
        if isinstance(old, bool):
            value = {"on": True, "off": False}.get(str(value), value)
        if type(value) is not type(old) or value not in _VALUES.get(name, (value,)):
            raise DictateError(f'The setting "{name}" cannot be {value!r}.')
        change: dict[str, Any] = {name: value}
        return replace(self, **change)

    def save(self) -> None:
        # TOML spells these values as JSON does.
        lines = (f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in asdict(self).items())
        write_atomically(data_home() / "settings.toml", "".join(lines).encode())
