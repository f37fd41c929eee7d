"""Reading TMX as a stream, in which a broken unit costs only itself.

An XML parser must stop at the first fault, and one that recovers changes text without a word.
So the file is cut where units begin, and a stretch that fails is parsed again unit by unit.
"""

import codecs
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from lxml import etree

from dictate.callbacks import Progress
from dictate.errors import DictateError
from dictate.files.disk import MEGABYTE, open_file
from dictate.files.xml import XML_LANG, Element, all_text, local_name, parse_xml
from dictate.memory.database import Skipped, file_language
from dictate.memory.units import Unit, Variant
from dictate.tags import disguise, without_marks

LARGEST_UNIT = 16 * MEGABYTE
_STRETCH = 2 * MEGABYTE
_UNIT_START = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|(<tu[\s>/])", re.DOTALL)
_BODY_END = re.compile(r"</body\s*>|</tmx\s*>")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
# Put after the last unit of a file that has lost its end, so that the loss is reported.
_CUT_SHORT = "<tu "
_SPANS = ("hi", "g")
_DEEPEST_SPAN = 100
_ROOT = re.compile(r"<tmx[\s>]")


def read_tmx(path: Path, progress: Progress) -> Iterator[list[Unit | Skipped]]:
    """The file's units, some thousands at a time."""
    with open_file(path) as file:
        size = os.fstat(file.fileno()).st_size or None
        parser, line = None, 1
        for stretch, read in _stretches(file, path.name):
            progress(f"Reading {path.name}", read, size)
            if parser is None:
                head = stretch[: next(_unit_starts(stretch), len(stretch))]
                parser = _Parser(head, path.name)
                stretch, line = stretch[len(head) :], line + head.count("\n")
            yield list(parser.parse(stretch, line))
            line += stretch.count("\n")


def _stretches(file: BinaryIO, name: str) -> Iterator[tuple[str, int]]:
    """Text that ends where a unit begins or the body ends, and the bytes read so far."""
    data = file.read(_STRETCH)
    decoder = _decoder(data, name)

    def decode(data: bytes) -> str:
        try:
            return decoder.decode(data)
        except UnicodeError as error:
            raise DictateError(f"{name} is not in the encoding that it declares.") from error

    text, read = decode(data).lstrip("\ufeff"), len(data)
    if not _ROOT.search(text):
        raise DictateError(f"{name} is not a TMX file.")
    while data := file.read(_STRETCH):
        if cut := max(_unit_starts(text), default=0):
            yield text[:cut], read
            text = text[cut:]
        elif len(text) > LARGEST_UNIT:
            raise DictateError(f"{name} has a unit of over {LARGEST_UNIT // MEGABYTE} MB.")
        text += decode(data)
        read += len(data)
    if end := _BODY_END.search(text, max([0, *_unit_starts(text), text.rfind("</tu>")])):
        text = text[: end.start()]
    elif text.rstrip().endswith("</tu>"):
        text += _CUT_SHORT
    yield text, read


def _decoder(start: bytes, name: str) -> codecs.IncrementalDecoder:
    """By the XML rules. Bytes that do not fit become surrogates, which break only their unit."""
    if b"\0" in start[:4]:
        big_endian = start.startswith((b"\xfe\xff", b"\0"))
        return codecs.getincrementaldecoder("utf-16-be" if big_endian else "utf-16-le")(
            "surrogatepass"
        )
    declared = _DECLARED.match(start)
    encoding = declared[1].decode() if declared else "utf-8"
    try:
        # An editor that saves as UTF-8 leaves the old declaration in place.
        if b"<".decode(encoding, "replace") != "<":
            encoding = "utf-8"
    except (LookupError, UnicodeError) as error:
        raise DictateError(f"{name} is in an unknown encoding, {encoding}.") from error
    return codecs.getincrementaldecoder(encoding)("surrogateescape")


def _unit_starts(text: str) -> Iterator[int]:
    return (found.start() for found in _UNIT_START.finditer(text) if found[1])


