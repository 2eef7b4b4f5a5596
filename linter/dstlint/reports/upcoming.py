"""What lies ahead of a job, in a few words."""

from collections.abc import Iterator

from dstlint.analysis import occurrences
from dstlint.analysis.disturbance import is_fault
from dstlint.analysis.intent import meant_zone
from dstlint.analysis.job import Job
from dstlint.expressions.patterns import Interval
from dstlint.reports.moments import show_change, show_drift, show_slot
from dstlint.schedulers.traits import Holds
from dstlint.times.showing import show_date, show_duration, show_run
from dstlint.times.units import BOTH_SEASONS, Instant, Window

_RUNS = 3
_CHANGES = 2
_SLOTS = 2


def next_runs(job: Job, now: Instant) -> list[str]:
    plan = job.plan
    if not job.schedule.enabled:
        return ["disabled"]
    if job.refusal or not job.checked:
        return ["invalid" if job.refusal else f"not checked: {job.reason}"]
    if job.scheduler.holds is Holds.WINDOWS:
        return ["any time in its window"]
    if isinstance(job.pattern, Interval) and not (plan and plan.anchor):
        return [f"every {show_duration(job.pattern.seconds)} from its start"]
    if plan is None:
        return ["on a clock that is not known"]
    coming = occurrences.nearest(job, plan, now, 2 * _RUNS)
    runs = [run.instant for run in coming if run.instant is not None][:_RUNS]
    zone = plan.zone
    return [f"{show_date(zone.wall_at(r))} {show_run(r, zone.offset_at(r))}" for r in runs] or [
        "none"
    ]


def next_changes(job: Job, now: Instant) -> Iterator[str]:
    """Those of its own clock, or else of the one that it is meant for."""
    plan = job.plan
    if not (plan and job.pattern and job.checked and job.schedule.enabled):
        return
    window = Window(now, now + BOTH_SEASONS)
    own = plan.zone.transitions(*window)
    meant = meant_zone(job) if job.elapsed_days or not own else None
    for change in meant.transitions(*window)[:_CHANGES] if meant else ():
        way = show_drift(change)
        yield f"{show_change(change)}: from then it runs {way} in {meant and meant.name}"
    if meant and meant.transitions(*window):
        return
    nights = {night.transition: night for night in plan.nights(window)}
    for change in sorted({*own, *nights})[:_CHANGES]:
        night, fate = nights.get(change), "not affected"
        if night and night.slots and job.scheduler.holds is Holds.RUNS:
            fate = "; ".join(show_slot(slot, plan.zone) for slot in night.slots[:_SLOTS])
            fate += f"; {len(night.slots)} runs in all" * (len(night.slots) > _SLOTS)
            fate += " (not certain)" * (not night.certain)
            fate += " (as is usual for a job that runs all day)" * (
                not is_fault(job.calendar, night)
            )
        elif night and night in job.nights:
            fate = "its window is disturbed" if night.slots else "not known"
        yield f"{show_change(change)}: {fate}"
    if not (own or nights):
        yield f"{plan.zone.name} has none in the coming year"
