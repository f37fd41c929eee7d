"""Actions in, events out: keys, voice and line mode all work a job through this."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from dictate.asr.transcript import Word
from dictate.callbacks import do_nothing
from dictate.documents import Segment
from dictate.errors import DictateError
from dictate.jobs import Job
from dictate.jobs.attachments import describe
from dictate.jobs.hints import Hints
from dictate.jobs.store import StoreError
from dictate.live.events import Final
from dictate.session import actions, events
from dictate.session.assistant import Assessment
from dictate.session.background import Call, Inbox
from dictate.session.choices import Ambiguous
from dictate.session.draft import Draft, Span
from dictate.session.listener import Listener
from dictate.session.performing import perform
from dictate.session.workbench import Workbench
from dictate.settings import Settings
from dictate.tags import without_marks
from dictate.voice.menu import Menu

if TYPE_CHECKING:
    from dictate.audio.source import AudioSource
    from dictate.engine import Engine


class Session:
    """Use it from one thread. Other threads' results wait until that thread calls `pump`.

    `wake` is called, from any thread, whenever there is something to pump. With `completing`, each
    change of a growing target is followed by a completion, unasked.
    """

    def __init__(
        self,
        job: Job,
        on_event: Callable[[events.Event], None],
        *,
        engine: "Engine | None" = None,
        audio: "AudioSource | None" = None,
        confirm_phrases: bool = False,
        completing: bool = False,
        wake: Callable[[], object] = do_nothing,
    ) -> None:
        self.job = job
        self._emit = on_event
        self._confirm_phrases, self._completing = confirm_phrases, completing
        self._inbox = Inbox(wake)
        self.post = self._inbox.post
        #: Phrases that wait for the command before them, such as "take MT", to be carried out.
        self._phrases: deque[Final] = deque()
        self.listener = Listener(engine, audio, self.post, on_event, self._phrases.append)
        self._bench = Workbench(job, engine, self.listener, self.post, on_event)
        self.grammar = self._bench.grammar

    def start(self) -> None:
        """Returns at once; models and memories load behind."""
        for remark in self.job.remarks:
            self._emit(events.Notice(remark))
        if self.job.attachments:
            self._emit(events.Notice(describe(self.job.attachments)))
        self._attempt(self._bench.start)
        self.listener.start(warm_up=self._bench.scribe.phrases.warm_up)

    def close(self) -> None:
        """Keeps every finished phrase, and waits for no model."""
        self.listener.close()
        self.pump()
        self._bench.deferred = None
        while self._phrases:
            self._attempt(partial(self._take, self._phrases.popleft()))
        self._attempt(self._bench.close)

    def pump(self, timeout: float = 0) -> None:
        """Take in speech and suggestions, waiting up to `timeout` seconds for the first."""
        for call in self._inbox.drain(timeout):
            self._attempt(call)
            if (waiting := self._bench.deferred) and self._bench.is_ready_for(waiting):
                self.do(waiting)
            while self._phrases and not self._bench.holds_up_speech:
                self.listener.by_voice = True
                self._attempt(partial(self._take, self._phrases.popleft()))
                self.listener.by_voice = False
                self.listener.go_on()

    @property
    def position(self) -> int:
        return self._bench.ledger.position

    @property
    def segment(self) -> Segment:
        return self.job.segments[self.position]

    @property
    def draft(self) -> Draft:
        return self._bench.ledger.draft

    @property
    def hints(self) -> Hints:
        return self._bench.adviser.hints(self.position)

    @property
    def assessment(self) -> Assessment:
        return self._bench.assistant.assessment

    @property
    def doubtful(self) -> dict[Span, Word]:
        bench = self._bench
        return bench.scribe.doubts.doubtful(self.position, bench.ledger.pointer(self.position))

    @property
    def suggestion(self) -> str:
        """The MT or match that the target is a post-edit of, if it is one."""
        return self._bench.ledger.suggestion(self.position)

    @property
    def settings(self) -> Settings:
        return self._bench.settings

    @property
    def busy(self) -> bool:
        """Whether an answer to the last action is still to come."""
        bench = self._bench
        waiting = bench.deferred or bench.assistant.answering or self._phrases
        return bool(waiting) or bench.check.running or bench.adviser.shelf.busy

    def command(self, words: str) -> None:
        """Carry out a typed command, given in the words one would speak."""
        readings = self.grammar.readings(words)
        if readings:
            self.do(next(filter(self._bench.fits, readings), readings[0]))
        else:
            usage = "; ".join(self.grammar.usage(words)) or "help"
            self._emit(events.Problem(f'"{words.strip()}" is not a command. Try: {usage}.'))

    def do(self, action: actions.Action) -> None:
        """Whatever cannot be done is told as a `Problem`, and changes nothing."""
        self._attempt(partial(perform, self._bench, action))

    def hear(self, position: int, phrase: str, words: Sequence[Word] = ()) -> None:
        """Write a dictated phrase into a segment."""
        if self._confirm_phrases:
            position = self.position
        if self._bench.dictate(position, phrase, words) and self._confirm_phrases:
            self.do(actions.Confirm())

    def _take(self, final: Final) -> None:
        bench, text = self._bench, final.transcript.text
        position = min(int(final.key), len(self.job.segments) - 1)
        if action := self._command_in(final):
            self._emit(events.Obeying(final.command))
            bench.log_speech(self.position, final, dictated=False)
            perform(bench, action)
        elif text and not self.listener.asleep:
            position = self.position if position == bench.left_by_voice else position
            bench.log_speech(position, final, dictated=True)
            self.hear(position, text, final.transcript.words)

    def _command_in(self, final: Final) -> actions.Action | None:
        """A command that does not fit is dictation, unless that could not be meant."""
        bench, menu = self._bench, self._menu()
        readings = self.grammar.readings(final.command, spoken=True)
        readings = [action for action in readings if menu.offers(type(action))]
        if not readings or menu.asleep:
            return next(iter(readings), None)
        if final.transcript.words and bench.scribe.expects(self.position, final.command):
            return None
        # Unless the dictation reads as a command too, only the steering made one of it.
        plainly = self.grammar.readings(final.transcript.text, spoken=True)
        meant = not final.transcript.words or (plainly and bench.scribe.is_complete(self.position))
        return next(filter(bench.fits, readings), readings[0] if meant else None)

    def _menu(self) -> Menu:
        target, source = map(without_marks, (self.segment.target, self.segment.source))
        asking = self._bench.choices is not None
        return Menu(self.grammar, target, source, asking, self.listener.asleep)

    def _attempt(self, call: Call) -> None:
        try:
            call()
        except Ambiguous as question:
            self._bench.ask(question.choices)
        except DictateError as error:
            self._emit(events.Problem(str(error), unsaved=isinstance(error, StoreError)))
        self._refocus()

    def _refocus(self) -> None:
        """Tell those who work behind the session how things stand."""
        bench, position = self._bench, self.position
        context = bench.adviser.context(position, bench.scribe.left_context(position))
        self.listener.focus(position, context, self._menu())
        complete = bench.scribe.is_complete(position)
        growing = not (self.draft.after or self.suggestion or self.segment.locked)
        completing = self._completing and self.settings.completions and growing
        bench.assistant.follow(position, complete=complete, completing=completing)
