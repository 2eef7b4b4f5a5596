"""Moving a job out of the changing hour. A move holds on every night, so it must be a small one."""

from collections.abc import Iterator
from itertools import islice, pairwise

from dstlint.analysis.effects import harmful_nights
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Proposal
from dstlint.base.paths import name_of
from dstlint.expressions.patterns import Calendar
from dstlint.expressions.rewriting import retimed
from dstlint.schedulers.traits import Holds
from dstlint.times.units import DAY, HOUR, MINUTE

_HOUR_SHIFTS = (1, -1, 2, -2, 3, -3)
_MOST_HOURS_MOVED = 4


def clear_times(job: Job) -> Iterator[Proposal]:
    """Nearest first, and only those that keep the job's place among its neighbours."""
    return (proposal for proposal in _moves(job) if _job_in_the_way(job, proposal) is None)


def obstacle(job: Job) -> Iterator[str]:
    """Why no time is offered, where a neighbour is the cause."""
    for proposal in islice(_moves(job), 1):
        if other := _job_in_the_way(job, proposal):
            where = (
                f"line {other.line}"
                if other.path == job.path
                else f"{name_of(other.path)}:{other.line}"
            )
            yield (
                f'choose a time by hand: "{proposal.expression}" would meet or pass'
                f" {other.name[:60] or 'the job'} ({where})"
            )


def _moves(job: Job) -> Iterator[Proposal]:
    """By whole hours, and never to another day."""
    calendar, text = job.calendar, job.expression
    is_movable = calendar and calendar.is_sparse and not job.schedule.guard and harmful_nights(job)
    if not (is_movable and calendar and text and job.plan) or job.scheduler.holds is not Holds.RUNS:
        return
    hours = set(calendar.hours)
    moved = _hours_to_move(
        calendar, {slot.wall % DAY // HOUR for n in job.nights for slot in n.slots}
    )
    transitions = job.plan.zone.transitions(*job.window)
    changing = {wall % DAY // HOUR for t in transitions for wall in range(*t.span, 30 * MINUTE)}
    for shift in _HOUR_SHIFTS if moved else ():
        passed = {hour + step for hour in moved for step in range(min(shift, 0), max(shift, 0) + 1)}
        if not {hour + shift for hour in moved} <= set(range(24)) - changing or passed & (
            hours - moved
        ):
            continue
        moves = {minute: shift * 60 for minute in calendar.minutes if minute // 60 in moved}
        if expression := retimed(text, job.read, [m + moves.get(m, 0) for m in calendar.minutes]):
            yield Proposal(
                f'"{expression}" is clear of every change', expression, moves=tuple(moves.items())
            )


def _hours_to_move(calendar: Calendar, unsafe: set[int]) -> set[int]:
    """None where that would take an hour out of a range, or upset a step."""
    hours = calendar.hours
    if any(hour + 1 in hours or hour - 1 in hours for hour in unsafe):
        return set()
    if len(hours) > 2 and len({later - hour for hour, later in pairwise(hours)}) == 1:
        return set(hours) if len(hours) <= _MOST_HOURS_MOVED else set()
    return unsafe & set(hours)


def _job_in_the_way(job: Job, proposal: Proposal) -> Job | None:
    """Jobs that start in the same minute today have no order to keep."""
    for minute, shift in proposal.moves:
        first, last = (minute + 1, minute + shift) if shift > 0 else (minute + shift, minute - 1)
        if job.neighbours and (other := next(job.neighbours.between(job, first, last), None)):
            return other
    return None
