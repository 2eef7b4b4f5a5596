"""What `dstlint preview` prints."""

from collections.abc import Iterable

from dstlint.analysis.occurrences import Occurrence, revision
from dstlint.expressions.describing import in_words
from dstlint.inquiry.preview.compare import Column, Comparison
from dstlint.inquiry.preview.runs import Preview
from dstlint.inquiry.targets import label
from dstlint.reports import tables
from dstlint.reports.escaping import printable
from dstlint.reports.json_report import document, schedule_entry
from dstlint.reports.moments import change_entry, moment_entry, show_change
from dstlint.times.showing import iso_instant, iso_wall, show_clock, show_date, show_local, show_run
from dstlint.times.units import HOUR
from dstlint.times.zones import TZDATA, Zone

_RUNS_IN_A_CELL = 2


def run_entry(run: Occurrence, zone: Zone) -> dict[str, object]:
    return {
        "intended": iso_wall(run.wall),
        **moment_entry(run.instant, zone),
        "hours_since_previous": None if run.pause is None else round(run.pause / HOUR, 4),
        "outcome": run.outcome,
        "occurrence_id": run.id,
    }


def render(previews: list[Preview], form: str) -> str:
    if form == "json":
        return document({"schedules": [_entry(preview) for preview in previews]})
    if form == "csv":
        return _csv(previews)
    return "\n".join(
        [*(line for preview in previews for line in _text(preview)), f"tzdata {TZDATA.version}\n"]
    )


def _entry(preview: Preview) -> dict[str, object]:
    def entries(runs: Iterable[Occurrence]) -> list[dict[str, object]]:
        return [run_entry(run, preview.plan.zone) for run in runs] if preview.plan else []

    return {
        **schedule_entry(preview.job),
        "meaning": preview.job.pattern and in_words(preview.job.pattern),
        "revision": revision(preview.job),
        "certain": preview.certain,
        "remarks": preview.remarks,
        "runs": entries(preview.runs),
        "changes": [
            {**change_entry(change), "runs": entries(runs)} for change, runs in preview.changes
        ],
    }


def _csv(previews: list[Preview]) -> str:
    columns = ("intended", "local", "instant", "hours_since_previous", "outcome", "occurrence_id")
    rows: list[tuple[str, ...]] = [
        ("path", "line", "name", "scheduler", "expression", "zone", *columns, "tzdata")
    ]
    for job, plan, runs, changes, remarks, _ in previews:
        about = (
            job.span.label,
            str(job.line),
            job.name,
            job.scheduler.name,
            job.expression or "",
            job.zone or "",
        )
        if plan is None:
            rows.append((*about, "", "", "", "", f"not checked: {remarks[0]}", "", TZDATA.version))
            continue
        listed = {run[:2]: run for run in (*runs, *(run for _, near in changes for run in near))}
        for key in sorted(listed):
            entry = run_entry(listed[key], plan.zone)
            rows.append(
                (
                    *about,
                    *("" if entry[c] is None else str(entry[c]) for c in columns),
                    TZDATA.version,
                )
            )
    return tables.as_csv(rows)


def _text(preview: Preview) -> list[str]:
    job, plan = preview.job, preview.plan
    lines = [printable(f"{label(job)} ({job.title}, {job.zone or 'zone unknown'})")]
    lines += [f"means: {in_words(job.pattern)}"] if job.pattern else []
    lines += [printable(f"note: {remark}") for remark in preview.remarks]
    if plan:
        sections = [
            ("Runs", preview.runs),
            *((show_change(change), runs) for change, runs in preview.changes),
        ]
        for title, runs in sections:
            lines += ["", title, *_table(runs, plan.zone)]
    return [*lines, ""]


def _table(runs: Iterable[Occurrence], zone: Zone) -> list[str]:
    rows = [("intended", "starts at", "UTC", "after", "outcome", "occurrence id")]
    for run in runs:
        start = ("-", "-")
        if run.instant is not None:
            start = (show_local(run.instant, zone.offset_at(run.instant)), iso_instant(run.instant))
        pause = "" if run.pause is None else f"{run.pause / HOUR:.4g} h"
        rows.append(
            (
                f"{show_date(run.wall)} {show_clock(run.wall)}",
                *start,
                pause,
                run.outcome,
                run.id or "",
            )
        )
    return tables.as_text(rows, "  ") if len(rows) > 1 else ["  no runs"]


def render_comparison(comparison: Comparison, form: str) -> str:
    job, zone, transitions, columns = comparison
    if form == "json":
        return document(
            {
                "schedule": schedule_entry(job),
                "changes": [change_entry(transition) for transition in transitions],
                "schedulers": [_column_entry(column, zone) for column in columns],
            }
        )
    rows = [
        ("scheduler", "expression", *(show_date(transition.span[0]) for transition in transitions))
    ]
    for column in columns:
        cells = [
            _cell(runs, certain, zone)
            for runs, certain in zip(column.nights, column.certain, strict=True)
        ]
        rows.append(
            (
                column.scheduler,
                column.expression or f"({column.remark})",
                *(cells or [""] * len(transitions)),
            )
        )
    if form == "csv":
        return tables.as_csv(rows)
    heading = [printable(f"{label(job)} in {zone.name}"), *map(show_change, transitions), ""]
    return "\n".join([*heading, *tables.as_text(rows), "", f"tzdata {TZDATA.version}\n"])


def _column_entry(column: Column, zone: Zone) -> dict[str, object]:
    changes = [
        {"certain": certain, "runs": [run_entry(run, zone) for run in runs]}
        for runs, certain in zip(column.nights, column.certain, strict=True)
    ]
    return {
        "scheduler": column.scheduler,
        "expression": column.expression,
        "remark": column.remark or None,
        "changes": changes,
    }


def _cell(runs: list[Occurrence], certain: bool, zone: Zone) -> str:
    outcomes = "/".join(dict.fromkeys(run.outcome for run in runs)) or "on-time"
    if outcomes == "unknown":
        return outcomes
    starts = [
        show_run(run.instant, zone.offset_at(run.instant))
        for run in runs
        if run.instant is not None
    ]
    shown = ", ".join(starts[:_RUNS_IN_A_CELL]) + ", ..." * (len(starts) > _RUNS_IN_A_CELL)
    return f"{outcomes}{'' if certain else '?'} {shown}".rstrip()
