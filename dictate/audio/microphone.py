"""The microphone, at whatever rate it offers, through unplugging and back."""

import queue
import threading
from collections.abc import Iterator

import numpy as np
import soxr

from dictate.audio.devices import Device, find_microphone, look_again, microphones, portaudio
from dictate.audio.samples import FRAME, RATE, Samples
from dictate.errors import DictateError

_DEAD_AFTER_S = 2.0
_RETRY_S = 1.0
#: A headset that has come back from silence may have a noise gate, which shuts at every pause.
_GATED_DEAD_AFTER_S = 60.0


class Microphone:
    """`device` is a number or part of a name, as `dictate doctor` lists them."""

    can_wait = False
    exhausted = False

    def __init__(self, device: int | str | None = None) -> None:
        self.use(device)
        self._opened_before = False

    def use(self, device: int | str | None) -> None:
        """It takes effect when the stream is next opened."""
        self._wanted = "" if device is None else str(device)

    def check(self) -> None:
        portaudio()

    def blocks(self, stop: threading.Event) -> Iterator[Samples | str]:
        sounddevice = portaudio()
        while not stop.is_set():
            try:
                yield from self._stream(self._device(), stop)
            except queue.Empty:
                yield "The microphone has stopped sending sound. Is it unplugged?"
            except DictateError as error:
                yield str(error)
            except (sounddevice.PortAudioError, ValueError) as error:
                yield f"No microphone can be opened ({' '.join(str(error).split())})."
            stop.wait(_RETRY_S)

    def _device(self) -> Device:
        if self._opened_before:
            look_again()
        self._opened_before = True
        if not self._wanted:
            return dict(portaudio().query_devices(kind="input"))
        device = find_microphone(self._wanted, microphones())
        if self._wanted.isdecimal():
            # Once it is unplugged, its number is another device's.
            self._wanted = device["name"]
        return device

    def _stream(self, device: Device, stop: threading.Event) -> Iterator[Samples | str]:
        rate = device["default_samplerate"]
        resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        arrived: queue.SimpleQueue[Samples] = queue.SimpleQueue()
        zeros, heard, patience_s = 0, False, _DEAD_AFTER_S
        with portaudio().InputStream(
            device=device["index"],
            samplerate=rate,
            # Some interfaces put the voice on the right channel alone.
            channels=min(device["max_input_channels"], 2),
            blocksize=round(rate * FRAME / RATE),
            # Room for the callback to be late while the models hold every core.
            latency=0.1,
            callback=lambda block, *_: arrived.put(block.mean(axis=1)),
        ):
            while not stop.is_set():
                block = resampler.resample_chunk(arrived.get(timeout=_DEAD_AFTER_S))
                if np.any(block):
                    if heard and zeros >= _DEAD_AFTER_S * RATE:
                        patience_s = _GATED_DEAD_AFTER_S
                    zeros, heard = 0, True
                else:
                    zeros += len(block)
                if zeros < patience_s * RATE:
                    yield block
                else:
                    yield "The microphone sends only silence. Is it muted?"
