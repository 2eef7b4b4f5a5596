"""What the night of a change does to a job, in words and as marks on a timeline."""

from dstlint.analysis.effects import is_accepted, kind_of
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Event
from dstlint.inquiry.audit.records import RANK, Effect, Entry, Impact, Listed, Mark
from dstlint.reports.json_report import event_entry
from dstlint.reports.moments import moment_entry, show_slot
from dstlint.schedulers.traits import Night, Outcome, Slot
from dstlint.times.showing import show_clock, show_run
from dstlint.times.units import Instant
from dstlint.times.zones import Transition, Zone

_EVENTS = 6
_SLOTS_NAMED = 2
_EFFECTS = {
    Outcome.STOPPED: Effect.STOPPED,
    **dict.fromkeys((Outcome.SKIPPED, Outcome.LOST, Outcome.MERGED), Effect.LOST),
    Outcome.DOUBLED: Effect.DOUBLED,
    Outcome.EXTRA: Effect.EXTRA,
    Outcome.UNKNOWN: Effect.UNKNOWN,
    Outcome.MOVED: Effect.MOVED,
    **dict.fromkeys((Outcome.FIRST, Outcome.SECOND), Effect.ONE_PASS),
}


def impact_of(job: Job, listed: Listed, night: Night) -> Impact:
    assert job.plan and job.calendar
    zone, slots = job.plan.zone, night.slots
    effect = min((_EFFECTS[slot.outcome] for slot in slots), key=RANK.__getitem__)
    marks = [_mark(slot, zone, night.transition) for slot in slots]
    total = len(slots) * len(job.calendar.seconds)
    if effect is Effect.ONE_PASS and not job.calendar.is_sparse:  # it sits one pass out
        effect = Effect.LOST
        lost = [
            run for slot in slots for run in zone.readings(slot.wall) if run not in slot.instants
        ]
        marks += (Mark(position_of(run, night.transition), (), is_lost=True) for run in lost)
        edges = (show_run(run, zone.offset_at(run)) for run in dict.fromkeys(lost[:1] + lost[-1:]))
        words = f"{total} lost: {' to '.join(edges)}"
    elif len(slots) > _SLOTS_NAMED:
        outcomes = " or ".join(dict.fromkeys(slot.outcome for slot in slots))
        first, last = show_clock(slots[0].wall), show_clock(slots[-1].wall)
        words = f"{total} runs {outcomes}, from {first} to {last}"
    else:
        words = "; ".join(show_slot(slot, zone) for slot in slots)
    accepted = is_accepted(job, night) or ignores(job, f"dst-{kind_of(night)}")
    events = events_of(slots, zone, night.certain)
    return Impact(listed, effect, words, accepted, night.certain, "", total, tuple(marks), events)


def ignores(job: Job, *rules: str) -> bool:
    return any(rule in rules for rule, _ in job.schedule.declared.ignore)


def events_of(slots: tuple[Slot, ...], zone: Zone, certain: bool) -> tuple[Entry, ...]:
    return tuple(
        {
            **event_entry(Event(*slot, certain)),
            "runs": [moment_entry(run, zone) for run in slot.instants],
        }
        for slot in slots[:_EVENTS]
    )


def position_of(instant: Instant, transition: Transition) -> int:
    """So that a missing hour has a width, and a repeated one appears twice."""
    at, before, after = transition
    return instant + (after if transition.is_gap and instant >= at else before)


def _mark(slot: Slot, zone: Zone, transition: Transition) -> Mark:
    readings = zone.readings(slot.wall)
    used = [run for run in readings if run in slot.instants] or readings
    return Mark(
        position_of(used[0], transition) if used else slot.wall,
        tuple(position_of(run, transition) for run in slot.instants),
        is_lost=_EFFECTS[slot.outcome] in (Effect.LOST, Effect.STOPPED),
    )
