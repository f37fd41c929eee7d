"""Typed lines, read on a thread of their own."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from dictate.callbacks import do_nothing

#: Waking now and then lets Ctrl-C through on Windows.
PATIENCE_S = 0.5


class TypedLines:
    def __init__(self, lines: Iterable[str] | None = None) -> None:
        #: None stands for the end of the input.
        self.waiting: deque[str | None] = deque()
        #: Called from the reading thread after each line.
        self.wake: Callable[[], object] = do_nothing
        source = _standard_input() if lines is None else lines
        threading.Thread(target=self._read, args=(source,), name="input", daemon=True).start()

    def _read(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                self.waiting.append(line.rstrip("\r\n"))
                self.wake()
        finally:
            self.waiting.append(None)
            self.wake()


def _standard_input() -> Iterator[str]:
    """Through a reader of its own: Python cannot exit while a thread waits on `sys.stdin`."""
    encoding = "utf-8-sig" if sys.stdin.encoding.lower() == "utf-8" else sys.stdin.encoding
    with open(sys.stdin.fileno(), encoding=encoding, errors="replace", closefd=False) as lines:
        yield from lines
