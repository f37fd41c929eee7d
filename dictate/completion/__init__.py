"""Help for building a translation up: what comes next, what is done, and what a phrase may be."""

from typing import TYPE_CHECKING

from dictate.lazy import exports

if TYPE_CHECKING:
    from dictate.completion.completer import Completer, Completion
    from dictate.completion.coverage import covered
    from dictate.completion.phrase_options import Option, options

__all__ = ["Completer", "Completion", "Option", "covered", "options"]
__getattr__ = exports(
    __name__,
    Completer="completer",
    Completion="completer",
    Option="phrase_options",
    covered="coverage",
    options="phrase_options",
)
