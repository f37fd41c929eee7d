"""Finds suggestions for the segment in focus and the next few, and never makes the session wait."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import TYPE_CHECKING

from dictate.jobs import Job
from dictate.jobs.hints import Hints
from dictate.jobs.known_translations import KnownTranslations, Translate, terms_first
from dictate.languages import language_code
from dictate.session import actions, events, navigation
from dictate.session.background import Post, Worker
from dictate.session.shelf import Shelf
from dictate.session.teacher import Teacher
from dictate.steering.context import Context
from dictate.tags import MARK, without_marks
from punct.habits import habits_of
from punct.joining import Evidence

if TYPE_CHECKING:
    from dictate.engine import Engine
    from dictate.live.lookahead import Lookahead
    from dictate.memory import Match
    from dictate.quality import Checker

_AHEAD = 3
_TAKE_MT = (actions.TakeMt, actions.Accept, actions.NextWords, actions.Options)


@dataclass(frozen=True)
class _Found:
    hints: Hints
    matches: "list[Match]"
    #: The target when the focus came. Later edits are the speech's own, and must not steer it.
    target: str
    #: Whether the work that needs MT has been done.
    refined: bool = False


class Adviser:
    def __init__(
        self,
        job: Job,
        engine: "Engine | None",
        post: Post,
        emit: Callable[[events.Event], None],
        on_hints: Callable[[], None],
        *,
        listens: bool,
    ) -> None:
        self._job, self._engine = job, engine
        self._post, self._emit, self._on_hints = post, emit, on_hints
        self.shelf = Shelf(job, post, emit, self.look_again)
        self._mt_worker = Worker("MT", post, self._mt_failed)
        self._lookahead: Lookahead | None = None
        self._mt = KnownTranslations()
        self._mt_name = ""
        self._mt_problem = ""
        self._working: events.Working | None = None
        self._wanted: list[int] = []
        self._found: dict[int, _Found] = {}
        #: Counts the moves of the focus, so that work for an earlier one can be dropped.
        self._turn = 0
        self._refined = self._estimated = -1
        self.teacher = Teacher(job, engine, self._mt_worker, self.context, listens=listens)
        # It is slow to import, so it is made by the first worker that needs it.
        self.checker = cache(self._build_checker)

    @property
    def has_mt(self) -> bool:
        """Whether an MT model is loaded, so that each segment's MT is soon ready."""
        return bool(self._mt_name)

    def start(self) -> None:
        if self._engine:
            self._engine.progress = self._report
            self._mt_worker.submit(self._build_lookahead, self._use_lookahead)

    def close(self) -> None:
        self._turn += 1
        self._wanted = []
        self.shelf.close()
        self._mt_worker.close()
        if self._lookahead:
            self._lookahead.close()

    def focus(self, position: int) -> None:
        self._wanted = [position, *islice(navigation.upcoming(self._job, position), _AHEAD)]
        self.look_again()

    def look_again(self) -> None:
        """Search afresh, since a confirmation or an attachment may have changed the matches."""
        self._turn += 1
        self._found = {}
        for position in self._wanted:
            search = partial(self._search, position, self._turn)
            store = partial(self._store, position, self._turn)
            # A memory that cannot be read must not hold up the MT.
            nothing = _Found(Hints(), [], self._job.segments[position].target)
            self.shelf.submit(search, store, otherwise=partial(store, nothing))

    def hints(self, position: int) -> Hints:
        return found.hints if (found := self._found.get(position)) else Hints()

    def ready_for(self, action: actions.Action, position: int) -> bool:
        """False while the suggestion that `action` takes may still come."""
        if not isinstance(action, (*_TAKE_MT, actions.TakeMatch, actions.TakeTerm)):
            return True
        if not (found := self._found.get(position)):
            return False
        source = without_marks(self._job.segments[position].source)
        none_comes = not self._engine or self._mt_problem or self._mt.texts.get(source) == ""
        return bool(found.refined or none_comes) or not isinstance(action, _TAKE_MT)

    def context(self, position: int, before: str = "") -> Context:
        source_lang, target_lang = map(language_code, self._job.languages())
        hints, found = self.hints(position), self._found.get(position)
        # Repaired matches come late, and would have the sentence prepared a second time.
        offered = (offer.target for offer in hints.offers if not offer.repaired)
        own = found.target if found else self._job.segments[position].target
        at_hand = (own, *offered, hints.mt if hints.mt_spans else "")
        return Context(
            target_lang,
            source_lang,
            without_marks(self._job.segments[position].source),
            tuple(dict.fromkeys(filter(None, map(without_marks, at_hand)))),
            tuple(term.target for term in hints.terms if not term.forbidden),
            without_marks(before).rstrip(),
        )

    def evidence(self, position: int) -> Evidence:
        context = self.context(position)
        mt = self.hints(position).mt or self._mt.texts.get(context.source, "")
        capital_nouns = habits_of(context.source_lang or "").capital_nouns
        return Evidence(context.source, mt, context.suggestions, context.terms, capital_nouns)

    def place_tags(self, position: int, target: str) -> str:
        """Uses only what is at hand: the memory's counts, and MT that was asked for ahead."""
        source = self._job.segments[position].source
        if not MARK.search(source):
            return target
        from dictate.alignment import place_marks

        aligner = self.shelf.references().aligner() if position in self._found else None
        translate = terms_first(self.hints(position).terms, self._mt.recall)
        return place_marks(source, target, aligner, translate)

    def _search(self, position: int, turn: int) -> _Found | None:
        if turn != self._turn:
            return None
        segment, references = self._job.segments[position], self.shelf.references()
        matches = references.matches(segment.source)
        offers = tuple(references.offers(segment, matches))
        found = _Found(
            Hints(offers, tuple(references.terms(segment.source))), matches, segment.target
        )
        return _with_repair(found, None)

    def _store(self, position: int, turn: int, found: _Found | None) -> None:
        if found and turn == self._turn:
            self._found[position] = found
            self._want()
            if position == self._wanted[0]:
                self._hinted()

    def _hinted(self) -> None:
        self._on_hints()
        position, turn = self._wanted[0], self._turn
        found, context = self._found.get(position), self.context(position)
        store = partial(self._store, position, turn)
        if found and self._mt.texts.get(context.source) and self._refined != turn:
            self._refined = turn
            source = self._job.segments[position].source
            self._mt_worker.submit(partial(self._refine, source, context, turn, found), store)
        elif found and found.refined and self._estimated != turn:
            self._estimated = turn
            self._mt_worker.submit(partial(self._estimate, context.source, turn, found), store)

    def _refine(self, source: str, context: Context, turn: int, found: _Found) -> _Found | None:
        """The work that needs MT: adapting it, repairing a match, and the tagged spans."""
        from dictate.alignment import place_marks

        translator = self._engine and self._engine.translator(*self._job.languages())
        if not self._engine or not translator or turn != self._turn:
            return None
        translate = self._mt.through(translator.translate)
        # Against a target that matches nothing, every tagged span is asked about.
        place_marks(source, "?", translate=translate)
        outputs, terms = self._engine.translations(context), found.hints.terms
        adapter = self.teacher.adapter()
        adapted = adapter.adapt(context.source, outputs, found.matches, terms, translate)
        hints = replace(
            found.hints,
            mt=adapted.text,
            mt_name=translator.name,
            mt_spans=tuple(adapted.spans),
            plain_mt=outputs.text,
        )
        return _with_repair(replace(found, hints=hints, refined=True), translate)

    def _estimate(self, source: str, turn: int, found: _Found) -> _Found | None:
        if turn != self._turn or not self._engine:
            return None
        self._engine.priority.give_way()
        hints = found.hints
        repaired = [offer.target for offer in hints.offers if offer.repaired]
        of_mt, *others = self.checker().scores(source, [hints.mt, *repaired])
        offers = (replace(o, estimate=others[0]) if o.repaired else o for o in hints.offers)
        return replace(found, hints=replace(hints, mt_estimate=of_mt, offers=tuple(offers)))

    def _build_checker(self) -> "Checker":
        from dictate.quality import Checker

        return Checker(*self._job.languages(), self._engine)

    def _report(self, task: str, done: float, total: float | None) -> None:
        working = events.Working(task, int(100 * done / total) if total else None)
        if working != self._working:
            self._working = working
            self._post(partial(self._emit, working))

    def _build_lookahead(self) -> "Lookahead":
        from dictate.live.lookahead import Lookahead

        assert self._engine
        return Lookahead(
            self._engine,
            lambda context, mt, name: self._post(partial(self._mt_ready, context, mt, name)),
            lambda message: self._post(partial(self._mt_failed, message)),
        )

    def _use_lookahead(self, lookahead: "Lookahead") -> None:
        self._lookahead = lookahead
        self._want()

    def _want(self) -> None:
        if self._lookahead:
            self._lookahead.want([self.context(p) for p in self._wanted if p in self._found])

    def _mt_ready(self, context: Context, mt: str, name: str) -> None:
        self._mt.texts[context.source] = mt
        self._mt_name = name or self._mt_name
        if self._wanted and context.source == self.context(self._wanted[0]).source:
            self._hinted()

    def _mt_failed(self, message: str) -> None:
        if message != self._mt_problem:
            self._mt_problem, self.teacher.without_mt = message, True
            self._emit(events.Problem(message))
        self._on_hints()


def _with_repair(found: _Found, translate: Translate | None) -> _Found:
    """A repaired match is added last, so that no number changes under the translator's eyes."""
    from dictate.jobs.references import LOWEST_REPAIRED, repaired

    if not found.matches or not LOWEST_REPAIRED <= found.matches[0].score < 100:
        return found
    offer = repaired(found.matches[0], translate, found.hints.terms)
    if offer is None or offer.target == found.matches[0].target:
        return found
    offers = (*(other for other in found.hints.offers if not other.repaired), offer)
    return replace(found, hints=replace(found.hints, offers=offers))
