"""Listing the jobs for the commands that do not lint them."""

from dstlint.base.paths import Root
from dstlint.cli import terminal
from dstlint.engine import run
from dstlint.engine.findings import Report
from dstlint.engine.selection import select_in
from dstlint.settings.values import Settings
from dstlint.times.units import Window


def survey(paths: list[str], root: Root, settings: Settings, home: str, window: Window) -> Report:
    """The jobs and the unread files; no other rule needs to run."""
    narrowed = settings._replace(
        now=window.start, until=window.end, select=("unreadable-file",), ignore=()
    )
    return run.check(select_in(paths, root, narrowed, home), progress=terminal.progress)


def survey_status(report: Report, *, has_findings: bool) -> int:
    for error in report.errors:
        terminal.complain(error)
    fails = has_findings and report.settings.fail_on is not None
    return max(report._replace(findings=[]).exit_status, int(fails))
