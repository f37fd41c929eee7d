"""The loudspeaker: sound cues, read-back through the system's speech, and replay."""

import shutil
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from dictate.errors import DictateError

if TYPE_CHECKING:
    from dictate.audio.samples import Samples

#: Each reads its text from standard input, so that no text is taken for an option.
_VOICES = (
    ("espeak-ng", "--stdin", "-v", "{language}"),
    ("spd-say", "--wait", "--pipe-mode", "--language", "{language}"),
    ("say",),
)
#: Rising for listening, one blip for done, and low for an error; in hertz.
_CUES = {"listening": (660, 880), "asleep": (880, 660), "done": (880,), "error": (220, 220, 220)}
_TONE_S = 0.07
#: The room's echo, and the sound that is still in the microphone's buffers.
_ECHO_S = 0.4


class Speaker:
    """Plays one thing at a time, behind the caller."""

    def __init__(self, on_error: Callable[[str], None]) -> None:
        self._on_error = on_error
        self._waiting: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._voice: subprocess.Popen[bytes] | None = None
        self._audible_until = 0.0

    def is_talking(self) -> bool:
        """Whether the microphone may be hearing our own speech."""
        return time.monotonic() < self._audible_until

    def say(self, text: str, language: str) -> None:
        command = next((voice for voice in _VOICES if shutil.which(voice[0])), None)
        if command is None:
            raise DictateError("Reading aloud needs espeak-ng or speech-dispatcher; install one.")
        arguments = [argument.format(language=language) for argument in command]
        self._queue(partial(self._talk, partial(self._synthesize, arguments, text)))

    def replay(self, samples: "Samples") -> None:
        self._queue(partial(self._talk, partial(_play, samples)))

    def cue(self, name: str) -> None:
        """A tone is no speech, so the microphone stays open. With no loudspeaker, it is skipped."""
        self._queue(partial(_sound_cue, name))

    def hush(self) -> None:
        with suppress(Empty):
            while True:
                self._waiting.get_nowait()
        if voice := self._voice:
            self._voice = None
            voice.kill()

    def _queue(self, sound: Callable[[], None]) -> None:
        self._waiting.put(sound)
        if self._thread.ident is None:
            self._thread.start()

    def _run(self) -> None:
        while True:
            try:
                self._waiting.get()()
            except (DictateError, OSError) as error:
                self._on_error(str(error))

    def _talk(self, sound: Callable[[], None]) -> None:
        self._audible_until = float("inf")
        try:
            sound()
        finally:
            self._audible_until = time.monotonic() + _ECHO_S

    def _synthesize(self, arguments: list[str], text: str) -> None:
        pipe = subprocess.PIPE
        voice = self._voice = subprocess.Popen(arguments, stdin=pipe, stdout=pipe, stderr=pipe)
        # Brackets and a leading "!-!" would be instructions to these programs.
        plain = " ".join(text.replace("[", " ").replace("]", " ").split()).lstrip("!")
        _, complaint = voice.communicate(f"{plain}\n".encode(errors="replace"))
        if voice.returncode and voice is self._voice:
            cause = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise DictateError(f"{arguments[0]} could not read aloud: {cause}")


def _play(samples: "Samples") -> None:
    import soxr

    from dictate.audio.devices import IN_USE, portaudio
    from dictate.audio.samples import RATE

    sounddevice = portaudio()
    try:
        with IN_USE:
            rate = sounddevice.query_devices(kind="output")["default_samplerate"]
            sounddevice.play(soxr.resample(samples, RATE, rate), rate, blocking=True)
    except (sounddevice.PortAudioError, ValueError) as error:
        raise DictateError(f"No loudspeaker can be opened ({error}).") from error


def _sound_cue(name: str) -> None:
    import numpy as np

    from dictate.audio.samples import RATE

    times = np.arange(int(_TONE_S * RATE)) / RATE
    tones = [np.sin(2 * np.pi * hertz * times) * np.hanning(len(times)) for hertz in _CUES[name]]
    with suppress(DictateError):
        _play((0.15 * np.concatenate(tones)).astype(np.float32))
