"""A named translation memory."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path

from dictate.alignment.aligner import Aligner, Matrix
from dictate.callbacks import Progress, do_nothing
from dictate.errors import DictateError
from dictate.files.disk import atomic_writer
from dictate.languages import language_code, normal_tag
from dictate.memory import index, units
from dictate.memory.concordance import Hit, Side, concordance
from dictate.memory.database import (
    DEFAULT,
    ImportReport,
    NamedDatabase,
    Skipped,
    transaction,
)
from dictate.memory.extraction import MOST_UNITS, Candidate, extract_terms
from dictate.memory.index import Index
from dictate.memory.match import Match
from dictate.memory.search import Fetch, Scorer, search
from dictate.memory.tmx_reader import read_tmx
from dictate.memory.tmx_writer import write_tmx
from dictate.memory.units import Direction, Unit, Variant
from dictate.tags import without_marks


class Memory(NamedDatabase):
    """Units in any languages, searchable in any direction. Texts have marks for their tags.

    Languages match whatever their regions: `EN-US` serves a job in `en-GB`.
    """

    _KIND = "memory"
    _FOLDER = "memories"
    _SCHEMA = (*units.SCHEMA, *index.SCHEMA)

    def __init__(self, name: str = DEFAULT, *, create: bool = True, private: bool = False) -> None:
        super().__init__(name, create=create, private=private)
        self._indexes: dict[tuple[str, str], Index] = {}

    def __len__(self) -> int:
        with self._access():
            return int(self._db.execute("SELECT count(*) FROM units").fetchone()[0])

    def __bool__(self) -> bool:
        return True

    def close(self) -> None:
        with self._lock:
            self._indexes.clear()
            super().close()

    def languages(self) -> list[str]:
        """In the order they came in."""
        with self._access():
            rows = self._db.execute("SELECT lang FROM variants GROUP BY lang ORDER BY min(id)")
            return [lang for (lang,) in rows]

    def texts(self, language: str) -> Iterator[str]:
        """Every text in one language, oldest first. Other threads wait until the last is read."""
        code = language_code(language)
        with self._access():
            for unit in units.all_units(self._db):
                yield from (each.text for each in unit.variants if each.lang == code)

    def add(self, source: str, target: str, source_lang: str, target_lang: str) -> str:
        """Store a confirmed translation, on disk before this returns.

        It replaces the one last added for this source, whose target is returned, and outranks
        imported ones, which stay.
        """
        if not without_marks(source).strip() or not without_marks(target).strip():
            return ""
        with self._access(), transaction(self._db):
            return units.replace(self._db, _confirmed(source, target, source_lang, target_lang))

    def remove(
        self, source: str, target: str, source_lang: str, target_lang: str, restore: str = ""
    ) -> None:
        """Take back an `add` that has not been replaced. `restore` is what it returned."""
        unit = _confirmed(source, target, source_lang, target_lang)
        with self._access(), transaction(self._db):
            if units.confirmed_target(self._db, unit) != target:
                return
            if restore:
                units.replace(self._db, _confirmed(source, restore, source_lang, target_lang))
            else:
                units.remove(self._db, unit)

    def is_prepared(self, source_lang: str, target_lang: str) -> bool:
        """Whether this direction's index is on disk."""
        with self._access():
            return self._index(language_code(source_lang), language_code(target_lang)).is_stored()

    def prepare(self, source_lang: str, target_lang: str, progress: Progress = do_nothing) -> None:
        """Build now, with progress, the index that a first search in this direction would build."""
        with self._access():
            self._open(source_lang, target_lang, progress)

    def search(
        self, source: str, source_lang: str, target_lang: str, minimum: float = 60, limit: int = 5
    ) -> list[Match]:
        """The best matches, best first. Letters break ties, and then the newest wins."""
        with self._access():
            opened, fetch = self._open(source_lang, target_lang)
            if not len(opened):
                return []
            scorer = Scorer(source, language_code(source_lang))
            found = search(opened, fetch, scorer, minimum, limit)
        shared = (
            source,
            source_lang,
            target_lang,
            self.name,
            self.aligner(source_lang, target_lang),
        )
        return [Match(pair.source, pair.target, score, *shared) for score, _, pair in found]

    def concordance(
        self,
        phrase: str,
        source_lang: str,
        target_lang: str,
        limit: int = 20,
        side: Side | None = None,
    ) -> list[Hit]:
        """Units with this phrase in their source or, if there are none, in their target."""
        sides: tuple[Side, ...] = (side,) if side else ("source", "target")
        with self._access():
            opened = self._open(source_lang, target_lang)
            for tried in sides:
                found = concordance(*opened, without_marks(phrase), tried)
                if hits := list(islice(found, limit)):
                    return hits
        return []

    def aligner(self, source_lang: str, target_lang: str) -> Aligner:
        """An aligner that knows which words translate each other here, while the memory is open."""

        def association(sources: Sequence[str], targets: Sequence[str]) -> Matrix:
            with self._access():
                return self._open(source_lang, target_lang)[0].association(sources, targets)

        return Aligner(association, (language_code(source_lang), language_code(target_lang)))

    def extract_terms(
        self,
        source_lang: str,
        target_lang: str,
        limit: int = 50,
        min_frequency: int = 2,
        progress: Progress = do_nothing,
    ) -> list[Candidate]:
        """Term candidates with their usual translations, the likeliest first."""
        direction = _direction(source_lang, target_lang)
        with self._access():
            opened = self._open(source_lang, target_lang, progress)
            newest = units.newest_id(self._db)
            pairs = units.pairs_between(self._db, direction, 0, newest, newest_first=True)
            sources = [without_marks(pair.source) for pair in islice(pairs, MOST_UNITS)]
            found = extract_terms(*opened, sources, direction, min_frequency, progress)
            candidates = list(islice(found, limit))
            found.close()
            return candidates

    def import_tmx(self, path: Path, progress: Progress = do_nothing) -> ImportReport:
        """Add a TMX file's units. Importing it again adds only what is missing."""
        report = ImportReport()
        directions: Counter[tuple[str, ...]] = Counter()
        for batch in read_tmx(path, progress):
            good = [unit for unit in batch if not isinstance(unit, Skipped)]
            for problem in batch:
                if isinstance(problem, Skipped):
                    report.skip(problem)
            directions.update(tuple([variant.lang for variant in unit.variants]) for unit in good)
            with self._access(), transaction(self._db):
                added = units.insert(self._db, good)
            report.added += added
            report.known += len(good) - added
        if report.skipped and not directions:
            place, reason = report.problems[0]
            raise DictateError(f"No unit of {path.name} can be used; {place}: {reason}.")
        ranked = [langs for langs, _ in directions.most_common()]
        report.languages = list(dict.fromkeys(lang for langs in ranked for lang in langs))
        if ranked:
            with self._access():
                self._index(ranked[0][0], ranked[0][1]).refresh(progress)
        return report

    def export_tmx(
        self, path: Path, languages: Sequence[str] = (), progress: Progress = do_nothing
    ) -> int:
        """Write the units, or those with all of `languages`, as TMX 1.4; say how many."""
        wanted = set(map(language_code, languages))
        with self._access(), atomic_writer(path) as file:
            total = len(self)

            def keep(numbered: tuple[int, Unit]) -> bool:
                count, unit = numbered
                if count % 5000 == 0 or count == total:
                    progress(f"Writing {path.name}", count, total)
                return wanted <= {variant.lang for variant in unit.variants}

            kept = filter(keep, enumerate(units.all_units(self._db), 1))
            return write_tmx(file, (unit for _, unit in kept))

    def _index(self, source: str, target: str) -> Index:
        if (source, target) not in self._indexes:
            folder = self._path.with_suffix(".index")
            self._indexes[source, target] = Index(self._db, folder, source, target)
        return self._indexes[source, target]

    def _open(
        self, source_lang: str, target_lang: str, progress: Progress = do_nothing
    ) -> tuple[Index, Fetch]:
        direction = _direction(source_lang, target_lang)
        found = self._index(direction.source, direction.target)
        found.refresh(progress)
        return found, partial(units.pairs_by_id, self._db, direction)


def _confirmed(source: str, target: str, source_lang: str, target_lang: str) -> Unit:
    variants = [
        Variant(language_code(lang), normal_tag(lang), text)
        for lang, text in ((source_lang, source), (target_lang, target))
    ]
    return Unit(variants, json.dumps([{"changedate": f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}"}, []]))


def _direction(source_lang: str, target_lang: str) -> Direction:
    return Direction(
        language_code(source_lang), language_code(target_lang), normal_tag(target_lang)
    )
