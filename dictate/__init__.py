"""Speech-first translation: the headless product and its Python API."""

from typing import TYPE_CHECKING

from dictate.lazy import exports

if TYPE_CHECKING:
    from dictate.asr.transcript import Transcript
    from dictate.engine import Engine
    from dictate.errors import DictateError
    from dictate.evaluation.run import evaluate
    from dictate.jobs import Job
    from dictate.punctuation.punctuator import Punctuator
    from dictate.steering.context import Context

__all__ = ["Context", "DictateError", "Engine", "Job", "Punctuator", "Transcript", "evaluate"]
__getattr__ = exports(
    __name__,
    Context="steering.context",
    DictateError="errors",
    Engine="engine",
    Job="jobs",
    Punctuator="punctuation.punctuator",
    Transcript="asr.transcript",
    evaluate="evaluation.run",
)
