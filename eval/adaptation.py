"""BLEU of adaptive suggestions against the fixed MT: `python -m eval.adaptation`.

Runs of documents are replayed in order. Each run starts with an empty memory and no lessons, and
each reference is confirmed only after its suggestion is made. Choices were made on `--part tune`.
"""

import argparse
import json
import time
from collections import defaultdict
from itertools import compress, islice
from pathlib import Path

import numpy as np
from sacrebleu.metrics import BLEU

from dictate import Engine
from dictate.learning import Adapter
from dictate.learning.markup import literals
from dictate.memory import Memory
from dictate.mt.translations import Translations
from eval.corpora import Pair, man_pages, news, python_docs
from eval.memories import PARTS, scratch_home

LONGEST, RUN = 60, 300
#: Each set's text, its target language, and where its runs begin. No document is in both parts.
SETS = {
    "man pages": (man_pages, "de", {"tune": (20_000, 45_000), "report": (60_000, 90_000)}),
    "Python docs": (python_docs, "fr", {"tune": (4_000, 12_000), "report": (16_000, 22_000)}),
    "news, German": (lambda: news("en", "de"), "de", {"tune": (0,), "report": (600,)}),
    "news, French": (lambda: news("en", "fr"), "fr", {"tune": (), "report": (1_100,)}),
}
FIXED, UNREPAIRED, ADAPTIVE = "fixed MT", "without matches or repair", "adaptive"


def run_from(pairs: list[Pair], start: int, count: int = RUN) -> list[Pair]:
    """From the next document's beginning. A repeated source has an exact match, so is left out."""
    while start and pairs[start].document == pairs[start - 1].document:
        start += 1
    first: dict[str, Pair] = {}
    for pair in pairs[start:]:
        if len(pair.source.split()) <= LONGEST:
            first.setdefault(pair.source, pair)
    return list(islice(first.values(), count))


def beam_outputs(sources: list[str], language: str, model: str, cache: Path | None) -> dict:
    known = json.loads(cache.read_text("utf-8")) if cache and cache.exists() else {}
    outputs = known.setdefault(language, {})
    if missing := sorted(set(sources) - outputs.keys(), key=len):
        translator = Engine(mt=model).translator("en", language)
        outputs |= dict(zip(missing, translator.candidates(missing), strict=True))
        if cache:
            cache.write_text(json.dumps(known), "utf-8")
    return outputs


def replay(run: list[Pair], language: str, outputs: dict, columns: dict[str, list]) -> None:
    adapter = Adapter("en", language)
    with scratch_home(), Memory() as memory:
        for pair in run:
            mt = Translations(outputs[pair.source])
            matches = memory.search(pair.source, "en", language, limit=3)
            if not matches or matches[0].score < 100:
                started = time.perf_counter()
                columns[ADAPTIVE].append(adapter.adapt(pair.source, mt, matches).text)
                columns["seconds"].append(time.perf_counter() - started)
                columns[UNREPAIRED].append(adapter.adapt(pair.source, mt).text)
                columns[FIXED].append(mt.text)
                columns["prose"].append(not any(literals(pair.source)))
                columns["reference"].append(pair.target)
            adapter.learn(pair.source, mt.text, pair.target)
            memory.add(pair.source, pair.target, "en", language)


def cells(columns: dict[str, list]) -> list[str]:
    """Each system's BLEU, with the 95% interval of its gain by a paired bootstrap."""
    metric, count = BLEU(effective_order=True), len(columns[FIXED])
    samples = np.random.default_rng(0).integers(count, size=(1000, count))

    def scores(system: str) -> np.ndarray:
        """Of all the segments, and then of each sample."""
        pairs = zip(columns[system], columns["reference"], strict=True)
        each = (metric.sentence_score(text, [wanted]) for text, wanted in pairs)
        rows = np.array([[*s.counts, *s.totals, s.sys_len, s.ref_len] for s in each])
        sums = np.vstack([rows.sum(0), rows[samples].sum(1)]).tolist()
        return np.array([BLEU.compute_bleu(s[:4], s[4:8], *s[8:]).score for s in sums])

    fixed = scores(FIXED)
    shown = [str(count), f"{fixed[0]:.1f}"]
    for adapted in map(scores, (UNREPAIRED, ADAPTIVE)):
        gains = adapted - fixed
        low, high = np.percentile(gains[1:], [2.5, 97.5])
        shown.append(f"{adapted[0]:.1f}, {gains[0]:+.1f} ({low:+.1f} to {high:+.1f})")
    usual, slow = 1000 * np.percentile(columns["seconds"], [50, 95])
    return [*shown, f"{usual:.0f}, {slow:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, default="report")
    parser.add_argument("--mt", default="google-t5/t5-small")
    parser.add_argument("--cache", type=Path, help="a file that keeps this model's translations")
    options = parser.parse_args()
    print(f"| set | segments | {FIXED} | {UNREPAIRED} | {ADAPTIVE} | ms: median, 95th percentile |")
    for name, (load, language, starts) in SETS.items():
        pairs, columns = load(), defaultdict(list)
        for start in starts[options.part]:
            run = run_from(pairs, start)
            outputs = beam_outputs([p.source for p in run], language, options.mt, options.cache)
            replay(run, language, outputs, columns)
        if columns:
            print(f"| {name} | {' | '.join(cells(columns))} |", flush=True)
        if columns and not name.startswith("news"):
            prose = {key: list(compress(each, columns["prose"])) for key, each in columns.items()}
            print(f"| of those, with no markup | {' | '.join(cells(prose))} |", flush=True)


if __name__ == "__main__":
    main()
