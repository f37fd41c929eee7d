"""Punctuation, casing, and sharing speech out among segments."""

from typing import TYPE_CHECKING

from dictate.lazy import exports

if TYPE_CHECKING:
    from dictate.punctuation.recordings import document_from_speech, is_recording
    from dictate.punctuation.spreading import spread

__all__ = ["document_from_speech", "is_recording", "spread"]
__getattr__ = exports(
    __name__, document_from_speech="recordings", is_recording="recordings", spread="spreading"
)
