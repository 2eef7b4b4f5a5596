"""The texts that every format of the audit shows."""

from dstlint.analysis.clock import Basis
from dstlint.analysis.job import Job
from dstlint.inquiry.audit.impacts import Audit, Change, Effect, Impact, identity
from dstlint.reports.moments import show_change, show_slot
from dstlint.reports.summary import count, unread_remark
from dstlint.times.showing import show_date, show_duration
from dstlint.times.units import wall_of
from dstlint.times.zones import TZDATA, Zone

JOB_COLUMNS = ("job", "where", "scheduler", "expression", "zone")
Section = tuple[str, list[tuple[str, ...]]]


def overview(audit: Audit) -> str:
    affected = {
        identity(i.job)
        for change in audit.changes
        for i in change.impacts
        if i.effect is not Effect.OFFICE
    }
    unchecked = sum(not job.checked for job in audit.jobs)
    unread = unread_remark(len(audit.unread))
    return (
        f"{count(len(audit.jobs), 'schedule')} from {show_date(wall_of(audit.window.start, 0))} to"
        f" {show_date(wall_of(audit.window.end - 1, 0))}:"
        f" {len(affected)} affected by a clock change, {unchecked} not checked{unread}. tzdata"
        f" {TZDATA.version}"
    )


def job_cells(job: Job) -> tuple[str, ...]:
    return (
        job.full_name,
        f"{job.span.label}:{job.line}",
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


def state_of(job: Job) -> str:
    if not job.checked:
        return "not checked"
    if job.refusal or (job.clock.basis is Basis.STATED and not job.plan):
        return "invalid"
    return "checked" if job.schedule.enabled else "disabled"


def inventory_sections(audit: Audit) -> list[Section]:
    inventory = [(*job_cells(job), state_of(job)) for job in audit.jobs]
    unchecked: list[tuple[str, ...]] = [
        (*job_cells(job)[:2], job.reason) for job in audit.jobs if not job.checked
    ]
    unchecked += [("", path, cause) for path, cause in audit.unread]
    sections: list[tuple[str, tuple[str, ...], list[tuple[str, ...]]]] = [
        ("Inventory", (*JOB_COLUMNS, "state"), inventory),
        ("Not checked", ("job", "where", "reason"), unchecked),
    ]
    return [(title, [header, *rows]) for title, header, rows in sections if rows]
