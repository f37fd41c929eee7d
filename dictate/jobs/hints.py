"""What can be suggested for a segment, in the one shape that every front end shows."""

from collections.abc import Callable
from dataclasses import dataclass

from dictate.documents import Segment
from dictate.tags import tag_problems, without_marks

Span = tuple[int, int]
#: What the job counts the MT's uses under; matches and terms each have a `use` of their own.
MT_USE = "mt"


@dataclass(frozen=True)
class Offer:
    """A translation of the same source or a similar one."""

    source: str
    target: str
    score: int | None
    #: A memory's name, or where else it was found.
    origin: str
    #: Where its source differs from the segment's; in a concordance, the words looked for.
    source_spans: tuple[Span, ...] = ()
    #: The target's words to change or, if `repaired`, those that were changed; in a concordance,
    #: the likely translation.
    target_spans: tuple[Span, ...] = ()
    repaired: bool = False
    #: A repaired match's quality, estimated as a match percentage.
    estimate: int | None = None

    @property
    def use(self) -> str:
        return f"match {self.source}"

    def target_for(self, segment: Segment, place_tags: Callable[[str], str]) -> str:
        """The target with its own marks if they suit the segment, or else with marks placed."""
        if tag_problems(segment.source, self.target):
            return place_tags(without_marks(self.target))
        return self.target


@dataclass(frozen=True)
class TermHint:
    source: str
    target: str
    #: Where it stands in the segment's source.
    span: Span
    forbidden: bool = False
    #: The name of the terms that have it.
    origin: str = ""
    note: str = ""

    @property
    def use(self) -> str:
        return f"term {self.target}"


@dataclass(frozen=True)
class Hints:
    offers: tuple[Offer, ...] = ()
    terms: tuple[TermHint, ...] = ()
    #: With what was learned from the translator, which `mt_spans` marks.
    mt: str = ""
    mt_name: str = ""
    mt_spans: tuple[Span, ...] = ()
    plain_mt: str = ""
    mt_estimate: int | None = None
