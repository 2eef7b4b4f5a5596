"""The audit of one checkout: for each clock change, the jobs that it affects."""

import os
from collections.abc import Iterator

from dstlint.analysis.clock import Basis
from dstlint.analysis.disturbance import is_fault
from dstlint.analysis.job import Job
from dstlint.analysis.remedies import zone_advice
from dstlint.engine import history
from dstlint.engine.findings import Finding, Report
from dstlint.engine.history import Chore
from dstlint.engine.inventory import Inventory
from dstlint.engine.judging import Judge
from dstlint.inquiry.audit.drifts import DRIFT_RULES, drifts
from dstlint.inquiry.audit.nights import impact_of
from dstlint.inquiry.audit.records import (
    Audit,
    Change,
    Effect,
    Entry,
    HandMoved,
    Listed,
    Repository,
    State,
)
from dstlint.model.doubts import STEPS
from dstlint.model.schedule import Key
from dstlint.reports.json_report import schedule_entry
from dstlint.times.units import BOTH_SEASONS, DAY, date_of
from dstlint.times.zones import Zone

RULES = ("unreadable-file", "invalid-schedule", "invalid-zone")  # that its report is to have run
_OF_NIGHTS = {True: ("dst-gap",), False: ("dst-overlap", "missing-overlap-policy")}


def audit(report: Report, office: Zone | None, *, with_history: bool) -> Audit:
    name = _name_of(report)
    refusals = {
        job.key: finding for finding in (*report.ignored, *report.findings) for job in finding.jobs
    }
    jobs = {job.key: _listed(job, name, refusals.get(job.key)) for job in report.schedules}
    chores = history.chores(report) if with_history else []
    followed = {chore.job.key: chore.zone for chore in chores}
    found = [
        (job, change)
        for job in report.schedules
        if job.schedule.enabled
        for change in (
            *_at_night(job, jobs[job.key]),
            *drifts(job, jobs[job.key], office, followed.get(job.key)),
        )
    ]
    affected = {
        job.key: job for job, change in found if change.impacts[0].effect is not Effect.OFFICE
    }
    remedies = _remedies(report, list(affected.values()))
    files = [finding for finding in (*report.findings, *report.ignored) if not finding.jobs]
    return Audit(
        report.settings.window,
        [Repository(name, len(report.files), _options_of(report))],
        [_with_remedy(job, change, remedies) for job, change in found],
        list(jobs.values()),
        [_listed_file(finding, name) for finding in files],
        [_hand_moved(chore, jobs[chore.job.key]) for chore in chores] if with_history else None,
        list(report.errors),
        report._replace(findings=[]).exit_status,
    )


def _name_of(report: Report) -> str:
    label = report.root.label(report.workspace.home)
    return label if label.strip("./") else os.path.basename(report.root.folder)


def _options_of(report: Report) -> str:
    settings = report.settings
    given = {
        "settings from": settings.file and report.root.label(report.root.path_of(settings.file)),
        "host zone": settings.timezone,
        "scheduler": settings.scheduler,
        "some paths": settings.exclude and "excluded",
    }
    return ", ".join(f"{name} {value}" for name, value in given.items() if value)


def _listed(job: Job, repository: str, refusal: Finding | None) -> Listed:
    state, reason, remedy = State.CHECKED if job.schedule.enabled else State.DISABLED, "", ""
    if refusal:
        state, reason, remedy = State.INVALID, refusal.message, refusal.help
    elif job.doubt:
        state, reason, remedy = State.NOT_CHECKED, job.reason, STEPS[job.doubt.why]

    return Listed(
        repository,
        job.whole_name,
        job.span.place,
        state,
        reason,
        remedy,
        job.scheduler.name,
        job.expression or "",
        job.zone or "",
        " and ".join(job.assumptions),
        schedule_entry(job),
        job.key._replace(path=job.span.label),  # each checkout has paths of its own
        is_scheduler_assumed=bool(job.presumed or job.schedule.runner.assumption),
        is_zone_assumed=job.clock.basis is Basis.ASSUMED and job.calendar is not None,
    )


def _listed_file(finding: Finding, repository: str) -> Listed:
    if finding.rule == "unreadable-file":
        return Listed(
            repository, "", finding.span.label, State.NOT_CHECKED, finding.message, finding.help
        )
    return Listed(repository, "", finding.span.place, State.INVALID, finding.message, finding.help)


def _at_night(job: Job, listed: Listed) -> Iterator[Change]:
    for night in job.nights:
        if job.plan and is_fault(job.calendar, night):
            is_own = night.transition in job.plan.zone.transitions(*job.window)
            zone = job.plan.zone if is_own else job.plan.cron_tz_host or job.plan.zone
            yield Change(night.transition, zone.name, [impact_of(job, listed, night)])


def _remedies(report: Report, jobs: list[Job]) -> dict[tuple[Key, str], str]:
    """Those of `check`, over a year at least, so that they hold outside the audit's window too."""
    start, end = report.settings.window
    settings = report.settings._replace(
        until=max(end, start + BOTH_SEASONS),
        select=(*DRIFT_RULES, *_OF_NIGHTS[True], *_OF_NIGHTS[False]),
    )
    inventory = Inventory([job.schedule for job in jobs], [], is_whole=False)
    _, findings, ignored = Judge(report.workspace, settings).judge(inventory)
    return {(f.jobs[0].key, f.rule): f.advice[0] for f in (*findings, *ignored) if f.advice}


def _with_remedy(job: Job, change: Change, remedies: dict[tuple[Key, str], str]) -> Change:
    [impact] = change.impacts
    if impact.accepted:
        remedy = f"accepted: {job.schedule.declared.reason or 'no reason is given'}"
    elif impact.effect is Effect.OFFICE:
        remedy = f"if a local hour is meant: {zone_advice(job, change.zone)}"
    else:
        rules = (
            DRIFT_RULES
            if impact.effect is Effect.DRIFTING
            else _OF_NIGHTS[change.transition.is_gap]
        )
        found = filter(None, (remedies.get((job.key, rule)) for rule in rules))
        remedy = next(found, zone_advice(job, change.zone))
    return change._replace(impacts=[impact._replace(remedy=remedy)])


def _hand_moved(chore: Chore, listed: Listed) -> HandMoved:
    moves: list[Entry] = [
        {"date": date_of(at.moment // DAY).isoformat(), "commit": at.commit, "hours": move.hours}
        for at, move in chore.moves
    ]
    named = chore.zone.name if chore.zone else "your zone"
    return HandMoved(listed, moves, zone_advice(chore.job, named))
