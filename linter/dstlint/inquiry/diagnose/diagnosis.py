"""`dstlint diagnose`: whether the clock explains the runs that were, or were not, observed."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from dstlint.analysis import occurrences
from dstlint.analysis.job import Job
from dstlint.analysis.occurrences import Occurrence
from dstlint.base.errors import UsageError
from dstlint.expressions.patterns import Interval
from dstlint.inquiry import targets
from dstlint.inquiry.targets import Target
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.traits import Outcome
from dstlint.times.showing import iso_local
from dstlint.times.units import DAY, HOUR, Instant, Window, parse_moment, to_wall


class Verdict(StrEnum):
    AS_SCHEDULED = "as scheduled"
    LATE = "late delivery"
    TWO_RUNS = "two intended runs"
    DELIVERED_TWICE = "one run delivered twice"
    SKIPPED = "skipped by the gap"
    DRIFTED = "drifted by a rate"
    UNEXPLAINED = "not explained by the clock"
    AMBIGUOUS = "ambiguous"


_NEXT_STEPS = {
    Verdict.AS_SCHEDULED: (
        "nothing, unless this is not the time that was meant; `dstlint check` suggests one"
    ),
    Verdict.LATE: (
        "the scheduler's queue, any flexible window or jitter, and how long the worker takes to"
        " start"
    ),
    Verdict.TWO_RUNS: "move the job out of the changing hour, or make it idempotent per period",
    Verdict.DELIVERED_TWICE: (
        "retries, at-least-once delivery and a second scheduler replica;"
        " deduplicate on the occurrence id"
    ),
    Verdict.SKIPPED: (
        "run it by hand if it is still needed, and move the job out of the changing hour"
    ),
    Verdict.DRIFTED: "replace the rate with a cron expression and a zone",
    Verdict.UNEXPLAINED: (
        "the scheduler's log, manual starts, the deployed expression and zone, and its tzdata"
        " (`dstlint tzdiff`)"
    ),
    Verdict.AMBIGUOUS: "give the timestamp with its offset, or in UTC",
}


class Observation(NamedTuple):
    given: str
    readings: tuple[Instant, ...]  # none in a gap and two in an overlap, if no offset was given
    status: str = ""
    run: Occurrence | None = None  # the scheduled run that it belongs to


class Diagnosis(NamedTuple):
    job: Job
    plan: Plan
    scheduled: list[Occurrence]
    observations: list[Observation]
    verdict: Verdict
    certain: bool

    @property
    def next_step(self) -> str:
        return _NEXT_STEPS[self.verdict]


def _only_job(target: Target, anchor: str | None) -> tuple[Job, Plan]:
    job, *others = target.jobs
    if others:
        lines = ", ".join(str(each.line) for each in (job, *others[:19]))
        raise UsageError(
            f"{target.text} has several schedules; name one as FILE:LINE (lines {lines})"
        )
    plan = targets.plan_of(job)
    return job, plan._replace(
        anchor=targets.option_instant("--anchor", anchor, plan.zone)
    ) if anchor else plan


def _require_phase(job: Job, plan: Plan) -> None:
    if isinstance(plan.pattern, Interval) and plan.anchor is None:
        cause = "a rate without a start date has no known phase; pass --anchor, or two runs"
        raise UsageError(f"{targets.label(job)}: {cause}")


def missed(target: Target, date: str, anchor: str | None) -> Diagnosis:
    job, plan = _only_job(target, anchor)
    _require_phase(job, plan)
    start = targets.option_instant("--missed", date, plan.zone)
    moment = parse_moment(date)
    first = to_wall(moment) if moment and not moment.tzinfo else plan.zone.wall_at(start)
    walls = range(first, first + (DAY if targets.is_date(date) else 60))
    window = Window(start - 3 * HOUR, start + len(walls) + 3 * HOUR)
    scheduled = [o for o in occurrences.bare(job, plan, window) if o.wall in walls]
    disturbed = [o for o in scheduled if o.outcome is not Outcome.ON_TIME]
    is_gap = any(t.is_gap for t in plan.zone.transitions(window.start - DAY, window.end))
    if not job.schedule.enabled or not scheduled:
        verdict = Verdict.AS_SCHEDULED
    elif any(o.instant is None for o in disturbed):
        verdict = Verdict.SKIPPED if is_gap else Verdict.AS_SCHEDULED
    elif any(o.outcome is Outcome.DRIFTED for o in disturbed) and not targets.is_date(date):
        verdict = Verdict.DRIFTED
    else:
        verdict = Verdict.UNEXPLAINED
    return Diagnosis(job, plan, disturbed or scheduled[:10], [], verdict, plan.is_certain(window))


def ran_at(target: Target, times: list[str], tolerance: int, anchor: str | None) -> Diagnosis:
    job, plan = _only_job(target, anchor)
    given = sorted(
        (Observation(text, _readings(text, plan)) for text in times), key=lambda o: o.readings
    )
    exact = [observation.readings[0] for observation in given if len(observation.readings) == 1]
    if plan.anchor is None and len(exact) > 1:
        plan = plan._replace(anchor=exact[0])
    _require_phase(job, plan)
    used: Counter[Occurrence] = Counter()
    observations = [_matched(job, plan, observation, tolerance, used) for observation in given]
    scheduled = _scheduled_near(job, plan, observations, tolerance)
    certain = all(plan.is_certain(Window(o.due, o.due + 1)) for o in scheduled)
    return Diagnosis(job, plan, scheduled, observations, _verdict(observations, used), certain)


def _readings(text: str, plan: Plan) -> tuple[Instant, ...]:
    instant = targets.option_instant("--ran-at", text, plan.zone)
    moment = parse_moment(text)
    if moment is None or targets.is_date(text):
        raise UsageError(f'--ran-at: "{text}" needs a time of day')
    return (instant,) if moment.tzinfo else plan.zone.readings(to_wall(moment))


def _matched(
    job: Job, plan: Plan, seen: Observation, tolerance: int, used: Counter[Occurrence]
) -> Observation:
    if not seen.readings:
        return seen._replace(status=f"this local time did not exist in {plan.zone.name}")
    if len(seen.readings) > 1:
        either = " or ".join(iso_local(run, plan.zone.offset_at(run)) for run in seen.readings)
        return seen._replace(status=f"ambiguous: {either}")
    [instant] = seen.readings
    # An hour's difference is what a wrong clock looks like, so it is never called a delay.
    window = Window(instant - max(HOUR - tolerance - 1, tolerance), instant + tolerance + 1)
    runs = [o for o in occurrences.bare(job, plan, window) if o.instant is not None]
    runs = runs or _possible_moves(job, plan, instant, tolerance)
    if not runs:
        return seen._replace(status="matches no scheduled run")
    run = min(runs, key=lambda o: (abs(o.due - instant), used[o]))
    used[run] += 1
    delay = instant - run.due
    status = "on time" if abs(delay) <= tolerance else f"{delay // 60} min {delay % 60} s late"
    return seen._replace(status=status + ", a repeat of the same run" * (used[run] > 1), run=run)


def _possible_moves(job: Job, plan: Plan, instant: Instant, tolerance: int) -> list[Occurrence]:
    """A scheduler of unknown behaviour may have moved a run to the end of the gap."""
    return [
        o._replace(due=transition.at)
        for transition in plan.zone.transitions(instant - tolerance, instant + tolerance + 1)
        for o in occurrences.bare(
            job, plan, Window(transition.at, transition.at + transition.length)
        )
        if o.outcome is Outcome.UNKNOWN and o.instant is None
    ]


def _scheduled_near(
    job: Job, plan: Plan, observations: list[Observation], tolerance: int
) -> list[Occurrence]:
    """Every run of each local time that the observations bear on."""
    found: dict[object, Occurrence] = {}
    for seen in observations:
        instant = (
            seen.readings[0]
            if seen.readings
            else targets.option_instant("--ran-at", seen.given, plan.zone)
        )
        around = occurrences.nearest(job, plan, instant, -1) + occurrences.nearest(
            job, plan, instant, 1
        )
        closest = seen.run or min(around, key=lambda o: abs(o.due - instant), default=None)
        if closest:
            window = Window(closest.due - 3 * HOUR, closest.due + 3 * HOUR + tolerance)
            runs = occurrences.in_window(job, plan, window)
            found.update((o[:2], o) for o in runs if o.wall == closest.wall)
    return sorted(found.values(), key=lambda o: o[:2])


def _verdict(observations: list[Observation], used: Counter[Occurrence]) -> Verdict:
    if any(len(seen.readings) > 1 for seen in observations):
        return Verdict.AMBIGUOUS
    if any(seen.run is None for seen in observations):
        return Verdict.UNEXPLAINED
    if max(used.values()) > 1:
        return Verdict.DELIVERED_TWICE
    is_double = len({run.wall for run in used}) < len(used) or len({run.due for run in used}) < len(
        used
    )
    if is_double or (len(used) > 1 and any(run.outcome is Outcome.EXTRA for run in used)):
        return Verdict.TWO_RUNS
    if any(run.outcome is Outcome.DRIFTED for run in used):
        return Verdict.DRIFTED
    is_late = any("late" in seen.status for seen in observations)
    return Verdict.LATE if is_late else Verdict.AS_SCHEDULED
