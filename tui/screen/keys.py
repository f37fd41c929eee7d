"""The keys. All of them reach a program in an ordinary terminal, and in tmux."""

from collections.abc import Iterable, Mapping

from dictate.errors import DictateError
from dictate.files.toml import read_toml
from dictate.paths import data_home
from dictate.voice.grammar import Grammar

#: A command that ends with this is put on the command line, to be finished there.
UNFINISHED = "..."
#: What only a screen can do. Every other key does what a command does.
OWN = {
    "@concordance": "concordance, of the selection if there is one",
    "@term": "take a term",
    "@microphone": "microphone off or on",
    "@theme": "light or dark",
}
_SHIPPED = {
    "enter": "confirm",
    "escape": UNFINISHED,
    "ctrl+n": "next",
    "ctrl+p": "previous",
    "ctrl+g": "go to ...",
    "ctrl+t": "take MT",
    "ctrl+r": "take match",
    **{f"f{number + 4}": f"take match {number}" for number in range(1, 5)},
    "ctrl+l": "@term",
    "ctrl+o": "copy source",
    "tab": "tag",
    "ctrl+@": "next words",
    "ctrl+b": "next doubt",
    "ctrl+f": "@concordance",
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "ctrl+j": "new line",
    "shift+enter": "new line",
    "ctrl+s": "export ...",
    "f1": "help",
    "f2": "@microphone",
    "f3": "page up",
    "f4": "page down",
    "f9": "@theme",
    "f12": "list segments",
    "ctrl+q": "quit",
}
_ON_SHOW = {
    "confirm": "confirm",
    "take MT": "MT",
    "take match": "match",
    "undo": "undo",
    UNFINISHED: "menu",
    "@microphone": "mic",
    "help": "help",
    "quit": "quit",
}
_NAMES = {"ctrl+space": "ctrl+@", "esc": "escape", "return": "enter"}
COMMANDING = [("Enter", "run", ""), ("Tab", "complete", ""), ("Esc", "back", "")]


def load(grammar: Grammar) -> dict[str, str]:
    """Each key's command, with the user's `keys.toml` over ours. An empty one frees the key."""
    path, keys = data_home() / "keys.toml", dict(_SHIPPED)
    for name, command in read_toml(path).items():
        known = isinstance(command, str) and (
            not command
            or command in OWN
            or command.endswith(UNFINISHED)
            or grammar.readings(command)
        )
        if not known:
            raise DictateError(f"Cannot use {path}: {command!r} is not a command.")
        key = name.lower().replace(" ", "").replace("-", "+")
        keys[_NAMES.get(key, key)] = command
    return {key: command for key, command in keys.items() if command}


def _shown(key: str) -> str:
    return {"escape": "Esc", "ctrl+@": "Ctrl+Space"}.get(key, key.title())


def on_show(keys: Mapping[str, str]) -> Iterable[tuple[str, str, str]]:
    """For the foot of the screen: a key, a word for it, and its command."""
    first = {command: key for key, command in reversed(list(keys.items()))}
    for command, word in _ON_SHOW.items():
        if command in first:
            yield _shown(first[command]).replace("Ctrl+", "^"), word, command


def help_rows(keys: Mapping[str, str]) -> list[tuple[str, str]]:
    words = OWN | {UNFINISHED: "the command line, with a list of commands"}
    return [
        *((_shown(key), words.get(command, command)) for key, command in keys.items()),
        ("Up, Down", "previous and next segment"),
        ("Right, End", "at the end: the completion's next word, or all of it"),
    ]
