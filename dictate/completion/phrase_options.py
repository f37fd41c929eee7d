"""Ranked translations of a word or phrase of the source."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rapidfuzz import fuzz

from dictate.alignment import Aligner
from dictate.alignment.words import fold
from dictate.jobs.hints import Offer, TermHint
from dictate.memory.match import extent
from dictate.mt.translations import Translations
from dictate.tags import without_marks

if TYPE_CHECKING:
    from dictate.mt.translator import Translator

_MOST_OPTIONS = 9
_ALIGNED_OUTPUTS = 20
# How alike a term and the phrase are spelled, if one is a form of the other.
_SAME_TERM = 85
# What a translation scores if all the hits, or all the MT's outputs, have it. A term scores 100.
_BEST_MEMORY = 95
_BEST_MT = 70
# What one sample alone has is mostly a slip of the MT or of the alignment.
_RAREST_MT = 0.1
_EDGES = " \t\n.,;:!?"


@dataclass(frozen=True)
class Option:
    text: str
    #: "term", "mt", or the name of a memory.
    origin: str
    #: From 0 to 100.
    score: int
    #: How many of the concordance's hits translate the phrase so.
    count: int = 0


def options(
    phrase: str,
    source: str,
    translator: "Translator | None",
    outputs: Translations,
    terms: Sequence[TermHint],
    hits: Sequence[Offer],
    aligner: Aligner | None = None,
) -> list[Option]:
    """The best first, and none that a term forbids. A memory's `aligner` is surer than none."""
    phrase = without_marks(phrase).strip(_EDGES)
    if not phrase:
        return []
    listed = [term for term in terms if _is_term(term, phrase, source)]
    found = [
        *(Option(term.target, "term", 100) for term in listed if not term.forbidden),
        *_from_hits(hits),
        *_from_mt(phrase, without_marks(source), translator, outputs, aligner or Aligner()),
    ]
    merged: dict[str, Option] = {}
    for option in found:
        if same := merged.get(fold(option.text)):
            # Independent witnesses: each takes away its share of the doubt.
            score = 100 - round((100 - same.score) * (100 - option.score) / 100)
            option = replace(same, score=score, count=same.count + option.count)
        merged[fold(option.text)] = option
    forbidden = {fold(term.target) for term in listed if term.forbidden}
    allowed = (option for key, option in merged.items() if key not in forbidden)
    return sorted(allowed, key=lambda option: -option.score)[:_MOST_OPTIONS]


def _is_term(term: TermHint, phrase: str, source: str) -> bool:
    spellings = (term.source, without_marks(source[slice(*term.span)]))
    return any(fuzz.ratio(fold(phrase), fold(spelling)) >= _SAME_TERM for spelling in spellings)


def _from_hits(hits: Sequence[Offer]) -> Iterator[Option]:
    texts = [" ".join(hit.target[start:end] for start, end in hit.target_spans) for hit in hits]
    texts = [text.strip(_EDGES) for text in texts]
    for text, count in _tally(texts):
        # One hit alone may be a slip of the alignment.
        score = round(_BEST_MEMORY * count / (len(hits) + 1))
        yield Option(text, hits[texts.index(text)].origin, score, count)


def _from_mt(
    phrase: str,
    source: str,
    translator: "Translator | None",
    outputs: Translations,
    aligner: Aligner,
) -> Iterator[Option]:
    """The phrase's stretch of each output has the context; the phrase alone needs no alignment."""
    sentences = [*outputs.best, *outputs.sampled][:_ALIGNED_OUTPUTS]
    in_context = _tally(_stretches(phrase, source, sentences, aligner))
    shares = {text: count / len(sentences) for text, count in in_context}
    spellings = {fold(text): text for text in shares}
    for rank, output in enumerate(translator.candidates([phrase])[0] if translator else (), 1):
        text = output.strip(_EDGES)
        if text and len(text) <= 3 * len(phrase) + 10:
            used = sum(fold(text) in fold(sentence) for sentence in sentences)
            share = 0.4 / rank + 0.6 * used / max(len(sentences), 1)
            spelling = spellings.setdefault(fold(text), text)
            # MT copies a word that it does not know.
            shares[spelling] = shares.get(spelling, 0.0) + share / (2 if text == phrase else 1)
    for text, share in shares.items():
        if share >= _RAREST_MT:
            yield Option(text, "mt", round(_BEST_MT * min(share / 2, 1)))


def _stretches(
    phrase: str, source: str, sentences: Sequence[str], aligner: Aligner
) -> Iterator[str]:
    pattern = re.escape(phrase)
    found = re.search(rf"(?i)\b{pattern}\b", source) or re.search(f"(?i){pattern}", source)
    if not found:
        return
    for sentence in sentences:
        alignment = aligner.align(source, sentence)
        tokens = enumerate(alignment.source)
        span = alignment.span(i for i, t in tokens if found.start() <= t.start < found.end())
        if span:
            yield sentence[slice(*extent(alignment.target, span))].strip(_EDGES)


def _tally(texts: Iterable[str]) -> list[tuple[str, int]]:
    """Each text in its commonest spelling, with its count in any letter case."""
    spellings = Counter(filter(None, texts))
    counts = Counter(map(fold, spellings.elements()))
    usual = {fold(text): text for text, _ in reversed(spellings.most_common())}
    return [(usual[key], count) for key, count in counts.most_common()]
