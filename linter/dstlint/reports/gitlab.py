"""GitLab Code Quality."""

from dstlint.engine.findings import Report
from dstlint.model.level import Level
from dstlint.reports import wording
from dstlint.reports.escaping import json_text

_SEVERITIES = {Level.ERROR: "major", Level.WARNING: "minor", Level.NOTE: "info"}


def render(report: Report) -> str:
    issues = (
        {
            "description": wording.with_help(finding).replace("<", "&lt;").replace(">", "&gt;"),
            "check_name": finding.rule,
            "fingerprint": finding.fingerprint,
            "severity": _SEVERITIES[finding.level],
            "location": {
                "path": finding.path,
                "lines": {"begin": finding.line},
            },
        }
        for finding in report.shown
    )
    return "[" + ",\n ".join(map(json_text, issues)) + "]\n"
