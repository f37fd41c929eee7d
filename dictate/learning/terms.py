"""Listed terms, put in place of the MT's own words for them."""

from collections.abc import Sequence

from dictate.alignment import Translate
from dictate.files.text import splice
from dictate.jobs.hints import TermHint
from dictate.learning.markup import literals
from dictate.learning.spans import overlaps
from dictate.memory.term_forms import term_places, term_words


def with_terms(
    text: str, terms: Sequence[TermHint], languages: tuple[str, str], translate: Translate | None
) -> str:
    """A term that is missing replaces a forbidden one, what MT gives for it alone, or itself left
    untranslated. Code is left alone."""
    tokens, (source_lang, target_lang) = term_words(text), languages
    allowed = [term for term in terms if not term.forbidden]
    met = {
        t.source: spans for t in allowed if (spans := term_places(t.target, tokens, target_lang))
    }
    # The first translation listed is preferred. A longer term goes first: it may hold a shorter.
    missing = {t.source: t.target for t in reversed(allowed) if t.source not in met}
    sources = sorted(missing, key=len, reverse=True)
    alone = translate(sources) if translate and sources else [""] * len(sources)
    taken = [span for spans in met.values() for span in spans]
    taken += [(each.start, each.start + len(each.text)) for each in literals(text)]
    edits = []
    for source, own in zip(sources, alone, strict=True):
        rivals = [*(t.target for t in terms if t.forbidden and t.source == source), own]
        places = [place for rival in rivals for place in term_places(rival, tokens, target_lang)]
        for start, end in places + term_places(source, tokens, source_lang):
            if not overlaps((start, end), taken):
                taken.append((start, end))
                term, opens = missing[source], start == 0 and text[0].isupper()
                edits.append((start, end, term[:1].upper() + term[1:] if opens else term))
    return splice(text, edits)
