"""Match repair: keep a match's translation, and fill in only what its source has changed."""

from dataclasses import dataclass
from functools import cached_property

from dictate.alignment import Alignment, Translate
from dictate.alignment.marks import Placed, lift_marks, mark_offsets
from dictate.alignment.words import Token, digits, fold, general_frequencies, is_number, is_word
from dictate.languages import language_code
from dictate.memory.match import Change, Match, Piece, extent, runs
from dictate.memory.numbers import localise
from dictate.memory.rewriting import Rewriting, Spacing, with_marks
from dictate.tags import tag_problems, without_marks

# A name is about as common in any language; a word is this much commoner in its own.
_NATIVE_WORD = 8
_RAREST_WORD = 1e-6


@dataclass(frozen=True)
class Repair:
    #: The target, with marks: `memory` was kept, `mt` filled in, `copied` taken from the source.
    pieces: list[Piece]
    #: Whether every difference was dealt with.
    complete: bool

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def repair(match: Match, translate: Translate | None = None) -> Repair:
    """The match's target made to fit the new source, and given that source's marks.

    Numbers, and names and codes that the match left untranslated, need no MT. For the rest
    `translate` is asked once for the whole new source, so that each word has its context.
    """
    if match.source == match.query and not tag_problems(match.query, match.target):
        return Repair([Piece(match.target, "memory")], complete=True)
    return _Repairer(match, translate).run()


