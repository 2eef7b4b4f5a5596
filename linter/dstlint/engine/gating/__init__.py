"""Letting old findings pass: those in a baseline, and those that the merge base has too."""

from typing import TYPE_CHECKING

from dstlint.engine import run
from dstlint.engine.selection import Selection

if TYPE_CHECKING:
    from dstlint.engine.findings import Report


def gated_check(selection: Selection) -> "Report":
    full = report = run.check(selection)
    settings = report.settings
    if settings.baseline:
        from dstlint.engine.gating import baseline

        report = baseline.applied(report, selection, settings.baseline)
    if settings.diff_base:
        from dstlint.engine.gating import diff_base

        report = diff_base.applied(report, full, selection, settings.diff_base)
    return report
