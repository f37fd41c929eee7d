"""Putting a source's tag marks into a translation that has none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from dictate.alignment.aligner import Aligner, Alignment
from dictate.alignment.words import is_word
from dictate.files.text import splice
from dictate.tags import split_at_marks, without_marks

# Plain source texts in, their machine translations out.
Translate = Callable[[Sequence[str]], Sequence[str]]
# A mark, and the offset in the plain text at which it stands.
Placed = tuple[int, str]

_LOOSEST_MT_MATCH = 75
_DEEPEST_NESTING = 100


def place_marks(
    source: str, target: str, aligner: Aligner | None = None, translate: Translate | None = None
) -> str:
    """`target` with each mark of `source` once, and no pair crossed. Its text is not changed.

    Marks already in `target` are placed anew. `translate` is asked about the tagged spans.
    """
    plain = without_marks(target)
    return insert_marks(plain, mark_offsets(source, plain, aligner, translate))


def lift_marks(text: str) -> tuple[str, list[Placed]]:
    """The plain text, and its marks in order."""
    pieces = split_at_marks(text)
    marks, offset = [], 0
    for before, mark in zip(pieces[::2], pieces[1::2], strict=False):
        offset += len(before)
        marks.append((offset, mark))
    return "".join(pieces[::2]), marks


def insert_marks(plain: str, marks: Sequence[Placed]) -> str:
    return splice(plain, ((offset, offset, mark) for offset, mark in marks))


def mark_offsets(
    source: str, target: str, aligner: Aligner | None = None, translate: Translate | None = None
) -> list[Placed]:
    """Where in the plain `target` the marks of `source` go, in order."""
    plain, marks = lift_marks(source)
    if not marks or plain == target:
        return marks
    root = _tree(marks, len(plain))
    placer = _Placer(plain, target, (aligner or Aligner()).align(plain, target))
    if translate is not None:
        placer.ask(translate, root)
    return placer.place_children(root, 0, len(target))


@dataclass
class _Tag:
    """A pair of marks round a span of the plain source, or a lone mark with an empty span."""

    opening: str
    start: int
    end: int
    closing: str = ""
    children: list["_Tag"] = field(default_factory=list)

    def descendants(self) -> list["_Tag"]:
        return [tag for child in self.children for tag in (child, *child.descendants())]


def _tree(marks: list[Placed], length: int) -> _Tag:
    """Marks that do not pair up, or nest too deeply, are lone marks in their order."""
    closers: dict[int, int] = {}
    opened: list[int] = []
    for index, (_, mark) in enumerate(marks):
        if not mark.startswith("‹/"):
            if not mark.endswith("/›"):
                opened.append(index)
        elif opened and marks[opened[-1]][1] == mark.replace("/", ""):
            opener = opened.pop()
            if len(opened) < _DEEPEST_NESTING:
                closers[opener] = index
    closing = set(closers.values())
    path = [_Tag("", 0, length)]
    for index, (offset, mark) in enumerate(marks):
        if index in closing:
            path.pop()
            continue
        tag = _Tag(mark, offset, offset)
        path[-1].children.append(tag)
        if index in closers:
            tag.end, tag.closing = marks[closers[index]]
            path.append(tag)
    return path[0]


class _Placer:
    """Places each tag inside its parent's span and beside its siblings', so none can cross."""

    def __init__(self, source: str, target: str, alignment: Alignment) -> None:
        self._source, self._target, self._alignment = source, target, alignment
        self._translations: dict[str, str] = {}

    def ask(self, translate: Translate, root: _Tag) -> None:
        """Have MT translate the tagged spans for which the alignment has little evidence."""
        sure = {i for (i, _), evidence in self._alignment.links.items() if evidence >= 0.4}
        doubtful = {
            self._text(tag)
            for tag in root.descendants()
            if not sure.issuperset(self._tokens(tag)) and self._text(tag) != self._source.strip()
        }
        if spans := sorted(doubtful):
            self._translations = dict(zip(spans, translate(spans), strict=True))

    def place_children(self, parent: _Tag, low: int, high: int) -> list[Placed]:
        wishes = [(*self._wish(tag, parent, low, high), tag) for tag in parent.children]
        # Lone halves of pairs must keep the source's order.
        if all(tag.closing or tag.opening.endswith("/›") for tag in parent.children):
            wishes.sort(key=lambda wish: wish[:2])
        placed: list[Placed] = []
        free = low
        for index, (start, end, tag) in enumerate(wishes):
            start = min(max(start, free), high)
            end = min(max(end, start), high)
            for next_start, _, following in wishes[index + 1 : index + 2]:
                if following.end > following.start and start < next_start < end:
                    end = start + len(self._target[start:next_start].rstrip())
            placed += [(start, tag.opening), *self.place_children(tag, start, end)]
            if tag.closing:
                placed.append((end, tag.closing))
            free = end
        return placed

    def _wish(self, tag: _Tag, parent: _Tag, low: int, high: int) -> tuple[int, int]:
        """Where the tag would go if it had no siblings."""
        first = not self._source[parent.start : tag.start].strip()
        last = not self._source[tag.end : parent.end].strip()
        if not self._text(tag):
            point = low if first else high if last else self._point(tag.start)
            return point, point
        if first and last:
            return low, high
        tokens = self._alignment.target
        span = self._by_translation(tag) or self._alignment.span(self._tokens(tag))
        span = self._trim(span, tag) or self._by_position(tag)
        if not span:
            return low, high
        start, end = tokens[span[0]].start, tokens[span[-1]].end
        # Part of a word that was copied, such as the 2 of H2O, keeps its place in it.
        whole = [self._alignment.source[i] for i in self._tokens(tag)]
        if whole and self._source[whole[0].start : whole[-1].end] == self._target[start:end]:
            start += max(tag.start - whole[0].start, 0)
            end -= max(whole[-1].end - tag.end, 0)
        # Runs of formatting often take in the space beside them.
        if self._source[tag.start].isspace() and self._target[start - 1 : start].isspace():
            start -= 1
        if self._source[tag.end - 1].isspace() and self._target[end : end + 1].isspace():
            end += 1
        return start, end

    def _text(self, tag: _Tag) -> str:
        return self._source[tag.start : tag.end].strip()

    def _tokens(self, tag: _Tag) -> list[int]:
        tokens = enumerate(self._alignment.source)
        return [i for i, token in tokens if max(token.start, tag.start) < min(token.end, tag.end)]

    def _trim(self, span: range, tag: _Tag) -> range:
        """A tag round words alone takes in no punctuation at its edges."""
        tokens, text = self._alignment.target, self._text(tag)
        while span and text[0].isalnum() and not is_word(tokens[span[0]].text):
            span = span[1:]
        while span and text[-1].isalnum() and not is_word(tokens[span[-1]].text):
            span = span[:-1]
        return span

    def _by_translation(self, tag: _Tag) -> range:
        wanted = self._translations.get(self._text(tag), "").strip(" .").lower()
        target = self._target.lower()
        if not wanted or len(wanted) > len(target):
            return range(0)
        found = fuzz.partial_ratio_alignment(wanted, target, score_cutoff=_LOOSEST_MT_MATCH)
        if found is None:
            return range(0)
        covered = [
            j
            for j, token in enumerate(self._alignment.target)
            if min(token.end, found.dest_end) - max(token.start, found.dest_start)
            >= min(len(token.text) / 2, 4)
        ]
        return range(covered[0], covered[-1] + 1) if covered else range(0)

    def _by_position(self, tag: _Tag) -> range:
        tokens, count = self._tokens(tag), len(self._alignment.target)
        if not tokens or not count:
            return range(0)
        start = min(self._alignment.cut(tokens[0]), count - 1)
        return range(start, min(start + len(tokens), count))

    def _point(self, offset: int) -> int:
        """Where a lone mark goes: on the same side of the space as in the source."""
        tokens = self._alignment.target
        passed = sum(token.end <= offset for token in self._alignment.source)
        cut = self._alignment.cut(passed)
        if self._source[offset - 1].isalnum() and self._source[offset] in ",.;:!?":
            # As a note's reference does, it goes with its word, wherever that has moved to.
            cut = max(self._alignment.targets([passed - 1]), default=max(cut, 1) - 1) + 1
            cut = min(cut, len(tokens))
        before = tokens[cut - 1].end if cut else 0
        after = tokens[cut].start if cut < len(tokens) else len(self._target)
        return after if self._source[offset - 1].isspace() else before
