"""The parts of a session, and the steps that several actions share."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from dictate.asr.transcript import Word
from dictate.errors import DictateError
from dictate.jobs import Job
from dictate.languages import language_code
from dictate.live.events import Final
from dictate.session import actions, events
from dictate.session.adviser import Adviser
from dictate.session.assistant import Assistant
from dictate.session.background import Post
from dictate.session.choices import Choices
from dictate.session.draft import Draft
from dictate.session.job_check import JobCheck
from dictate.session.ledger import Ledger
from dictate.session.listener import Listener
from dictate.session.pointing import Pointer
from dictate.session.scribe import Scribe
from dictate.settings import Settings
from dictate.tags import without_marks
from dictate.voice.grammar import Grammar

if TYPE_CHECKING:
    from dictate.audio.samples import Samples
    from dictate.engine import Engine
    from punct.dictation import Marks


class Workbench:
    def __init__(
        self,
        job: Job,
        engine: "Engine | None",
        listener: Listener,
        post: Post,
        emit: Callable[[events.Event], None],
    ) -> None:
        self.source_lang, language = map(language_code, job.languages())
        if not job.segments:
            raise DictateError(f"{job.path.name} has no text to translate.")
        self.job, self.listener, self.emit = job, listener, emit
        self.settings, self.grammar = Settings.load(), Grammar(language)
        self.ledger = Ledger(job, language, logged=self.settings.log)
        self.adviser = Adviser(job, engine, post, emit, self._hinted, listens=listener.active)
        self.assistant = Assistant(job, engine, self.adviser, post, emit)
        self.check = JobCheck(job, engine, self.adviser, post, emit)
        self.scribe = Scribe(self.ledger, self.adviser, emit)
        #: An action that waits for its suggestion.
        self.deferred: actions.Action | None = None
        self.choices: Choices | None = None
        self.last_query = ""
        self.last_phrase: Samples | None = None
        #: Counts the actions and phrases, so that a late answer can tell if it is still awaited.
        self.deeds = 0
        #: The segment that a phrase has just moved the focus from; later phrases are not for it.
        self.left_by_voice: int | None = None
        self._to_prefill: int | None = None

    def start(self) -> None:
        self.arrive(self.ledger.position)
        self.adviser.start()
        self.adviser.teacher.teach_earlier_work(self.ledger.position)

    def close(self) -> None:
        self.adviser.close()
        self.assistant.close()
        self.check.close()
        self.ledger.keep_log(False)
        self.ledger.save_place()

    def is_ready_for(self, action: actions.Action) -> bool:
        return self.adviser.ready_for(action, self.ledger.position)

    @property
    def holds_up_speech(self) -> bool:
        """Speech waits for the command before it, but a person's for no download or check."""
        recorded = bool(self.listener.audio and self.listener.audio.can_wait)
        awaits_mt = self.deferred and (self.adviser.has_mt or recorded)
        return bool(self.assistant.answering or awaits_mt or (self.check.running and recorded))

    def source_pointer(self) -> Pointer:
        source = self.job.segments[self.ledger.position].source
        return Pointer(Draft.ending(source), self.source_lang, "source")

    def fits(self, action: actions.Action) -> bool:
        """Whether all the words that the action names are there."""
        target = self.ledger.pointer(self.ledger.position)
        pointers = {"words": target, "place": target, "source": self.source_pointer()}
        named = vars(action).items()
        return all(pointers[slot].spans(words) for slot, words in named if slot in pointers)

    def ask(self, choices: Choices) -> None:
        self.choices = choices
        self.emit(events.Question(choices.text, [shown for shown, _ in choices.options]))

    def drop_question(self) -> None:
        if self.choices:
            self.choices = None
            self.emit(events.Dismissed())

    def arrive(self, position: int, *, prefill: bool = True) -> None:
        old = self.ledger.position
        self.left_by_voice = old if self.listener.by_voice else None
        self.ledger.arrive(position)
        self._to_prefill = position if prefill else None
        self.emit(events.Arrived(position))
        self.adviser.focus(position)
        self.listener.speaker.hush()
        if self.settings.read_back:
            self.read_aloud("source")

    def dictate(
        self, position: int, phrase: str, words: Sequence[Word], marks: "Marks | None" = None
    ) -> bool:
        """False if the phrase held nothing to write."""
        self.drop_question()
        self.deeds += 1
        self.deferred, steps = None, len(self.ledger.history.done)
        try:
            ended = self.scribe.write(position, phrase, words, marks or self.settings.marks)
        except DictateError as error:
            raise type(error)(f'{error} Not written: "{phrase}"') from error
        if len(self.ledger.history.done) == steps:
            return False
        for place in range(position, ended + 1):
            self.emit(events.Saved(place))
        if position != self.ledger.position:
            self.emit(events.Notice(f"That phrase went to segment {position + 1}, now a draft."))
        elif ended != position:
            self.emit(events.Notice(f"Your words ran on. Segment {position + 1} is still a draft."))
            self.arrive(ended)
        elif self.settings.read_back:
            self.read_aloud("target")
        return True

    def log_speech(self, position: int, final: Final, *, dictated: bool) -> None:
        if not final.phrase:
            return
        if dictated:
            self.last_phrase = final.phrase.samples
        if self.ledger.log:
            kept = final.phrase.samples if dictated and self.settings.keep_audio else None
            text = final.transcript.text if dictated else ""
            self.ledger.log.spoke(position, final.phrase.voiced_seconds, text, kept)

    def read_aloud(self, side: str) -> None:
        position = self.ledger.position
        segment = self.job.segments[position]
        texts = {"source": segment.source, "target": segment.target}
        text = without_marks(texts.get(side, self.adviser.hints(position).mt))
        if not text:
            raise DictateError("There is nothing to read.")
        language = self.source_lang if side == "source" else self.ledger.language
        self.listener.speaker.say(text, language)

    def _hinted(self) -> None:
        position = self.ledger.position
        segment, mt = self.job.segments[position], self.adviser.hints(position).mt
        self.emit(events.Hinted())
        if self.ledger.log:
            self.ledger.log.offered(position, mt)
        if mt and self._to_prefill == position:
            self._to_prefill = None
            if self.settings.post_editing and not (segment.target or segment.locked):
                self.deferred = self.deferred or actions.TakeMt()
