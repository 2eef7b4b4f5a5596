"""GitHub Actions annotations."""

from dstlint.base.source import Span
from dstlint.engine.findings import Finding, Report
from dstlint.model.doubts import STEPS
from dstlint.model.level import Level
from dstlint.reports import summary, wording
from dstlint.reports.escaping import printable

_COMMANDS = {Level.ERROR: "error", Level.WARNING: "warning", Level.NOTE: "notice"}


def render(report: Report) -> str:
    annotations = [_annotation(findings) for findings in wording.told_together(report.shown)]
    level = "error" if report.settings.require_checked else "notice"
    for job in report.unchecked if report.change or report.settings.require_checked else ():
        step = f"\nhelp: {STEPS[job.doubt.why]}" if job.doubt else ""
        annotations.append(_command(level, job.span, "not checked", printable(job.reason) + step))
    closing = map(printable, summary.stale_lines(report) + summary.lines(report))
    return "\n".join([*annotations, *closing, ""])


def _annotation(findings: list[Finding]) -> str:
    lines = [
        wording.statement(findings[0]),
        *(f.message for f in findings[1:]),
        f"help: {findings[0].help}",
    ]
    return _command(
        _COMMANDS[max(finding.level for finding in findings)],
        findings[0].span,
        ", ".join(finding.rule for finding in findings),
        "\n".join(map(printable, lines)),
    )


def _command(name: str, span: Span, title: str, message: str) -> str:
    properties = {
        "file": span.path,
        "line": span.line,
        "endLine": span.line,
        "col": span.column,
        "endColumn": span.end_column,
        "title": f"dstlint {title}",
    }
    listed = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{name} {listed}::{_escaped(message)}"


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
