"""Baseline files. Version 1 is released: every later dstlint has to read it."""

import json

from dstlint.base.errors import UsageError
from dstlint.base.paths import is_within
from dstlint.base.source import decode
from dstlint.engine.findings import Report
from dstlint.engine.fingerprints import fingerprinted
from dstlint.engine.gating.matching import FIELDS, Entry, Matching, entry_of
from dstlint.engine.selection import Selection

VERSION = 1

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
    return isinstance(entry, dict) and all(isinstance(entry.get(field), str) for field in FIELDS)


def _matching(report: Report, entries: list[Entry]) -> Matching:
    matching = Matching(report, entries)
    if not is_within(report.root.path_of("."), ""):
        # Run from outside a checkout, the first release started its paths at the working folder.
        labelled = fingerprinted(report.findings, lambda finding: finding.span.label)
        then = {
            f.fingerprint: was.fingerprint for f, was in zip(report.findings, labelled, strict=True)
        }
        matching.by(lambda entry: entry["fingerprint"], lambda finding: [then[finding.fingerprint]])
    return matching


def _was_checked(entry: Entry, report: Report, selection: Selection) -> bool:
    path = entry["path"]
    is_read = selection.covers(path) and not selection.workspace.excludes(path)
    return is_read and path not in report.unread_files and report.settings.runs_rule(entry["rule"])


def applied(report: Report, selection: Selection, path: str) -> Report:
    matching = _matching(report, load(path))
    return report._replace(
        findings=[f for f in report.findings if f.fingerprint not in matching.old],
        in_baseline=[f for f in report.findings if f.fingerprint in matching.old],
        stale_entries=[e for e in matching.left if _was_checked(e, report, selection)],
    )


def updated(report: Report, selection: Selection, previous: list[Entry]) -> list[Entry]:
    """Today's findings, and the previous entries that this run could not confirm or refute."""
    matching = _matching(report, previous)
    known = {entry["fingerprint"]: entry for entry in previous}
    entries = [
        known.get(finding.fingerprint) or entry_of(finding)
        for finding in report.findings
        if finding.level >= report.settings.min_level or finding.fingerprint in matching.old
    ]
    entries += [entry for entry in matching.left if not _was_checked(entry, report, selection)]
    entries += [known[fingerprint] for fingerprint in known.keys() & report.not_asked_for]
    return sorted(entries, key=lambda entry: [entry[field] for field in FIELDS])


def render(entries: list[Entry]) -> str:
    return json.dumps({"version": VERSION, "findings": entries}, indent=2) + "\n"
