"""A document together with the work done on it."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from dictate.documents import Document, Segment, Status
from dictate.errors import DictateError
from dictate.files.garbage import collector_paused
from dictate.jobs import cuts, recutting, versions
from dictate.jobs.arrangement import Arrangement
from dictate.jobs.cuts import Anchors, Layout
from dictate.jobs.finding import find
from dictate.jobs.store import Attachment, Entry, JobStore, Note, Place
from dictate.languages import language_code, normal_tag


@dataclass(frozen=True, slots=True)
class Translation:
    """What can change in a segment."""

    target: str
    status: Status = Status.DRAFT
    #: "typed", "dictated", "mt", "memory", "source", "repetition", or what the file said.
    origin: str = ""

    @classmethod
    def of(cls, segment: Segment) -> Self:
        return cls(segment.target, segment.status, segment.origin)


_EMPTY = Translation("", Status.UNTRANSLATED)


class Job:
    """Opens the job of a document, or begins it. One process at a time may open it to `write`.

    `segments` are the document's with our work in them; `document.segments` are as they came,
    and both follow the translator's splits and joins.
    """

    @collector_paused()
    def __init__(
        self,
        path: Path | str,
        source_lang: str | None = None,
        target_lang: str | None = None,
        *,
        write: bool = False,
    ) -> None:
        for language in filter(None, (source_lang, target_lang)):
            language_code(language)
        # An export names its language, and "German" is no tag.
        source_lang, target_lang = (tag and normal_tag(tag) for tag in (source_lang, target_lang))
        self.path = Path(path).resolve()
        self.place = Place()
        self._write = write
        with ExitStack() as opened:
            self._store = JobStore()
            opened.callback(self._store.close)
            locks = opened if write else None
            found = find(self._store, Path(path), source_lang, target_lang, locks)
            self._record, self._file = found.record, found.document
            #: What the translator should know about how the job was found.
            self.remarks = found.remarks
            with self._store.transaction():
                self._load(found.fingerprints)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    @property
    def segments(self) -> list[Segment]:
        return self._shown.segments

    @property
    def document(self) -> Document:
        return self._shown.document

    @property
    def layout(self) -> Layout:
        """The translator's splits and joins."""
        return self._shown.layout

    @property
    def source_lang(self) -> str | None:
        return self._record.source_lang

    @property
    def target_lang(self) -> str | None:
        return self._record.target_lang

    @property
    def id(self) -> int:
        return self._record.id

    def places_of(self, source: str) -> list[int]:
        """The indexes of the segments with this source."""
        return self._shown.places.get(source, [])

    def languages(self) -> tuple[str, str]:
        """The source and target language, for work that cannot do without them."""
        if self.source_lang is None or self.target_lang is None:
            raise DictateError(
                f"{self.path.name} does not name its languages: give --from and --to once."
            )
        return self.source_lang, self.target_lang

    def save(self, changes: Mapping[int, Translation], place: Place | None = None) -> None:
        """Write translations, by segment index, all or none; only then do `segments` show them."""
        entries = self._entries(changes, self._shown)
        self._store.save(self.id, entries, place or self.place)
        self.place = place or self.place
        self._shown.show(entries)

    def split(self, position: int, offset: int) -> None:
        """Make two segments of one, at an offset in its source with marks. Both are drafts."""
        cut, segment = self._shown.cut(position), self.segments[position]
        halves = cuts.split(cut, offset)
        targets = recutting.split_target(segment.target, *halves, self._bare_languages())
        translations = {
            place: Translation(target, origin=segment.origin) if target else _EMPTY
            for place, target in enumerate(targets, position)
        }
        self.restore(cuts.with_cuts(self.layout, [cut], halves), translations, Place(position))

    def join(self, position: int) -> None:
        """Make one segment of this and the next."""
        if position + 1 >= len(self.segments):
            raise DictateError("This is the last segment: there is none to join it with.")
        halves = self._shown.cut(position), self._shown.cut(position + 1)
        first, second = self.segments[position : position + 2]
        whole = recutting.joined_target(first, second, *halves)
        translation = Translation(whole.target, whole.status, first.origin or second.origin)
        layout = cuts.with_cuts(self.layout, halves, [cuts.joined(*halves)])
        self.restore(layout, {position: translation}, Place(position))

    @collector_paused()
    def restore(
        self, layout: Layout, translations: Mapping[int, Translation], place: Place
    ) -> None:
        """Take on a layout, with translations by their index in it, all or none.

        A segment that the present layout has too keeps its work.
        """
        shown = Arrangement(self._file, layout, self._bare_languages())
        entries = self._entries(translations, shown)
        with self._store.transaction():
            self._store.set_layout(self.id, layout, cuts.changed_anchors(self.layout, layout))
            self._store.save(self.id, entries, place)
            shown.show(self._store.entries(self.id))
        self._shown, self.place = shown, place

    def notes(self, position: int) -> list[str]:
        """The translator's own, which are never exported. The file's are `Segment.notes`."""
        return [note.text for note in self._notes if self._is_on(note, position)]

    def add_note(self, position: int, text: str) -> None:
        if not text.strip():
            raise DictateError("The note is empty.")
        anchor = self._shown.anchors.of(position)
        note = Note(*anchor, self._file.segments[anchor[0]].source, text.strip())
        self._set_notes([*self._notes, note])

    def remove_notes(self, position: int) -> None:
        self._set_notes([note for note in self._notes if not self._is_on(note, position)])

    def uses(self, key: str) -> int:
        """How often the suggestion with this key was taken in this job."""
        return self._uses.get(key, 0)

    def count_use(self, key: str) -> None:
        self._require_writing()
        self._store.set_uses(self.id, key, self.uses(key) + 1)
        self._uses[key] = self.uses(key) + 1

    def set_attachments(self, attachments: list[Attachment]) -> None:
        """A job that was opened for reading has them only until it is closed."""
        if self._write:
            self._store.set_attachments(self._record.id, attachments)
        self.attachments = attachments

    def has_work_on(self, path: Path) -> bool:
        """Whether any job has translations for the document at this path."""
        path = path.resolve()
        return any(self._store.entries(job.id) for job in self._store.jobs() if job.path == path)

    def copies_in_use(self) -> set[str]:
        """The private copies of files that this job or any other reads."""
        return self._store.copies() | {item.name for item in self.attachments if item.file}

    def _load(self, new: list[int]) -> None:
        store, segments = self._store, self._file.segments
        old, cut = store.fingerprints(self.id), store.layout(self.id)
        stored = store.entries(self.id)
        layout, entries = recutting.carry_over(
            cut, stored, old, new, segments, self._bare_languages()
        )
        self._shown = Arrangement(self._file, layout, self._bare_languages())
        self._shown.show(entries)
        self.place = store.place(self.id)
        if (old, cut) != (new, layout):
            was, start = Anchors(cut, len(old)).of(self.place.position)
            moved = versions.unchanged_positions(old, new).get(was)
            self.place = (
                Place(max(0, min(self.place.position, len(self.segments) - 1)))
                if moved is None
                else Place(self._shown.anchors.position(moved, start), self.place.cursor)
            )
        self.attachments, self._uses = store.attachments(self.id), store.uses(self.id)
        self._notes = versions.carry_notes(store.notes(self.id), old, new, segments)
        #: Work on earlier versions of the file that applies to no segment now.
        self.set_aside = [entry for entry in entries if entry.position is None and entry.target]
        if (old, cut) != (new, layout) and stored:
            self.remarks.append(
                f"The file has changed. Translations kept: {len(entries) - len(self.set_aside)};"
                f" set aside, to be offered as matches: {len(self.set_aside)}."
            )
        if self._write and ((old, cut) != (new, layout) or set(entries) != set(stored)):
            store.rebase(self.id, new, entries, self.place)
            store.set_layout(self.id, layout)
            store.set_notes(self.id, self._notes)

    def _entries(self, changes: Mapping[int, Translation], shown: Arrangement) -> list[Entry]:
        self._require_writing()
        return [shown.entry(p, new.target, new.status, new.origin) for p, new in changes.items()]

    def _is_on(self, note: Note, position: int) -> bool:
        at = note.position
        return at is not None and self._shown.anchors.position(at, note.start) == position

    def _set_notes(self, notes: list[Note]) -> None:
        self._require_writing()
        self._store.set_notes(self.id, notes)
        self._notes = notes

    def _bare_languages(self) -> tuple[str, str]:
        source, target = (
            language_code(t) if t else "" for t in (self.source_lang, self.target_lang)
        )
        return source, target

    def _require_writing(self) -> None:
        if not self._write:
            raise DictateError("This job was opened for reading; open it with write=True.")
