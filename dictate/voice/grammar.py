"""Turns a command's words into actions."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.resources import files
from itertools import islice
from typing import Any, NamedTuple

from dictate.session.actions import Action, Numbered, Spoken, That
from dictate.voice.wordings import Wordings, key

ENGLISH = "en"
_MOST_READINGS = 50
_MOST_WORDS = 200
_QUOTED = re.compile(r'"(.*)"|\'(.*)\'', re.DOTALL)
_DIGITS = re.compile(r"#?([0-9]{1,9})[.,!?]?")
# What a recogniser puts round a command's words.
_STRAY_MARKS = ' .,;:!?"“”„«»¿¡…\u00a0\u202f'
_REFERENCES = ("words", "place", "source")

Words = Sequence[re.Match[str]]


class HelpRow(NamedTuple):
    group: str
    english: str
    #: In the target language; "" if that is English, or has no such wording.
    local: str
    does: str


class Grammar:
    """The commands of one language, and of English, which always works."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = language
        self.languages = [Wordings(code) for code in dict.fromkeys((language, ENGLISH))]
        wordings = [wording for each in self.languages for wording in each.commands]
        # "move tag 1 after X" is tried before "move X after Y".
        self._wordings = sorted(
            wordings, key=lambda wording: -sum(len(p) for p in wording.parts if p[0] != "{")
        )

    def readings(self, command: str, *, spoken: bool = False) -> list[Action]:
        """What the words can mean, likeliest first. Only the target can tell which is meant in
        "replace tea with milk with coffee"."""
        # French sets a space before the mark that a recogniser ends with.
        command = command.strip(_STRAY_MARKS) if spoken else command
        # A recogniser may write "Replace-10" or "Tag1".
        pattern = r"(?:(?!(?<=\w\w)-\d|(?<=[a-z])\d)\S)+|\d\S*" if spoken else r"\S+"
        words = list(islice(re.finditer(pattern, command), _MOST_WORDS + 1))
        if len(words) > _MOST_WORDS:
            return []
        start = key(command[:60])
        found = (
            wording.build(values)
            for wording in self._wordings
            if wording.spoken or not spoken
            if wording.parts[0][0] == "{" or start.startswith(key(wording.parts[0]))
            for values in self._match(wording.parts, words, spoken)
        )
        return list(islice(found, _MOST_READINGS))

    @cached_property
    def help(self) -> list[HelpRow]:
        groups = tomllib.loads(files(__package__).joinpath("help.toml").read_text("utf-8"))
        *local, english = (
            {wording.name: str(wording) for wording in reversed(each.commands)}
            for each in self.languages
        )
        return [
            HelpRow(group, english[name], local[0].get(name, "") if local else "", does)
            for group, commands in groups.items()
            for name, does in commands.items()
            if name in english
        ]

    def search(self, typed: str) -> list[HelpRow]:
        """The commands that these letters begin, and then those that they occur in."""
        letters, first = typed.strip().lower(), typed.lower().split()[:1]

        def rank(row: HelpRow) -> int:
            sayings = [say.lower() for say in (row.english, row.local) if say]
            if sayings[0].startswith(letters):
                return 0
            if any(say.startswith(letters) or say.split()[:1] == first for say in sayings):
                return 1
            return 2 if letters in " ".join((*sayings, row.does.lower())) else 3

        return sorted((row for row in self.help if rank(row) < 3), key=rank)

    def usage(self, command: str) -> list[str]:
        """The commands that start with the same word."""
        first = command.lower().split()[:1]
        sayings = (say for row in self.help for say in (row.english, row.local) if say)
        return [say for say in sayings if say.lower().split()[:1] == first]

    def _match(self, parts: Sequence[str], words: Words, spoken: bool) -> Iterator[dict[str, Any]]:
        if not parts or not words:
            if not parts and not words:
                yield {}
            return
        part, said = parts[0], ""
        for count in range(1 if parts[1:] else len(words), len(words) + 1):
            text = words[0].string[words[0].start() : words[count - 1].end()]
            if part[0] != "{":
                said = key(text)
                if said == key(part) and key(words[0][0]) and key(words[count - 1][0]):
                    yield from self._match(parts[1:], words[count:], spoken)
                if len(said) >= len(key(part)):
                    return
            elif rests := list(self._match(parts[1:], words[count:], spoken)):
                for value in self._values(part[1:-1], text, words[:count], spoken):
                    yield from ({part[1:-1]: value, **rest} for rest in rests)

    def _values(self, slot: str, text: str, words: Words, spoken: bool) -> Iterator[Any]:
        if slot in ("number", "last"):
            if (number := self.number(text)) is not None:
                yield number
        elif slot == "letters":
            if letters := self._spelled(words):
                yield Spoken(letters) if spoken else letters
        elif spoken:
            if slot in _REFERENCES:
                yield from self._references(text, words)
            if text := text.strip(_STRAY_MARKS):
                yield Spoken(text)
        else:
            # Quotes may fence in a path or a keyword, but new text is taken as typed.
            if slot != "text" and _QUOTED.fullmatch(text) and (inner := text[1:-1].strip()):
                yield inner
            yield text
            if slot in _REFERENCES:
                yield from self._references(text, words)

    def number(self, text: str) -> int | None:
        if digits := _DIGITS.fullmatch(text):
            return int(digits[1])
        return self._numbers.get(key(text))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {key(w): n for each in reversed(self.languages) for w, n in each.numbers.items()}

    def _references(self, text: str, words: Words) -> Iterator[Numbered | That]:
        for language in self.languages:
            if key(text) in language.that:
                yield That()
            for wording in language.numbered:
                for found in self._match(wording.parts, words, spoken=False):
                    yield Numbered(found["number"], found.get("last", found["number"]))

    def _spelled(self, words: Words) -> str:
        """Empty unless every word is a letter, a letter's name, a digit or "capital"."""
        names = {key(n): sign for each in self.languages for n, sign in each.letters.items()}
        capitals = {word for each in self.languages for word in each.capital}
        letters, capital = "", False
        for word in (match[0].strip(_STRAY_MARKS) for match in words):
            pieces = re.findall(r"[^\W_]+", word)
            if key(word) in capitals:
                capital = True
                continue
            if word.isupper() or word.isdecimal() or all(len(piece) == 1 for piece in pieces):
                more = "".join(pieces).lower()
            elif key(word) in names:
                more = names[key(word)]
            elif (number := self.number(word)) is not None:
                more = str(number)
            else:
                return ""
            letters += more.capitalize() if capital else more
            capital = False
        return letters
