"""Choosing a document, and its languages if they are not known, by key or by voice."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from dictate.callbacks import do_nothing
from dictate.documents.formats import SUFFIXES
from dictate.errors import DictateError
from dictate.jobs import Job, recent_jobs
from dictate.jobs.attachments import typed_path
from dictate.languages import language_code, language_name
from dictate.live.events import Final
from dictate.session import actions, events
from dictate.session.background import Inbox
from dictate.session.choices import numbered
from dictate.session.listener import Listener
from dictate.steering.context import Context
from dictate.voice.grammar import ENGLISH, Grammar
from dictate.voice.menu import Menu

if TYPE_CHECKING:
    from dictate.audio.source import AudioSource
    from dictate.engine import Engine

_MOST_JOBS, _MOST_FILES = 9, 40
_USUAL_LANGUAGES = ("en", "de", "fr", "nl", "es", "it", "pt", "pl", "ro", "ru", "uk")


@dataclass
class Picked:
    path: Path
    source_lang: str | None = None
    target_lang: str | None = None


class Picker:
    """Asks by `Question`, and ends with `Leaving`; `picked` is then None if the user quit."""

    def __init__(
        self,
        folder: Path,
        emit: Callable[[events.Event], None],
        engine: "Engine | None" = None,
        audio: "AudioSource | None" = None,
        wake: Callable[[], object] = do_nothing,
    ) -> None:
        self._emit, self.inbox = emit, Inbox(wake)
        self.picked: Picked | None = None
        jobs = recent_jobs()[:_MOST_JOBS]
        self._options = [
            (f"{job.path.name} ({job.source_lang} to {job.target_lang}) in {job.path.parent}", job)
            for job in jobs
            if job.source_lang and job.target_lang
        ]
        listed = {job.path for _, job in self._options}
        files = (f for f in folder.resolve().iterdir() if f.suffix.lower() in SUFFIXES)
        self._files = sorted(f for f in files if f not in listed and f.is_file())[:_MOST_FILES]
        used = (tag for job in jobs for tag in (job.source_lang, job.target_lang) if tag)
        self._languages = list(dict.fromkeys([*map(language_code, used), *_USUAL_LANGUAGES]))
        spoken = language_code(self._options[0][1].target_lang or "") if self._options else ENGLISH
        self._grammar = Grammar(spoken)
        self.listener = Listener(engine, audio, self.inbox.post, emit, self._hear)
        self.listener.focus(0, Context(spoken), Menu(self._grammar, asking=True))

    def start(self) -> None:
        shown = [*(text for text, _ in self._options), *(file.name for file in self._files)]
        self._emit(events.Question("Which document? Give its number, or type its path.", shown))
        self.listener.start(warm_up=do_nothing)

    def pump(self, timeout: float = 0) -> None:
        for call in self.inbox.drain(timeout):
            call()

    def answer(self, words: str) -> None:
        """A number, a path, a language's code or English name, or "quit"."""
        try:
            self._take(words.strip(), self._grammar.readings(words.removeprefix("/")))
        except DictateError as error:
            self._emit(events.Problem(str(error)))

    def _hear(self, final: Final) -> None:
        readings = self._grammar.readings(final.command, spoken=True)
        # What else is said in the room is no answer.
        with suppress(DictateError):
            if readings or self.picked:
                self._take(final.transcript.text.strip(" ."), readings)
        self.listener.go_on()

    def _take(self, words: str, readings: list[actions.Action]) -> None:
        number = next((a.number for a in readings if isinstance(a, actions.Choose)), None)
        if any(isinstance(action, actions.Quit) for action in readings):
            self.picked = None
            self._emit(events.Leaving())
            return
        if self.picked is None:
            self.picked = self._document(words, number)
        else:
            tag = words if number is None else numbered(self._languages, number, "language")
            tag = tag if tag.lower().startswith(f"{language_code(tag)}-") else language_code(tag)
            setattr(self.picked, "target_lang" if self.picked.source_lang else "source_lang", tag)
        if self.picked.source_lang and self.picked.target_lang:
            self._emit(events.Leaving())
        else:
            side = "Into" if self.picked.source_lang else "From"
            question = f"{side} which language? Give its number, its name or its code."
            self._emit(events.Question(question, list(map(language_name, self._languages))))

    def _document(self, words: str, number: int | None) -> Picked:
        known = [Picked(job.path, job.source_lang, job.target_lang) for _, job in self._options]
        if number is None:
            picked = Picked(typed_path(words.strip("\"'")))
        else:
            picked = numbered([*known, *map(Picked, self._files)], number, "document")
        with Job(picked.path, picked.source_lang, picked.target_lang) as job:
            return Picked(job.path, job.source_lang, job.target_lang)
