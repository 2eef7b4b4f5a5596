"""The search order of robfig/cron, which Kubernetes, Argo and Velero use.

It advances by elapsed hours and minutes, and looks at the larger fields again only when a
step lands on zero. A transition that removes midnight, or shifts the clock by half an hour,
makes it step over that zero. At ordinary transitions it simply runs whenever the clock matches.
"""

from dstlint.expressions.patterns import Calendar
from dstlint.schedulers.searches import followed, go_instant, last_before
from dstlint.schedulers.traits import Night
from dstlint.times.units import DAY, HOUR, MINUTE, Instant
from dstlint.times.zones import Transition, Zone

REACH = 400 * DAY  # a search knocked onto the half hour stays there until it finds a run


def night(calendar: Calendar, zone: Zone, transition: Transition) -> Night:
    search = _Search(calendar, zone, transition.at + REACH)
    return followed(search.after, last_before(calendar, transition), calendar, zone, transition)


class _Search:
    def __init__(self, calendar: Calendar, zone: Zone, limit: Instant) -> None:
        self.days = calendar.days
        self.hours = frozenset(calendar.hours)
        self.minutes = frozenset(minute % 60 for minute in calendar.minutes)
        self.zone = zone
        self.limit = limit

    def after(self, run: Instant) -> Instant | None:
        wall_at = self.zone.wall_at
        now = run + 1
        wall = wall_at(now)
        # Only a search's first repair rounds down to the start of its unit.
        if not self.days.includes(wall // DAY):
            now = self._next_day(go_instant(self.zone, wall - wall % DAY))
        elif wall % DAY // HOUR not in self.hours:
            now = go_instant(self.zone, wall - wall % HOUR) + HOUR
        else:
            now += -now % MINUTE
        while now < self.limit:
            if not self.days.includes(wall_at(now) // DAY):
                now = self._next_day(now)
                continue
            now, wrapped = self._advance(now, self.hours, HOUR, DAY)
            if not wrapped:
                now, wrapped = self._advance(now, self.minutes, MINUTE, HOUR)
            if not wrapped:
                return now
        return None

    def _next_day(self, now: Instant) -> Instant:
        later = go_instant(self.zone, self.zone.wall_at(now) + DAY)
        hour = self.zone.wall_at(later) % DAY // HOUR
        return later + (24 - hour if hour > 12 else -hour) * HOUR

    def _advance(
        self, now: Instant, wanted: frozenset[int], step: int, cycle: int
    ) -> tuple[Instant, bool]:
        """Step until the field matches, or lands on zero and so has to be checked afresh."""
        value = self.zone.wall_at(now) % cycle // step
        while value not in wanted:
            now += step
            value = self.zone.wall_at(now) % cycle // step
            if value == 0:
                return now, True
        return now, False
