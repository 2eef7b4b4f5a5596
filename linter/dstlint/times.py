"""The two kinds of time, and how they are written.

An *instant* is seconds since 1970-01-01T00:00Z. A *wall* time is a clock reading, counted
the same way as if the clock were in UTC. So `wall = instant + offset`.
"""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

MINUTE = 60
HOUR = 3600
DAY = 86400
WEEKDAY_NAMES = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_ORDINAL = _EPOCH.toordinal()


class Window(NamedTuple):
    """The instants from `start` up to, but not including, `end`."""

    start: int
    end: int


def to_datetime(instant: int) -> datetime:
    return _EPOCH + timedelta(seconds=instant)


def to_seconds(moment: datetime) -> int:
    """The instant of an aware datetime, or the wall time of a naive one, rounded up."""
    aware = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return -((_EPOCH - aware) // timedelta(seconds=1))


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


@lru_cache(maxsize=4096)
def _iso_day(day: int) -> str:
    return date_of(day).isoformat()


def show_date(wall: int) -> str:
    day = wall // DAY
    return f"{WEEKDAY_NAMES[weekday_of(day)][:3]} {_iso_day(day)}"


def show_clock(wall: int) -> str:
    text = f"{wall % DAY // HOUR:02}:{wall % HOUR // MINUTE:02}"
    return f"{text}:{wall % MINUTE:02}" if wall % MINUTE else text


def show_offset(offset: int) -> str:
    return ("-" if offset < 0 else "+") + show_clock(abs(offset))


def show_local(instant: int, offset: int) -> str:
    return show_clock(instant + offset) + show_offset(offset)


def show_run(instant: int, offset: int) -> str:
    """A run as `02:00+02:00 (00:00Z)`."""
    return f"{show_local(instant, offset)} ({show_clock(instant)}Z)"


def show_duration(seconds: int) -> str:
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if seconds and seconds % size == 0:
            return f"{seconds // size} {unit}{'' if seconds == size else 's'}"
    return f"{seconds} seconds" if seconds < HOUR else f"{seconds / HOUR:.1f} hours"


def iso_wall(wall: int) -> str:
    clock = f"{wall % DAY // HOUR:02}:{wall % HOUR // MINUTE:02}:{wall % MINUTE:02}"
    return f"{_iso_day(wall // DAY)}T{clock}"


def iso_instant(instant: int) -> str:
    return iso_wall(instant) + "Z"


def iso_local(instant: int, offset: int) -> str:
    return iso_wall(instant + offset) + show_offset(offset)
