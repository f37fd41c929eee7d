"""A named term base."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from dictate.errors import DictateError
from dictate.files.disk import write_atomically
from dictate.languages import language_code, normal_tag
from dictate.memory.concepts import Concept, Status, Term
from dictate.memory.database import (
    ImportReport,
    NamedDatabase,
    Skipped,
    digest,
    transaction,
)
from dictate.memory.glossary import glossary_bytes, read_glossary
from dictate.memory.tbx import read_tbx, tbx_bytes
from dictate.memory.term_forms import term_words
from dictate.memory.term_index import Occurrence, TermIndex, head_of
from dictate.tags import without_marks

_TABLES = (".csv", ".tsv", ".tab", ".txt", ".xlsx")
_TBX = (".tbx", ".xml")


@dataclass(frozen=True)
class TermHit:
    """A term found in a text. `start` and `end` count in that text without its marks."""

    #: As the term base spells it.
    term: str
    start: int
    end: int
    #: The translations to use, preferred ones first.
    targets: tuple[str, ...]
    #: The translations not to use.
    forbidden: tuple[str, ...] = ()
    note: str = ""


class TermBase(NamedDatabase):
    """Concepts with terms in any languages, usable in any direction."""

    _KIND = "term base"
    _FOLDER = "terms"
    _SCHEMA = (
        "CREATE TABLE concepts (id INTEGER PRIMARY KEY, identity INTEGER UNIQUE, note TEXT)",
        """CREATE TABLE terms (
            concept INTEGER REFERENCES concepts ON DELETE CASCADE,
            lang TEXT, tag TEXT, text TEXT, status TEXT, head TEXT)""",
        "CREATE INDEX terms_by_head ON terms (lang, head)",
        "CREATE INDEX terms_by_concept ON terms (concept, lang)",
    )
    _indexed: tuple[tuple[int, int], TermIndex] | None = None

    def add(
        self,
        source: str,
        target: str,
        source_lang: str,
        target_lang: str,
        *,
        forbidden: bool = False,
        note: str = "",
    ) -> None:
        """Add a pair; the latest word on a pair holds. With no source, forbid a term everywhere."""
        source, target = (" ".join(without_marks(text).split()) for text in (source, target))
        if not term_words(target) or not (term_words(source) or forbidden):
            raise DictateError("A term and its translation cannot be empty.")
        status: Status = "forbidden" if forbidden else "admitted"
        terms = (
            Term(language_code(source_lang), normal_tag(source_lang), source),
            Term(language_code(target_lang), normal_tag(target_lang), target, status),
        )
        concept = Concept(tuple(term for term in terms if term.text), note)
        with self._access(), transaction(self._db):
            self._db.execute("DELETE FROM concepts WHERE identity = ?", (_identity(concept),))
            self._insert(concept)

    def find(self, source: str, source_lang: str, target_lang: str) -> list[TermHit]:
        """The terms in a source, in any inflected form, in order; at one place, longest first."""
        with self._access():
            found = self._occurrences(source, language_code(source_lang))
            places = groupby(found, lambda occurrence: occurrence[:2])
            hits = (self._hit(list(group), target_lang) for _, group in places)
            return [hit for hit in hits if hit.targets or hit.forbidden]

    def forbidden_everywhere(self, target: str, source_lang: str, target_lang: str) -> list[str]:
        """The forbidden terms in a target that are tied to no source term."""
        with self._access():
            found = self._occurrences(target, language_code(target_lang), "forbidden")
            return [each.text for each in found if not self._terms(each.concept, source_lang)]

    def concepts(self) -> list[Concept]:
        with self._access():
            rows = self._db.execute(
                """SELECT concept, note, lang, tag, text, status
                FROM terms JOIN concepts ON concepts.id = concept ORDER BY concept, terms.rowid"""
            )
            return [
                Concept(tuple(Term(*row[2:]) for row in group), note)
                for (_, note), group in groupby(rows, lambda row: row[:2])
            ]

    def languages(self) -> list[str]:
        """In the order they came in."""
        with self._access():
            rows = self._db.execute("SELECT lang FROM terms GROUP BY lang ORDER BY min(rowid)")
            return [lang for (lang,) in rows]

    def import_file(
        self, path: Path, source_lang: str | None = None, target_lang: str | None = None
    ) -> ImportReport:
        """Add TBX, CSV, TSV or XLSX, wholly or not at all. The languages fill in for headings."""
        for lang in filter(None, (source_lang, target_lang)):
            language_code(lang)
        entries: Iterator[Concept | Skipped] = (
            read_tbx(path)
            if _suffix(path) in _TBX
            else read_glossary(path, source_lang, target_lang)
        )
        report = ImportReport()
        languages: dict[str, None] = {}
        with self._access(), transaction(self._db):
            for entry in entries:
                if isinstance(entry, Skipped):
                    report.skip(entry)
                    continue
                languages |= dict.fromkeys(term.lang for term in entry.terms)
                added = self._insert(entry)
                report.added += added
                report.known += not added
        if not languages:
            detail = "; {}: {}".format(*report.problems[0]) if report.problems else ""
            raise DictateError(f"{path.name} holds no terms{detail}.")
        report.languages = list(languages)
        return report

    def export_file(
        self,
        path: Path,
        source_lang: str | None = None,
        target_lang: str | None = None,
        tbx_version: int = 2,
    ) -> int:
        """Write TBX with every language, or a table of two; say how many entries it has."""
        concepts = self.concepts()
        if _suffix(path) in _TBX:
            data, count = tbx_bytes(concepts, tbx_version), len(concepts)
        else:
            source, target = map(language_code, self.direction(source_lang, target_lang))
            data, count = glossary_bytes(concepts, source, target, _suffix(path))
        write_atomically(path, data)
        return count

    def _insert(self, concept: Concept) -> bool:
        cursor = self._db.execute(
            "INSERT OR IGNORE INTO concepts VALUES (NULL, ?, ?)", (_identity(concept), concept.note)
        )
        if cursor.rowcount:
            rows = [(cursor.lastrowid, *term, head_of(term)) for term in concept.terms]
            self._db.executemany("INSERT INTO terms VALUES (?, ?, ?, ?, ?, ?)", rows)
        return cursor.rowcount > 0

    def _occurrences(self, text: str, lang: str, status: str = "%") -> list[Occurrence]:
        # SQLite counts other connections' changes apart from our own.
        state = self._db.execute("PRAGMA data_version").fetchone()[0], self._db.total_changes
        if not self._indexed or self._indexed[0] != state:
            self._indexed = state, TermIndex(self._db)
        return self._indexed[1].occurrences(without_marks(text), lang, status)

    def _terms(self, concept: int, lang: str) -> list[tuple[str, Status, str]]:
        """A concept's terms in a language, with its note; the region asked for first."""
        return self._db.execute(
            """SELECT text, status, note FROM terms JOIN concepts ON concepts.id = concept
            WHERE concept = ? AND lang = ? ORDER BY tag <> ?, terms.rowid""",
            (concept, language_code(lang), normal_tag(lang)),
        ).fetchall()

    def _hit(self, occurrences: list[Occurrence], target_lang: str) -> TermHit:
        statuses: dict[str, Status] = {}
        notes = []
        for occurrence in occurrences:
            for text, status, note in self._terms(occurrence.concept, target_lang):
                statuses.setdefault(text, status)
                notes.append(note)
        ranked = sorted(statuses, key=lambda text: statuses[text] != "preferred")
        first = occurrences[0]
        return TermHit(
            first.text,
            first.start,
            first.end,
            tuple(text for text in ranked if statuses[text] != "forbidden"),
            tuple(text for text in ranked if statuses[text] == "forbidden"),
            next(filter(None, notes), ""),
        )


def _suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in _TBX + _TABLES:
        raise DictateError(f"{path.name} is not a terms file: use .tbx, .csv, .tsv or .xlsx.")
    return suffix


def _identity(concept: Concept) -> int:
    return digest(json.dumps(concept))
