"""How much work a document is: its words, by how well the memories match them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from dictate.alignment.words import WORD
from dictate.callbacks import Progress, do_nothing
from dictate.jobs.attachments import attach
from dictate.jobs.job import Job
from dictate.jobs.references import References
from dictate.tags import without_marks
from punct.spacing import is_unspaced

#: The trade's usual bands, each with its lowest score.
_MATCH_BANDS = {"100%": 100, "95-99%": 95, "85-94%": 85, "75-84%": 75, "50-74%": 50, "No match": 0}


@dataclass
class Band:
    band: str
    segments: int = 0
    words: int = 0
    characters: int = 0


def analyse(
    path: Path | str,
    source_lang: str | None = None,
    target_lang: str | None = None,
    *,
    memories: Sequence[str | Path] = (),
    progress: Progress = do_nothing,
    on_remark: Callable[[str], object] = do_nothing,
) -> list[Band]:
    """Every band, and the total last. `memories` count along with the job's, this once.

    A source's second and later occurrences are repetitions, unless it is a 100% match.
    """
    bands = {name: Band(name) for name in ("Locked", "Repetitions", *_MATCH_BANDS, "Total")}
    with Job(path, source_lang, target_lang) as job:
        attach(job, memories, progress=progress)
        for remark in job.remarks:
            on_remark(remark)
        first_bands: dict[tuple[str, int], str] = {}
        with References(job) as references:
            for done, segment in enumerate(job.segments, 1):
                key = segment.source, segment.form
                if segment.locked:
                    name = "Locked"
                elif key in first_bands:
                    name = "100%" if first_bands[key] == "100%" else "Repetitions"
                else:
                    name = first_bands[key] = _band(references, segment.source)
                text = without_marks(segment.source)
                words, characters = count_words(text), len("".join(text.split()))
                for band in (bands[name], bands["Total"]):
                    band.segments += 1
                    band.words += words
                    band.characters += characters
                if done % 50 == 0 or done == len(job.segments):
                    progress("Analysing", done, len(job.segments))
    return list(bands.values())


def count_words(text: str) -> int:
    """As word processors count: what stands between spaces, or each character where a script has
    none. Punctuation alone is no word."""
    if text.isascii():
        return sum(1 for piece in text.split() if WORD.search(piece))
    return sum(
        max(bool(words := WORD.findall(piece)), sum(map(is_unspaced, words)))
        for piece in text.split()
    )


def _band(references: References, source: str) -> str:
    best = references.matches(source, _MATCH_BANDS["50-74%"], limit=1)
    score = best[0].score if best else 0
    return next(name for name, lowest in _MATCH_BANDS.items() if score >= lowest)
