"""What each gap and overlap policy does with the wall times around a transition."""

from itertools import repeat

from dstlint.expressions.patterns import Calendar
from dstlint.schedulers.traits import Gap, Night, Outcome, Overlap, Slot
from dstlint.times.units import MINUTE, Instant, Wall, instant_of
from dstlint.times.zones import Transition

# Vixie-style daemons pause 10 s after each missed minute that they make up.
_CATCH_UPS_PER_MINUTE = 6


def across_gap(
    policy: Gap, calendar: Calendar, transition: Transition, missing: list[Wall]
) -> Night:
    if policy is Gap.SKIP:
        return Night(transition, tuple(Slot(wall, Outcome.SKIPPED) for wall in missing))
    if policy is Gap.UNKNOWN:
        return Night(transition, tuple(Slot(wall, Outcome.UNKNOWN) for wall in missing), False)
    if policy is Gap.CATCH_UP:
        slots = tuple(
            Slot(wall, Outcome.MOVED, (transition.at + index // _CATCH_UPS_PER_MINUTE * MINUTE,))
            for index, wall in enumerate(missing)
        )
        return Night(transition, slots, len(missing) < _CATCH_UPS_PER_MINUTE)

    if policy is Gap.SHIFT_ALL:
        moves = ((wall, wall + transition.length) for wall in missing)
        return Night(
            transition,
            tuple(
                Slot(wall, Outcome.MERGED)
                if calendar.asks_for(landing)
                else Slot(wall, Outcome.MOVED, (instant_of(landing, transition.after),))
                for wall, landing in moves
            ),
        )

    # The remaining policies make one run at most, for the first missing time.
    start, end = transition.span
    if policy is Gap.SHIFT_BACK:
        landing = missing[0] - transition.length
        instant = instant_of(landing, transition.before)
        absorbed = calendar.first(landing, start) is not None
        passed_over = calendar.between(end, end + 1)
    else:
        landing = end if policy is Gap.END else missing[0] + transition.length
        instant = instant_of(landing, transition.after)
        absorbed = calendar.asks_for(landing)
        passed_over = calendar.between(end, landing)
    moved = [] if absorbed else [Slot(missing[0], Outcome.MOVED, (instant,))]
    merged = [Slot(wall, Outcome.MERGED) for wall in missing[len(moved) :]]
    return Night(transition, (*moved, *merged, *(Slot(wall, Outcome.LOST) for wall in passed_over)))


def across_overlap(policy: Overlap, transition: Transition, repeated: list[Wall]) -> Night:
    _, before, after = transition
    outcome, offsets = {
        Overlap.FIRST: (Outcome.FIRST, [before]),
        Overlap.SECOND: (Outcome.SECOND, [after]),
        Overlap.BOTH: (Outcome.DOUBLED, [before, after]),
        Overlap.UNKNOWN: (Outcome.UNKNOWN, []),
    }[policy]
    passes = ([instant_of(wall, offset) for wall in repeated] for offset in offsets)
    runs = zip(*passes, strict=True) if offsets else repeat(())
    slots = map(Slot, repeated, repeat(outcome), runs)
    return Night(transition, tuple(slots), policy is not Overlap.UNKNOWN)


def judge(wall: Wall, readings: tuple[Instant, ...], instants: tuple[Instant, ...]) -> Slot:
    """Name what happened to a wall time, given when it occurs and when the job ran for it."""
    if not instants:
        outcome = Outcome.LOST if readings else Outcome.SKIPPED
    elif len(instants) > 1:
        outcome = Outcome.DOUBLED
    elif len(readings) > 1:
        outcome = Outcome.FIRST if instants[0] == readings[0] else Outcome.SECOND
    else:
        outcome = Outcome.ON_TIME
    return Slot(wall, outcome, instants)
