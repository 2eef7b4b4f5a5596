"""A plan's runs one by one, each with its id and its distance from the run before."""

from collections import Counter
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from dstlint.analysis.job import Job, lifetime
from dstlint.base import limits
from dstlint.base.errors import UsageError
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.traits import Outcome, Slot
from dstlint.times.showing import iso_stamp
from dstlint.times.units import DAY, MINUTE, Instant, Wall, Window

_FARTHEST = 32 * 366 * DAY  # 29 February on a given weekday comes every 28 years


class Occurrence(NamedTuple):
    due: Instant  # its instant, or the one that it would have had
    wall: Wall
    outcome: Outcome
    instant: Instant | None
    pause: int | None = None  # seconds since the run before
    id: str | None = None


def revision(job: Job) -> str:
    text = "\0".join((" ".join((job.expression or "").split()), job.zone or "", job.scheduler.name))
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]


def candidates(plan: Plan, slot: Slot) -> tuple[Instant, ...]:
    """Where the outcome is unknown, any reading of the wall time may be a run."""
    return plan.zone.readings(slot.wall) if slot.outcome is Outcome.UNKNOWN else slot.instants


def bare(job: Job, plan: Plan, window: Window) -> list[Occurrence]:
    """Without pauses and ids."""
    window = lifetime(job.schedule, job.pattern, window)
    slots = list(islice(plan.slots(window), limits.LISTED_RUNS + 1))
    if len(slots) > limits.LISTED_RUNS:
        raise UsageError(
            f"the window holds more than {limits.LISTED_RUNS:,} runs; narrow --from and --to"
        )
    found = [
        Occurrence(
            plan.zone.instant_near(slot.wall) if run is None else run, slot.wall, slot.outcome, run
        )
        for slot in slots
        for run in candidates(plan, slot) or (None,)
    ]
    return sorted((o for o in found if window.start <= o.due < window.end), key=lambda o: o[:2])


def nearest(job: Job, plan: Plan, instant: Instant, count: int) -> list[Occurrence]:
    """The `count` from `instant` on, or those before it if `count` is negative."""
    found: list[Occurrence] = []
    reach = MINUTE
    while len(found) < abs(count) and reach < _FARTHEST:
        window = Window(instant, instant + reach) if count > 0 else Window(instant - reach, instant)
        found = bare(job, plan, window)
        reach *= 4
    return found[:count] if count > 0 else found[count:]


def in_window(job: Job, plan: Plan, window: Window) -> list[Occurrence]:
    earlier = [o.instant for o in nearest(job, plan, window.start, -3) if o.instant is not None]
    previous = max(earlier, default=None)
    prefix = revision(job)
    starts: Counter[int] = Counter()
    listed = []
    for occurrence in bare(job, plan, window):
        run = occurrence.instant
        if run is not None:
            starts[run] += 1
            stamp = iso_stamp(run)
            repeat = f"-{starts[run]}" if starts[run] > 1 else ""
            pause = None if previous is None else run - previous
            occurrence = occurrence._replace(pause=pause, id=f"{prefix}-{stamp}{repeat}")
            previous = run
        listed.append(occurrence)
    return listed
