"""How long work reports to its caller."""

from collections.abc import Callable

# What is being done, how much of it is done, and out of how much (None when unknown).
Progress = Callable[[str, float, float | None], None]


def do_nothing(*_: object) -> None:
    """The default for any callback."""
