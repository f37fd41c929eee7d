"""Drafts for a job's empty segments, from its memories and then from MT."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from dictate.callbacks import Progress, do_nothing
from dictate.errors import DictateError
from dictate.jobs.attachments import attach
from dictate.jobs.job import Job, Translation
from dictate.jobs.known_translations import KnownTranslations, Translate
from dictate.tags import tag_problems, without_marks

if TYPE_CHECKING:
    from dictate.jobs.references import References

#: Sources translated, and saved, at a time. An interrupted run keeps what it has done.
_BATCH = 32
_MEMORY_BATCH = 500


@dataclass(frozen=True)
class Pretranslated:
    #: How many segments were filled, by origin: "memory", "mt" or "source".
    filled: Counter[str]
    left_empty: int
    mt_name: str = ""

    def __str__(self) -> str:
        origins = {"memory": "memory", "mt": f"MT ({self.mt_name})", "source": "the source"}
        counts = ", ".join(f"{n} from {origins[origin]}" for origin, n in self.filled.items())
        return f"Segments filled: {counts or 0}. Left empty: {self.left_empty}."


def pretranslate(
    path: Path | str,
    source_lang: str | None = None,
    target_lang: str | None = None,
    *,
    memories: Sequence[str | Path] = (),
    mt: str | None = None,
    minimum: int = 100,
    copy_source: bool = False,
    progress: Progress = do_nothing,
    on_remark: Callable[[str], object] = do_nothing,
) -> Pretranslated:
    """Fill every empty, unlocked segment with a draft, tags placed.

    A match of `minimum` or more is always taken, and one of 70 or more if all its differences can
    be repaired. The rest is left to the MT model `mt`, which may be "none".
    """
    if not 0 < minimum <= 100:
        raise DictateError("The lowest match must be from 1 to 100.")
    with Job(path, source_lang, target_lang, write=True) as job:
        if not copy_source:
            attach(job, memories, progress=progress)
        for remark in job.remarks:
            on_remark(remark)
        empty = _empty(job)
        name = ""
        if copy_source:
            job.save({p: Translation(job.segments[p].source, origin="source") for p in empty})
        elif empty:
            name = _fill(job, mt, minimum, progress)
        filled = Counter(job.segments[p].origin for p in empty if job.segments[p].target)
        return Pretranslated(filled, len(empty) - filled.total(), name)


def _empty(job: Job) -> list[int]:
    return [p for p, segment in enumerate(job.segments) if not (segment.target or segment.locked)]


def _repeats_a_form(job: Job, position: int) -> bool:
    """Forms of a plural can share a source, whose one translation is wrong for all but one."""
    segment = job.segments[position]
    return segment.form > 0 and segment.source == job.segments[position - 1].source


def _fill(job: Job, mt: str | None, minimum: int, progress: Progress) -> str:
    """Memory goes first, so that its part is saved even if no MT model can be had."""
    from dictate.alignment import place_marks
    from dictate.engine import Engine
    from dictate.jobs.references import References

    with References(job) as references:
        _in_batches(
            job,
            lambda sources: [_from_memory(references, source, minimum, None) for source in sources],
            "Searching the memories",
            progress,
            _MEMORY_BATCH,
        )
        translator = (
            Engine(mt=mt, progress=progress).translator(*job.languages()) if _empty(job) else None
        )
        if translator is None:
            return ""

        def translate(sources: Sequence[str]) -> list[Translation | None]:
            known = KnownTranslations().through(translator.translate)
            outputs = known([without_marks(source) for source in sources])
            return [
                _from_memory(references, source, minimum, known)
                or Translation(
                    place_marks(source, output, references.aligner(), known), origin="mt"
                )
                for source, output in zip(sources, outputs, strict=True)
            ]

        _in_batches(job, translate, f"Translating with {translator.name}", progress)
        return translator.name


def _in_batches(
    job: Job,
    translate: Callable[[Sequence[str]], Sequence[Translation | None]],
    task: str,
    progress: Progress,
    size: int = _BATCH,
) -> None:
    empty = {p for p in _empty(job) if not _repeats_a_form(job, p)}
    # Sources of like length share a batch, which MT then need not pad.
    sources = sorted(dict.fromkeys(job.segments[p].source for p in sorted(empty)), key=len)
    for start in range(0, len(sources), size):
        batch = sources[start : start + size]
        job.save(
            {
                position: translation
                for source, translation in zip(batch, translate(batch), strict=True)
                if translation and translation.target
                for position in job.places_of(source)
                if position in empty
            }
        )
        progress(task, start + len(batch), len(sources))


def _from_memory(
    references: "References", source: str, minimum: int, translate: Translate | None
) -> Translation | None:
    from dictate.jobs.references import LOWEST_REPAIRED, repaired

    for match in references.matches(source, min(minimum, LOWEST_REPAIRED), limit=1):
        if match.score == 100 and not tag_problems(source, match.target):
            return Translation(match.target, origin="memory")
        # Terms serve only to place tags, and a large term base is slow to ask.
        terms = references.terms(source) if tag_problems(source, match.target) else []
        if offer := repaired(match, translate, terms, partly=match.score >= minimum):
            return Translation(offer.target, origin="memory")
    return None
