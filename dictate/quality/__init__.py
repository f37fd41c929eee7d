"""Quality estimation that says why: findings, a sentence score, and doubtful words."""

from typing import TYPE_CHECKING

from dictate.lazy import exports

if TYPE_CHECKING:
    from dictate.quality.checker import Checker
    from dictate.quality.finding import Checked, Finding
    from dictate.quality.whole import check_job, check_rows

__all__ = ["Checked", "Checker", "Finding", "check_job", "check_rows"]
__getattr__ = exports(
    __name__,
    Checked="finding",
    Checker="checker",
    Finding="finding",
    check_job="whole",
    check_rows="whole",
)
