"""The edits that `fix` and `fix --accept` would make for one finding."""

from collections.abc import Iterator
from typing import NamedTuple

from dstlint.base.source import Span
from dstlint.engine.findings import Finding, Report
from dstlint.engine.selection import Selection
from dstlint.fixing import planning
from dstlint.fixing.drafts import Draft
from dstlint.fixing.edits import Edit


class QuickFix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]
    is_remedy: bool


def quick_fixes(report: Report, finding: Finding) -> Iterator[QuickFix]:
    selection = Selection(report.workspace, finding.paths)
    for accept in (False, True):
        groups, left = planning.plan(report._replace(findings=[finding]), selection, accept=accept)
        edits = tuple(edit for group in groups for draft in group for edit in _edits(draft))
        if edits and not left:
            is_declaration = accept or finding.is_harmless
            title = (
                f"Accept it: {finding.accept}" if is_declaration else f"Fix: {finding.advice[0]}"
            )
            yield QuickFix(title, edits, not accept)


def _edits(draft: Draft) -> Iterator[Edit]:
    source = draft.source
    ends = [*source.line_starts[1:], len(source.text)]
    for start, end, chunk in zip(source.line_starts, ends, draft.chunks, strict=False):
        if chunk != source.text[start:end]:
            yield Edit(Span(source, start, end), chunk)
