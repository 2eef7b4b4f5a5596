"""SARIF 2.1.0, as GitHub code scanning takes it."""

import os
import re
from contextlib import suppress
from urllib.parse import quote

from dstlint.analysis.rule import Rule
from dstlint.base.source import Span
from dstlint.base.version import __version__
from dstlint.engine.findings import Finding, Report
from dstlint.engine.rules import RULES
from dstlint.fixing.editor import Editor
from dstlint.fixing.edits import LeftAlone
from dstlint.reports import wording
from dstlint.reports.escaping import json_text, printable
from dstlint.times.zones import TZDATA

_RULE_INDEX = {rule.name: index for index, rule in enumerate(RULES)}


def render(report: Report) -> str:
    editor = Editor(report)
    notifications = [
        {"level": "error", "message": _message(printable(error))} for error in report.errors
    ]
    run = {
        "tool": {
            "driver": {"name": "dstlint", "version": __version__, "rules": [*map(_rule, RULES)]}
        },
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {"executionSuccessful": not report.errors, "toolExecutionNotifications": notifications}
        ],
        "properties": {"tzdata": TZDATA.version, "schedulesNotChecked": len(report.unchecked)},
        "results": [_result(finding, editor) for finding in report.shown],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json_text({"$schema": schema, "version": "2.1.0", "runs": [run]}) + "\n"


def _rule(rule: Rule) -> dict[str, object]:
    explanation = " ".join(rule.manual.partition("Reported:")[0].split())
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": explanation[:1024]},
        "help": {"text": rule.manual, "markdown": rule.manual},
    }


def _message(text: str) -> dict[str, str]:
    """In SARIF, brackets start a link and braces a placeholder."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _artifact(span: Span) -> dict[str, str]:
    return {"uri": quote(os.fsencode(span.path))}


def _region(span: Span, end_column: int) -> dict[str, int]:
    return {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.line,
        "endColumn": end_column,
    }


def _result(finding: Finding, editor: Editor) -> dict[str, object]:
    span = finding.span
    place = {"artifactLocation": _artifact(span), "region": _region(span, span.end_column)}
    result: dict[str, object] = {
        "ruleId": finding.rule,
        "ruleIndex": _RULE_INDEX[finding.rule],
        "level": str(finding.level),
        "message": _message(wording.with_help(finding)),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"dstlint/v1": finding.fingerprint},
    }
    with suppress(LeftAlone):
        changes: dict[str, dict[str, object]] = {}
        replacements: dict[str, list[object]] = {}
        for target, text in editor.remedy(finding):
            deleted = _region(target, target.column + target.end - target.start)
            listed = replacements.setdefault(target.path, [])
            listed.append({"deletedRegion": deleted, "insertedContent": {"text": text}})
            changes[target.path] = {
                "artifactLocation": _artifact(target),
                "replacements": listed,
            }
        description = _message(printable(finding.advice[0]))
        result["fixes"] = [{"description": description, "artifactChanges": list(changes.values())}]
    return result
