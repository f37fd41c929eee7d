"""One language's command file: the shipped one, with the user's own over it."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import MISSING, dataclass, fields, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from dictate.errors import DictateError
from dictate.files.toml import read_toml
from dictate.paths import data_home
from dictate.session import actions

_CHOICE = re.compile(r"\[([^][]*)\]|\(([^()]*)\)")
_SLOT = re.compile(r"\s*(\{\w+\})\s*")
_LARGEST_IN_WORDS = 199


def key(words: str) -> str:
    """Keywords are compared without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", words.casefold())))


@dataclass(frozen=True)
class Wording:
    #: The command's name in the file: an action, and any values that the wording fixes.
    name: str
    #: Runs of keywords, and slots such as "{number}".
    parts: tuple[str, ...]
    #: False for one that is too like ordinary dictation, and so only typed.
    spoken: bool = True

    @cached_property
    def action(self) -> type[actions.Action]:
        found: type[actions.Action] = getattr(
            actions, self.name.split()[0].title().replace("_", "")
        )
        return found

    def build(self, values: dict[str, Any]) -> actions.Action:
        return self.action(*self.name.split()[1:], **values)

    def __str__(self) -> str:
        shown = {"{query}": "TEXT", "{old}": "TEXT", "{place}": "WORDS", "{source}": "WORDS"}
        return " ".join(
            shown.get(part, part[1:-1].upper()) if part[0] == "{" else part for part in self.parts
        )


class Wordings:
    def __init__(self, language: str) -> None:
        self.language = language
        data = dict(_shipped(language))
        path = data_home() / "commands" / f"{language}.toml"
        try:
            for name, value in read_toml(path).items():
                data[name] = data.get(name, {}) | value if isinstance(value, dict) else value
            self.commands = [
                _checked(spelling)
                for name, sayings in data.get("commands", {}).items()
                for wording in _wordings(name, sayings)
                for spelling in _spellings(wording, data.get("endings", {}))
            ]
            self.numbered = list(_wordings("", data.get("numbered", [])))
            self.that, self.capital = (set(map(key, data.get(n, []))) for n in ("that", "capital"))
            self.letters = {
                name: letter for letter, names in data.get("letters", {}).items() for name in names
            }
            self._other_numbers = {word: int(n) for word, n in data.get("numbers", {}).items()}
        except (TypeError, ValueError, AttributeError) as error:
            raise DictateError(f"Cannot use {path}: {error}.") from error

    @cached_property
    def numbers(self) -> dict[str, int]:
        from dictate.voice.sounds import in_words

        spelled = {in_words(str(n), self.language): n for n in range(_LARGEST_IN_WORDS + 1)}
        return spelled | self._other_numbers


@cache
def _shipped(language: str) -> dict[str, Any]:
    file = files(__package__) / "languages" / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def _wordings(name: str, sayings: str | list[str]) -> Iterator[Wording]:
    for saying in [sayings] if isinstance(sayings, str) else sayings:
        for words in _expanded(saying.removeprefix("/")):
            if parts := tuple(filter(None, _SLOT.split(" ".join(words.split())))):
                yield Wording(name, parts, spoken=not saying.startswith("/"))


def _spellings(wording: Wording, endings: dict[str, list[str]]) -> Iterator[Wording]:
    """Itself, and with its first word in each ending that sounds the same."""
    yield wording
    first, space, rest = wording.parts[0].partition(" ")
    for ending, others in endings.items():
        for other in others if first.endswith(ending) else ():
            opening = first.removesuffix(ending) + other + space + rest
            yield replace(wording, parts=(opening, *wording.parts[1:]))


def _expanded(saying: str) -> Iterator[str]:
    """Each way through its [optional words] and (one|or another). The help shows the first."""
    choice = _CHOICE.search(saying)
    if not choice:
        yield saying
        return
    options = (choice[1] or choice[2] or "").split("|")
    if choice[1]:
        options.insert(0 if choice.start() else len(options), "")
    for option in options:
        yield from _expanded(saying[: choice.start()] + option + saying[choice.end() :])


def _checked(wording: Wording) -> Wording:
    if wording.name not in _shipped("en")["commands"]:
        raise ValueError(f'there is no command "{wording.name}"')
    open_fields = fields(wording.action)[len(wording.name.split()) - 1 :]
    slots = {part[1:-1] for part in wording.parts if part[0] == "{"}
    needed = {field.name for field in open_fields if field.default is MISSING}
    if not needed <= slots <= {field.name for field in open_fields}:
        takes = " and ".join(f"{{{field.name}}}" for field in open_fields) or "no slot"
        raise ValueError(f'"{wording.name}" takes {takes}')
    return wording
