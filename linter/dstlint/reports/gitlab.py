"""GitLab Code Quality."""

import json

from dstlint.engine.findings import Report
from dstlint.model.level import Level
from dstlint.reports import wording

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
    return "[" + ",\n ".join(map(json.dumps, issues)) + "]\n"
