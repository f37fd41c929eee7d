"""Which memories and terms a job uses.

A job reads what is attached to it or, if nothing is, the memory and terms named `default`. It
confirms into a memory of its own, and into the first memory that was attached by name. So nothing
that is translated reaches another job unless the user has attached one memory to both.
"""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dictate.callbacks import Progress, do_nothing
from dictate.errors import DictateError
from dictate.jobs.job import Job
from dictate.jobs.store import Attachment
from dictate.languages import language_code

MEMORY, TERMS = "memory", "terms"
_FILE_SUFFIXES = (".tmx", ".tbx", ".xml", ".csv", ".tsv", ".tab", ".txt", ".xlsx")
#: The length of a private copy's name. A job's own memory is named by the job's number.
_COPY_NAME = 24
#: A copy that no job has attached may be one that another process is making or analysing with.
_SPARED_S = 3600


def typed_path(text: str) -> Path:
    # Path.expanduser raises for a name such as "~draft.txt"; this leaves it as it is.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def label(attachment: Attachment) -> str:
    return Path(attachment.file).name or attachment.name


def confirmed_into(attachments: Sequence[Attachment], kind: str = MEMORY) -> Attachment | None:
    return next((item for item in attachments if item.kind == kind and not item.file), None)


@dataclass
class Attacher:
    """Works out a job's new attachments without touching the job, so any thread may."""

    attachments: list[Attachment]
    languages: tuple[str, str]
    progress: Progress = do_nothing
    remarks: list[str] = field(default_factory=list)

    def add(self, kind: str, what: str | Path, *, create: bool = False) -> None:
        """`what` is a file or a name. With `create`, a new name starts an empty memory."""
        path = typed_path(str(what))
        is_file = path.is_file() or path.suffix.lower() in _FILE_SUFFIXES or len(path.parts) > 1
        new = self._from_file(kind, path) if is_file else self._named(kind, str(what), create)
        same = [
            a
            for a in self.attachments
            if (a.kind, a.file or a.name) == (kind, new.file or new.name)
        ]
        self.attachments = [new if a in same else a for a in self.attachments]
        if not same:
            self.attachments.append(new)

    def remove(self, what: str) -> None:
        gone = [
            a
            for a in self.attachments
            if label(a).casefold() == Path(what).name.casefold() or a.name == what
        ]
        if not gone:
            attached = ", ".join(map(label, self.attachments)) or "nothing"
            raise DictateError(f'"{what}" is not attached (attached: {attached}).')
        self.attachments = [item for item in self.attachments if item not in gone]

    def refresh(self) -> None:
        """Read attached files again if they have changed. One that is gone keeps its last copy."""
        for item in self.attachments:
            if item.file and Path(item.file).is_file():
                try:
                    self.add(item.kind, item.file)
                except DictateError as error:
                    self.remarks.append(f"{error} Its earlier contents are used.")

    def _named(self, kind: str, name: str, create: bool) -> Attachment:
        from dictate.memory import Memory, TermBase

        known = Memory.names()
        with (
            Memory(name, create=create) if kind == MEMORY else TermBase(name, create=False) as base
        ):
            if create and kind == MEMORY and base.name not in known:
                self.remarks.append(f'"{base.name}" is a new, empty memory.')
            return Attachment(kind, base.name)

    def _from_file(self, kind: str, path: Path) -> Attachment:
        if not path.is_file():
            raise DictateError(f"Cannot read {path}: there is no such file.")
        path, stat = path.resolve(), path.stat()
        version = ascii((str(path), stat.st_size, stat.st_mtime_ns, self.languages))
        new = Attachment(kind, hashlib.sha256(version.encode()).hexdigest()[:_COPY_NAME], str(path))
        if new not in self.attachments:
            self._read(new, path)
        return new

    def _read(self, attachment: Attachment, path: Path) -> None:
        from dictate.memory import Memory, TermBase

        if attachment.kind == MEMORY:
            with Memory(attachment.name, private=True) as memory:
                report = memory.import_tmx(path, self.progress)
        else:
            with TermBase(attachment.name, private=True) as terms:
                report = terms.import_file(path, *self.languages)
        if report.skipped:
            place, reason = report.problems[0]
            self.remarks.append(f"{path.name}: {report.skipped} skipped; {place}: {reason}.")
        if not set(map(language_code, self.languages)) <= set(report.languages):
            held = ", ".join(report.languages) or "nothing"
            self.remarks.append(f"{path.name} holds {held}, not {' and '.join(self.languages)}.")


def attach(
    job: Job,
    memories: Sequence[str | Path] = (),
    terms: Sequence[str | Path] = (),
    progress: Progress = do_nothing,
    *,
    create: bool = False,
) -> None:
    """Attach files or names. A job that is open for writing remembers them."""
    attacher = Attacher(list(job.attachments), job.languages(), progress)
    attacher.refresh()
    for kind, wanted in ((MEMORY, memories), (TERMS, terms)):
        for what in wanted:
            attacher.add(kind, what, create=create)
    if attacher.attachments != (earlier := job.attachments):
        job.set_attachments(attacher.attachments)
        delete_unused_copies(job, earlier)
    job.remarks += attacher.remarks


def delete_unused_copies(job: Job, earlier: Sequence[Attachment]) -> None:
    """Delete the copies of files that no job reads. `earlier` is what this job had attached."""
    from dictate.memory import Memory, TermBase

    in_use, ours = job.copies_in_use(), {item.name for item in earlier}
    for kind in (Memory, TermBase):
        for name in kind.names(private=True):
            if len(name) == _COPY_NAME and name not in in_use:
                kind.delete(name, private=True, idle_s=0 if name in ours else _SPARED_S)


def describe(attachments: Sequence[Attachment]) -> str:
    memories, terms = (
        ", ".join(label(item) for item in attachments if item.kind == kind) or "default"
        for kind in (MEMORY, TERMS)
    )
    shared = confirmed_into(attachments)
    goal = f"go to {shared.name}" if shared else "stay in this job"
    return f"Memory: {memories}. Terms: {terms}. Confirmed segments {goal}."
