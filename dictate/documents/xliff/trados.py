"""SDLXLIFF, which keeps each segment's state in `sdl:seg-defs`."""

import re
import uuid
from collections.abc import Mapping
from functools import cached_property

from dictate.documents.inline import Role, Tag
from dictate.documents.model import Change, Segment, Status
from dictate.documents.xliff.base import Piece, Place, notes_of, percent
from dictate.documents.xliff.version1 import Attributes, Xliff1, is_retyped
from dictate.files.xml import Element, all_text, local_name
from dictate.files.xml_editor import XmlEditor

SDL = "http://sdl.com/FileTypes/SdlXliff/1.0"

_SDL = f"{{{SDL}}}"
_LOCK_REFERENCE = re.compile(r"""<(?:\w+:)?x\s[^<>]*?\bxid=["'](lockTU_[^"']*)[^<>]*>""")
_LOCK_NUMBER = re.compile(r"(?<=\sid=.)locked\d+")
_LEVELS = {
    Status.UNTRANSLATED: None,
    Status.DRAFT: "Draft",
    Status.CONFIRMED: "Translated",
    Status.REVIEWED: "ApprovedTranslation",
    Status.REJECTED: "RejectedTranslation",
}
_STATUSES = {level: status for status, level in _LEVELS.items() if level} | {
    "ApprovedSignOff": Status.REVIEWED,
    "RejectedSignOff": Status.REJECTED,
}
# A retyped target must not pass for the match that it replaced.
_RETYPED: Attributes = {
    "origin": "interactive",
    **dict.fromkeys(("origin-system", "percent", "text-match", "struct-match")),
}


class SdlXliff(Xliff1):
    format = "SDLXLIFF"

    def _read(self) -> None:
        self._comments = {
            comment.get("id"): notes_of(comment.iter(f"{_SDL}Comment"))
            for comment in self._root.iterfind(f"{_SDL}doc-info/{_SDL}cmt-defs/{_SDL}cmt-def")
        }
        self._definitions: dict[Element, Element] = {}
        self._native_tags: dict[str | None, Element] = {}
        units = self._root.iter(f"{self._ns}trans-unit") if b"lockTU_" in self._data else ()
        self._locked_texts = {
            u.get("id"): u for u in units if u.get("id", "").startswith("lockTU_")
        }
        super()._read()

    def _read_file(self, file: Element) -> None:
        tags = file.iterfind(f"{self._ns}header/{_SDL}tag-defs/{_SDL}tag")
        self._native_tags = {tag.get("id"): tag for tag in tags}
        super()._read_file(file)

    def _read_unit(self, unit: Element) -> None:
        if not self._is_structure(unit):
            self._states = {state.get("id", ""): state for state in unit.iter(f"{_SDL}seg")}
            super()._read_unit(unit)

    def _is_structure(self, unit: Element) -> bool:
        """Trados hides units with no segment that are untranslatable, or only tags."""
        segmented = unit.find(f"{self._ns}seg-source")
        if segmented is None:
            return unit.get("translate") == "no"
        return not (all_text(segmented).strip() or self._markers(segmented))

    def _key(self, unit: Element, mid: str | None) -> str:
        return super()._key(unit, mid) if mid is None else _segment_number(mid)

    def _inline(self, element: Element) -> list[Piece]:
        if self._locked_texts and (unit := self._locked_texts.get(element.get("xid"))) is not None:
            text = "locked: " + "".join(map(all_text, unit.iterchildren(f"{self._ns}source")))
            return [Tag(Role.ALONE, element, text, id=text)]
        kind = element.get("mtype", "") if local_name(element) == "mrk" else ""
        if kind in ("x-sdl-deleted", "x-sdl-feedback-deleted"):
            return []
        # Comments, bookmarks and tracked insertions are not the document's own tags.
        return self._pieces(element) if kind.startswith("x-sdl-") else super()._inline(element)

    def _describe(self, element: Element, role: Role) -> str | None:
        tag = self._native_tags.get(element.get("id"))
        names = ("ept",) if role is Role.CLOSE else ("bpt", "ph", "st")
        codes = () if tag is None else tag.iterchildren(*(_SDL + name for name in names))
        return next(map(all_text, codes), None)

    def _read_state(self, segment: Segment, place: Place, target: Element | None) -> None:
        super()._read_state(segment, place, target)
        if self._comments:
            anchors = [*self._comment_anchors(place.source), *self._comment_anchors(place.target)]
            keys = [anchor.get(f"{_SDL}cid") for anchor in anchors]
            keys += [comment.get("id") for comment in place.holder.iterchildren(f"{_SDL}cmt")]
            for key in dict.fromkeys(keys):
                segment.notes += self._comments.get(key, ())
        state = self._states.get(_segment_number(place.source.get("mid", "")))
        if state is None:
            return
        self._definitions[place.source] = state
        segment.locked |= state.get("locked") == "true"
        if segment.target:
            segment.status = _STATUSES.get(state.get("conf", ""), Status.DRAFT)
            segment.origin, segment.match = state.get("origin", ""), percent(state.get("percent"))

    def _comment_anchors(self, element: Element | None) -> list[Element]:
        markers = () if element is None else element.iter(f"{self._ns}mrk")
        return [marker for marker in markers if marker.get("mtype") == "x-sdl-comment"]

    def _content(self, editor: XmlEditor, place: Place, target: str) -> str:
        """Comments on the old target's words stay, on the whole of the new one."""
        content = super()._content(editor, place, target)
        for anchor in reversed(self._comment_anchors(place.target)):
            content = editor.start_tag(anchor) + content + editor.end_tag(anchor)
        return content

    def _copied(self, editor: XmlEditor, content: str) -> str:
        """Locked text stands in a unit of its own, which a source and its target cannot share."""

        def own_copy(reference: re.Match[str]) -> str:
            old = reference[1]
            if old not in self._source_locks:
                return reference[0]
            number, unit = self._source_locks[old], self._locked_texts[old]
            new = f"lockTU_{uuid.uuid5(uuid.NAMESPACE_OID, f'{old}/{number}')}"
            editor.insert_after(unit, editor.outer(unit).replace(old, new, 1))
            return _LOCK_NUMBER.sub(f"locked{number}", reference[0].replace(old, new))

        return _LOCK_REFERENCE.sub(own_copy, content) if self._locked_texts else content

    @cached_property
    def _source_locks(self) -> dict[str, int]:
        """The units of locked text that no target refers to, each with an unused tag number."""
        tag = f"{self._ns}x"
        used = (re.fullmatch(r"locked(\d{1,9})", x.get("id", "")) for x in self._root.iter(tag))
        highest = max((int(found[1]) for found in used if found), default=0)
        targets = self._root.iter(f"{self._ns}target")
        taken = {x.get("xid") for target in targets for x in target.iter(tag)}
        free = (key for key in self._locked_texts if key and key not in taken)
        return {key: number for number, key in enumerate(free, highest + 1)}

    def _write_state(
        self, editor: XmlEditor, places: list[Place], changes: Mapping[str, Change]
    ) -> Attributes:
        if not all(place.source in self._definitions for place in places):
            return super()._write_state(editor, places, changes)
        for place in places:
            if change := changes.get(place.segment.id):
                values: Attributes = {"conf": _LEVELS[change.status]}
                if is_retyped(place, changes):
                    values |= _RETYPED
                editor.set_attributes(self._definitions[place.source], values)
        return {}


def _segment_number(mid: str) -> str:
    """A split segment is `3_x0020_a` in its marker and `3 a` in its definition."""
    return mid.replace("_x0020_", " ")
