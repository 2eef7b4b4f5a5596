"""The jobs that keep their UTC time while a clock that matters to them changes."""

from collections.abc import Iterator

from dstlint.analysis import occurrences
from dstlint.analysis.intent import meant_zone
from dstlint.analysis.job import Job
from dstlint.inquiry.audit.nights import events_of, ignores
from dstlint.inquiry.audit.records import Change, Effect, Impact, Listed
from dstlint.reports.moments import show_drift, show_slot
from dstlint.schedulers.traits import Holds, Outcome, Slot
from dstlint.times.units import DAY, wall_of
from dstlint.times.zones import Transition, Zone

DRIFT_RULES = ("utc-drift", "rate-days-local-intent")
_NEAR = 62 * DAY  # a later run may belong to the next change


def drifts(
    job: Job, listed: Listed, office: Zone | None, followed: Zone | None
) -> Iterator[Change]:
    """`followed` is the zone that the job's history shows it to be meant for."""
    declared = job.schedule.declared
    calendar, plan = job.calendar, job.plan
    is_steady = calendar and calendar.is_sparse and plan and not plan.zone.transitions(*job.window)
    if not (is_steady or job.elapsed_days) or job.scheduler.holds is not Holds.RUNS:
        return
    accepted = declared.intent == "elapsed" or ignores(job, *DRIFT_RULES)
    undeclared = job._replace(
        schedule=job.schedule._replace(declared=declared._replace(intent=None))
    )
    meant = meant_zone(undeclared if accepted else job) or followed
    for zone, effect in {office: Effect.OFFICE, meant: Effect.DRIFTING}.items():
        for transition in zone.transitions(*job.window) if zone else ():
            slots = _first_run_after(job, transition)
            if zone and (slots or calendar is None):
                words = show_slot(slots[0], zone) if slots else show_drift(transition)
                impact = Impact(
                    listed, effect, words, accepted, events=events_of(slots, zone, True)
                )
                yield Change(transition, zone.name, [impact])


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
