"""The two kinds of time, and how they are written.

An *instant* is seconds since 1970-01-01T00:00Z. A *wall* time is a clock reading, counted
the same way as if the clock were in UTC. So `wall = instant + offset`.
"""

from datetime import UTC, date, datetime, timedelta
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
