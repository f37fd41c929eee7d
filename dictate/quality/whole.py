"""Checking a whole job or manifest: in batches, in order, and across its segments."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from dictate.documents import Segment
from dictate.jobs import Job
from dictate.jobs.hints import TermHint
from dictate.quality.checker import Checker
from dictate.quality.finding import Checked, Finding
from dictate.tags import without_marks

if TYPE_CHECKING:
    from dictate.engine import Engine
    from dictate.evaluation.manifest import Row
    from dictate.jobs.references import References

# MT sorts a batch by length, so a large one pads less; the first is small, to show output soon.
_FIRST_BATCH, _BATCH = 16, 256
# A target is over-long at twice the job's usual length for its source, and these characters more.
_LONG, _SLACK = 2.0, 15
_FEWEST_FOR_USUAL = 5


class _Item(NamedTuple):
    checker: Checker
    source: str
    target: str


def check_job(
    job: Job, engine: "Engine | None", references: "References", checker: Checker | None = None
) -> Iterator[Checked]:
    """Every segment, in order. A locked one is not the translator's to mend, so has no findings.

    A `checker` that has seen the job before asks its models only about what has changed.
    """
    segments = list(job.segments)
    checker, across = checker or Checker(*job.languages(), engine), _across(segments)
    items = [
        _Item(checker, *(("", "") if segment.locked else (segment.source, segment.target)))
        for segment in segments
    ]
    for position, (score, findings) in enumerate(_check(items, references.terms_to_check)):
        segment = segments[position]
        findings += [] if segment.locked else across[position]
        yield Checked(position, segment.id, score, tuple(findings))


def check_rows(rows: Sequence["Row"], engine: "Engine | None") -> Iterator[Checked]:
    """Each row by itself. With no source, or no language for it, only its text is checked."""
    pairs = [(row.source_lang or row.target_lang, row.target_lang) for row in rows]
    checkers = {pair: Checker(*pair, engine) for pair in set(pairs)}
    items = [
        _Item(checkers[pair], row.source if row.source_lang else "", row.target)
        for pair, row in zip(pairs, rows, strict=True)
    ]
    for position, (score, findings) in enumerate(_check(items, lambda source, target: [])):
        yield Checked(position, rows[position].id, score, tuple(findings))


def _check(
    items: Sequence[_Item], terms: Callable[[str, str], list[TermHint]]
) -> Iterator[tuple[int | None, list[Finding]]]:
    start = 0
    while batch := items[start : start + (_BATCH if start else _FIRST_BATCH)]:
        start += len(batch)
        assessed = {
            checker: checker.assess([item[1:] for item in batch if item.checker is checker])
            for checker in {item.checker for item in batch}
        }
        for checker, source, target in batch:
            mt, score = assessed[checker][source, target]
            listed = terms(source, target) if target else ()
            yield score, checker.findings(source, target, mt, listed)


def _across(segments: Sequence[Segment]) -> defaultdict[int, list[Finding]]:
    """Inconsistent and over-long targets, by position."""
    found: defaultdict[int, list[Finding]] = defaultdict(list)

    def warn(position: int, kind: str, message: str) -> None:
        found[position].append(Finding(kind, "warning", message, 0, len(segments[position].target)))

    texts = {
        position: (_plain(segment.source), _plain(segment.target))
        for position, segment in enumerate(segments)
        if _plain(segment.source) and _plain(segment.target)
    }
    targets: dict[tuple[str, int], int] = {}
    sources: dict[str, int] = {}
    ratios = [len(target) / len(source) for source, target in texts.values()]
    usual = median(ratios) if len(ratios) >= _FEWEST_FOR_USUAL else 1.2
    for position, (source, target) in texts.items():
        first = targets.setdefault((source, segments[position].form), position)
        if texts[first][1] != target:
            message = f"Segment {segments[first].id} has the same source, as “{texts[first][1]}”."
            warn(position, "inconsistent", message)
        first = sources.setdefault(target, position)
        if texts[first][0].casefold() != source.casefold() and not segments[position].form:
            message = f"Segment {segments[first].id} has the same target, for “{texts[first][0]}”."
            warn(position, "inconsistent", message)
        if len(target) > _LONG * usual * len(source) + _SLACK:
            times = len(target) / len(source)
            warn(position, "length", f"The target is {times:.1f} times as long as its source.")
    return found


def _plain(text: str) -> str:
    return " ".join(without_marks(text).split())
