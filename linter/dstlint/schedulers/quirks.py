"""Single recorded faults of single schedulers, applied on top of their policies."""

from itertools import islice

from dstlint.expressions.patterns import Calendar
from dstlint.schedulers.policies import judge
from dstlint.schedulers.traits import Night, Outcome, Slot
from dstlint.times.units import DAY, HOUR, instant_of, wall_of
from dstlint.times.zones import Zone

# Their standard time is summer time, which sends systemd's search the wrong way out of a gap.
_NEGATIVE_DST = frozenset({"Europe/Dublin", "Eire", "Africa/Casablanca", "Africa/El_Aaiun"})


def systemd(night: Night, calendar: Calendar, zone: Zone) -> Night:
    if not night.transition.is_gap:
        return night
    start, end = night.transition.span
    overshoots = calendar.open_hour_step and 23 not in calendar.hours
    if start % DAY == 0 and overshoots and calendar.days.includes(start // DAY - 1):
        return Night(night.transition, (Slot(start, Outcome.STOPPED), *night.slots), False)
    if start % HOUR and any(slot.wall < start + -start % HOUR for slot in night.slots):
        stopped = night.slots[0]._replace(outcome=Outcome.STOPPED)
        return Night(night.transition, (stopped, *night.slots[1:]), False)
    if zone.name in _NEGATIVE_DST and night.slots and calendar.first(end, end + -end % DAY):
        return night._replace(certain=False)
    return night


def fugit(night: Night, calendar: Calendar, _: Zone) -> Night:
    """Its guard against double runs drops the first run after a transition if that run's wall
    time is the UTC reading of the run before, because Solid Queue passes that run in UTC."""
    at, before, after = night.transition
    old_clock, new_clock = wall_of(at, before), wall_of(at, after)
    following = calendar.first(new_clock, new_clock + DAY)
    if following is None:
        return night
    suspect = following + before  # the wall time of a run whose UTC reading is `following`
    if list(islice(calendar.between(suspect, old_clock), 2)) != [suspect]:
        return night
    if not night.transition.is_gap and following < old_clock:
        dropped = Slot(following, Outcome.FIRST, (instant_of(following, before),))
    else:
        dropped = Slot(following, Outcome.LOST)
    return night._replace(
        slots=tuple(sorted({s.wall: s for s in (*night.slots, dropped)}.values()))
    )


def cronie_second_pass(night: Night, calendar: Calendar, zone: Zone) -> Night:
    """While the host repeats an hour, cronie runs no fixed-time job, whatever its `CRON_TZ`."""
    silence = range(night.transition.at, night.transition.at + night.transition.length)
    first_wall = zone.wall_at(night.transition.at)
    slots = {slot.wall: slot for slot in night.slots}
    for wall in calendar.between(first_wall, first_wall + len(silence)):
        readings = zone.readings(wall)
        slots[wall] = judge(wall, readings, tuple(run for run in readings if run not in silence))
    return night._replace(slots=tuple(sorted(slots.values())))
