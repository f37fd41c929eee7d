"""Slow work runs on other threads, and its results come back to the session's own."""

import atexit
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from dictate.callbacks import do_nothing
from dictate.errors import DictateError

Result = TypeVar("Result")
Call = Callable[[], object]
#: Hands a call to the session's thread.
Post = Callable[[Call], None]
_LONGEST_MODEL_CALL_S = 3


class Inbox:
    """Calls left by any thread for one. `wake` is called, from that thread, after each."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._calls: SimpleQueue[Call] = SimpleQueue()

    def post(self, call: Call) -> None:
        self._calls.put(call)
        self._wake()

    def drain(self, timeout: float) -> Iterator[Call]:
        """Waits up to `timeout` seconds for the first."""
        with suppress(Empty):
            yield self._calls.get(timeout=timeout)
            while True:
                yield self._calls.get_nowait()


class Worker:
    """One task at a time, in order. Its thread never keeps the program long from ending."""

    def __init__(self, name: str, post: Post, on_error: Callable[[str], None]) -> None:
        self._post = post
        self._on_error = on_error
        self._tasks: SimpleQueue[Call | None] = SimpleQueue()
        #: Tasks whose results have not come back yet.
        self.pending = 0
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(
        self,
        task: Callable[[], Result],
        then: Callable[[Result], object] = do_nothing,
        otherwise: Call = do_nothing,
    ) -> None:
        """`then` gets the result. If there is none, the error is told and `otherwise` called."""

        def run() -> None:
            try:
                self._post(partial(self._finish, partial(then, task())))
            except Exception as error:
                # Even a bug in a suggestion must not take the editor down with it.
                expected = isinstance(error, DictateError | OSError)
                message = str(error) if expected else f"{self._thread.name} failed: {error!r}"
                self._post(partial(self._on_error, message))
                self._post(partial(self._finish, otherwise))

        self.pending += 1
        self._tasks.put(run)

    def close(self) -> None:
        self._tasks.put(None)

    def _finish(self, outcome: Call) -> None:
        self.pending -= 1
        outcome()

    def _work(self) -> None:
        # Python aborts if it exits while this thread is inside a model.
        working = threading.Lock()
        stop = atexit.register(partial(working.acquire, timeout=_LONGEST_MODEL_CALL_S))
        for task in iter(self._tasks.get, None):
            with working:
                task()
        atexit.unregister(stop)
