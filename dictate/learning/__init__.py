"""MT that is brought nearer to what the translator confirms."""

from typing import TYPE_CHECKING

from dictate.lazy import exports

if TYPE_CHECKING:
    from dictate.learning.adapter import Adapted, Adapter

__all__ = ["Adapted", "Adapter"]
__getattr__ = exports(__name__, Adapted="adapter", Adapter="adapter")
