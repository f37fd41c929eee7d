"""Numbers that differ, however each language writes them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from num2words import CONVERTER_CLASSES, num2words

from dictate.alignment.words import RUN
from dictate.quality.finding import Finding
from dictate.quality.language import find_words, language
from dictate.quality.text import Sides, Text, bare

_DIGITS = re.compile(r"\d{1,3}(?:[ \u00a0\u2009\u202f']\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*")
_SEPARATOR = re.compile(r"\D")
_TWELVE_HOURS = re.compile(r"\d ?[ap]\.?m\b", re.IGNORECASE)
_METRIC = (
    "°",
    "[kcm]?[mgl]",
    "ha",
    r"(?:[kq]u?il[oó]|chil|[cz]ent[ií]|m[eè]t|lit|he[ck]t|gra|degré)\w*",
)
# What may stand between a number and its unit: "2 to 4 inches".
_UP_TO_UNIT = r"(?:(?:\s\w{1,3}\s|\s?[-–]\s?)[\d.,]+)?(?:\s\w\w\s|[\s-]*)"
_SPELLED = (*range(100), *range(100, 1000, 100), *range(1000, 21000, 1000))
_BOTH_SYSTEMS = {"imperial", "metric"}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_LONGEST_SPELLING = 4
_MOST_DIGITS = 20


class _Number(NamedTuple):
    start: int
    end: int
    #: Its amount, if it is one, and its digits as they are grouped: "1.2.3" has only those.
    values: frozenset[float | str]
    #: What stands between its separators, as in a date or a clock time.
    parts: tuple[float, ...]
    scale: float
    in_digits: bool = True
    #: False for words that are often something else, as "one", "second" and "May" are.
    certain: bool = True

    def equals(self, other: "_Number") -> bool:
        # In "5 to 10 million", the first has no scale of its own.
        unscaled = 1 in (self.scale, other.scale) and self.values & other.values
        return bool(unscaled or self.amounts() & other.amounts())

    def amounts(self) -> set[float]:
        return {round(v * self.scale, 6) for v in self.values if not isinstance(v, str)}


def number_findings(sides: Sides) -> Iterator[Finding]:
    source, target, _ = sides
    in_source, in_target = list(_numbers(source)), list(_numbers(target))
    lost, new = _unpaired(in_source, in_target)
    clock = any(
        _TWELVE_HOURS.search(text.plain) or find_words(text.language.times_of_day, text.plain)
        for text in (source, target)
    )
    lost, new = _unexplained(lost, new, target, clock), _unexplained(new, lost, source, clock)
    for number in new:
        said, place = target.quote(*number[:2]), target.place(number.start)
        message, replaced = f"{said} is not in the source.", in_source
        if meant := min(lost, key=lambda n: abs(source.place(n.start) - place), default=None):
            lost.remove(meant)
            replaced = [meant]
            message = f"The target has {said} where the source has {source.quote(*meant[:2])}."
        elif not number.in_digits or any(n.certain and n.equals(number) for n in in_source):
            continue
        if any({_system(n, source), _system(number, target)} == _BOTH_SYSTEMS for n in replaced):
            yield Finding("number", "warning", f"{message} Check the conversion.", *number[:2])
        else:
            yield Finding("number", "error", message, *number[:2])
    for number in lost:
        if number.in_digits:
            # An amount that the source gives twice, or in two units, may well be given once.
            aside = "(" in source.plain[max(number.start - 3, 0) : number.start]
            spare = aside or _system(number, source) == "imperial"
            spare = spare or any(map(number.equals, in_target)) or not target.language.has_lists
            gap = target.gap_near(source.place(number.start))
            message = f"The source's {source.quote(*number[:2])} is missing."
            yield Finding("number", "warning" if spare else "error", message, gap, gap)


def _system(number: _Number, text: Text) -> str:
    for system, units in (("imperial", text.language.imperial), ("metric", _METRIC)):
        pattern = re.compile(rf"{_UP_TO_UNIT}(?:{'|'.join(units)})(?![^\W\d])", re.IGNORECASE)
        if units and pattern.match(text.plain, number.end):
            return system
    return ""


def _unpaired(ours: list[_Number], theirs: list[_Number]) -> tuple[list[_Number], list[_Number]]:
    """Digits pair with digits and words with words, before they pair with each other."""
    ours, theirs = ours.copy(), theirs.copy()
    for kind in (attrgetter("in_digits", "certain"), attrgetter("certain"), type):
        for number in ours.copy():
            alike = (other for other in theirs if kind(other) == kind(number))
            if partner := next(filter(number.equals, alike), None):
                ours.remove(number)
                theirs.remove(partner)
    return ours, theirs


def _unexplained(
    numbers: list[_Number], others: list[_Number], text: Text, clock: bool
) -> list[_Number]:
    """Those that the other side has not even in a time, a date, a short year or "fivefold"."""
    spellings = _spellings(text.language.code)

    def is_same(part: float, other: float) -> bool:
        gap, low = abs(part - other), min(part, other)
        return not gap or (clock and gap == 12 and low <= 12) or (gap in (1900, 2000) and low < 100)

    def is_reworded(number: _Number) -> bool:
        # Two amounts that are written alike have been compared already.
        rewritten = [n for n in others if clock or 1 in (len(n.parts), len(number.parts))]
        theirs = [part for n in rewritten if n.scale == number.scale for part in n.parts]
        needed = [part for part in number.parts if part] or number.parts
        if all(any(is_same(part, other) for other in theirs) for part in needed):
            return True
        words = tuple(w for w, (value, _) in spellings.items() if value in number.values and w[2:])
        return any(form.startswith(words) and form not in spellings for form in text.forms)

    return [number for number in numbers if number.certain and not is_reworded(number)]


def _numbers(text: Text) -> Iterator[_Number]:
    scales = text.language.scales
    longest_first = "|".join(sorted(scales, key=len, reverse=True))
    scale_word = re.compile(rf"(?:\s*|-)({longest_first})\b", re.IGNORECASE)

    def scaled(end: int) -> tuple[int, float]:
        word = scales and scale_word.match(text.plain, end)
        return (word.end(), scales.get(word[1].lower(), 1)) if word else (end, 1)

    for digits in _DIGITS.finditer(text.plain):
        end, scale = scaled(digits.end())
        # The minutes of "7:00" may go unsaid.
        certain = digits[0] != "00"
        values = _values(digits[0], text.language.decimal)
        parts = tuple(map(float, _SEPARATOR.split(digits[0])))
        yield _Number(digits.start(), end, values, parts, scale, certain=certain)
    spellings, index = _spellings(text.language.code), 0
    while index < len(text.words):
        for last in reversed(range(index, min(index + _LONGEST_SPELLING, len(text.words)))):
            if found := spellings.get("".join(text.forms[index : last + 1])):
                (value, certain), start = found, text.words[index].start
                end, scale = scaled(text.words[last].end)
                yield _Number(start, end, frozenset([value]), (value,), scale, False, certain)
                index = last
                break
        index += 1


def _values(written: str, decimal: str) -> frozenset[float | str]:
    """A last separator is decimal, unless three digits follow and it is not `decimal`."""
    *whole, last = parts = _SEPARATOR.split(written)
    as_written = ".".join(parts)
    if any(len(part) != 3 for part in whole[1:]) or len(as_written) > _MOST_DIGITS:
        return frozenset([as_written])
    is_integer = not whole or (len(last) == 3 and written[-4] != decimal)
    return frozenset([as_written, float(("" if is_integer else ".").join(["".join(whole), last]))])


@cache
def _spellings(code: str) -> dict[str, tuple[float, bool]]:
    """Words for numbers, without spaces: each one's value, and whether it is surely a number."""
    # Centuries and monarchs: "XIXe", "Henry VIII".
    romans = {n: "x" * (n // 10) + _ROMAN_UNITS[n % 10] for n in range(2, 30)}
    words: dict[str, tuple[float, bool]] = {
        roman + ending: (n, False) for n, roman in romans.items() for ending in ("", "e")
    }
    with suppress(UnknownLocaleError):
        words |= {name: (n, False) for n, name in Locale(code).months["format"]["wide"].items()}
    if code in CONVERTER_CLASSES:
        with suppress(NotImplementedError):
            words |= {num2words(n, lang=code, to="ordinal"): (n, False) for n in range(1, 101)}
        words |= {num2words(n, lang=code): (n, n > 1) for n in _SPELLED}
    words |= {word: (value, False) for word, value in language(code).numbers.items()}
    return {bare("".join(RUN.findall(word))): found for word, found in words.items()}
