"""Follows the target as it is written, and answers what needs a model, behind the session."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, TypeVar

from dictate.jobs import Job
from dictate.jobs.hints import Hints
from dictate.mt.translations import Translations
from dictate.quality import Finding
from dictate.session import events
from dictate.session.adviser import Adviser
from dictate.session.background import Post, Worker
from dictate.steering.context import Context
from dictate.tags import without_marks

if TYPE_CHECKING:
    from dictate.completion import Completer, Completion, Option
    from dictate.engine import Engine
    from dictate.mt.translator import Translator

Result = TypeVar("Result")
#: Checking waits for this long a lull, so that it never competes with typing.
_LULL_S = 0.4
_SURE_AT_ONCE = ("number", "name", "term")


@dataclass(frozen=True)
class Assessment:
    completion: "Completion | None" = None
    #: How far into the plain source the target has come.
    covered: int = 0
    findings: tuple[Finding, ...] = ()
    score: int | None = None


@dataclass(frozen=True)
class _Subject:
    position: int
    source: str
    target: str
    context: Context
    hints: Hints
    stale: threading.Event = field(default_factory=threading.Event, compare=False)


class Assistant:
    def __init__(
        self,
        job: Job,
        engine: "Engine | None",
        adviser: Adviser,
        post: Post,
        emit: Callable[[events.Event], None],
    ) -> None:
        self._job, self._engine, self._adviser, self._emit = job, engine, adviser, emit
        tell_once = cache(lambda message: emit(events.Problem(message)))
        self._quick = Worker("Completion", post, tell_once)
        self._slow = Worker("Checking", post, tell_once)
        self._completer = lru_cache(maxsize=1)(self._build_completer)
        self._subject: _Subject | None = None
        self.assessment = Assessment()
        #: Questions whose answers are still to come.
        self.answering = 0

    def close(self) -> None:
        if self._subject:
            self._subject.stale.set()
        self._quick.close()
        self._slow.close()

    def follow(self, position: int, *, complete: bool, completing: bool) -> None:
        """A target is checked as far as it goes, and one that is growing may be completed."""
        segment, old = self._job.segments[position], self._subject
        context, hints = self._adviser.context(position), self._adviser.hints(position)
        subject = _Subject(position, segment.source, segment.target, context, hints)
        if subject == old:
            return
        self._subject = subject
        if old:
            old.stale.set()
            if (old.position, old.target) != (position, segment.target):
                grown = old.position == position and segment.target and not complete
                self.assessment = Assessment(covered=self.assessment.covered if grown else 0)
        if completing and segment.target:
            self._quick.submit(partial(self._advance, subject), partial(self._assessed, subject))
        if segment.target and not segment.locked:
            check = partial(self._check, subject, complete)
            self._slow.submit(check, partial(self._assessed, subject))

    def complete(self, then: Callable[["Completion"], object]) -> None:
        subject = self._subject
        assert subject
        if self.assessment.completion:
            then(self.assessment.completion)
        else:
            self._answer(partial(self._completion, subject), then, subject)

    def options(self, phrase: str, then: Callable[["list[Option]"], object]) -> None:
        subject = self._subject
        assert subject

        def find() -> "list[Option]":
            from dictate.completion import options

            references = self._adviser.shelf.references()
            hits, aligner = references.concordance(phrase), references.aligner()
            mt = self._mt(subject.context, subject.hints.mt)
            return options(phrase, subject.context.source, *mt, subject.hints.terms, hits, aligner)

        self._answer(find, then, subject)

    def _answer(
        self, task: Callable[[], Result], then: Callable[[Result], object], about: _Subject
    ) -> None:
        """The answer is dropped if the target has changed since."""

        def settle() -> None:
            self.answering -= 1

        def deliver(result: Result) -> None:
            settle()
            now = self._subject
            if now and (now.position, now.target) == (about.position, about.target):
                then(result)

        self.answering += 1
        self._quick.submit(task, deliver, otherwise=settle)

    def _assessed(self, subject: _Subject, found: dict[str, object]) -> None:
        if found and subject is self._subject:
            self.assessment = replace(self.assessment, **found)  # type: ignore[arg-type]
            self._emit(events.Assessed())

    def _advance(self, subject: _Subject) -> dict[str, object]:
        from dictate.completion import covered

        if subject.stale.is_set():
            return {}
        reached = covered(subject.context.source, subject.hints.mt, without_marks(subject.target))
        return {"completion": self._completion(subject), "covered": reached}

    def _completion(self, subject: _Subject) -> "Completion":
        completer = self._completer(subject.context, subject.hints.mt)
        return completer.complete(without_marks(subject.target))

    def _build_completer(self, context: Context, mt: str) -> "Completer":
        from dictate.completion import Completer

        return Completer(context, *self._mt(context, mt))

    def _mt(self, context: Context, mt: str) -> "tuple[Translator | None, Translations]":
        """Only once the segment has its MT, so that nothing here waits for a model to load."""
        if not (self._engine and mt):
            return None, Translations()
        translator = self._engine.translator(*self._job.languages())
        return translator, self._engine.translations(context, wait=False)

    def _check(self, subject: _Subject, complete: bool) -> dict[str, object]:
        if subject.stale.wait(_LULL_S):
            return {}
        if self._engine:
            self._engine.priority.give_way()
        checker, hints = self._adviser.checker(), subject.hints
        terms = self._adviser.shelf.references().terms_to_check(subject.source, subject.target)
        findings = checker.findings(subject.source, subject.target, hints.plain_mt, terms)
        if not complete:
            # What is missing may yet come, and the last word may be half typed.
            written = (each for each in findings if each.start < each.end < len(subject.target))
            return {"findings": tuple(each for each in written if each.kind in _SURE_AT_ONCE)}
        [score] = checker.scores(subject.source, [subject.target]) if hints.mt else [None]
        return {"findings": tuple(findings), "score": score}
