"""`dstlint diagnose`: whether the clock explains the runs that were, or were not, observed."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from dstlint.analysis import occurrences
from dstlint.analysis.job import Job
from dstlint.analysis.occurrences import Occurrence
from dstlint.base.errors import UsageError
from dstlint.expressions.patterns import Interval
from dstlint.inquiry import targets
from dstlint.inquiry.diagnose.explanations import Explanation, moved_for_reader, other_clocks
from dstlint.inquiry.diagnose.timestamps import Timestamp
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.traits import Outcome
from dstlint.times.showing import iso_local
from dstlint.times.units import DAY, HOUR, Instant, Window
from dstlint.times.zones import TZDATA, UTC, Zone, ZoneDatabase


class Verdict(StrEnum):
    AS_SCHEDULED = "as scheduled"
    LATE = "late delivery"
    TWO_RUNS = "two intended runs"
    DELIVERED_TWICE = "one run delivered twice"
    SKIPPED = "skipped by the gap"
    DRIFTED = "drifted by a rate"
    OTHER_CLOCK = "ran on another clock"
    MOVED_FOR_READER = "moved on your clock"
    UNEXPLAINED = "not explained by the clock"
    AMBIGUOUS = "ambiguous"


_ON_TIME = (Verdict.AS_SCHEDULED, Verdict.TWO_RUNS)
_NEXT_STEPS = {
    Verdict.AS_SCHEDULED: (
        "nothing; if it seems an hour off, name your own clock with --view-zone"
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
        " (--against)"
    ),
    Verdict.AMBIGUOUS: "give the timestamp with its offset, or in UTC",
}


class Question(NamedTuple):
    stamps: list[Timestamp]
    is_missed: bool  # the one stamp is when it did not run
    tolerance: int
    anchor: str | None
    host: str | None
    view: Zone | None  # the reader's clock
    against: ZoneDatabase | None


class Observation(NamedTuple):
    stamp: Timestamp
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
    read_in: Zone | None = None  # set if a timestamp has no offset
    explanations: tuple[Explanation, ...] = ()

    @property
    def next_step(self) -> str:
        steps = dict.fromkeys(explanation.next_step for explanation in self.explanations)
        return "; or ".join(steps) or _NEXT_STEPS[self.verdict]


def diagnose(job: Job, question: Question) -> Diagnosis:
    """Raises UsageError where the job cannot be simulated."""
    plan = targets.plan_of(job)
    if question.anchor:
        plan = plan._replace(anchor=targets.option_instant("--anchor", question.anchor, plan.zone))
    clock = question.view or plan.zone
    answer = _missed if question.is_missed else _ran_at
    found = answer(job, plan, question, clock)
    if any(stamp.is_bare for stamp in question.stamps):
        found = found._replace(read_in=clock)
    if found.verdict is Verdict.AS_SCHEDULED and found.observations:
        readers = [question.view or TZDATA.get(question.host or "")]
        run = found.observations[-1].readings[0]
        moved = tuple(moved_for_reader(job, plan, run, list(filter(None, readers))))
        return (
            found._replace(verdict=Verdict.MOVED_FOR_READER, explanations=moved) if moved else found
        )
    if found.verdict in (Verdict.UNEXPLAINED, Verdict.LATE) and job.calendar:
        fitting = tuple(_fitting(job, plan, question, clock))
        return (
            found._replace(verdict=Verdict.OTHER_CLOCK, explanations=fitting) if fitting else found
        )
    return found


def _fitting(job: Job, plan: Plan, question: Question, clock: Zone) -> Iterator[Explanation]:
    """The explanations under which all was as it should be."""
    near = _instant_near(question.stamps[-1], clock)
    for zone, explanation in other_clocks(job, plan, near, question.host, question.against):
        other = plan._replace(zone=zone, cron_tz_host=None)
        if question.is_missed:
            fits = _missed(job, other, question, clock).verdict is Verdict.SKIPPED
        else:
            fits = _ran_at(job, other, question, clock).verdict in _ON_TIME
        if fits:
            yield explanation
    is_open = not (question.is_missed or question.view) and all(s.is_bare for s in question.stamps)
    if is_open and _ran_at(job, plan, question, UTC).verdict in _ON_TIME:
        words = "the log's clock is on UTC, and the run was on time"
        yield Explanation("log-in-utc", words, "if the log is in UTC, nothing")


def _instant_near(stamp: Timestamp, clock: Zone) -> Instant:
    return (*stamp.readings(clock), clock.instant_near(stamp.wall))[0]


def _require_phase(job: Job, plan: Plan) -> None:
    if isinstance(plan.pattern, Interval) and plan.anchor is None:
        cause = "a rate without a start date has no known phase; pass --anchor, or two runs"
        raise UsageError(f"{targets.label(job)}: {cause}")


def _missed(job: Job, plan: Plan, question: Question, clock: Zone) -> Diagnosis:
    _require_phase(job, plan)
    [stamp] = question.stamps
    start = _instant_near(stamp, clock)
    first = stamp.wall if stamp.is_bare and clock is plan.zone else plan.zone.wall_at(start)
    walls = range(first, first + (60 if stamp.has_time else DAY))
    window = Window(start - 3 * HOUR, start + len(walls) + 3 * HOUR)
    scheduled = [o for o in occurrences.bare(job, plan, window) if o.wall in walls]
    disturbed = [o for o in scheduled if o.outcome is not Outcome.ON_TIME]
    is_gap = any(t.is_gap for t in plan.zone.transitions(window.start - DAY, window.end))
    if not job.schedule.enabled or not scheduled:
        verdict = Verdict.AS_SCHEDULED
    elif any(o.instant is None for o in disturbed):
        verdict = Verdict.SKIPPED if is_gap else Verdict.AS_SCHEDULED
    elif any(o.outcome is Outcome.DRIFTED for o in disturbed) and stamp.has_time:
        verdict = Verdict.DRIFTED
    else:
        verdict = Verdict.UNEXPLAINED
    return Diagnosis(job, plan, disturbed or scheduled[:10], [], verdict, plan.is_certain(window))


def _ran_at(job: Job, plan: Plan, question: Question, clock: Zone) -> Diagnosis:
    tolerance = question.tolerance
    seen = (Observation(stamp, stamp.readings(clock)) for stamp in question.stamps)
    given = sorted(seen, key=lambda observation: observation.readings)
    exact = [observation.readings[0] for observation in given if len(observation.readings) == 1]
    if plan.anchor is None and len(exact) > 1:
        plan = plan._replace(anchor=exact[0])
    _require_phase(job, plan)
    used: Counter[Occurrence] = Counter()
    observations = [_matched(job, plan, observation, tolerance, used) for observation in given]
    scheduled = _scheduled_near(job, plan, observations, tolerance)
    certain = all(plan.is_certain(Window(o.due, o.due + 1)) for o in scheduled)
    return Diagnosis(job, plan, scheduled, observations, _verdict(observations, used), certain)


def _matched(
    job: Job, plan: Plan, seen: Observation, tolerance: int, used: Counter[Occurrence]
) -> Observation:
    if not seen.readings:
        return seen._replace(status="this local time did not exist")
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
        instant = (*seen.readings, plan.zone.instant_near(seen.stamp.wall))[0]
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
