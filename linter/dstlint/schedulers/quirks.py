"""Single recorded faults of single schedulers, applied on top of their policies."""

from collections.abc import Iterable
from itertools import islice

from dstlint.expressions.patterns import Calendar
from dstlint.schedulers.policies import judge
from dstlint.schedulers.traits import Night, Outcome, Slot
from dstlint.times.units import DAY, HOUR, Instant, Wall, instant_of, wall_of
from dstlint.times.zones import Zone

# Their standard time is summer time, which sends some searches the wrong way out of a gap.
NEGATIVE_DST = frozenset({"Europe/Dublin", "Eire", "Africa/Casablanca", "Africa/El_Aaiun"})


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
    if zone.name in NEGATIVE_DST and night.slots and calendar.first(end, end + -end % DAY):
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
    return _with(night, [dropped])


def _with(night: Night, slots: Iterable[Slot]) -> Night:
    """These take the place of the night's own at the same wall time."""
    return night._replace(slots=tuple(sorted({s.wall: s for s in (*night.slots, *slots)}.values())))


def _also_early(wall: Wall, zone: Zone, *instants: Instant) -> Slot:
    """A time that runs when it should, and before that too."""
    return Slot(wall, Outcome.EXTRA, (*instants, *zone.readings(wall)))


def node_cron_3(night: Night, _: Calendar, zone: Zone) -> Night:
    """It wants a later wall time than that of its last run, and lets an equal one through."""
    if night.transition.is_gap:
        return night
    return _with(night, (judge(s.wall, *[zone.readings(s.wall)] * 2) for s in night.slots[-1:]))


def nestjs(night: Night, calendar: Calendar, zone: Zone) -> Night:
    """The first run of the hour after an overlap also starts in its second pass."""
    _, end = night.transition.span
    following = calendar.first(end, end + HOUR)
    if night.transition.is_gap or night.slots or following is None:
        return night
    early = instant_of(following - HOUR, night.transition.after)
    return _with(night, [_also_early(following, zone, early)])


def laravel(night: Night, calendar: Calendar, zone: Zone) -> Night:
    """East of Greenwich, the hour after an overlap also runs in both of its passes."""
    _, end = night.transition.span
    if night.transition.is_gap or night.transition.after < 0 or end % DAY == 0:
        return night
    walls = (
        wall for wall in calendar.between(end, end + HOUR) if not calendar.asks_for(wall - HOUR)
    )
    return _with(night, [_also_early(wall, zone, *zone.readings(wall - HOUR)) for wall in walls])


def python_schedule(night: Night, calendar: Calendar, zone: Zone) -> Night:
    """After a late run, the next also comes early by as much."""
    if not (night.transition.is_gap and night.slots):
        return night
    wall, length = night.slots[0].wall, night.transition.length
    following = calendar.first(wall + DAY, wall + 8 * DAY)
    if following is None or wall % DAY + length >= DAY:
        return night
    early = _also_early(following, zone, zone.instant_near(following) - length)
    return _with(night, [early])._replace(certain=wall % DAY >= length)


def azure(night: Night, calendar: Calendar, zone: Zone) -> Night:
    """An interval's next run after the first pass is brought forward by an hour."""
    if night.transition.is_gap or not night.slots or not _has_neighbours(calendar):
        return night
    _, end = night.transition.span
    following = calendar.first(end, end + 400 * DAY)
    if following is None:
        return night
    early = following - night.transition.length
    if early >= end:
        extra = _also_early(following, zone, zone.instant_near(early))
        return night if calendar.asks_for(early) else _with(night, [extra])
    again = [judge(s.wall, *[zone.readings(s.wall)] * 2) for s in night.slots if s.wall >= early]
    second = instant_of(early, night.transition.after)
    return _with(
        night, again + [_also_early(following, zone, second)] * (not calendar.asks_for(early))
    )


def _has_neighbours(calendar: Calendar) -> bool:
    fields = (set(calendar.seconds), {m % 60 for m in calendar.minutes}, set(calendar.hours))
    return any(value + 1 in field for field in fields for value in field)


def cronie_second_pass(night: Night, calendar: Calendar, zone: Zone) -> Night:
    """While the host repeats an hour, cronie runs no fixed-time job, whatever its `CRON_TZ`."""
    silence = range(night.transition.at, night.transition.at + night.transition.length)
    first_wall = zone.wall_at(night.transition.at)
    slots = {slot.wall: slot for slot in night.slots}
    for wall in calendar.between(first_wall, first_wall + len(silence)):
        readings = zone.readings(wall)
        slots[wall] = judge(wall, readings, tuple(run for run in readings if run not in silence))
    return night._replace(slots=tuple(sorted(slots.values())))
