"""Preparing the coming sentences while the user is busy with this one."""

import atexit
import threading
from collections import deque
from collections.abc import Callable, Iterable

from dictate.callbacks import do_nothing
from dictate.engine import Engine
from dictate.errors import describe
from dictate.steering.context import Context


class Lookahead:
    """`on_ready` gets a context, its MT and the model's name. Both callbacks come from a thread."""

    def __init__(
        self,
        engine: Engine,
        on_ready: Callable[[Context, str, str], None] = do_nothing,
        on_error: Callable[[str], None] = do_nothing,
    ) -> None:
        self._engine, self._on_ready, self._on_error = engine, on_ready, on_error
        self._changed = threading.Condition()
        self._queue: deque[Context] = deque()
        self._closed = False
        self._translating = threading.Lock()
        threading.Thread(target=self._run, name="lookahead", daemon=True).start()

    def want(self, contexts: Iterable[Context]) -> None:
        """Replace what is still to be prepared. The first is the most urgent."""
        with self._changed:
            self._queue = deque(contexts)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _next(self) -> Context | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or self._closed)
            return None if self._closed else self._queue.popleft()

    def _leave(self) -> None:
        """Python aborts if it exits while this thread is inside the MT model."""
        self.close()
        self._translating.acquire()

    def _run(self) -> None:
        atexit.register(self._leave)
        try:
            while context := self._next():
                languages = context.source_lang or context.target_lang, context.target_lang
                translator = self._engine.translator(*languages)
                with self._translating:
                    text = self._engine.prepare(context)
                if not self._closed:
                    self._on_ready(context, text, translator.name if translator else "")
        except Exception as error:
            # The model cannot be had or run: asking again for each sentence would not change that.
            self._on_error(describe(error))
        finally:
            atexit.unregister(self._leave)
