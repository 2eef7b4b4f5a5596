"""The search order of Temporal's schedules.

It goes by the wall clock, and searches an hour once more if the next seems over an hour away.
East of Greenwich that is the hour before the repeated one, so its runs come again an hour later.
"""

from bisect import bisect_left
from functools import partial

from dstlint.expressions.patterns import Calendar
from dstlint.schedulers.searches import followed, go_instant, last_before
from dstlint.schedulers.traits import Night
from dstlint.times.units import DAY, HOUR, MINUTE, Instant, Wall
from dstlint.times.zones import Transition, Zone

REACH = 2 * DAY


def night(calendar: Calendar, zone: Zone, transition: Transition) -> Night:
    after = partial(_after, calendar, zone, transition.span[1] + REACH)
    found = followed(after, last_before(calendar, transition, 2 * HOUR), calendar, zone, transition)
    # Where midnight is missing, it may take the day for the one before.
    days = {calendar.days.includes(transition.span[0] // DAY - back) for back in (0, 1)}
    is_unsure = transition.is_gap and transition.span[0] % DAY == 0 and len(days) > 1
    return found._replace(certain=found.certain and not is_unsure)


def _after(calendar: Calendar, zone: Zone, limit: Wall, run: Instant) -> Instant | None:
    last = zone.wall_at(run)
    hour = last - last % HOUR
    is_again = zone.wall_at(run - HOUR) // HOUR == last // HOUR
    past = sorted(
        {minute % 60 * MINUTE + s for minute in calendar.minutes for s in calendar.seconds}
    )
    earliest = last % HOUR + 1
    while hour < limit:
        is_due = hour % DAY // HOUR in calendar.hours and calendar.days.includes(hour // DAY)
        index = bisect_left(past, earliest)
        if is_due and index < len(past):
            found = go_instant(zone, hour + past[index])
            if zone.wall_at(found) // HOUR == hour // HOUR:
                return found + HOUR * is_again
            hour += HOUR
        elif not is_again and (is_due or earliest > 59 * MINUTE + 59) and _is_long(zone, hour):
            is_again = True
        else:
            hour, is_again = hour + HOUR, False
        earliest = 0
    return None


def _is_long(zone: Zone, hour: Wall) -> bool:
    return go_instant(zone, hour + HOUR) - go_instant(zone, hour) > HOUR
