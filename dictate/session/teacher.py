"""Lets the recogniser and the MT learn what the translator confirms."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from dictate.jobs import Job
from dictate.session import navigation
from dictate.session.background import Worker
from dictate.steering.context import Context
from dictate.tags import without_marks

if TYPE_CHECKING:
    from dictate.engine import Engine
    from dictate.learning import Adapter

_RETAUGHT = 200


class Teacher:
    """`worker` is the MT's own, so a lesson is learned before the next suggestion is made."""

    def __init__(
        self,
        job: Job,
        engine: "Engine | None",
        worker: Worker,
        context: Callable[[int], Context],
        *,
        listens: bool,
    ) -> None:
        self._job, self._engine, self._worker = job, engine, worker
        self._context, self._listens = context, listens
        #: Set once the MT has failed, so that no lesson asks for it again.
        self.without_mt = False
        self.adapter = cache(self._build_adapter)

    def teach(self, position: int, heard: str = "") -> Callable[[], None]:
        """Returns the call that makes the MT forget."""
        context = self._context(position)
        target = without_marks(self._job.segments[position].target)
        lesson: list[str] = []

        def learn(engine: "Engine") -> None:
            if self._listens:
                engine.confirm(context, target, heard)
            if not self.without_mt and engine.translator(*self._job.languages()):
                mt = engine.translations(context, wait=False).text
                lesson.extend((context.source, mt, target))
                self.adapter().learn(*lesson)

        def forget() -> None:
            if lesson:
                self.adapter().forget(*lesson)

        if self._engine:
            self._worker.submit(partial(learn, self._engine))
        return partial(self._worker.submit, forget)

    def teach_earlier_work(self, position: int) -> None:
        """What is learned lasts one run, so a resumed job shows what led up to here."""
        for earlier in range(max(0, position - _RETAUGHT), position):
            segment = self._job.segments[earlier]
            if segment.target and navigation.is_done(segment):
                self.teach(earlier)

    def _build_adapter(self) -> "Adapter":
        """It is slow to import, so it is made by the worker."""
        from dictate.learning import Adapter

        return Adapter(*self._job.languages())
