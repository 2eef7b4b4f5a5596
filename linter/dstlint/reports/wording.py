"""A finding as one line, for the formats that have no excerpt."""

from dstlint.engine.findings import Finding
from dstlint.reports.escaping import printable


def statement(finding: Finding) -> str:
    name = finding.job.name[:100] if finding.job else ""
    return printable(f"{name}: {finding.message}" if name else finding.message)


def with_help(finding: Finding) -> str:
    return f"{statement(finding)}. Help: {printable(finding.help)}"
