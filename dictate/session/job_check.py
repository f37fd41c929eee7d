"""Checks the whole job behind the session, which with MT can take minutes."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from dictate.jobs import Job
from dictate.quality import Checked
from dictate.session import events
from dictate.session.adviser import Adviser
from dictate.session.background import Post, Worker

if TYPE_CHECKING:
    from dictate.engine import Engine


class JobCheck:
    def __init__(
        self,
        job: Job,
        engine: "Engine | None",
        adviser: Adviser,
        post: Post,
        emit: Callable[[events.Event], None],
    ) -> None:
        self._job, self._engine, self._adviser = job, engine, adviser
        self._post, self._emit = post, emit
        self._worker = Worker("Checking", post, lambda message: emit(events.Problem(message)))
        self._dropped = threading.Event()
        #: The segments with findings that have not been visited; None before a check has ended.
        self.left: list[Checked] | None = None

    @property
    def running(self) -> bool:
        return self._worker.pending > 0 and not self._dropped.is_set()

    def start(self, then: Callable[[list[Checked]], object]) -> None:
        self.drop()
        dropped = self._dropped = threading.Event()

        def finish(found: list[Checked]) -> None:
            if not dropped.is_set():
                self.left = found
                then(found)

        self._worker.submit(partial(self._check, dropped), finish)

    def drop(self) -> None:
        """Stop, and forget what was found."""
        self._dropped.set()
        self.left = None

    def close(self) -> None:
        self.drop()
        self._worker.close()

    def _check(self, dropped: threading.Event) -> list[Checked]:
        from dictate.quality import check_job

        references, checker = self._adviser.shelf.references(), self._adviser.checker()
        found, shown, count = [], -1, len(self._job.segments)
        try:
            for checked in check_job(self._job, self._engine, references, checker):
                if dropped.is_set():
                    break
                # Segments still to be done would bury the faults.
                if any(finding.kind != "empty" for finding in checked.findings):
                    found.append(checked)
                if (percent := 100 * checked.position // count) > shown:
                    shown = percent
                    self._show(percent)
        finally:
            self._show(100)
        return found

    def _show(self, percent: int) -> None:
        self._post(partial(self._emit, events.Working("Checking the job.", percent)))
