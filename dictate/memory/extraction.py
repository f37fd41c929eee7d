"""Term candidates: phrases far commoner in a memory than in the language, with translations."""

import math
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dictate.alignment.words import WORD, general_frequencies, lemmas, stemmer
from dictate.callbacks import Progress
from dictate.memory.concordance import concordance
from dictate.memory.index import Index
from dictate.memory.search import Fetch
from dictate.memory.units import Direction

MOST_UNITS = 100_000
_LONGEST_TERM = 3
_EXAMPLES = 12
_LEAST_AGREEMENT = 0.5
# Words commoner than this, as a share of all text, are grammar and not terms.
_FUNCTION_WORD = 7e-4
_RAREST_WORD = 1e-6
# A phrase that is nearly always part of one longer phrase is no term of its own.
_NESTED_SHARE = 0.8
_TASK = "Finding terms"

Stems = tuple[str, ...]


class Candidate(NamedTuple):
    source: str
    target: str
    #: How many units have the source term.
    frequency: int
    #: The share of the units examined in which it was translated as `target`.
    agreement: float


def extract_terms(
    index: Index,
    fetch: Fetch,
    sources: Sequence[str],
    direction: Direction,
    min_frequency: int,
    progress: Progress,
) -> Generator[Candidate, None, None]:
    frequencies = general_frequencies(direction.source)

    def general(word: str) -> float:
        return frequencies.get(word.casefold(), _RAREST_WORD)

    stem = stemmer(direction.source)
    spellings: Counter[str] = Counter()
    counts: Counter[Stems] = Counter()
    try:
        for done, source in enumerate(sources):
            if done % 2000 == 0:
                progress(_TASK, done, len(sources))
            phrases = set(_phrases(source, general))
            spellings.update(phrases)
            counts.update({tuple(map(stem, phrase.split())) for phrase in phrases})
        usual: dict[Stems, str] = {}
        for phrase, _ in spellings.most_common():
            stems = tuple(map(stem, phrase.split()))
            if counts[stems] >= min_frequency:
                usual.setdefault(stems, phrase)
        nested = {
            part
            for stems in usual
            for part in (stems[1:], stems[:-1], stems[:1], stems[-1:])
            if part != stems and counts[stems] >= _NESTED_SHARE * counts[part]
        }
        words = sum(source.count(" ") + 1 for source in sources)

        def termhood(stems: Stems) -> float:
            expected = words * min(map(general, usual[stems].split())) / 100 ** (len(stems) - 1)
            return math.sqrt(counts[stems]) * math.log(counts[stems] / expected)

        for stems in sorted(usual.keys() - nested, key=lambda s: (-termhood(s), s)):
            if _is_clause(usual[stems], general, direction.source):
                continue
            if found := _translation(index, fetch, usual[stems], direction):
                yield Candidate(usual[stems], found[0], counts[stems], found[1])
    finally:
        progress(_TASK, len(sources), len(sources))


def _phrases(text: str, general: Callable[[str], float]) -> Iterator[str]:
    """Runs of words with only spaces between, that begin and end with a word of content."""
    run: list[tuple[str, bool]] = []
    previous_end = 0
    for found in WORD.finditer(text):
        word = found[0]
        if text[previous_end : found.start()] != " " or not word.isalpha():
            run = []
        previous_end = found.end()
        if not word.isalpha():
            continue
        content = len(word) > 2 and general(word) < _FUNCTION_WORD
        run = [*run[1 - _LONGEST_TERM :], (word, content)]
        if content:
            for start, (_, opens) in enumerate(run):
                if opens:
                    yield " ".join([word for word, _ in run[start:]])


def _is_clause(phrase: str, general: Callable[[str], float], lang: str) -> bool:
    """With no parser: an inflected word and then a function word, as in "returns a pointer"."""
    first, *rest = phrase.split()
    return len(rest) > 1 and general(rest[0]) >= _FUNCTION_WORD and len(lemmas(first, lang)) > 1


def _translation(
    index: Index, fetch: Fetch, phrase: str, direction: Direction
) -> tuple[str, float] | None:
    """The commonest translation, and its share. None for a phrase that is not translated."""
    hits = list(islice(concordance(index, fetch, phrase, "source", any_form=False), _EXAMPLES))
    found = [hit.target_phrase for hit in hits if hit.target_phrase]
    stem = stemmer(direction.target)
    by_stems: dict[Stems, list[str]] = {}
    for text in found:
        by_stems.setdefault(tuple(map(stem, WORD.findall(text))), []).append(text)
    forms = max(by_stems.values(), key=len, default=[])
    if not forms or len(forms) < _LEAST_AGREEMENT * len(hits):
        return None
    # The shortest form is likeliest to be the base form.
    target = min(forms, key=lambda form: (len(form), -forms.count(form)))
    return None if target.casefold() == phrase.casefold() else (target, len(forms) / len(hits))
