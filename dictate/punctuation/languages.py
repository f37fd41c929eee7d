"""A language with the dictionary and word list that `punct` is to use."""

from functools import cache, lru_cache

from dictate.languages import language_code
from punct.habits import habits_of
from punct.joining import Evidence
from punct.language import Language


@cache
def language_of(tag: str) -> Language:
    """The first call for a language takes most of a second."""
    from dictate.alignment.words import dictionaries, general_frequencies

    code = language_code(tag)
    try:
        lexicon = dictionaries().get_dictionary(code).get
    except ValueError:  # There is no dictionary for this language.
        return Language(code, frequencies=general_frequencies(code))
    return Language(code, lru_cache(maxsize=1 << 16)(lexicon), general_frequencies(code))


def evidence_of(source: str, source_lang: str | None, translation: str = "") -> Evidence:
    capital_nouns = bool(source_lang and habits_of(language_code(source_lang)).capital_nouns)
    return Evidence(source, translation, source_capital_nouns=capital_nouns)
