"""What `dstlint check` does. It stands apart, so that a hook need not load Typer."""

from collections.abc import Mapping

from dstlint import reports
from dstlint.cli import terminal
from dstlint.engine.gating import gated_check
from dstlint.engine.selection import select_files


def lint(
    paths: list[str] | None, options: Mapping[str, object], markdown_output: str | None = None
) -> int:
    report = gated_check(select_files(paths or ["."], options))
    settings = report.settings
    terminal.emit(
        reports.render(report, colour=terminal.wants_colour(settings.output)),
        settings.output,
        report,
    )
    if markdown_output:
        from dstlint.reports import markdown

        terminal.emit(markdown.render(report), markdown_output, report)
    if settings.output or settings.format in ("sarif", "gitlab", "junit"):
        from dstlint.reports import summary

        for line in (
            summary.stale_lines(report) + summary.unchecked_lines(report) + summary.lines(report)
        ):
            terminal.tell(line)
    for error in report.errors:
        terminal.complain(error)
    return report.exit_status
