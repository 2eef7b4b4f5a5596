"""What `dstlint audit` prints."""

from dstlint.analysis.verdict import Event
from dstlint.inquiry.audit import page
from dstlint.inquiry.audit.cells import (
    JOB_COLUMNS,
    Section,
    change_title,
    effect_text,
    inventory_sections,
    job_cells,
    overview,
    runs_text,
    state_of,
    zone_of_slots,
)
from dstlint.inquiry.audit.impacts import Audit, Change, Impact, identity
from dstlint.reports import escaping, tables
from dstlint.reports.json_report import document, event_entry, schedule_entry
from dstlint.reports.moments import change_entry, moment_entry
from dstlint.times.showing import iso_instant
from dstlint.times.zones import TZDATA


def render(audit: Audit, form: str) -> str:
    if form == "html":
        return page.render(audit)
    if form == "json":
        return _json(audit)
    if form == "csv":
        return _csv(audit)
    sections = [*map(_change_section, audit.changes), *inventory_sections(audit)]
    if form == "markdown":
        lines = ["# Clock-change audit", "", escaping.markdown(overview(audit))]
        for title, rows in sections:
            lines += ["", f"## {escaping.markdown(title)}", "", *tables.as_markdown(rows)]
    else:
        lines = [
            line
            for title, rows in sections
            for line in (escaping.printable(title), *tables.as_text(rows, "  "), "")
        ]
        lines.append(overview(audit))
    return "\n".join([*lines, ""])


def _change_section(change: Change) -> Section:
    rows = [(effect_text(i), *job_cells(i.job)[:4], runs_text(i, change)) for i in change.impacts]
    return change_title(change), [("effect", *JOB_COLUMNS[:4], "runs"), *rows]


def _json(audit: Audit) -> str:
    changes = [
        {
            "zone": change.zone.name,
            **change_entry(change.transition),
            "jobs": [_impact_entry(i, change) for i in change.impacts],
        }
        for change in audit.changes
    ]
    return document(
        {
            "from": iso_instant(audit.window.start),
            "to": iso_instant(audit.window.end),
            "changes": changes,
            "schedules": [schedule_entry(job) for job in audit.jobs],
            "unread_files": [path for path, _ in audit.unread],
            "errors": audit.errors,
        }
    )


def _impact_entry(impact: Impact, change: Change) -> dict[str, object]:
    zone = zone_of_slots(impact, change)
    events = [
        {
            **event_entry(Event(*slot, impact.certain)),
            "runs": [moment_entry(run, zone) for run in slot.instants],
        }
        for slot in impact.slots
    ]
    return {
        **schedule_entry(impact.job),
        "effect": impact.effect.value,
        "accepted": impact.accepted,
        "events": events,
    }


def _csv(audit: Audit) -> str:
    """One table: a row for each job at each change, and one for each job that none affects."""
    rows: list[tuple[str, ...]] = [
        (*JOB_COLUMNS, "state", "reason", "change_zone", "change", "effect", "runs")
    ]
    for change in audit.changes:
        when = (change.zone.name, iso_instant(change.transition.at))
        rows += [
            (
                *job_cells(i.job),
                state_of(i.job),
                i.job.reason,
                *when,
                effect_text(i),
                runs_text(i, change),
            )
            for i in change.impacts
        ]
    affected = {identity(impact.job) for change in audit.changes for impact in change.impacts}
    rows += [
        (*job_cells(job), state_of(job), job.reason, "", "", "", "")
        for job in audit.jobs
        if identity(job) not in affected
    ]
    rows += [
        ("", path, "", "", "", "not checked", cause, "", "", "", "") for path, cause in audit.unread
    ]
    return tables.as_csv([(*rows[0], "tzdata"), *((*row, TZDATA.version) for row in rows[1:])])
