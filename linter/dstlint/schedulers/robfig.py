"""The search order of robfig/cron, which Kubernetes, Argo and Velero use.

It advances by elapsed hours and minutes, and looks at the larger fields again only when a
step lands on zero. A transition that removes midnight, or shifts the clock by half an hour,
makes it step over that zero. At ordinary transitions it simply runs whenever the clock matches.
"""

from collections import defaultdict

from dstlint.expressions.patterns import Calendar
from dstlint.schedulers.policies import judge
from dstlint.schedulers.traits import Night, Outcome, Slot
from dstlint.times.units import DAY, HOUR, MINUTE, Instant, Wall, instant_of, midnight_of
from dstlint.times.zones import Transition, Zone

REACH = 400 * DAY  # a search knocked onto the half hour stays there until it finds a run


def night(calendar: Calendar, zone: Zone, transition: Transition) -> Night:
    start, end = transition.span
    # Every search passes through the last run before the transition, or else through a midnight.
    midnight = midnight_of(start // DAY - 1)
    recent = (calendar.between(since, start - HOUR) for since in (start - 2 * HOUR, midnight))
    origin = next(filter(None, (max(walls, default=None) for walls in recent)), midnight - 1)
    search = _Search(calendar, zone, transition.at + REACH)
    runs: dict[Wall, list[Instant]] = defaultdict(list)
    instant, wall = search.go_instant(origin), origin
    certain = True
    while wall < end + HOUR or not calendar.asks_for(wall):
        found = search.after(instant)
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
    own = (s for s in slots if start <= s.wall < end or len(zone.readings(s.wall)) == 1)
    return Night(transition, tuple(s for s in own if s.outcome is not Outcome.ON_TIME), certain)


class _Search:
    def __init__(self, calendar: Calendar, zone: Zone, limit: Instant) -> None:
        self.days = calendar.days
        self.hours = frozenset(calendar.hours)
        self.minutes = frozenset(minute % 60 for minute in calendar.minutes)
        self.zone = zone
        self.limit = limit

    def go_instant(self, wall: Wall) -> Instant:
        """Go's `time.Date`, which applies the offset found at a first guess."""
        guess = instant_of(wall, self.zone.offset_at(instant_of(wall, 0)))
        return instant_of(wall, self.zone.offset_at(guess))

    def after(self, run: Instant) -> Instant | None:
        wall_at = self.zone.wall_at
        now = run + 1
        wall = wall_at(now)
        # Only a search's first repair rounds down to the start of its unit.
        if not self.days.includes(wall // DAY):
            now = self._next_day(self.go_instant(wall - wall % DAY))
        elif wall % DAY // HOUR not in self.hours:
            now = self.go_instant(wall - wall % HOUR) + HOUR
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
        later = self.go_instant(self.zone.wall_at(now) + DAY)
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
