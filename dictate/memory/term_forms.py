"""Where a term stands in a text, in any inflected form."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from dictate.alignment.words import Token, is_word, same_lemma, tokenize

# A term is found with or without these between its words: "e-mail address", "e mail address".
_JOINERS = frozenset("-‐‑–'’")


@lru_cache(maxsize=4096)
def term_words(text: str) -> tuple[Token, ...]:
    return tuple(token for token in tokenize(text) if token.text not in _JOINERS)


def term_places(
    term: str, words: Sequence[Token], lang: str, starts: Iterable[int] | None = None
) -> list[tuple[int, int]]:
    """`words` are a text's `term_words`. `starts`, if known, are those where it may begin."""
    wanted = [word.text for word in term_words(term)]
    fitting = range(len(words) - len(wanted) + 1 if wanted else 0)
    places = fitting if starts is None else [at for at in starts if at in fitting]
    for offset, listed in enumerate(wanted):
        places = [at for at in places if _is_form_of(words[at + offset].text, listed, lang)]
    return [(words[at].start, words[at + len(wanted) - 1].end) for at in places]


@lru_cache(maxsize=1 << 16)
def _is_form_of(word: str, listed: str, lang: str) -> bool:
    if not is_word(word) or not is_word(listed):
        return word == listed
    # The abbreviation IT is not the word "it".
    if listed.isupper() and 1 < len(listed) < 5:
        return word.removesuffix("s") == listed
    return same_lemma(word, listed, lang)
