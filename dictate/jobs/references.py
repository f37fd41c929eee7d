"""A job's memories and terms, searched as one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Self

from rapidfuzz import fuzz, process

from dictate.alignment import Aligner, Translate, place_marks
from dictate.documents import Segment, Status
from dictate.jobs.attachments import MEMORY, TERMS, confirmed_into, label
from dictate.jobs.hints import Offer, Span, TermHint
from dictate.jobs.job import Job
from dictate.jobs.known_translations import terms_first
from dictate.jobs.store import Attachment
from dictate.memory import DEFAULT, Match, Memory, Piece, TermBase, repair
from dictate.memory.match import extent
from dictate.tags import among_marks, tag_problems, without_marks

LOWEST_MATCH = 60
LOWEST_REPAIRED = 70
OWN_MEMORY = "this job"
_MOST_MATCHES = 3
_MOST_HITS = 20


class References:
    """Safe to use from any thread. It keeps the attachments that the job had when it was made."""

    def __init__(self, job: Job) -> None:
        self._job, self._languages = job, job.languages()
        with ExitStack() as opened:
            self._own = opened.enter_context(Memory(str(job.id), private=True))
            self._memories: list[tuple[str, Memory]] = [(OWN_MEMORY, self._own)]
            for item in _of_kind(job.attachments, MEMORY):
                memory = Memory(item.name, private=bool(item.file))
                self._memories.append((label(item), opened.enter_context(memory)))
            self._terms = [(OWN_MEMORY, opened.enter_context(TermBase(str(job.id), private=True)))]
            for item in _of_kind(job.attachments, TERMS):
                terms = TermBase(item.name, private=bool(item.file))
                self._terms.append((label(item), opened.enter_context(terms)))
            self._shared_terms = confirmed_into(job.attachments, TERMS)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def matches(
        self, source: str, minimum: float = LOWEST_MATCH, limit: int = _MOST_MATCHES
    ) -> list[Match]:
        """The best of all memories; of equals, the job's own and then the first attached."""
        found = [
            replace(match, memory=name)
            for name, memory in self._memories
            for match in memory.search(source, *self._languages, minimum, limit)
            if memory is not self._own or self._still_confirmed(match)
        ]
        distinct: dict[tuple[str, str], Match] = {}
        for match in sorted(found, key=lambda match: -match.score):
            distinct.setdefault((match.source, match.target), match)
        return list(distinct.values())[:limit]

    def offers(self, segment: Segment, matches: Sequence[Match]) -> list[Offer]:
        """The matches, the file's own proposals, and work on an earlier version of the file."""
        offers = [self._offer(match, match.score) for match in matches]
        others = [(p.source, p.target, p.score, p.origin or "the file") for p in segment.proposals]
        earlier = self._job.set_aside
        sources = [entry.source for entry in earlier]
        for _, score, index in process.extract(
            segment.source, sources, scorer=fuzz.ratio, score_cutoff=LOWEST_MATCH, limit=1
        ):
            others.append((sources[index], earlier[index].target, int(score), "earlier version"))
        for source, target, known_score, origin in others:
            if target and target not in (offer.target for offer in offers):
                query = segment.source
                match = Match(source or query, target, 0, query, *self._languages, origin)
                offers.append(self._offer(match, known_score))
        return sorted(offers, key=lambda offer: -(offer.score or 0))

    def terms(self, source: str) -> list[TermHint]:
        hits = [
            (hit, name) for name, base in self._terms for hit in base.find(source, *self._languages)
        ]
        hints: dict[tuple[str, str], TermHint] = {}
        for hit, name in sorted(hits, key=lambda named: named[0].start):
            span = among_marks(source, (hit.start, hit.end))
            for target in (*hit.targets, *hit.forbidden):
                hint = TermHint(hit.term, target, span, target in hit.forbidden, name, hit.note)
                hints.setdefault((hit.term, target), hint)
        return list(hints.values())

    def terms_to_check(self, source: str, target: str) -> list[TermHint]:
        """The source's terms, and those in the target that are forbidden everywhere."""
        hints = self.terms(source)
        listed = {hint.target for hint in hints}
        return hints + [
            TermHint("", term, (0, 0), True, name)
            for name, base in self._terms
            for term in base.forbidden_everywhere(target, *self._languages)
            if term not in listed
        ]

    def add_term(self, source: str, target: str) -> str:
        """Into the first terms that were attached by name, or else the job's own; says which."""
        shared = self._shared_terms
        with TermBase(shared.name if shared else str(self._job.id), private=not shared) as terms:
            terms.add(source, target, *self._languages)
        return shared.name if shared else OWN_MEMORY

    def concordance(self, phrase: str) -> list[Offer]:
        hits: dict[tuple[str, str], Offer] = {}
        for name, memory in self._memories:
            for hit in memory.concordance(phrase, *self._languages, _MOST_HITS):
                spans = (_spans(side, "hit") for side in (hit.source_pieces, hit.target_pieces))
                offer = Offer(hit.source, hit.target, None, name, next(spans), next(spans))
                hits.setdefault((hit.source, hit.target), offer)
        return list(hits.values())

    def aligner(self) -> Aligner:
        """One that knows the vocabulary of the first attached memory."""
        return self._memories[1][1].aligner(*self._languages)

    def _still_confirmed(self, match: Match) -> bool:
        """A confirmation that was undone, or edited since, is no match."""
        return any(
            segment.target == match.target and segment.status in (Status.CONFIRMED, Status.REVIEWED)
            for segment in map(self._job.segments.__getitem__, self._job.places_of(match.source))
        )

    def _offer(self, match: Match, score: int | None) -> Offer:
        stale = (change.old for change in match.changes if change.old)
        in_source = [extent(match.alignment.source, words) for words in stale]
        return Offer(
            match.source,
            match.target,
            score,
            match.memory,
            tuple(among_marks(match.source, span) for span in in_source),
            tuple(among_marks(match.target, span) for span in _spans(match.target_words, "change")),
        )


