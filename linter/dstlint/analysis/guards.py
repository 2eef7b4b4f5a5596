"""What a job's own guard against runs that come too soon does at a clock change."""

from contextlib import suppress

from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions.patterns import Calendar
from dstlint.model.schedule import Declaration, Guard
from dstlint.schedulers.syntax import read_pattern
from dstlint.schedulers.table.rows import unusual
from dstlint.schedulers.traits import Case, Night, Outcome, Overlap, Scheduler
from dstlint.times.units import HOUR


def under_guard(scheduler: Scheduler, guard: Guard) -> Scheduler:
    """The second pass starts just over the change's length later, so the guard must be longer."""
    seconds = guard.seconds
    if seconds is None:
        return scheduler._replace(overlap=Overlap.UNKNOWN, search=None, strays=unusual)
    stopped = Case("guarded", lambda _, t: seconds > t.length, scheduler.gap, Overlap.FIRST)
    return (
        scheduler._replace(cases=(stopped,), search=None, strays=unusual)
        if seconds > HOUR
        else scheduler
    )


def declared_by(guard: Guard, scheduler: Scheduler, nights: list[Night]) -> Declaration:
    """A guard that works is its author's word on what should happen."""
    outcomes = {slot.outcome for night in nights for slot in night.slots}
    gaps = [night for night in nights if night.transition.is_gap]
    is_covered = bool(gaps) and all(_has_stand_in(guard, scheduler, night) for night in gaps)
    return Declaration(
        gap="skip" if is_covered else None, overlap="first" if Outcome.FIRST in outcomes else None
    )


def _has_stand_in(guard: Guard, scheduler: Scheduler, night: Night) -> bool:
    """Another of the job's times, which the guard lets run only when the missing one has not."""
    end = night.transition.span[1]
    for text in guard.others if guard.seconds else ():
        with suppress(InvalidSchedule, NotModelled):
            other = read_pattern(scheduler, text)
            if isinstance(other, Calendar) and all(
                other.first(end, slot.wall + (guard.seconds or 0)) for slot in night.slots
            ):
                return True
    return False
