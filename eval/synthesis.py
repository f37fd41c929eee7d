"""Synthesized speech: Piper's English voices, and espeak-ng or SVOX Pico for other languages."""

import subprocess
import tempfile
from functools import cache

import numpy as np
import soxr

from dictate.audio.samples import RATE, read_audio

PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}


@cache
def _piper(name):
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    files = (hf_hub_download("rhasspy/piper-voices", PIPER[name] + end) for end in ("", ".json"))
    return PiperVoice.load(*files)


@cache
def speak(text: str, voice: str):
    """In one of `PIPER`'s voices, without its random variation, or else in espeak-ng's for a
    language (`de`) or Pico's for a locale (`de-DE`).

    The samples end where the speech does.
    """
    if voice in PIPER:
        from piper import SynthesisConfig

        piper = _piper(voice)
        chunks = piper.synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0))
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
        samples = 0.7 * soxr.resample(sound, piper.config.sample_rate, RATE)
    else:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            command = ["espeak-ng", "-v", voice, "-s", "150", "-w", file.name, "--stdin"]
            if "-" in voice:
                command = ["pico2wave", "-l", voice, "-w", file.name]
            subprocess.run(command, input=text.encode(), check=True)
            samples = read_audio(file.name)
    return samples[: np.flatnonzero(np.abs(samples) > 0.01)[-1]]


def with_pauses(clips, seconds: float):
    """One recording, with silence before each clip."""
    pause = np.zeros(int(seconds * RATE), np.float32)
    return np.concatenate([part for clip in clips for part in (pause, clip)])
