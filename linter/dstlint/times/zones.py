"""Time zones, their offsets and their transitions.

Zones come from the tzdata package. `ZoneInfo(name)` would prefer the system's files, which
are often a year behind and would make results depend on the machine.
"""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from datetime import datetime
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from dstlint.base.errors import UsageError
from dstlint.times.compiled import Changes, changes_in, clock_in, compiled
from dstlint.times.names import UTC_NAMES, ZONEINFO, describe_unknown_zone, proper_case, zone_names
from dstlint.times.units import DAY, HOUR, MINUTE, Instant, Wall, Window, instant_of, wall_of

_BLOCK = 256 * DAY
_SAMPLE_STEP = 32 * DAY  # the two changes of a yearly rule are months apart


class Transition(NamedTuple):
    """At the instant `at`, the offset goes from `before` to `after`."""

    at: Instant
    before: int
    after: int

    @property
    def is_gap(self) -> bool:
        return self.after > self.before

    @property
    def length(self) -> int:
        return abs(self.after - self.before)

    @property
    def span(self) -> tuple[Wall, Wall]:
        """The wall times that are missing or repeated; the end is excluded."""
        at, before, after = self
        old, new = wall_of(at, before), wall_of(at, after)
        return (old, new) if before < after else (new, old)

    @property
    def is_ordinary(self) -> bool:
        """One hour long, on the hour, and away from midnight."""
        start, end = self.span
        return end - start == HOUR and start % HOUR == 0 and start % DAY != 0 and end % DAY != 0


