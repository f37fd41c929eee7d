"""What checking finds."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Finding:
    #: One of the kinds in docs/quality.md, such as "number" or "omission".
    kind: str
    severity: Severity
    message: str
    #: In the target with its marks. Where something is missing they are equal: about where it goes.
    start: int
    end: int


@dataclass(frozen=True)
class Checked:
    #: The segment's index in its job, or the row's among those given.
    position: int
    id: str
    #: 100 minus the expected TER; None where no model backs one.
    score: int | None
    findings: tuple[Finding, ...]
