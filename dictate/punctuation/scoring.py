"""The MT model's opinion of several ways to write a translation's beginning."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dictate.mt.translator import Translator


def score_beginnings(translator: "Translator", source: str, texts: Sequence[str]) -> list[float]:
    """Each text's log probability. One that begins another is read off the longer one's pass."""
    targets = [tuple(translator.pieces.of_target(" ".join(text.split()))) for text in texts]
    # In sorted order, a beginning comes right before something that it begins.
    longest: list[tuple[str, ...]] = []
    home = {}
    for target in sorted(set(targets), reverse=True):
        if not longest or longest[-1][: len(target)] != target:
            longest.append(target)
        home[target] = len(longest) - 1
    results = translator.log_probabilities([source] * len(longest), longest)
    totals = [[0.0, *accumulate(result)] for result in results]
    return [
        totals[home[target]][min(len(target), len(totals[home[target]]) - 1)] for target in targets
    ]
