"""What the models of a scheduler's own search for its next run have in common."""

from collections import defaultdict
from collections.abc import Callable

from dstlint.expressions.patterns import Calendar
from dstlint.schedulers.policies import judge
from dstlint.schedulers.traits import Night, Outcome, Slot
from dstlint.times.units import DAY, HOUR, Instant, Wall, instant_of, midnight_of
from dstlint.times.zones import Transition, Zone


def go_instant(zone: Zone, wall: Wall) -> Instant:
    """Go's `time.Date`, which applies the offset found at a first guess."""
    guess = instant_of(wall, zone.offset_at(instant_of(wall, 0)))
    return instant_of(wall, zone.offset_at(guess))


def last_before(calendar: Calendar, transition: Transition, lead: int = HOUR) -> Wall:
    """Every search passes through the last run before a transition, or else through a midnight."""
    start = transition.span[0]
    midnight = midnight_of(start // DAY - 1)
    recent = (calendar.between(since, start - lead) for since in (start - lead - HOUR, midnight))
    return next(filter(None, (max(walls, default=None) for walls in recent)), midnight - 1)


def followed(
    after: Callable[[Instant], Instant | None],
    origin: Wall,
    calendar: Calendar,
    zone: Zone,
    transition: Transition,
    wake: int = HOUR,
) -> Night:
    """The night, by the runs that `after` gives one from another until they are on time again.

    For `wake` after the transition, a run on time does not yet show that.
    """
    start, end = transition.span
    runs: dict[Wall, list[Instant]] = defaultdict(list)
    instant, wall = go_instant(zone, origin), origin
    certain = True
    while wall < end + wake or not calendar.asks_for(wall):
        found = after(instant)
        if found is None or found <= instant:
            wall, certain = max(wall, end), found is None
            break
        instant, wall = found, zone.wall_at(found)
        runs[wall].append(instant)
    asked = set(calendar.between(origin + 1, wall + 1))
    slots = [
        judge(wall, zone.readings(wall), tuple(runs[wall]))
        if wall in asked
        else Slot(wall, Outcome.EXTRA, tuple(runs[wall]))
        for wall in sorted(asked | runs.keys())
    ]
    # The search may end at a later transition, which has a night of its own.
    odd = (slot for slot in slots if slot.outcome is not Outcome.ON_TIME)
    own = (s for s in odd if start <= s.wall < end or len(zone.readings(s.wall)) == 1)
    return Night(transition, tuple(own), certain)
