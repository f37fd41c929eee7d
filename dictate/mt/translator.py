"""One MT model for one language pair."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import ctranslate2

from dictate.callbacks import do_nothing
from dictate.mt.families import Pieces
from dictate.mt.translations import Translations

#: In word pieces. A longer segment gets no MT, rather than a part of one.
LONGEST_SOURCE = 400
_BEAMS = 4
_SAMPLES = 48
_HYPOTHESES_AT_ONCE, _SCORED_AT_ONCE = 64, 8
_BRANCHES = 8
_BRANCH_PIECES = 8
_RAREST_BRANCH = 0.001
_END = "</s>"


@dataclass(frozen=True)
class Translator:
    name: str
    #: Differs between any two models or pairs.
    identity: str
    network: ctranslate2.Translator
    pieces: Pieces
    #: A copy of the network, loaded on first use, for what cannot queue behind `explore`.
    spare_network: Callable[[], ctranslate2.Translator]

    def translate(self, texts: Sequence[str]) -> list[str]:
        return [best for best, *_ in self._generate(texts, beam_size=_BEAMS)]

    def quickly(self, texts: Sequence[str], give_way: Callable[[], None]) -> list[str]:
        """Greedy, at a third of a beam's cost. `give_way` is called between batches."""
        return [best for best, *_ in self._generate(texts, give_way, beam_size=1)]

    def candidates(self, texts: Sequence[str]) -> list[list[str]]:
        """The beam's outputs for each text, best first."""
        return self._generate(texts, beam_size=_BEAMS, num_hypotheses=_BEAMS)

    def explore(self, text: str, give_way: Callable[[], None]) -> Translations:
        """`give_way` is called between steps, and may block while the cores are needed."""
        give_way()
        [best] = self.candidates([text])
        [sampled] = self._generate(
            [text],
            beam_size=1,
            num_hypotheses=_SAMPLES,
            sampling_topk=20,
            callback=lambda _: give_way(),
        )
        return Translations(best, sampled)

    def log_probabilities(
        self, sources: Sequence[str], targets: Sequence[Sequence[str]]
    ) -> list[list[float]]:
        """Of each target's pieces and then of its ending; none if either side is too long."""
        encoded, start = self._encoded(sources), self.pieces.target_start
        fitting = [index for index in encoded if len(targets[index]) <= LONGEST_SOURCE]
        results = self.network.score_batch(
            [encoded[index] for index in fitting],
            [[*start, *targets[index]] for index in fitting],
            max_batch_size=_SCORED_AT_ONCE,
        )
        found = dict(zip(fitting, results, strict=True))
        return [found[n].log_probs[len(start) :] if n in found else [] for n in range(len(sources))]

    def continuations(self, text: str, prefix: str) -> dict[str, float]:
        """The next few words after each likely next piece, with that piece's probability.

        A continuation begins with a space where a new word does. "" ends the translation.
        """
        pieces = self.pieces
        source, start = pieces.of_source(text), [*pieces.target_start, *pieces.of_target(prefix)]
        if not text.strip() or max(len(source), len(start)) > LONGEST_SOURCE:
            return {}

        def branches(count: int, length: int) -> Any:
            # Only `return_alternatives` reads a prefix in one pass, and not piece by piece.
            return self.spare_network().translate_batch(
                [source],
                [start],
                beam_size=1,
                num_hypotheses=count,
                return_alternatives=True,
                max_decoding_length=len(start) + length,
                return_scores=True,
                length_penalty=0,
                disable_unk=True,
                # No branch may begin with the end token, so the real one passes as a piece.
                end_token="<unk>",
            )[0]

        # A score is that of a whole branch, so the first pieces' own take a call of their own.
        firsts = branches(_BRANCHES, 1)
        chances = {
            output[-1]: math.exp(score)
            for output, score in zip(firsts.hypotheses, firsts.scores, strict=True)
        }
        likely = max(1, sum(chance >= _RAREST_BRANCH for chance in chances.values()))
        found: dict[str, float] = {}
        for output in branches(likely, _BRANCH_PIECES).hypotheses:
            new = list(takewhile(lambda piece: piece != _END, output[len(start) :]))
            words = (" " if new and new[0].startswith("▁") else "") + pieces.to_text(new)
            if len(new) == _BRANCH_PIECES:  # The last word may have been cut short.
                words = words.rpartition(" ")[0] or words
            found[words] = found.get(words, 0.0) + chances.get(output[len(start)], 0.0)
        return found

    def _encoded(self, texts: Sequence[str]) -> dict[int, list[str]]:
        """By index, the texts that are neither blank nor too long."""
        return {
            index: source
            for index, text in enumerate(texts)
            if text.strip() and len(source := self.pieces.of_source(text)) <= LONGEST_SOURCE
        }

    def _generate(
        self, texts: Sequence[str], give_way: Callable[[], None] = do_nothing, **options: Any
    ) -> list[list[str]]:
        sources, start = self._encoded(texts), list(self.pieces.target_start)
        outputs = [[""] for _ in texts]
        # We batch, not the library: so a loop is cut to its own source's length, and others'
        # calls get a turn.
        in_order = sorted(sources, key=lambda index: len(sources[index]))
        size = _HYPOTHESES_AT_ONCE // max(options["beam_size"], 2)
        for batch in (in_order[at : at + size] for at in range(0, len(in_order), size)):
            give_way()
            results = self.network.translate_batch(
                [sources[index] for index in batch],
                [start] * len(batch),
                max_decoding_length=3 * len(sources[batch[-1]]) + 10,
                disable_unk=True,
                **options,
            )
            for index, result in zip(batch, results, strict=True):
                outputs[index] = [self.pieces.to_text(h[len(start) :]) for h in result.hypotheses]
        return outputs
