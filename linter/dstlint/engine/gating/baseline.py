"""Baseline files. Version 1 is released: every later dstlint has to read it."""

import json

from dstlint.base.errors import UsageError
from dstlint.base.source import decode
from dstlint.engine.findings import Finding, Report
from dstlint.engine.selection import Selection

VERSION = 1
Entry = dict[str, str]
_FIELDS = ("path", "rule", "job", "expression", "zone", "fingerprint")
_REWRITE = "mend it, or delete it and run `dstlint baseline`"


def load(path: str) -> list[Entry]:
    try:
        with open(path, "rb") as file:
            content = json.loads(decode(file.read()))
    except OSError as error:
        raise UsageError(
            f"{path}: cannot read the baseline: {error.strerror};"
            " `dstlint baseline --output FILE` writes one"
        ) from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: the baseline is not valid JSON ({error}); {_REWRITE}") from None
    version = content.get("version") if isinstance(content, dict) else None
    if type(version) is int and version > VERSION:
        raise UsageError(
            f"{path}: the baseline has version {version}, from a newer dstlint; upgrade dstlint"
        )
    entries = content.get("findings") if version == VERSION else None
    if not isinstance(entries, list) or not all(map(_is_entry, entries)):
        raise UsageError(f"{path}: this is not a dstlint baseline; {_REWRITE}")
    return entries


def _is_entry(entry: object) -> bool:
    return isinstance(entry, dict) and all(isinstance(entry.get(field), str) for field in _FIELDS)


def _was_checked(entry: Entry, report: Report, selection: Selection, unread: set[str]) -> bool:
    path = entry["path"]
    is_read = (
        selection.covers(path) and path not in unread and not selection.workspace.excludes(path)
    )
    return is_read and report.settings.runs_rule(entry["rule"])


def _split(
    entries: list[Entry], report: Report, selection: Selection
) -> tuple[list[Entry], list[Entry]]:
    """Of the entries without a finding: the stale ones, and those that this run did not check."""
    current = {finding.fingerprint for finding in report.findings}
    unread = set(report.unread_files)
    stale: list[Entry] = []
    unchecked: list[Entry] = []
    for entry in entries:
        if entry["fingerprint"] not in current:
            (stale if _was_checked(entry, report, selection, unread) else unchecked).append(entry)
    return stale, unchecked


def applied(report: Report, selection: Selection, path: str) -> Report:
    entries = load(path)
    known = {entry["fingerprint"] for entry in entries}
    return report._replace(
        findings=[finding for finding in report.findings if finding.fingerprint not in known],
        in_baseline=[finding for finding in report.findings if finding.fingerprint in known],
        stale_entries=_split(entries, report, selection)[0],
    )


def updated(report: Report, selection: Selection, previous: list[Entry]) -> list[Entry]:
    """Today's findings, and the previous entries that this run could not confirm or refute."""
    known = {entry["fingerprint"]: entry for entry in previous}
    listed = [
        f for f in report.findings if f.level >= report.settings.min_level or f.fingerprint in known
    ]
    entries = [known.get(finding.fingerprint) or _entry(finding, report) for finding in listed]
    entries += _split(previous, report, selection)[1]
    return sorted(entries, key=lambda entry: [entry[field] for field in _FIELDS])


def _entry(finding: Finding, report: Report) -> Entry:
    job = finding.job
    details = (job.name, job.expression or "", job.zone or "") if job else ("", "", "")
    values = (finding.path, finding.rule, *details, finding.fingerprint)
    return dict(zip(_FIELDS, values, strict=True))


def render(entries: list[Entry]) -> str:
    return json.dumps({"version": VERSION, "findings": entries}, indent=2) + "\n"