class _Repairer:
    def __init__(self, match: Match, translate: Translate | None) -> None:
        self._match, self._translate = match, translate
        self._source, self._query = without_marks(match.source), without_marks(match.query)
        self._target, self._marks = lift_marks(match.target)
        self._alignment, self._tokens = match.alignment, match.query_tokens
        self._rewriting = Rewriting(self._target, self._alignment.target)

    def run(self) -> Repair:
        # What is sure goes first, so that a guess cannot take its place.
        rest = [change for change in self._match.changes if not self._copy(change)]
        failed = [change for change in rest if not self._rewrite(change)]
        pieces = self._rewriting.pieces()
        marks = self._new_marks("".join(piece.text for piece in pieces))
        return Repair(with_marks(pieces, marks), complete=not failed)

    def _copy(self, change: Change) -> bool:
        """Swap what the translator carried over from the source: numbers, names, codes."""
        span = self._alignment.span(change.old)
        if len(change.old) == 1:
            # The span would take in the rest of a compound, as in "5-Tage-Woche".
            span = next(iter(runs(self._alignment.targets(change.old))), span)
        if not span or not change.new:
            return False
        old = self._source[slice(*extent(self._alignment.source, change.old))]
        written = self._target[slice(*extent(self._alignment.target, span))]
        new = self._query[slice(*extent(self._tokens, change.new))]
        if len(change.old) == len(change.new) == 1 and is_number(old) and is_number(new):
            if digits(old) != digits(written):
                return False
            new = localise(new, old, written, *self._languages)
        elif old != written or not (
            (len(new) == 1 and fold(old) == fold(new)) or all(map(self._stays_as_it_is, change.new))
        ):
            return False
        return self._rewriting.replace(span, Piece(new, "copied"), self._spacing(change))

    @property
    def _languages(self) -> tuple[str, str]:
        return language_code(self._match.source_lang), language_code(self._match.target_lang)

    def _stays_as_it_is(self, index: int) -> bool:
        """Whether a new token looks like a name or a code, and not like a word to translate."""
        text, start, end = self._tokens[index]
        in_code = self._query[start - 1 : start].strip(" \n(\"'’“-") or (
            self._query[end : end + 1].strip(" \n.,;:!?)\"'’”-")
        )
        if in_code or not text.isalpha():
            return True
        here, there = (
            general_frequencies(lang).get(fold(text), _RAREST_WORD) for lang in self._languages
        )
        return not text.islower() and (len(text) == 1 or here < _NATIVE_WORD * there)

    def _rewrite(self, change: Change) -> bool:
        """Take out what stood for the old tokens, and put in MT's words for the new ones."""
        alignment, rewriting = self._alignment, self._rewriting
        old = [fold(alignment.source[i].text) for i in change.old]
        new = [fold(self._tokens[j].text) for j in change.new]
        if old == new:
            return True
        if any(map(is_word, old + new)):
            if self._translate is None:
                return False
            change = self._widened(change)
        filling = self._filling(change.new)
        if filling is None:
            return False
        span = alignment.span(change.old)
        if span and filling.text:
            done = rewriting.replace(span, filling, self._spacing(change))
        elif span:
            done = rewriting.delete(span, self._spacing(change).before)
        elif filling.text:
            spacing = Spacing(*_spaces(self._query, self._tokens, change.new))
            done = rewriting.insert(alignment.cut(change.old.start), filling, spacing)
        else:
            done = not any(map(is_word, old))
        # A word can stand apart from the rest, as the prefix of a German verb does.
        strays = sorted(
            {j for (i, j), sure in alignment.links.items() if sure and i in change.old} - {*span}
        )
        return done and all(map(rewriting.delete, runs(strays)))

    def _widened(self, change: Change) -> Change:
        """The change with each unchanged neighbour that shares a target word with it."""
        old, new = change
        before = _sharing(self._alignment, old)
        after = _sharing(self._mt[1], new) if new else set()
        left = min(old.start, new.start) > 0 and (old.start - 1 in before or new.start - 1 in after)
        room = old.stop < len(self._alignment.source) and new.stop < len(self._tokens)
        right = room and (old.stop in before or new.stop in after)
        return Change(*(range(side.start - left, side.stop + right) for side in change))

    def _spacing(self, change: Change) -> Spacing:
        """The new source's spaces round a change, where they are not the old source's."""
        old = _spaces(self._source, self._alignment.source, change.old)
        new = _spaces(self._query, self._tokens, change.new)
        if not change.new:
            return Spacing(None if old == new else new[0])
        return Spacing(*(None if was == now else now for was, now in zip(old, new, strict=True)))

    @cached_property
    def _mt(self) -> tuple[str, Alignment]:
        text = self._translate([self._query])[0] if self._translate else ""
        return text, self._match.aligner.align(self._query, text)

    def _filling(self, new: range) -> Piece | None:
        if not new:
            return Piece("", "mt")
        if not any(self._tokens[j].text[0].isalpha() for j in new):
            return Piece(self._query[slice(*extent(self._tokens, new))], "copied")
        text, alignment = self._mt
        span = alignment.span(new)
        return Piece(text[slice(*extent(alignment.target, span))], "mt") if span else None

    def _new_marks(self, plain: str) -> list[Placed]:
        """The translator's own placing, if the marks stand by the same words as in the match."""
        match = self._match
        old, new = lift_marks(match.source)[1], lift_marks(match.query)[1]
        unmoved = len(old) == len(new) and all(
            mark == other
            and (
                self._source[:i].split()[-1:] == self._query[:j].split()[-1:]
                or self._source[i:].split()[:1] == self._query[j:].split()[:1]
            )
            for (i, mark), (j, other) in zip(old, new, strict=True)
        )
        if unmoved and not tag_problems(match.query, match.target):
            return self._rewriting.moved(self._marks)
        return mark_offsets(match.query, plain, match.aligner)


def _sharing(alignment: Alignment, sources: range) -> set[int]:
    """The source tokens linked to the target tokens that stand for these."""
    targets = {*alignment.targets(sources), *alignment.span(sources)}
    return {i for i, j in alignment.links if j in targets}


def _spaces(text: str, tokens: list[Token], span: range) -> tuple[str | None, str | None]:
    """What stands on either side of some tokens; None at an end of the text."""

    def space(cut: int) -> str | None:
        return text[tokens[cut - 1].end : tokens[cut].start] if 0 < cut < len(tokens) else None

    return space(span.start), space(span.stop)
