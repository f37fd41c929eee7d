"""Speech through a virtual microphone, real sounddevice, the real screen and a real model."""

import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from dictate.jobs import Job, export
from eval.durability import DICTATE

pty = pytest.importorskip("pty")

SOURCE = "The satellite in space gets the call and then reflects it back down, almost instantly."
SPOKEN = (
    "Der Satellit im Weltraum empfängt den Anruf"
    " und reflektiert ihn dann fast sofort zurück nach unten."
)
# Long enough to fetch and convert both models on a slow machine.
PATIENCE_S = 600


def wait_until(condition, describe):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)


@pytest.fixture
def room():
    """The environment of a private sound server, whose microphone hears what is played."""
    if not (shutil.which("pulseaudio") and shutil.which("paplay")):
        pytest.skip("needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2")
    # Not tmp_path, which may be too long for a socket's name.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "alsa.conf").write_text(
            "pcm.default { type pulse }\nctl.default { type pulse }\n"
        )
        environment = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_COOKIE": f"{folder}/cookie",
            "ALSA_CONFIG_PATH": f"{folder}/alsa.conf",
        }
        modules = [
            "--load=module-null-sink sink_name=room",
            f"--load=module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
        ]
        private = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), name)
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", *modules]
        with subprocess.Popen(command, env=environment | private) as server:
            try:
                wait_until(lambda: server.poll() is not None or (folder / "socket").exists(), str)
                assert server.poll() is None
                yield environment
            finally:
                server.kill()


@contextmanager
def on_a_terminal(command, environment, errors=None):
    near, far = pty.openpty()
    drawn = bytearray()

    def watch():
        with suppress(OSError):
            while chunk := os.read(near, 1 << 16):
                drawn.extend(chunk)

    size = {"COLUMNS": "100", "LINES": "30", "TERM": "xterm"}
    with subprocess.Popen(
        command, stdin=far, stdout=far, stderr=errors or far, env=environment | size
    ) as app:
        os.close(far)
        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield app, near, drawn
        finally:
            app.kill()
            watcher.join()
            os.close(near)


def share_heard(text):
    spoken, written = (set(re.findall(r"\w+", side.lower())) for side in (SPOKEN, text))
    return len(spoken & written) / len(spoken | written)


def test_a_spoken_sentence_reaches_the_exported_file(room, shared_data, tmp_path):
    document = tmp_path / "space.txt"
    document.write_text(f"{SOURCE}\n")
    models = ["--model", "openai/whisper-base", "--mt", "google-t5/t5-small"]
    command = [*DICTATE, "translate", document, "--from", "en", "--to", "de", *models]

    def segment():
        with Job(document) as job:
            return job.segments[0]

    with on_a_terminal(command, room) as (app, keyboard, drawn):

        def expect(condition):
            def screen():
                return re.sub(r"\x1b\[[0-9;?]*\w|\s{2,}", "", drawn.decode(errors="replace"))[
                    -2000:
                ]

            def met():
                assert app.poll() is None and b"no dictation" not in drawn, screen()
                return condition()

            wait_until(met, screen)

        expect(lambda: "● listening".encode() in drawn and b"t5-small" in drawn)
        clip = shared_data / "speech" / "audio" / "fleurs-de-id1521.flac"
        subprocess.run(["paplay", "--device=room", clip], env=room, check=True, timeout=PATIENCE_S)
        expect(lambda: share_heard(segment().target) >= 0.7 and segment().target.endswith("."))
        os.write(keyboard, b"\r")
        expect(lambda: b"Every segment is confirmed" in drawn)
        os.write(keyboard, b"\x11")
        assert app.wait(PATIENCE_S) == 0

    exported = export(document).path.read_text("utf-8")
    assert exported.startswith("Der Satellit")
    assert share_heard(exported) >= 0.7


def test_the_screen_does_not_depend_on_standard_error(tmp_path):
    """PortAudio shuts it each time that it looks for an unplugged microphone."""
    document = tmp_path / "a.txt"
    document.write_text("Hello.")
    job = [document, "--from", "en", "--to", "de", "--mt", "none", "--no-microphone"]
    command = [*DICTATE, "translate", *job]
    with on_a_terminal(command, os.environ, subprocess.DEVNULL) as (app, _, drawn):
        wait_until(lambda: b"typing only" in drawn or app.poll() is not None, str)
        assert b"typing only" in drawn
