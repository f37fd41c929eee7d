"""faster-whisper, the peer, on the same checkpoint as ours."""

import tempfile
from pathlib import Path

from faster_whisper import BatchedInferencePipeline, WhisperModel

from dictate.callbacks import do_nothing
from dictate.machine import compute_threads
from dictate.paths import model_home
from dictate.pretrained import hub

FASTEST = {"beam_size": 1, "best_of": 1, "temperature": 0, "without_timestamps": True}


def load_peer(name: str) -> WhisperModel:
    """Eight-bit, which is its fastest on a CPU, and on as many threads as we use."""
    folder = model_home() / "peers" / name.replace("/", "--")
    if not folder.exists():
        from ctranslate2.converters import TransformersConverter

        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            checkpoint, converted = Path(scratch, "checkpoint"), Path(scratch, "converted")
            hub.download(name, checkpoint, do_nothing)
            files = ["tokenizer.json", "preprocessor_config.json"]
            TransformersConverter(str(checkpoint), copy_files=files).convert(
                str(converted), quantization="int8"
            )
            converted.rename(folder)
    return WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=compute_threads())


def peer_text(peer: WhisperModel | BatchedInferencePipeline, audio, language, **options) -> str:
    segments, _ = peer.transcribe(audio, language=language, **options)
    return "".join(segment.text for segment in segments).strip()
