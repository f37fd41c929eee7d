"""Which words of a translation stand for which words of its source."""

from typing import TYPE_CHECKING

from dictate.lazy import exports

if TYPE_CHECKING:
    from dictate.alignment.aligner import Aligner, Alignment
    from dictate.alignment.marks import Translate, place_marks

__all__ = ["Aligner", "Alignment", "Translate", "place_marks"]
__getattr__ = exports(
    __name__, Aligner="aligner", Alignment="aligner", Translate="marks", place_marks="marks"
)
