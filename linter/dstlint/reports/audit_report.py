"""What `dstlint audit` prints, except for the HTML page."""

from dstlint.findings import Event
from dstlint.inquiry.audit import Audit, Change, Effect, Impact
from dstlint.jobs import Job
from dstlint.reports import escaping, tables
from dstlint.reports.json_report import document, event_entry, schedule_entry
from dstlint.reports.moments import change_entry, moment_entry, show_change, show_slot
from dstlint.reports.summary import count, unread_remark
from dstlint.times import iso_instant, show_date, show_duration
from dstlint.zones import TZDATA, Zone

JOB_COLUMNS = ("job", "where", "scheduler", "expression", "zone")
Section = tuple[str, list[tuple[str, ...]]]


def render(audit: Audit, form: str) -> str:
    if form == "html":
        from dstlint.reports import audit_page

        return audit_page.render(audit)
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


def overview(audit: Audit) -> str:
    affected = {
        id(i.job)
        for change in audit.changes
        for i in change.impacts
        if i.effect is not Effect.OFFICE
    }
    unchecked = sum(not job.checked for job in audit.jobs)
    unread = unread_remark(len(audit.unread))
    return (
        f"{count(len(audit.jobs), 'schedule')} from {show_date(audit.window.start)} to"
        f" {show_date(audit.window.end - 1)}:"
        f" {len(affected)} affected by a clock change, {unchecked} not checked{unread}. tzdata"
        f" {TZDATA.version}"
    )


def job_cells(job: Job) -> tuple[str, ...]:
    return (
        job.name,
        f"{job.path}:{job.line}",
        job.scheduler.name,
        job.expression or "",
        job.zone or "",
    )


def effect_text(impact: Impact) -> str:
    doubt = (
        "?" if not impact.certain and impact.effect not in (Effect.UNKNOWN, Effect.STOPPED) else ""
    )
    return f"{impact.effect.value}{doubt}{' (accepted)' * impact.accepted}"


def zone_of_slots(impact: Impact, change: Change) -> Zone:
    is_view = impact.effect in (Effect.DRIFTING, Effect.OFFICE)
    return change.zone if is_view or impact.job.plan is None else impact.job.plan.zone


def runs_text(impact: Impact, change: Change) -> str:
    if not impact.slots:
        return (
            f"{show_duration(change.transition.length)}"
            f" {'later' if change.transition.is_gap else 'earlier'}"
        )
    shown = [show_slot(slot, zone_of_slots(impact, change)) for slot in impact.slots[:2]]
    return "; ".join(shown + ["..."] * (len(impact.slots) > 2))


def change_title(change: Change) -> str:
    return f"{change.zone.name}, {show_change(change.transition)}"


def _change_section(change: Change) -> Section:
    rows = [(effect_text(i), *job_cells(i.job)[:4], runs_text(i, change)) for i in change.impacts]
    return change_title(change), [("effect", *JOB_COLUMNS[:4], "runs"), *rows]


def _state(job: Job) -> str:
    if not job.checked:
        return "not checked"
    if job.refusal or (job.clock.stated and not job.plan):
        return "invalid"
    return "checked" if job.schedule.enabled else "disabled"


def inventory_sections(audit: Audit) -> list[Section]:
    inventory = [(*job_cells(job), _state(job)) for job in audit.jobs]
    unchecked: list[tuple[str, ...]] = [
        (job.name, f"{job.path}:{job.line}", job.reason) for job in audit.jobs if not job.checked
    ]
    unchecked += [("", path, cause) for path, cause in audit.unread]
    sections: list[tuple[str, tuple[str, ...], list[tuple[str, ...]]]] = [
        ("Inventory", (*JOB_COLUMNS, "state"), inventory),
        ("Not checked", ("job", "where", "reason"), unchecked),
    ]
    return [(title, [header, *rows]) for title, header, rows in sections if rows]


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
                _state(i.job),
                i.job.reason,
                *when,
                effect_text(i),
                runs_text(i, change),
            )
            for i in change.impacts
        ]
    affected = {id(impact.job) for change in audit.changes for impact in change.impacts}
    rows += [
        (*job_cells(job), _state(job), job.reason, "", "", "", "")
        for job in audit.jobs
        if id(job) not in affected
    ]
    rows += [
        ("", path, "", "", "", "not checked", cause, "", "", "", "") for path, cause in audit.unread
    ]
    return tables.as_csv([(*rows[0], "tzdata"), *((*row, TZDATA.version) for row in rows[1:])])
