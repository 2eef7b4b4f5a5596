"""Times as text."""

from functools import lru_cache

from dstlint.times.units import DAY, HOUR, MINUTE, WEEKDAY_NAMES, date_of, weekday_of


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
