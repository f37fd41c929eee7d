"""What the client prescribes: terms and tags."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dictate.alignment.words import RUN
from dictate.jobs.hints import Span, TermHint
from dictate.memory.term_forms import term_places, term_words
from dictate.quality.finding import Finding
from dictate.quality.text import Text, bare
from dictate.tags import MARK, tag_problems

_SHORTEST_IN_COMPOUND = 4


def term_findings(target: Text, terms: Sequence[TermHint]) -> Iterator[Finding]:
    allowed = [term for term in terms if not term.forbidden]
    for term in terms:
        for start, end in _places(term.target, target) if term.forbidden else ():
            proper = (span for each in allowed for span in _places(each.target, target))
            if not any(first <= start and end <= last for first, last in proper):
                instead = [each.target for each in allowed if each.source == term.source]
                advice = f"; use {_either(instead)}" if instead else ""
                message = f"{target.quote(start, end)} is a forbidden term{advice}."
                yield Finding("term", "error", message, start, end)
    # Of "file" and "file system", the longer one decides.
    spans = {term.span for term in allowed}
    outermost = [term for term in allowed if not any(_holds(span, term.span) for span in spans)]
    for source, group in groupby(outermost, lambda term: term.source):
        wanted = [term.target for term in group]
        if not any(_is_used(term, target) for term in wanted):
            message = f"The term for “{source}” is {_either(wanted)}, which is not used."
            yield Finding("term", "warning", message, len(target.marked), len(target.marked))


def tag_findings(source: str, target: str) -> Iterator[Finding]:
    for problem in tag_problems(source, target):
        mark = MARK.findall(problem)[0]
        start, length = (
            (len(target), 0) if problem.startswith("missing") else (target.rfind(mark), len(mark))
        )
        yield Finding("tag", "error", f"Tags: {problem}.", start, start + length)


def _places(term: str, text: Text) -> list[Span]:
    return term_places(term, term_words(text.plain), text.language.code)


def _is_used(term: str, text: Text) -> bool:
    joined = bare("".join(RUN.findall(term)))
    in_compound = len(joined) >= _SHORTEST_IN_COMPOUND and joined in "".join(text.forms)
    return in_compound or term in text.marked or bool(_places(term, text))


def _holds(outer: Span, inner: Span) -> bool:
    return outer != inner and outer[0] <= inner[0] and inner[1] <= outer[1]


def _either(terms: Sequence[str]) -> str:
    return " or ".join(f"“{term}”" for term in terms)
