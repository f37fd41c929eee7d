"""Feeds typed lines to a session until the translator quits or the input ends."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from dictate.callbacks import do_nothing
from dictate.jobs import Job
from dictate.live.events import Status
from dictate.session import actions, events
from dictate.session.session import Session
from tui.plain.lines import PATIENCE_S, TypedLines
from tui.plain.printer import Printer
from tui.plain.segment_lines import SegmentLines

if TYPE_CHECKING:
    from dictate.audio.source import AudioSource
    from dictate.engine import Engine


class LineMode:
    """`scripted` input waits for each answer before its next line; a person need not.

    With `play_out`, the end of the input does not end the session before the audio has ended.
    """

    def __init__(
        self,
        job: Job,
        say: Callable[[str], None],
        engine: "Engine | None" = None,
        audio: "AudioSource | None" = None,
        *,
        scripted: bool = True,
        play_out: bool = False,
    ) -> None:
        self._session = Session(job, self._show, engine=engine, audio=audio)
        self._printer = Printer(say, SegmentLines(self._session))
        self._scripted, self._play_out = scripted, play_out
        self._state = ""
        self._leaving = False
        self._sound = True

    def run(self, lines: TypedLines) -> bool:
        """False if a change could not be saved, or the audio to play out could not be heard."""
        lines.wake = lambda: self._session.post(do_nothing)
        try:
            self._session.start()
            while not self._leaving:
                if self._may_go_on(lines):
                    self._take(lines.waiting.popleft())
                    self._session.pump()
                else:
                    self._session.pump(PATIENCE_S)
        finally:
            self._session.close()
        return self._sound

    def _may_go_on(self, lines: TypedLines) -> bool:
        if not lines.waiting or (self._scripted and self._session.busy):
            return False
        playing = self._play_out and self._session.listener.active
        return lines.waiting[0] is not None or not playing

    def _take(self, line: str | None) -> None:
        if line is None:
            self._leaving = True
        elif line.startswith("//"):
            self._session.do(actions.Type(line[1:]))
        elif line.startswith("/"):
            self._session.command(line[1:])
        elif line.strip():
            self._session.do(actions.Type(line))

    def _show(self, event: events.Event) -> None:
        match event:
            case events.Leaving():
                self._leaving = True
            case events.Problem(unsaved=True):
                self._sound = False
            case Status(state="failed") if self._play_out:
                self._sound = False
        self._printer.show(event)
        session = self._session
        audible = session.listener.audio and session.settings.sounds and not self._play_out
        if audible and (cue := self._cue_for(event)):
            session.listener.speaker.cue(cue)

    def _cue_for(self, event: events.Event) -> str:
        match event:
            case events.Problem() | Status(state="failed"):
                return "error"
            case events.Saved() | events.Arrived() | events.Question():
                return "done" if self._session.listener.by_voice else ""
            case Status(state) if state not in ("hearing", self._state):
                self._state = state
                cues = {"listening": "listening", "asleep": "asleep", "paused": "asleep"}
                return "error" if state == "no signal" else cues.get(state, "")
        return ""