class _Parser:
    def __init__(self, head: str, name: str) -> None:
        self._name = name
        if "<!ENTITY" in head:
            raise DictateError(f"{name} declares XML entities, which are never resolved.")
        declared = re.search(r"""<header\s[^>]*?srclang\s*=\s*["']([^"']*)""", head)
        self._source_tag = declared[1] if declared else ""
        prefixes = dict(re.findall(r"""\s(xmlns:[\w.-]+)\s*=\s*("[^"<]*"|'[^'<]*')""", head))
        self._opening = f"<body {' '.join(map('='.join, prefixes.items()))}>"

    def parse(self, text: str, line: int) -> Iterator[Unit | Skipped]:
        try:
            body = parse_xml(f"{self._opening}{text}</body>".encode(), self._name)
        except (DictateError, UnicodeEncodeError) as error:
            starts = list(_unit_starts(text))
            if len(starts) > 1:
                half = starts[len(starts) // 2]
                yield from self.parse(text[:half], line)
                yield from self.parse(text[half:], line + text.count("\n", 0, half))
            else:
                yield Skipped(f"line {line}", _reason(text, error))
            return
        for element in body.iter("{*}tu"):
            unit = self._unit(element)
            if unit is None:
                place = line + (element.sourceline or 1) - 1
                yield Skipped(f"line {place}", "it does not have text in two languages")
            else:
                yield unit

    def _unit(self, element: Element) -> Unit | None:
        found, notes = [], []
        for child in element:
            name = child.tag if child.tag == "tuv" else local_name(child)
            if name == "tuv":
                if tag := child.get(XML_LANG) or child.get("lang"):
                    found.append((*file_language(tag), child))
            elif name in ("prop", "note"):
                notes.append(child)
        lang, tag = file_language(element.get("srclang") or self._source_tag)
        if found and found[0][1] != tag:
            found.sort(key=lambda variant: (variant[1] != tag, variant[0] != lang))
        numbers: dict[tuple[str, str], int] = {}
        variants = [variant for each in found if (variant := _variant(*each, numbers))]
        return Unit(variants, _details(element, notes)) if len(variants) > 1 else None


def _reason(text: str, error: Exception) -> str:
    if text == _CUT_SHORT:
        return "the file ends early"
    if isinstance(error, UnicodeEncodeError):
        return "it has bytes that are not in the file's encoding"
    message = getattr(error.__cause__, "msg", "")
    # The parser counts lines from the start of the unit.
    return (
        "it is not well-formed XML: " + re.sub(r",? line \d+(, column \d+)?", "", message).strip()
    )


def _variant(
    lang: str, tag: str, element: Element, numbers: dict[tuple[str, str], int]
) -> Variant | None:
    text, markup, notes = "", None, []
    for child in element:
        name = child.tag if child.tag == "seg" else local_name(child)
        if name == "seg" and len(child):
            text = _marked(child, numbers)
            markup = etree.tostring(child, encoding="unicode", with_tail=False)
        elif name == "seg":
            text = disguise(child.text or "")
        elif name in ("prop", "note"):
            notes.append(child)
    if not (without_marks(text) if markup else text).strip():
        return None
    return Variant(lang, tag, text, markup, _details(element, notes, XML_LANG, "lang"))


def _details(element: Element, notes: list[Element], *left_out: str) -> str | None:
    attributes = {key: value for key, value in element.items() if key not in left_out}
    if not attributes and not notes:
        return None
    children = [(local_name(note), dict(note.items()), all_text(note)) for note in notes]
    return json.dumps([attributes, children], ensure_ascii=False, separators=(",", ":"))


def _marked(seg: Element, numbers: dict[tuple[str, str], int]) -> str:
    """A `seg` as text with marks. `numbers` gives one tag the same mark in each language."""
    ended = {child.get("i") for child in seg.iter("{*}ept")}
    opened: dict[str | None, int] = {}
    used: set[tuple[str, str]] = set()

    def number(tag: Element) -> int:
        # Without `x`, a tag is known by its code, and by how many like it came before.
        name = local_name(tag)
        code = "" if name in _SPANS else all_text(tag)
        key = (name, tag.get("x") or f"{tag.get('type')} {code}")
        while key in used:
            key = (key[0], f"{key[1]}+")
        used.add(key)
        return numbers.setdefault(key, len(numbers) + 1)

    def walk(parent: Element) -> str:
        text = disguise(parent.text or "")
        for child in parent:
            name = local_name(child)
            if name == "bpt" and child.get("i") in ended:
                opened[child.get("i")] = mark = number(child)
                text += f"‹{mark}›"
            elif name == "ept" and child.get("i") in opened:
                text += f"‹/{opened.pop(child.get('i'))}›"
            elif name in _SPANS and len(list(child.iterancestors())) < _DEEPEST_SPAN:
                mark = number(child)
                text += f"‹{mark}›{walk(child)}‹/{mark}›"
            elif name:
                text += f"‹{number(child)}/›"
            text += disguise(child.tail or "")
        return text

    return walk(seg)
