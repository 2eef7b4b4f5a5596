"""The two kinds of time, and how they are written.

An *instant* is seconds since 1970-01-01T00:00Z. A *wall* time is a clock reading, counted
the same way as if the clock were in UTC. Only an offset turns one into the other.
"""

from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple, Self, overload

MINUTE = 60
HOUR = 3600
DAY = 86400
MINUTES_A_DAY = DAY // MINUTE
BOTH_SEASONS = 400 * DAY  # long enough to hold a change each way
WEEKDAY_NAMES = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_ORDINAL = _EPOCH.toordinal()


if TYPE_CHECKING:
    # Unlike a NewType, these keep their kind through arithmetic, and cost nothing at run time.
    class _Time(int):
        def __add__(self, seconds: int, /) -> Self: ...

        @overload
        def __sub__(self, earlier: Self, /) -> int: ...  # type: ignore[overload-overlap]
        @overload
        def __sub__(self, seconds: int, /) -> Self: ...
        def __sub__(self, other: int, /) -> int: ...

    class Instant(_Time): ...

    class Wall(_Time): ...
else:
    Instant = Wall = int


def wall_of(instant: Instant, offset: int) -> Wall:
    return Wall(instant + offset)


def instant_of(wall: Wall, offset: int) -> Instant:
    return Instant(wall - offset)


def midnight_of(day: int) -> Wall:
    return Wall(day * DAY)


class Window(NamedTuple):
    """The instants from `start` up to, but not including, `end`."""

    start: Instant
    end: Instant


def to_datetime(instant: Instant) -> datetime:
    return _EPOCH + timedelta(seconds=instant)


def to_naive(wall: Wall) -> datetime:
    return to_datetime(instant_of(wall, 0)).replace(tzinfo=None)


def to_wall(moment: datetime) -> Wall:
    return wall_of(to_instant(moment.replace(tzinfo=UTC)), 0)


def to_instant(moment: datetime) -> Instant:
    """Rounded up. A naive datetime is taken as UTC."""
    aware = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return Instant(-((_EPOCH - aware) // timedelta(seconds=1)))


def parse_moment(text: str) -> datetime | None:
    """An ISO 8601 date or timestamp from the years that time zones describe."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return moment if 1970 <= moment.year <= 2200 else None


def date_of(day: int) -> date:
    return date.fromordinal(day + _EPOCH_ORDINAL)


def day_of(calendar_date: date) -> int:
    return calendar_date.toordinal() - _EPOCH_ORDINAL


def weekday_of(day: int) -> int:
    """0 is Sunday."""
    return (day + 4) % 7
