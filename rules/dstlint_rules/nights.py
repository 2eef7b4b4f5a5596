"""What the rules about a clock change share: the night to report, and its remedies."""

from collections.abc import Iterable

from dstlint.analysis.disturbance import COLLATERAL, is_fault
from dstlint.analysis.effects import (
    COSTLY,
    harmful_nights,
    is_accepted,
    is_declarable,
    kind_of,
    policy_of,
)
from dstlint.analysis.intent import statements_of
from dstlint.analysis.job import Job
from dstlint.analysis.moves import clear_times, obstacle
from dstlint.analysis.verdict import Event, Verdict
from dstlint.model.level import Level
from dstlint.schedulers.traits import Night, Outcome, Slot
from dstlint.times.showing import show_clock, show_run
from dstlint.times.units import MINUTE, Instant
from dstlint_rules.wording import assuming, capped, declaring

_MAY_RUN_TWICE = (Outcome.DOUBLED, Outcome.UNKNOWN)
_EVENTS_PER_NIGHT = 12


def faults(job: Job, kind: str) -> list[Night]:
    nights = (night for night in job.nights if kind_of(night) == kind)
    return [
        night for night in nights if is_fault(job.calendar, night) and not is_accepted(job, night)
    ]


def worst(nights: list[Night]) -> tuple[Night, Slot]:
    """The earliest slot of the gravest kind."""
    for outcome in COLLATERAL:
        for night in nights:
            if slot := next((slot for slot in night.slots if slot.outcome is outcome), None):
                return night, slot
    return nights[0], nights[0].slots[0]


def times_in(job: Job, night: Night, slot: Slot) -> str:
    """`02:30`, or `02:00 to 02:45` where several runs share this fate."""
    start, end = night.transition.span
    walls = [other.wall for other in night.slots if start <= other.wall < end]
    if job.calendar and job.calendar.spread and slot.wall in walls:
        return f"{show_clock(walls[0])} to {show_clock(walls[-1] + job.calendar.spread * MINUTE)}"
    if len(walls) < 2 or slot.wall not in walls:
        return show_clock(slot.wall)
    return f"{show_clock(walls[0])} {'and' if len(walls) == 2 else 'to'} {show_clock(walls[-1])}"


def run_at(job: Job, instant: Instant) -> str:
    return show_run(instant, job.plan.zone.offset_at(instant) if job.plan else 0)


def events_of(nights: Iterable[Night]) -> tuple[Event, ...]:
    return tuple(
        Event(*slot, night.certain) for night in nights for slot in night.slots[:_EVENTS_PER_NIGHT]
    )


def night_verdict(
    job: Job, nights: list[Night], message: str, *, level: Level | None = None
) -> Verdict:
    """With the level, events and remedies that all findings about a transition share."""
    is_costly = any(
        slot.outcome in COSTLY and (night.certain or slot.outcome is Outcome.STOPPED)
        for night in nights
        for slot in night.slots
    )
    is_rare = job.calendar is not None and job.calendar.is_rare
    level = level or (Level.ERROR if is_costly and is_rare else Level.WARNING)
    is_hourly = job.calendar is not None and not job.calendar.is_sparse
    accept = _todays_behaviour(job, is_hourly)
    choices = "gap=skip|move" if nights[0].transition.is_gap else "overlap=first|second|both"
    is_known = bool(accept) and (is_hourly or policy_of(nights[0]) or not is_declarable(nights[0]))
    advice = [
        f"accept it: {declaring(job, accept)}"
        if is_known
        else f"find out what the scheduler does, and declare it: {declaring(job, choices)}"
    ]
    if is_hourly:
        advice.insert(0, "it runs in every hour, so it may need no zone at all: schedule it in UTC")
    elif job.schedule.declared.intent in (None, "elapsed") and not statements_of(job):
        advice.append("schedule it in UTC, if no local hour is meant")
    if job.scheduler.upgrade and any(s.outcome in COLLATERAL for n in nights for s in n.slots):
        advice.insert(0, f"upgrade to {job.scheduler.upgrade}")
    if any(s.outcome in _MAY_RUN_TWICE for n in nights if not n.transition.is_gap for s in n.slots):
        advice.append("make the job idempotent per period, so that a second start does nothing")
    return Verdict(
        capped(job, level),
        message + assuming(job),
        tuple(advice),
        events_of(nights),
        clear_times(job),
        obstacle(job),
        accept=accept if is_known else "",
        is_harmless=not is_hourly and not harmful_nights(job),
    )


def _todays_behaviour(job: Job, is_hourly: bool) -> str:
    words: dict[str, str] = {}
    for night in job.nights:
        kind = kind_of(night)
        if not is_declarable(night):
            words[f"ignore {kind}"] = f"ignore=dst-{kind}"
        # Whatever its scheduler does, a job for every hour is meant to run in both.
        policy = policy_of(night) or ("both" if is_hourly and kind == "overlap" else None)
        if (
            policy
            and (kind == "overlap" or is_fault(job.calendar, night))
            and not is_accepted(job, night)
        ):
            words[kind] = f"{kind}={policy}"
    return " ".join(words[key] for key in sorted(words))
