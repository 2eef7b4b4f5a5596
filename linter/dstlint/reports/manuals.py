"""The rules and schedulers, described from their own definitions."""

from collections.abc import Sequence

from dstlint.analysis.rule import Rule
from dstlint.reports import tables
from dstlint.reports.json_report import document
from dstlint.schedulers.table import SCHEDULERS
from dstlint.schedulers.traits import Scheduler

_COLUMNS = ("name", "default zone", "gap", "overlap", "evidence", "source")


def rules(listed: Sequence[Rule], form: str, *, in_full: bool) -> str:
    if form == "json":
        return document(
            {"rules": [{"name": r.name, "summary": r.summary, "manual": r.manual} for r in listed]}
        )
    if form == "markdown" or in_full:
        heading = "## " if form == "markdown" else ""
        return "\n".join(f"{heading}{rule.name}\n\n{rule.manual}\n" for rule in listed)
    return "\n".join([*tables.as_text([(rule.name, rule.summary) for rule in listed]), ""])


def schedulers(form: str) -> str:
    rows = [
        row
        for scheduler in SCHEDULERS.values()
        for row in _rows(scheduler, with_cases=form != "json")
    ]
    if form == "json":
        return document(
            {
                "schedulers": [
                    dict(zip((c.replace(" ", "_") for c in _COLUMNS), row, strict=True))
                    for row in rows
                ]
            }
        )
    table = tables.as_markdown if form == "markdown" else tables.as_text
    return "\n".join([*table([_COLUMNS, *rows]), ""])


def _rows(scheduler: Scheduler, *, with_cases: bool) -> list[tuple[str, ...]]:
    name, evidence, source = scheduler.name, scheduler.evidence, scheduler.source
    if scheduler.is_utc_only:
        return [(name, "UTC only", "-", "-", evidence, source)]
    cases = [
        (f"  if {case.when}", "", case.gap.value, case.overlap.value, "", "")
        for case in scheduler.cases
    ]
    cases += [(f"  but {scheduler.flaw}", "", "", "", "", "")] * bool(scheduler.flaw)
    return [
        (
            name,
            scheduler.clock.value,
            scheduler.gap.value,
            scheduler.overlap.value,
            evidence,
            source,
        ),
        *cases * with_cases,
    ]
