"""What an expression asks for: wall times on a calendar, or an elapsed interval."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from dstlint.times.units import (
    DAY,
    HOUR,
    MINUTE,
    MINUTES_A_DAY,
    Wall,
    date_of,
    day_of,
    midnight_of,
    weekday_of,
)

ALL_MONTH_DAYS = frozenset(range(1, 32))
ALL_WEEKDAYS = frozenset(range(7))
ALL_MONTHS = frozenset(range(1, 13))


def _month_length(today: date) -> int:
    return (
        (date(today.year + today.month // 12, today.month % 12 + 1, 1) - today).days + today.day - 1
    )


class NearestWorkday(NamedTuple):
    """`15W`: the Monday to Friday nearest a day, which counts back from the end if negative."""

    day: int
    looks_back_at_month_end: bool = True

    def includes(self, today: date) -> bool:
        length = _month_length(today)
        target = self.day if self.day > 0 else length + 1 + self.day
        if not 1 <= target <= length:
            return False
        weekday = weekday_of(day_of(today.replace(day=target)))
        if weekday == 6:
            target += 2 if target == 1 else -1
        elif weekday == 0:
            target += -2 if target == length and self.looks_back_at_month_end else 1
        return today.day == target


class DayRule(Protocol):
    def includes(self, day: int, /) -> bool: ...

    def __hash__(self) -> int: ...


class Days(NamedTuple):
    """Day fields. Negative month days and weekday positions count back from the month's end."""

    month_days: frozenset[int] = ALL_MONTH_DAYS
    weekdays: frozenset[int] = ALL_WEEKDAYS
    months: frozenset[int] = ALL_MONTHS
    years: frozenset[int] | None = None
    either: bool = False  # one of month day and weekday is enough
    workdays: tuple[NearestWorkday, ...] = ()
    nth_weekdays: frozenset[tuple[int, int]] = frozenset()

    def includes(self, day: int) -> bool:
        today = date_of(day)
        if today.month not in self.months or (
            self.years is not None and today.year not in self.years
        ):
            return False
        weekday = weekday_of(day)
        on_weekday = weekday in self.weekdays or self._is_nth(today, weekday)
        if on_weekday == self.either:
            return on_weekday
        return (
            today.day in self.month_days
            or today.day - _month_length(today) - 1 in self.month_days
            or any(workday.includes(today) for workday in self.workdays)
        )

    def _is_nth(self, today: date, weekday: int) -> bool:
        if not self.nth_weekdays:
            return False
        forward, backward = (today.day + 6) // 7, (today.day - _month_length(today) - 1) // 7
        return (weekday, forward) in self.nth_weekdays or (weekday, backward) in self.nth_weekdays

    @property
    def names_impossible_date(self) -> bool:
        """As `31 2` does."""
        lengths = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
        longest = max((lengths[month - 1] for month in self.months), default=31)
        return min(self.month_days, default=0) > longest and not self.workdays


class DaysLater(NamedTuple):
    days: DayRule
    offset: int

    def includes(self, day: int) -> bool:
        return self.days.includes(day - self.offset)


class Calendar(NamedTuple):
    minutes: tuple[int, ...]  # of the day, sorted
    days: DayRule = Days()
    seconds: tuple[int, ...] = (0,)
    # Some schedulers go by the spelling, not by the times that it stands for.
    starts_with_star: bool = False
    signs: frozenset[str] = frozenset()  # those of `*-/` that its time is written with
    open_hour_step: bool = False
    once: bool = False
    spread: int = 0  # with H or ~, the scheduler picks a minute up to this many later
    oddity: str = ""  # why the expression hardly means what it seems to say
    uneven_step: str = ""  # a step that does not divide its range, and what comes of that
    weekday_shift: int = 0  # by how many days Unix would read its weekday digits later
    rivals: "tuple[Calendar, ...]" = ()  # other dialects' readings, where the dialect is unknown

    @property
    def hours(self) -> tuple[int, ...]:
        return _hours(self.minutes)

    @property
    def runs_per_day(self) -> int:
        return len(self.minutes) * len(self.seconds)

    @property
    def is_rare(self) -> bool:
        """So few runs a day that each one matters."""
        return self.runs_per_day <= 4

    @property
    def is_sparse(self) -> bool:
        return len(self.hours) < 24

    @property
    def is_frequent(self) -> bool:
        return not self.is_sparse and self.runs_per_day > 24

    @property
    def shortest_pause(self) -> int:
        """Seconds between the two closest runs, on a day without a clock change."""
        if len(self.seconds) > 1:
            return min(b - a for a, b in pairwise((*self.seconds, self.seconds[0] + MINUTE)))
        around = (*self.minutes, *(first + MINUTES_A_DAY for first in self.minutes[:1]))
        return min((b - a for a, b in pairwise(around)), default=MINUTES_A_DAY) * MINUTE

    def between(self, start: Wall, end: Wall) -> Iterator[Wall]:
        """The wall times asked for in [start, end), in order."""
        minutes = self.minutes
        for day in range(start // DAY, (end - 1) // DAY + 1):
            midnight = midnight_of(day)
            first = bisect_left(minutes, (start - midnight) // MINUTE)
            last = bisect_left(minutes, -((midnight - end) // MINUTE))
            if first < last and self.days.includes(day):
                for minute in minutes[first:last]:
                    for second in self.seconds:
                        wall = midnight + minute * MINUTE + second
                        if start <= wall < end:
                            yield wall

    def first(self, start: Wall, end: Wall) -> Wall | None:
        return next(self.between(start, end), None)

    def asks_for(self, wall: Wall) -> bool:
        return self.first(wall, wall + 1) is not None


class Interval(NamedTuple):
    seconds: int

    @property
    def is_whole_days(self) -> bool:
        return self.seconds % DAY == 0


Pattern = Calendar | Interval


@lru_cache(maxsize=4096)
def minutes_of_day(hours: frozenset[int], minutes: frozenset[int]) -> tuple[int, ...]:
    return tuple(hour * 60 + minute for hour in sorted(hours) for minute in sorted(minutes))


@lru_cache(maxsize=4096)
def _hours(minutes: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({minute // 60 for minute in minutes}))


def once_at(wall: Wall) -> Calendar:
    today = date_of(wall // DAY)
    days = Days(
        month_days=frozenset({today.day}),
        months=frozenset({today.month}),
        years=frozenset({today.year}),
    )
    return Calendar((wall % DAY // MINUTE,), days, (wall % HOUR % MINUTE,), once=True)
