"""Times as text."""

import re
from functools import lru_cache

from dstlint.times.units import (
    DAY,
    HOUR,
    MINUTE,
    WEEKDAY_NAMES,
    Instant,
    Wall,
    date_of,
    wall_of,
    weekday_of,
)


@lru_cache(maxsize=4096)
def _iso_day(day: int) -> str:
    return date_of(day).isoformat()


def show_date(wall: Wall) -> str:
    day = wall // DAY
    return f"{WEEKDAY_NAMES[weekday_of(day)][:3]} {_iso_day(day)}"


def show_clock(wall: int) -> str:
    """The time of day of a wall time, or of seconds since midnight."""
    text = f"{wall % DAY // HOUR:02}:{wall % HOUR // MINUTE:02}"
    return f"{text}:{wall % MINUTE:02}" if wall % MINUTE else text


def show_offset(offset: int) -> str:
    return ("-" if offset < 0 else "+") + show_clock(abs(offset))


def show_utc_offset(offset: int) -> str:
    """`UTC-5`. After a time of day, ISO's `-05:00` would read as the end of a range."""
    return "UTC" + re.sub(r"(?<=[+-])0|:00$", "", show_offset(offset))


def show_local(instant: Instant, offset: int) -> str:
    return f"{show_clock(instant + offset)} {show_utc_offset(offset)}"


def show_run(instant: Instant, offset: int) -> str:
    """A run as `02:00 UTC+2 (00:00Z)`."""
    return f"{show_local(instant, offset)} ({show_clock(instant)}Z)"


def show_duration(seconds: int) -> str:
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if seconds and seconds % size == 0:
            return f"{seconds // size} {unit}{'' if seconds == size else 's'}"
    return (
        f"{seconds} second{'s' * (seconds != 1)}"
        if seconds < HOUR
        else f"{seconds / HOUR:.1f} hours"
    )


def show_period(seconds: int) -> str:
    """As it reads after "every"."""
    return show_duration(seconds).removeprefix("1 ")


def iso_wall(wall: Wall) -> str:
    clock = f"{wall % DAY // HOUR:02}:{wall % HOUR // MINUTE:02}:{wall % MINUTE:02}"
    return f"{_iso_day(wall // DAY)}T{clock}"


def iso_instant(instant: Instant) -> str:
    return iso_wall(wall_of(instant, 0)) + "Z"


def iso_stamp(instant: Instant) -> str:
    """In the form without separators."""
    return iso_instant(instant).replace("-", "").replace(":", "")


def iso_local(instant: Instant, offset: int) -> str:
    return iso_wall(wall_of(instant, offset)) + show_offset(offset)
