"""What an MT model makes of texts: its own quick translation, and its surprise at another's."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dictate.callbacks import do_nothing
from dictate.mt.translator import Translator
from dictate.tags import without_marks

_PLAIN_MARKS = str.maketrans("“”„«»‘’‚", '"' * 5 + "'" * 3)
_TOKENISED = re.compile(r" (?=[.,;:!?%)\]/]|' ?s\b|n't\b)|(?<=[(\[/$]) |(?<=') (?=s\b)")


class Forced(NamedTuple):
    """A target's pieces, each with its length and log probability; the last is the ending."""

    lengths: list[int]
    log_probabilities: list[float]


def as_written(text: str) -> str:
    """One spelling of a text, whether it came as people write or tokenised and truecased."""
    text = unicodedata.normalize("NFKC", without_marks(text)).translate(_PLAIN_MARKS)
    text = re.sub(r'" ?([^"]*?) ?"', r'"\1"', " ".join(text.split()))
    return re.sub(r"\w", lambda first: first[0].upper(), _TOKENISED.sub("", text), count=1)


def quick_translations(
    translator: Translator, sources: Sequence[str], give_way: Callable[[], None] = do_nothing
) -> list[str]:
    return translator.quickly(list(map(as_written, sources)), give_way)


def force(translator: Translator, pairs: Sequence[tuple[str, str]]) -> list[Forced | None]:
    """None for a pair with a side that is too long."""
    targets = [translator.pieces.of_target(target) for _, target in pairs]
    scores = translator.log_probabilities([source for source, _ in pairs], targets)
    return [
        Forced([*(len(piece.lstrip("▁")) for piece in pieces), 0], found) if found else None
        for pieces, found in zip(targets, scores, strict=True)
    ]