def remember(job: Job, segment: Segment) -> Iterator[Callable[[], None]]:
    """Put a confirmed segment on disk, by connections that no search can be holding.

    Each memory that has taken it yields the call that takes it back.
    """
    pair = (segment.source, segment.target, *job.languages())

    def forget(name: str, private: bool, replaced: str) -> None:
        with Memory(name, private=private) as memory:
            memory.remove(*pair, restore=replaced)

    shared = confirmed_into(job.attachments)
    for name, private in [(str(job.id), True), *([(shared.name, False)] if shared else [])]:
        with Memory(name, private=private) as memory:
            replaced = memory.add(*pair)
        yield partial(forget, name, private, replaced)


def repaired(
    match: Match, translate: Translate | None, terms: Iterable[TermHint], *, partly: bool = False
) -> Offer | None:
    """The match made to fit, tags included. None if a difference is left, unless `partly`."""
    result = repair(match, translate)
    if not (result.complete or partly):
        return None
    text = result.text
    if tag_problems(match.query, match.target):
        text = place_marks(match.query, text, match.aligner, terms_first(terms, translate))
    plain = [Piece(without_marks(piece.text), piece.kind) for piece in result.pieces]
    filled = tuple(among_marks(text, span) for span in _spans(plain, "mt", "copied"))
    return Offer(match.source, text, match.score, match.memory, (), filled, repaired=True)


def _of_kind(attachments: Iterable[Attachment], kind: str) -> list[Attachment]:
    return [item for item in attachments if item.kind == kind] or [Attachment(kind, DEFAULT)]


def _spans(pieces: Iterable[Piece], *kinds: str) -> tuple[Span, ...]:
    spans, start = [], 0
    for text, kind in pieces:
        if kind in kinds and text.strip():
            spans.append((start + len(text) - len(text.lstrip()), start + len(text.rstrip())))
        start += len(text)
    return tuple(spans)
