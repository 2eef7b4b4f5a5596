"""GitHub Actions annotations."""

from dstlint.engine.findings import Finding, Report
from dstlint.model.level import Level
from dstlint.reports import summary, wording
from dstlint.reports.escaping import printable

_COMMANDS = {Level.ERROR: "error", Level.WARNING: "warning", Level.NOTE: "notice"}


def render(report: Report) -> str:
    annotations = [_annotation(findings) for findings in wording.told_together(report.shown)]
    closing = map(printable, summary.stale_lines(report) + summary.lines(report))
    return "\n".join([*annotations, *closing, ""])


def _annotation(findings: list[Finding]) -> str:
    span = findings[0].span
    properties = {
        "file": span.path,
        "line": span.line,
        "endLine": span.line,
        "col": span.column,
        "endColumn": span.end_column,
        "title": "dstlint " + ", ".join(finding.rule for finding in findings),
    }
    listed = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    )
    lines = [
        wording.statement(findings[0]),
        *(f.message for f in findings[1:]),
        f"help: {findings[0].help}",
    ]
    message = _escaped("\n".join(map(printable, lines)))
    return f"::{_COMMANDS[max(finding.level for finding in findings)]} {listed}::{message}"


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
