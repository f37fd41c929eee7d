"""What the checks know of a language: `languages/<code>.toml`, and word lists."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

from babel import UnknownLocaleError
from babel.numbers import get_decimal_symbol

from dictate.steering.steering import general_model
from lm_adapt.general import GeneralModel


@dataclass(frozen=True)
class Language:
    """The lists hold regular expressions for whole words, in any letter case."""

    code: str
    #: Characters for each character of the same text in English; 0 if that is unknown.
    length: float = 0.0
    #: The usual ones first.
    negations: Sequence[str] = ()
    #: Words that another language may well say with a negation: "fail", "unless", "only".
    near_negations: Sequence[str] = ()
    #: Turns of phrase that look like a negation and are none: "not only".
    false_negations: Sequence[str] = ()
    #: Words that stand for a number without being its cardinal or ordinal.
    numbers: Mapping[str, float] = field(default_factory=dict)
    #: Words that multiply the number before them.
    scales: Mapping[str, float] = field(default_factory=dict)
    #: Units that a translator may convert to metric ones, or from them.
    imperial: Sequence[str] = ()
    #: What puts a time on the twelve-hour clock, beside a.m. and p.m.
    times_of_day: Sequence[str] = ()
    #: Forms of address, without case or accents. They have capitals, and are translated.
    titles: Sequence[str] = ()
    #: Words that rightly come twice running.
    doubles: Sequence[str] = ()

    @property
    def has_lists(self) -> bool:
        return bool(self.negations)

    @cached_property
    def decimal(self) -> str:
        try:
            return get_decimal_symbol(self.code)
        except UnknownLocaleError:
            return "."

    @cached_property
    def general(self) -> GeneralModel:
        return general_model(self.code)


@cache
def language(code: str) -> Language:
    """One with no file gets only the checks that need none."""
    file = files("dictate.quality") / "languages" / f"{code}.toml"
    return Language(code, **(tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}))


def find_words(patterns: Sequence[str], text: str) -> list[re.Match[str]]:
    pattern = rf"(?<!\w)(?:{'|'.join(patterns)})(?:(?<=')|(?!\w))"
    return list(re.finditer(pattern, text, re.IGNORECASE)) if patterns else []
