"""The one simulation: a pattern, run by a scheduler, in a zone.

Work is done per transition, not per run. Away from a transition every scheduler runs a wall
time at its only instant, so only the nights of the transitions need a model.
"""

from collections.abc import Iterator
from heapq import merge
from typing import NamedTuple

from dstlint.expressions.patterns import Calendar, Interval, Pattern
from dstlint.schedulers import policies, quirks
from dstlint.schedulers.traits import Gap, Night, Outcome, Overlap, Scheduler, Slot
from dstlint.times.units import DAY, HOUR, MINUTE, Instant, Wall, Window, wall_of
from dstlint.times.zones import Transition, Zone


class Plan(NamedTuple):
    pattern: Pattern
    scheduler: Scheduler
    zone: Zone
    cron_tz_host: Zone | None = None  # cronie only: the host's zone, when `zone` is from CRON_TZ
    anchor: Instant | None = None  # an interval's first run

    def nights(self, window: Window) -> list[Night]:
        """The transitions in the window that disturb this plan, or may."""
        calendar = self.pattern
        if isinstance(calendar, Interval):
            return []
        nights = {t.at: self._night(calendar, t) for t in self.zone.transitions(*window)}
        if self.cron_tz_host and not calendar.starts_with_star:
            for transition in self.cron_tz_host.transitions(*window):
                if not transition.is_gap:
                    own = nights.get(transition.at) or Night(transition, ())
                    nights[transition.at] = quirks.cronie_second_pass(own, calendar, self.zone)
        return sorted(night for night in nights.values() if night)

    def slots(self, window: Window) -> Iterator[Slot]:
        """Every slot with a run in the window, or that would have had one, in wall order."""
        if isinstance(self.pattern, Interval):
            yield from self._interval_slots(self.pattern, window)
            return
        reach = self.scheduler.search.reach if self.scheduler.search else 9 * DAY
        nights = self.nights(Window(window.start - reach, window.end + 2 * DAY))
        disturbed = {slot.wall: slot for night in nights for slot in night.slots}
        offsets = [self.zone.offset_at(edge + d) for edge in window for d in (-DAY, DAY)]
        regular = (
            Slot(wall, Outcome.ON_TIME, self.zone.readings(wall))
            for wall in self.pattern.between(
                wall_of(window.start, min(offsets)), wall_of(window.end, max(offsets))
            )
            if wall not in disturbed
        )
        for slot in merge(regular, sorted(disturbed.values())):
            due = slot.instants or (self.zone.instant_near(slot.wall),)
            if any(window.start <= instant < window.end for instant in due):
                yield slot

    def runs(self, window: Window) -> list[Instant]:
        """Start instants in order. A slot of unknown outcome is given its first reading."""
        return sorted(
            instant
            for slot in self.slots(window)
            for instant in (
                self.zone.readings(slot.wall)[:1]
                if slot.outcome is Outcome.UNKNOWN
                else slot.instants
            )
            if window.start <= instant < window.end
        )

    def is_certain(self, window: Window) -> bool:
        if isinstance(self.pattern, Interval):
            return self.anchor is not None
        if self.pattern.spread:
            return False
        reach = self.scheduler.stray_reach
        around = Window(window.start - reach, window.end + reach)
        span = (self.zone.wall_at(window.start), self.zone.wall_at(window.end))
        return all(night.certain for night in self.nights(around)) and all(
            list(rival.between(*span)) == list(self.pattern.between(*span))
            for rival in self.pattern.rivals
        )

    def _interval_slots(self, interval: Interval, window: Window) -> Iterator[Slot]:
        if self.anchor is None:
            return
        step, phase = interval.seconds, self.zone.offset_at(self.anchor)
        missed = max(-((self.anchor - window.start + DAY) // step), 0)
        for instant in map(Instant, range(self.anchor + missed * step, window.end + DAY, step)):
            wall, outcome = self.zone.wall_at(instant), Outcome.ON_TIME
            if interval.is_whole_days and wall != wall_of(instant, phase):
                wall = wall_of(instant, phase)
                if self.scheduler.interval_keeps_hour:
                    instant = self.zone.instant_near(wall)
                else:
                    outcome = Outcome.DRIFTED
            if window.start <= instant < window.end:
                yield Slot(wall, outcome, (instant,))

    def _night(self, calendar: Calendar, transition: Transition) -> Night | None:
        scheduler = self.scheduler
        start, end = transition.span
        if scheduler.search and (scheduler.search.is_always_needed or not transition.is_ordinary):
            night = scheduler.search.night(calendar, self.zone, transition)
        elif walls := list(calendar.between(start, end)):
            night = self._by_policy(calendar, transition, walls)
        elif scheduler.quirk or scheduler.strays or calendar.rivals or calendar.spread:
            night = Night(transition, ())
        else:
            return None
        if scheduler.quirk:
            night = scheduler.quirk(night, calendar, self.zone)
        is_inverted = scheduler.strays_under_negative_dst and self.zone.name in quirks.NEGATIVE_DST
        if is_inverted or (scheduler.strays and scheduler.strays(transition)):
            near = calendar.first(start - scheduler.stray_reach, end + scheduler.stray_reach)
            night = night._replace(certain=night.certain and near is None)
        for edge in (start, end) if calendar.spread else ():
            if edge % HOUR and calendar.first(edge - calendar.spread * MINUTE, edge) is not None:
                night = night._replace(certain=False)  # the minute that is picked decides
        for rival in calendar.rivals:
            agreed = set(rival.between(start, end))
            if agreed != {slot.wall for slot in night.slots}:
                night = Night(transition, tuple(s for s in night.slots if s.wall in agreed), False)
        return night if night.slots or not night.certain else None

    def _by_policy(self, calendar: Calendar, transition: Transition, walls: list[Wall]) -> Night:
        gap, overlap = self.scheduler.gap, self.scheduler.overlap
        if self.cron_tz_host:  # cronie's protection follows the host's transitions only
            gap, overlap = Gap.SKIP, Overlap.BOTH
        elif case := next(
            (c for c in self.scheduler.cases if c.applies(calendar, transition)), None
        ):
            gap, overlap = case.gap, case.overlap
        if not transition.is_gap:
            return policies.across_overlap(overlap, transition, walls)
        night = policies.across_gap(gap, calendar, transition, walls)
        if self.scheduler.evidence != "recorded" and any(
            slot.outcome is Outcome.MERGED for slot in night.slots
        ):  # no vendor documents what happens when moved runs collide
            return policies.across_gap(Gap.UNKNOWN, calendar, transition, walls)
        return night
