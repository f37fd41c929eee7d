"""Words, and the forms by which two of them count as the same."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import Stemmer

if TYPE_CHECKING:
    from simplemma import Lemmatizer
    from simplemma.strategies import DictionaryFactory, DictionaryLookupStrategy

# Scripts written without spaces, in which each character counts as a word.
_UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u3041-\u30ff\u3400-\u9fff"
# Accents and vowel signs, which `\w` leaves out.
_COMBINING = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0971-\u0dff"
_LETTER = rf"[^\W{_UNSPACED}]"
_NUMBER = r"\d+(?:[.,\u00a0\u202f]\d+)*"
# What stands between spaces and punctuation. A `WORD` is the same, but keeps a number whole.
RUN = re.compile(rf"{_LETTER}+(?:[{_COMBINING}]+{_LETTER}*)*|[{_UNSPACED}]")
WORD = re.compile(rf"{_NUMBER}|{RUN.pattern}")
_TOKEN = re.compile(rf"{WORD.pattern}|\S")

STEMMER_VERSION: str = Stemmer.version()
ANY_NUMBER = "0"


class Token(NamedTuple):
    """A word, a number or one punctuation mark, and where it stands."""

    text: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    return [Token(found[0], *found.span()) for found in _TOKEN.finditer(text)]


def is_word(token: str) -> bool:
    return token[0].isalnum() or WORD.match(token) is not None


def is_number(token: str) -> bool:
    return token[0].isdecimal()


def digits(number: str) -> str:
    """A number without the separators that differ by language."""
    return "".join(filter(str.isdecimal, number))


def fold(word: str) -> str:
    return unicodedata.normalize("NFC", word).casefold()


@cache
def stemmer(lang: str) -> Callable[[str], str]:
    """A function from a word to its stem. All numbers have one stem."""

    @lru_cache(maxsize=1 << 17)
    def stem(word: str) -> str:
        if is_number(word):
            return ANY_NUMBER
        try:
            # A Snowball stemmer is not thread-safe, and costs a microsecond to make.
            return str(Stemmer.Stemmer(lang, 0).stemWord(fold(word)))
        except KeyError:
            return fold(word)

    return stem


@cache
def general_frequencies(lang: str) -> Mapping[str, float]:
    """Each common folded word's share of all text in the language; empty if that is unknown."""
    import wordfreq

    known = lang in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(lang, "small") if known else {}


@lru_cache(maxsize=1 << 16)
def lemmas(word: str, lang: str) -> frozenset[str]:
    """The word and its dictionary forms, folded."""
    try:
        found = [_lemmatizer().lemmatize(spelling, lang) for spelling in {word, word.lower()}]
    except ValueError:  # There is no dictionary for this language.
        found = []
    return frozenset(map(fold, [word, *found]))


def same_lemma(one: str, other: str, lang: str) -> bool:
    """Whether these are forms of one word. Stems decide only where the dictionary cannot."""
    if fold(one) == fold(other):
        return True
    if is_number(one) or is_number(other):
        return False
    if not lemmas(one, lang).isdisjoint(lemmas(other, lang)):
        return True
    stem = stemmer(lang)
    if stem(one) != stem(other):
        return False
    # The dictionary gives a word one lemma: "billigen" is a verb there, but also inflects "billig".
    short, long = sorted((one, other), key=len)
    inflected = short.islower() and long.startswith(short) and len(long) - len(short) <= 2
    return inflected or not (is_known(one, lang) and is_known(other, lang))


@lru_cache(maxsize=1 << 16)
def is_known(word: str, lang: str) -> bool:
    try:
        return _lookup().get_lemma(word, lang) is not None
    except ValueError:
        return False


@cache
def dictionaries() -> "DictionaryFactory":
    """The package is imported before its modules, or two threads could deadlock over them."""
    import simplemma

    return simplemma.strategies.dictionaries.LOW_MEMORY_DICTIONARY_FACTORY


@cache
def _lookup() -> "DictionaryLookupStrategy":
    import simplemma

    return simplemma.strategies.DictionaryLookupStrategy(dictionaries())


@cache
def _lemmatizer() -> "Lemmatizer":
    import simplemma

    strategy = simplemma.strategies.DefaultStrategy(dictionary_factory=dictionaries())
    return simplemma.Lemmatizer(lemmatization_strategy=strategy)
