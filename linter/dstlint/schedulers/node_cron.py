"""The search order of node-cron 4.0 to 4.2.

It sets one field after another at the offset that it has. Across a clock change that lands an
hour off and does not match, so it sleeps for a day, and the run in between is lost.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache, partial

from dstlint.expressions.patterns import Calendar, Days
from dstlint.schedulers.searches import followed, last_before
from dstlint.schedulers.traits import Night
from dstlint.times.units import DAY, HOUR, MINUTE, Instant, midnight_of, to_naive
from dstlint.times.zones import Transition, Zone

REACH = 40 * DAY


@lru_cache(maxsize=1024)
def night(calendar: Calendar, zone: Zone, transition: Transition) -> Night:
    origin = last_before(calendar, transition, 0)
    if not calendar.asks_for(origin):  # it wakes each day at the time of its last run
        origin = midnight_of(origin // DAY) + calendar.minutes[-1] * MINUTE + calendar.seconds[0]
    after = partial(_next_run, calendar, zone, transition.at + REACH)
    return followed(after, origin, calendar, zone, transition, wake=DAY + HOUR)


def _next_run(calendar: Calendar, zone: Zone, limit: Instant, now: Instant) -> Instant | None:
    while now < limit:
        aim = _aim(calendar, zone, now)
        if aim is not None and aim <= now:
            return aim
        now = min(aim or now + DAY, now + DAY)
        if calendar.asks_for(zone.wall_at(now)):
            return now
    return None


def _aim(calendar: Calendar, zone: Zone, now: Instant) -> Instant | None:
    """None where it looks as far as next year."""
    reading, aim = to_naive(zone.wall_at(now)), now
    for name, allowed in _fields(calendar).items():
        later = next((value for value in allowed if value > getattr(reading, name)), None)
        if later is not None:
            aim = _with_field(zone, aim, name, later)
            if calendar.asks_for(zone.wall_at(aim)):
                return aim
        aim = _with_field(zone, aim, name, allowed[0])
    return None


@lru_cache(maxsize=16)
def _fields(calendar: Calendar) -> dict[str, Sequence[int]]:
    days = calendar.days if isinstance(calendar.days, Days) else Days()
    return {
        "second": calendar.seconds,
        "minute": sorted({minute % 60 for minute in calendar.minutes}),
        "hour": calendar.hours,
        "day": sorted(days.month_days),
        "month": sorted(days.months),
    }


def _with_field(zone: Zone, instant: Instant, name: str, value: int) -> Instant:
    reading = to_naive(zone.wall_at(instant))
    if name == "month":
        first = datetime.combine(reading.date().replace(month=value, day=1), reading.time())
        change = first + timedelta(days=reading.day - 1) - reading
    else:
        change = timedelta(**{f"{name}s": value - getattr(reading, name)})
    return instant + int(change.total_seconds())
