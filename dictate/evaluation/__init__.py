"""Scoring recognition against references, with the controls and statistics to trust the scores."""

from typing import TYPE_CHECKING

from dictate.lazy import exports

if TYPE_CHECKING:
    from dictate.evaluation.conditions import Condition
    from dictate.evaluation.journal import merge
    from dictate.evaluation.manifest import Manifest, Row, read_manifest
    from dictate.evaluation.results import Results
    from dictate.evaluation.run import evaluate

__all__ = ["Condition", "Manifest", "Results", "Row", "evaluate", "merge", "read_manifest"]
__getattr__ = exports(
    __name__,
    Condition="conditions",
    Manifest="manifest",
    Results="results",
    Row="manifest",
    evaluate="run",
    merge="journal",
    read_manifest="manifest",
)
