"""`dstlint audit`: for each clock change, the jobs that it affects."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from dstlint.analysis import occurrences
from dstlint.analysis.disturbance import is_fault
from dstlint.analysis.effects import is_accepted, kind_of
from dstlint.analysis.intent import intent_of, statements_of, zone_of
from dstlint.analysis.job import Job
from dstlint.engine.findings import Report
from dstlint.model.schedule import Key
from dstlint.schedulers.traits import Night, Outcome, Slot
from dstlint.times.units import DAY, Window, wall_of
from dstlint.times.zones import Transition, Zone

_SLOTS_SHOWN = 6
_NEAR = 62 * DAY  # a later run may belong to the next change


class Effect(Enum):
    """Worst first."""

    STOPPED = "can stop"
    LOST = "lost"
    DOUBLED = "doubled"
    EXTRA = "extra run"
    UNKNOWN = "unknown"
    MOVED = "moved"
    DRIFTING = "drifting"
    ONE_PASS = "one pass"
    OFFICE = "moves on the office clock"


_RANK = {effect: rank for rank, effect in enumerate(Effect)}
_EFFECTS = {
    Outcome.STOPPED: Effect.STOPPED,
    **dict.fromkeys((Outcome.SKIPPED, Outcome.LOST, Outcome.MERGED), Effect.LOST),
    Outcome.DOUBLED: Effect.DOUBLED,
    Outcome.EXTRA: Effect.EXTRA,
    Outcome.UNKNOWN: Effect.UNKNOWN,
    Outcome.MOVED: Effect.MOVED,
    **dict.fromkeys((Outcome.FIRST, Outcome.SECOND), Effect.ONE_PASS),
}


class Impact(NamedTuple):
    job: Job
    effect: Effect
    slots: tuple[Slot, ...]  # the first few; none for a rate whose phase is not known
    accepted: bool
    certain: bool = True


class Change(NamedTuple):
    zone: Zone
    transition: Transition
    impacts: list[Impact]


class Audit(NamedTuple):
    window: Window
    changes: list[Change]
    jobs: list[Job]
    unread: list[tuple[str, str]]  # path and cause
    errors: list[str]


def identity(job: Job) -> Key:
    """Each checkout has paths of its own, so those from the working folder tell jobs apart."""
    return job.key._replace(path=job.span.label)


def audit(reports: list[Report], window: Window, office: Zone | None) -> Audit:
    jobs = list({identity(job): job for report in reports for job in report.schedules}.values())
    changes: dict[tuple[Transition, str], Change] = {}
    for job in jobs:
        if job.schedule.enabled:
            for zone, transition, impact in (*_at_night(job), *_drifts(job, office)):
                changes.setdefault(
                    (transition, zone.name), Change(zone, transition, [])
                ).impacts.append(impact)
    for change in changes.values():
        change.impacts.sort(key=lambda impact: (_RANK[impact.effect], impact.accepted))
    causes = {
        f.span.label: f.message
        for r in reports
        for f in (*r.findings, *r.ignored)
        if f.rule == "unreadable-file"
    }
    unread = [
        (path, causes.get(path, "not fully read"))
        for r in reports
        for path in map(r.root.label, r.unread_files)
    ]
    return Audit(
        window,
        [changes[key] for key in sorted(changes)],
        jobs,
        unread,
        [e for r in reports for e in r.errors],
    )


def _at_night(job: Job) -> Iterator[tuple[Zone, Transition, Impact]]:
    for night in job.nights:
        if job.plan and is_fault(job.calendar, night):
            is_own = night.transition in job.plan.zone.transitions(*job.window)
            zone = job.plan.zone if is_own else job.plan.cron_tz_host or job.plan.zone
            yield zone, night.transition, _impact(job, night)


def _impact(job: Job, night: Night) -> Impact:
    effect = min((_EFFECTS[slot.outcome] for slot in night.slots), key=_RANK.__getitem__)
    if effect is Effect.ONE_PASS and job.calendar and not job.calendar.is_sparse:
        effect = Effect.LOST  # a job for every hour sits one out
    accepted = is_accepted(job, night) or _ignores(job, f"dst-{kind_of(night)}")
    return Impact(job, effect, night.slots[:_SLOTS_SHOWN], accepted, night.certain)


def _ignores(job: Job, *rules: str) -> bool:
    return any(rule in rules for rule, _ in job.schedule.declared.ignore)


def _drifts(job: Job, office: Zone | None) -> Iterator[tuple[Zone, Transition, Impact]]:
    """Jobs that keep their UTC time while a clock that matters to them changes."""
    declared = job.schedule.declared
    calendar, plan = job.calendar, job.plan
    is_steady = calendar and calendar.is_sparse and plan and not plan.zone.transitions(*job.window)
    if not (is_steady or job.elapsed_days):
        return
    accepted = declared.intent == "elapsed" or _ignores(job, "utc-drift", "rate-days-local-intent")
    meant = _meant_zone(
        job._replace(schedule=job.schedule._replace(declared=declared._replace(intent=None)))
        if accepted
        else job
    )
    views = {office: Effect.OFFICE, meant: Effect.DRIFTING}
    for zone, effect in views.items():
        for transition in zone.transitions(*job.window) if zone else ():
            slots = _first_run_after(job, transition)
            if zone and (slots or job.calendar is None):
                yield zone, transition, Impact(job, effect, slots, accepted)


def _meant_zone(job: Job) -> Zone | None:
    if job.calendar:
        intent = intent_of(job)
        fit = intent.drifting if intent else None
        return fit.zone if fit else None
    place = next(
        (s.places[0] for s in statements_of(job) if len(s.places) == 1 and not s.is_utc), None
    )
    return zone_of(place) if place else job.plan.zone if job.plan else None


def _first_run_after(job: Job, transition: Transition) -> tuple[Slot, ...]:
    """With the wall time that it would have had without the change."""
    if job.plan is None or (job.calendar is None and job.plan.anchor is None):
        return ()
    runs = occurrences.nearest(job, job.plan, transition.at, 1)
    return tuple(
        Slot(wall_of(o.due, transition.before), Outcome.DRIFTED, (o.due,))
        for o in runs
        if o.due < transition.at + _NEAR
    )
