"""pyctcdecode's beam search, with a steering scorer fused into every step."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyctcdecode import Alphabet, BeamSearchDecoderCTC

from dictate.asr.ctc.fusion import Fusion
from dictate.callbacks import do_nothing
from lm_adapt.phrases import ORDER
from lm_adapt.words import History, split_words

#: (frames, labels), of log probabilities. The blank's label is "".
Frames = NDArray[np.float32]


class Hypothesis(NamedTuple):
    #: Each with the frames where it begins and ends.
    words: list[tuple[str, tuple[int, int]]]
    acoustic: float


def search(
    frames: Frames,
    labels: Sequence[str],
    fusion: Fusion,
    history: History = (),
    check: Callable[[], None] = do_nothing,
) -> list[Hypothesis]:
    """Best first. `check` is called at every frame, and may raise."""
    settings = fusion.settings
    letters = np.delete(frames, labels.index(""), axis=1)
    silent = letters.max(axis=1) < -settings.reach
    # A run of sure blanks says no more than one does.
    kept = np.flatnonzero(~(silent & np.r_[False, silent[:-1]]))
    beams = _Decoder(labels, fusion, history, check).decode_beams(
        frames[kept].astype(np.float64),
        beam_width=settings.beam,
        beam_prune_logp=-settings.margin,
        token_min_logp=-settings.reach,
        prune_history=True,
    )
    return [
        Hypothesis([(word, (kept[a], kept[b - 1] + 1)) for word, (a, b) in words], acoustic)
        for _, _, words, acoustic, _ in beams
    ]


def word_confidence(frames: Frames, labels: Sequence[str], word: str) -> float:
    """The chance that these frames spell the word, summed over all its alignments."""
    blank = labels.index("")
    path = np.full(2 * len(word) + 1, blank)
    path[1::2] = [labels.index(letter) for letter in word]
    may_skip = np.r_[False, False, path[2:] != path[:-2]]
    forward = np.r_[1.0, np.zeros(len(path) - 1)]
    for chances in np.exp(frames[:, path], dtype=np.float64):
        forward = (forward + np.r_[0, forward[:-1]] + may_skip * np.roll(forward, 2)) * chances
    return min(math.fsum(forward[-2:]), 1.0)


class _Decoder(BeamSearchDecoderCTC):  # type: ignore[misc]
    """The library's language models score a beginning with no history, so we score the beams."""

    #: Beams that end in the same words are merged, as far as the steering models look back.
    order = ORDER

    def __init__(
        self, labels: Sequence[str], fusion: Fusion, history: History, check: Callable[[], None]
    ) -> None:
        super().__init__(Alphabet(list(labels), is_bpe=False))
        # Each decoder leaves an entry in a table of the class, which this one never reads.
        self.cleanup()
        self._fuse, self._check = cache(fusion.score), check
        self._settled: dict[str, tuple[float, History]] = {"": (0.0, history)}

    @property
    def _language_model(self) -> "_Decoder":
        return self

    def get_start_state(self) -> None:
        return None

    def _get_lm_beams(self, beams: list[Any], *_: Any, **__: Any) -> list[Any]:
        self._check()
        scored = []
        for text, word, beginning, *rest in beams:
            score, history = self._settled[text]
            if word:
                text = f"{text} {word}" if text else word
                if text not in self._settled:
                    score += self._fuse(history, word, finished=True)
                    self._settled[text] = score, history + split_words(word)
                score, history = self._settled[text]
            if beginning:
                score += self._fuse(history, beginning, finished=False)
            scored.append((text, "", beginning, *rest, rest[-1] + score))
        return scored
