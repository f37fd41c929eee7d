"""Where a term stands in a text, in any inflected form."""

from collections.abc import Iterable, Sequence

from dictate.alignment.words import Token, is_word, same_lemma, tokenize

# A term is found with or without these between its words: "e-mail address", "e mail address".
_JOINERS = frozenset("-‐‑–'’")


def term_words(text: str) -> list[Token]:
    return [token for token in tokenize(text) if token.text not in _JOINERS]


def term_places(
    term: str, words: Sequence[Token], lang: str, starts: Iterable[int] | None = None
) -> list[tuple[int, int]]:
    """`words` are a text's `term_words`. `starts`, if known, are those where it may begin."""
    wanted = term_words(term)
    stretches = (words[at : at + len(wanted)] for at in starts or range(len(words)))
    return [
        (met[0].start, met[-1].end)
        for met in stretches
        if wanted and len(met) == len(wanted)
        if all(_is_form_of(a.text, b.text, lang) for a, b in zip(met, wanted, strict=True))
    ]


def _is_form_of(word: str, listed: str, lang: str) -> bool:
    if not is_word(word) or not is_word(listed):
        return word == listed
    # The abbreviation IT is not the word "it".
    if listed.isupper() and 1 < len(listed) < 5:
        return word.removesuffix("s") == listed
    return same_lemma(word, listed, lang)