class Zone:
    def __init__(self, name: str, offset_of: Callable[[int], int], changes: Changes) -> None:
        self.name = name
        self._offset_of, self.changes = offset_of, changes
        self._steady = 0, 0, 0  # the start, end and offset of the stretch that was last asked about
        self._blocks: dict[int, tuple[int, tuple[Transition, ...]]] = {}
        self._windows: dict[tuple[int, int], tuple[Transition, ...]] = {}

    @staticmethod
    @cache
    def fixed(name: str, offset: int) -> "Zone":
        return Zone(name, lambda _: offset, Changes())

    def offset_at(self, instant: Instant) -> int:
        start, end, offset = self._steady
        if not start <= instant < end:
            index = instant // _BLOCK
            offset, transitions = self._blocks.get(index) or self._survey(index)
            start, end = index * _BLOCK, (index + 1) * _BLOCK
            for transition in transitions:
                if instant < transition.at:
                    end = transition.at
                    break
                start, offset = transition.at, transition.after
            self._steady = start, end, offset
        return offset

    def wall_at(self, instant: Instant) -> Wall:
        return wall_of(instant, self.offset_at(instant))

    def readings(self, wall: Wall) -> tuple[Instant, ...]:
        """The instants at which the clock shows `wall`: none in a gap, two in an overlap."""
        near = instant_of(wall, 0)
        earlier, later = self.offset_at(near - DAY), self.offset_at(near + DAY)
        if earlier == later:
            return (near - earlier,)
        return tuple(near - o for o in (earlier, later) if self.offset_at(near - o) == o)

    def instant_near(self, wall: Wall) -> Instant:
        """The first reading of `wall`; in a gap, the instant that the old offset gives."""
        near = instant_of(wall, 0)
        return min(self.readings(wall), default=near - self.offset_at(near - DAY))

    def transitions(self, start: Instant, end: Instant) -> tuple[Transition, ...]:
        found = self._windows.get((start, end))
        if found is None:
            found = self._windows[start, end] = tuple(
                transition
                for index in range(start // _BLOCK, end // _BLOCK + 1)
                for transition in (self._blocks.get(index) or self._survey(index))[1]
                if start <= transition.at < end
            )
        return found

    def offsets(self, window: Window) -> tuple[int, tuple[Transition, ...]]:
        """Equal for two zones exactly when their clocks agree throughout the window."""
        return self.offset_at(window.start), self.transitions(*window)

    def is_utc_in(self, window: Window) -> bool:
        return self.offsets(window) == (0, ())

    def _survey(self, index: int) -> tuple[int, tuple[Transition, ...]]:
        """Sample a block, and bisect where the offset has changed."""
        first = index * _BLOCK - 1
        opening = before = self._offset_of(first)
        transitions = []
        for low, high in pairwise(self._samples(first, first + _BLOCK)):
            after = self._offset_of(high)
            if after != before:
                transitions.append(Transition(self._end_of(before, low, high), before, after))
                before = after
        self._blocks[index] = opening, tuple(transitions)
        return self._blocks[index]

    def _end_of(self, offset: int, low: int, high: int) -> Instant:
        """Nearly all changes are on the hour, so the seconds are searched last."""

        def is_past(timestamp: int) -> bool:
            return self._offset_of(timestamp) != offset

        hours = range(low - low % HOUR + HOUR, high, HOUR)
        high = next(iter(hours[bisect_left(hours, True, key=is_past) :]), high)
        seconds = range(max(low, high - HOUR), high + 1)
        return Instant(
            seconds[bisect_left(seconds, True, key=is_past)] if is_past(high - 1) else high
        )

    def _samples(self, first: int, last: int) -> list[int]:
        """Between two of them, the offset changes once at most."""
        listed = self.changes.listed
        near = listed[bisect_right(listed, first) : bisect_right(listed, last)]
        by_rule = range(max(first, self.changes.last_listed), last, _SAMPLE_STEP)
        return sorted(
            {
                first,
                last,
                *near,
                *(at - 1 for at in near),
                *(by_rule if self.changes.recur else ()),
            }
        )


UTC = Zone.fixed("UTC", 0)


class ZoneDatabase:
    """A folder of compiled zone files."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._zones: dict[str, Zone | None] = {}

    def get(self, name: str) -> Zone | None:
        # Only listed names reach the file system, so "../x" is just an unknown zone.
        if name not in self._zones:
            self._zones[name] = self._load(name) if name in zone_names() else None
        return self._zones[name]

    def abbreviations(self, name: str) -> set[str]:
        """Every one that the zone has ever had, as its compiled file lists them."""
        words = re.findall(rb"([A-Z]{3,5}|[+-][0-9]{2,4})\0", compiled(self._path(name)))
        return set(map(bytes.decode, words))

    def offset_called(self, name: str, abbreviation: str, wall: Wall) -> int | None:
        """The offset that the zone has under this abbreviation, in the year around a time."""
        if name not in zone_names():
            return None
        info = clock_in(compiled(self._path(name)))
        moments = (datetime.fromtimestamp(wall + days * DAY, info) for days in (0, -122, 122))
        offset = next((m.utcoffset() for m in moments if m.tzname() == abbreviation), None)
        return None if offset is None else int(offset.total_seconds())

    def require(self, name: str) -> Zone:
        """The zone that an option names."""
        zone = self.get(proper_case(name) or name)
        if zone is None:
            raise UsageError(describe_unknown_zone(name))
        return zone

    @cached_property
    def version(self) -> str:
        try:
            with open(os.path.join(self.folder, "tzdata.zi"), "rb") as source:
                stated = re.match(rb"# version ([\w.-]+)", source.readline(100))
        except OSError:
            stated = None
        return stated[1].decode() if stated else "unknown"

    def _path(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def _load(self, name: str) -> Zone | None:
        path = self._path(name)
        if not os.path.isfile(path):
            return None
        if name in UTC_NAMES:
            return Zone.fixed(name, 0)
        try:
            data = compiled(path)
            info, changes = clock_in(data), changes_in(data)
        except Exception as error:  # zoneinfo raises five kinds for a damaged file
            raise UsageError(f"{path}: not a usable zone file ({error})") from error

        def offset_of(timestamp: int) -> int:
            offset = datetime.fromtimestamp(timestamp, info).utcoffset()
            return int(offset.total_seconds()) if offset else 0

        return Zone(name, offset_of, changes)


TZDATA = ZoneDatabase(ZONEINFO)


@lru_cache(maxsize=4096)
def leads_of(zone: Zone | None, own: Zone | None, window: Window) -> list[int]:
    """The minutes by which one clock is ahead of another. One that is unknown may be the same."""
    if zone is None or own is None:
        return [0]
    instants = (window.start, *(t.at for clock in (zone, own) for t in clock.transitions(*window)))
    return sorted({(zone.offset_at(at) - own.offset_at(at)) // MINUTE for at in instants})
