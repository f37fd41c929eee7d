"""Translation memories and term bases."""

from typing import TYPE_CHECKING

from dictate.lazy import exports

if TYPE_CHECKING:
    from dictate.memory.concordance import Hit
    from dictate.memory.database import DEFAULT, ImportReport, Skipped
    from dictate.memory.extraction import Candidate
    from dictate.memory.match import Match, Piece
    from dictate.memory.memory import Memory
    from dictate.memory.repairing import Repair, repair
    from dictate.memory.terms import TermBase, TermHit

__all__ = [
    "DEFAULT",
    "Candidate",
    "Hit",
    "ImportReport",
    "Match",
    "Memory",
    "Piece",
    "Repair",
    "Skipped",
    "TermBase",
    "TermHit",
    "repair",
]
__getattr__ = exports(
    __name__,
    Candidate="extraction",
    DEFAULT="database",
    Hit="concordance",
    ImportReport="database",
    Match="match",
    Memory="memory",
    Piece="match",
    Repair="repairing",
    Skipped="database",
    TermBase="terms",
    TermHit="terms",
    repair="repairing",
)
