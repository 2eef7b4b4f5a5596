"""`dstlint check`."""

from argparse import Namespace

from dstlint import reports
from dstlint.cli import terminal
from dstlint.cli.arguments import settings_from
from dstlint.engine.gating import gated_check
from dstlint.engine.selection import select
from dstlint.reports import summary


def check(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    report = gated_check(select(arguments.paths, settings), settings)
    terminal.emit(
        reports.render(report, colour=terminal.wants_colour(settings.output)), settings.output
    )
    if settings.output or settings.format in ("sarif", "gitlab", "junit"):
        for line in summary.stale_lines(report) + summary.lines(report):
            terminal.tell(line)
    for error in report.errors:
        terminal.complain(error)
    return report.exit_status
