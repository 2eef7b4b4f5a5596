"""Letting old findings pass: those in a baseline, and those that the merge base has too."""

from dstlint.engine import run
from dstlint.engine.findings import Report
from dstlint.engine.selection import Selection


def gated_check(selection: Selection) -> Report:
    full = report = run.check(selection)
    settings = report.settings
    if settings.baseline:
        from dstlint.engine.gating import baseline

        report = baseline.applied(report, selection, settings.baseline)
    if settings.diff_base:
        from dstlint.engine.gating import diff_base

        old = diff_base.old_fingerprints(full, selection, settings.diff_base)
        report = report._replace(
            findings=[finding for finding in report.findings if finding.fingerprint not in old],
            in_diff_base=[finding for finding in report.findings if finding.fingerprint in old],
        )
    return report
