"""A job post-edited from launch to export by synthesized voice alone, through a real model."""

import queue
import shutil
import subprocess
import threading
import time

import numpy as np
import pytest

from dictate import Context, Engine
from dictate.audio.samples import RATE
from dictate.audio.speaker import Speaker
from dictate.jobs import Job
from dictate.live.dictation import Dictation
from dictate.live.events import Final
from dictate.session import actions, events
from dictate.session.session import Session
from dictate.voice.grammar import Grammar
from dictate.voice.menu import Menu
from dictate.voice.spotting import BRIEF_S, spot
from eval.synthesis import speak, with_pauses
from lm_adapt.scorer import Combined
from tui.plain.lines import TypedLines
from tui.plain.loop import LineMode
from tui.plain.picker import pick
from tui.screen.app import TranslationScreen

pytest.importorskip("piper")

DRAFT = "Room {} opens on Sunday."
#: What is said in some segments before they are confirmed, and the target that it leaves.
EDITS = {
    2: (["Replace Sunday with Monday."], "Room 2 opens on Monday."),
    5: (["Insert never before opens."], "Room 5 never opens on Sunday."),
    8: (["Delete on Sunday.", "Scratch that."], DRAFT.format(8)),
    11: (["Select Sunday.", "Friday morning."], "Room 11 opens on Friday morning."),
    14: (["Go to sleep.", "The weather is lovely today.", "Wake up."], DRAFT.format(14)),
    17: (["Clear the target.", "The library is closed today."], "The library is closed today."),
}
NUMBERS = range(1, 21)
SCRIPT = [
    *(phrase for n in NUMBERS for phrase in (*EDITS.get(n, [()])[0], "Confirm segment.")),
    "Export the file.",
    "Quit dictate.",
]
EXPECTED = [EDITS[n][1] if n in EDITS else DRAFT.format(n) for n in NUMBERS]


class Voice:
    """Says its phrases as fast as they can be taken, and then is silent."""

    can_wait, exhausted = True, False

    def __init__(self, phrases):
        self._sound = with_pauses([speak(phrase, "ljspeech") for phrase in phrases], 0.8)

    def check(self):
        pass

    def blocks(self, stop):
        yield np.pad(self._sound, (0, RATE))
        stop.wait()


@pytest.fixture(scope="module")
def small():
    return Engine("openai/whisper-small").recogniser()


@pytest.fixture
def engine(small, monkeypatch):
    engine = Engine("openai/whisper-small", "none")
    monkeypatch.setattr(engine, "recogniser", lambda: small)
    return engine


@pytest.fixture
def job(tmp_path):
    path = tmp_path / "rooms.tsv"
    rows = (f"Raum {n} öffnet am Sonntag.\t{DRAFT.format(n)}\n" for n in NUMBERS)
    path.write_text("de\ten\n" + "".join(rows), "utf-8")
    with Job(path, "de", "en", write=True) as opened:
        yield opened


def exported(job):
    rows = job.path.with_name("rooms.en.tsv").read_text("utf-8").splitlines()[1:]
    return [row.split("\t")[1] for row in rows]


def no_typing():
    """It gives up, as if by the end of the input, long after any test should have ended."""
    return TypedLines(iter(lambda: time.sleep(300), None))


def test_in_line_mode(job, engine):
    said = []
    assert LineMode(job, said.append, engine, Voice(SCRIPT), scripted=False).run(no_typing())
    assert exported(job) == EXPECTED, "\n".join(said)


async def test_on_the_screen(job, engine):
    app = TranslationScreen(job, engine, Voice(SCRIPT))
    app.call_later(app.set_timer, 300, app.exit)
    await app.run_async(headless=True, size=(80, 24))
    app.session.close()
    assert exported(job) == EXPECTED
    assert all(segment.status == "confirmed" for segment in job.segments)


def test_a_job_is_picked_by_voice(job, engine):
    picked = pick(job.path.parent, no_typing(), [].append, engine, Voice(["Number one."]))
    assert picked.path == job.path


def test_english_commands_work_in_a_german_job(tmp_path, engine):
    (path := tmp_path / "a.txt").write_text("One.\nTwo.\nThree.\n")
    told = []
    with Job(path, "en", "de", write=True) as job:
        voice = Voice(["Go to segment three.", "Copy source.", "What can I say?"])
        session = Session(job, told.append, engine=engine, audio=voice)
        session.start()
        deadline = time.monotonic() + 300
        while not any(isinstance(event, events.Commands) for event in told):
            assert time.monotonic() < deadline, told
            session.pump(0.1)
        session.close()
        assert [segment.target for segment in job.segments] == ["", "", "Three."]


def test_a_command_that_is_said_slowly_is_still_one(engine):
    samples = np.pad(speak("Take machine translation.", "john"), RATE // 2)
    [phrase] = engine.phrase_cutter().cut_recording(samples)
    heard, menu = engine.recogniser().hear(phrase, "en"), Menu(Grammar())
    spotted = spot(heard, 2 * BRIEF_S, menu, Combined(), lambda: heard.decode(Combined()))
    assert menu.grammar.readings(spotted.command, spoken=True) == [actions.TakeMt()]


def test_what_the_loudspeaker_says_is_not_written(speech_engine, clips):
    told, talking = queue.SimpleQueue(), threading.Event()

    class Room:
        can_wait = exhausted = False
        check = str

        def blocks(self, stop):
            talking.set()
            yield np.pad(clips[1][0], (0, RATE))
            talking.clear()
            yield np.pad(clips[3][0], (0, RATE))
            stop.wait()

    dictation = Dictation(speech_engine, Room(), told.put, deaf=talking.is_set)
    dictation.focus("1", Context("en"))
    dictation.start()
    while not isinstance(event := told.get(timeout=300), Final):
        pass
    dictation.close()
    assert "euros" in event.transcript.text


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_reading_aloud_goes_to_the_systems_speech_as_text(tmp_path, monkeypatch):
    """The real espeak-ng, told to write a file in place of sounding."""
    real, errors = subprocess.Popen, queue.SimpleQueue()
    wav = tmp_path / "said.wav"
    monkeypatch.setattr(
        subprocess, "Popen", lambda words, **rest: real([*words, "-w", wav], **rest)
    )
    speaker = Speaker(errors.put)
    speaker.say("--version [[h@l'oU]] Der Laden öffnet.", "de")
    speaker.say("Hello", "zzz")
    assert "could not read aloud" in errors.get(timeout=60)
    assert wav.stat().st_size > 50_000 and speaker.is_talking()
