"""Finds a term base's terms in a text, without reading those that cannot be in it."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from dictate.alignment.words import lemmas, stemmer
from dictate.memory.concepts import Term
from dictate.memory.term_forms import term_places, term_words

_HEADS_KEPT = 50_000
#: Each term's text, with the concepts that have it.
_Terms = dict[str, list[int]]


class Occurrence(NamedTuple):
    start: int
    end: int
    concept: int
    text: str


def head_of(term: Term) -> str:
    """What a term is looked up by: the stem of its first word."""
    return next((stemmer(term.lang)(token.text) for token in term_words(term.text)), "")


@dataclass
class _Branch:
    """Terms that begin alike. Thousands can, so they are told apart a word at a time."""

    terms: _Terms
    shared_words: int
    lang: str

    @cached_property
    def parts(self) -> "tuple[_Terms, dict[str, _Branch]]":
        """Those that end here, and the others by the stems of their next word."""
        ending: _Terms = {}
        onward: dict[str, _Branch] = {}
        for term, concepts in self.terms.items():
            if len(words := term_words(term)) <= self.shared_words:
                ending[term] = concepts
                continue
            word = words[self.shared_words].text
            # An abbreviation's plural is beyond the stemmer, so it counts as a stem of its own.
            for stem in _stems(word, self.lang) | _stems(word + "s" * word.isupper(), self.lang):
                branch = onward.setdefault(stem, _Branch({}, self.shared_words + 1, self.lang))
                branch.terms[term] = concepts
        return ending, onward


class TermIndex:
    """It keeps what it has read, so make a new one when the terms change."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._has, self._beginning = cache(self._has_any), lru_cache(_HEADS_KEPT)(self._read)

    def occurrences(self, text: str, lang: str, status: str = "%") -> list[Occurrence]:
        """In order; at one place the longest first, and then the newest."""
        # Loading a dictionary takes a moment, which having no such terms should not cost.
        if not self._has(lang, status):
            return []
        words = term_words(text)
        stems = [_stems(word.text, lang) for word in words]
        found = set()
        for at, heads in enumerate(stems):
            branches = [self._beginning(lang, head, status) for head in heads]
            following = map(stems.__getitem__, range(at + 1, len(stems)))
            for term, concepts in _reached(branches, following).items():
                spans = term_places(term, words, lang, [at])
                found |= {Occurrence(*span, each, term) for span in spans for each in concepts}
        return sorted(found, key=lambda each: (each.start, -each.end, -each.concept, each.text))

    def _has_any(self, lang: str, status: str) -> bool:
        query = "SELECT 1 FROM terms WHERE lang = ? AND status LIKE ? LIMIT 1"
        return bool(self._db.execute(query, (lang, status)).fetchone())

    def _read(self, lang: str, head: str, status: str) -> _Branch:
        query = "SELECT concept, text FROM terms WHERE lang = ? AND head = ? AND status LIKE ?"
        terms: _Terms = {}
        for concept, term in self._db.execute(query, (lang, head, status)):
            terms.setdefault(term, []).append(concept)
        return _Branch(terms, 1, lang)


def _reached(branches: list[_Branch], following: Iterator[set[str]]) -> _Terms:
    """The terms that end on the way, as the text's words are followed by their stems."""
    terms: _Terms = {}
    while branches:
        stems = next(following, ())
        for branch in branches:
            terms |= branch.parts[0]
        branches = [b.parts[1][stem] for b in branches for stem in stems if stem in b.parts[1]]
        if len(branches) > 1:  # A word with two stems can lead to the same terms twice.
            branches = list({tuple(branch.terms): branch for branch in branches}.values())
    return terms


def _stems(word: str, lang: str) -> set[str]:
    return set(map(stemmer(lang), (word, *lemmas(word, lang))))
