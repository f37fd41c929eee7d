"""The effort that went into each segment, and into all of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path

from dictate.effort import pet
from dictate.effort.edits import Edit, edits_of
from dictate.effort.hter import hter_counts
from dictate.effort.origins import replay
from dictate.effort.pauses import KINDS, PAUSES, SHORTEST_PAUSE, Stretch, timeline
from dictate.effort.reading import read_log
from dictate.effort.work import Work
from dictate.files.garbage import collector_paused
from dictate.jobs import Job
from dictate.jobs.analysis import count_words
from dictate.languages import language_code

ORIGINS = ("typed", "dictated", "mt", "memory")
#: The client's own target, and copies of the source.
OTHER = "other"
_COUNTED_AS = {origin: origin for origin in ORIGINS} | {"repetition": "memory"}


@dataclass(frozen=True)
class Effort:
    work: Work
    #: Of the source.
    words: int
    timeline: list[Stretch]
    #: The present target, as stretches of text with their origins.
    pieces: list[tuple[str, str]]
    #: Edits and the target's tokens. Both are 0 with no MT or no target.
    hter: tuple[int, int]
    edits: list[Edit]

    @classmethod
    def of(cls, work: Work, language: str = "") -> "Effort":
        history, stretches = replay(work), timeline(work)
        writers = history.changes_of(history.present)
        pieces, start = [], 0
        for origin, run in groupby(_COUNTED_AS.get(change.origin, OTHER) for change in writers):
            pieces.append((work.target[start : (start := start + len(list(run)))], origin))
        mt = history.mt or work.mt
        # A draft that nobody has looked at says nothing of the MT.
        hter = hter_counts(mt, work.target) if mt and work.target and work.visits else (0, 0)
        edits = edits_of(history, _pauses_before(work, stretches), language)
        return cls(work, count_words(work.source), stretches, pieces, hter, edits)

    def as_json(self) -> dict[str, object]:
        work = self.work
        return {
            "id": work.id,
            **Totals.of([self]).as_json(),
            "words": self.words,
            "confirmed": work.confirmed,
            "source": work.source,
            "target": work.target,
            "edits": list(map(asdict, self.edits)),
        }


@dataclass(frozen=True)
class Totals:
    """Of one segment or many. A ratio is None where there is nothing to divide by."""

    seconds: float
    #: Source words of the segments that were visited, and of those among them that are confirmed.
    words: int
    confirmed_words: int
    seconds_by_kind: dict[str, float]
    #: Pauses of two seconds or more, as the average pause ratio counts them.
    pauses: list[Stretch]
    characters: Counter[str]
    hter: float | None
    actions: dict[str, int]

    @classmethod
    def of(cls, efforts: Sequence[Effort]) -> "Totals":
        works = [each.work for each in efforts]
        visited = [each for each in efforts if each.work.visits]
        stretches = [stretch for each in visited for stretch in each.timeline]
        seconds_by_kind, characters = dict.fromkeys(KINDS, 0.0), Counter[str]()
        for stretch in stretches:
            seconds_by_kind[stretch.kind] += stretch.seconds
        for each in efforts:
            for text, origin in each.pieces:
                characters[origin] += len(text)
        return cls(
            sum(work.seconds for work in works),
            sum(each.words for each in visited),
            sum(each.words for each in visited if each.work.confirmed),
            seconds_by_kind,
            list(filter(_is_pause, stretches)),
            characters,
            ratio(*(sum(each.hter[part] for each in efforts) for part in (0, 1))),
            {
                "keys": sum(work.keys for work in works),
                "phrases": sum(len(work.phrases) for work in works),
                "commands": sum(work.commands.total() for work in works),
                "suggestions": sum(change.suggested for work in works for change in work.changes),
            },
        )

    @property
    def words_an_hour(self) -> float | None:
        return ratio(3600 * self.confirmed_words, self.seconds)

    @property
    def pause_ratio(self) -> float | None:
        """The share of the time that was pauses."""
        return ratio(sum(self.seconds_by_kind[kind] for kind in PAUSES), self.seconds)

    @property
    def average_pause_ratio(self) -> float | None:
        """The mean pause over the mean time for a word. Many short pauses make it low."""
        paused = sum(pause.seconds for pause in self.pauses)
        return ratio(paused * self.words, len(self.pauses) * self.seconds)

    def as_json(self) -> dict[str, object]:
        return {
            "seconds": self.seconds,
            "words_an_hour": self.words_an_hour,
            "seconds_by_kind": self.seconds_by_kind,
            "pauses": len(self.pauses),
            "pause_ratio": self.pause_ratio,
            "average_pause_ratio": self.average_pause_ratio,
            "characters_by_origin": {origin: self.characters[origin] for origin in ORIGINS},
            "other_characters": self.characters[OTHER],
            "hter": self.hter,
            **self.actions,
        }


@collector_paused()
def measure(
    path: Path | str, source_lang: str | None = None, target_lang: str | None = None
) -> list[Effort]:
    """Each segment of a document's job, which an editor may have open, or of a PET log."""
    if pet.is_pet(Path(path)):
        works = pet.read_pet(Path(path))
    else:
        with Job(path, source_lang, target_lang) as job:
            works, target_lang = read_log(job), job.target_lang
    language = language_code(target_lang) if target_lang else ""
    return [Effort.of(work, language) for work in works]


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _is_pause(stretch: Stretch) -> bool:
    return stretch.kind in PAUSES and stretch.seconds >= SHORTEST_PAUSE


def _pauses_before(work: Work, stretches: list[Stretch]) -> dict[float | None, float]:
    """By the time of each change that followed one, be it at once or after its phrase was said."""
    pauses: dict[float | None, float] = {s.end: s.seconds for s in stretches if _is_pause(s)}
    for change in work.changes:
        if phrase := work.phrase_of(change):
            pauses[change.at] = pauses.get(phrase.began, 0.0)
    return pauses
