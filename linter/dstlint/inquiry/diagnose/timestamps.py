"""Timestamps as people paste them: from syslog, journalctl, kubectl, or as epoch seconds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from dateutil import parser

from dstlint.base.errors import UsageError
from dstlint.prose.places import place_at
from dstlint.times.units import DAY, Instant, Wall, to_datetime, to_wall
from dstlint.times.zones import TZDATA, Zone

_MOST_WORDS = 8  # a log line goes on after its timestamp
_HAS_TIME = r"(?i)[0-9]:[0-9]{2}|[0-9] ?[ap]m\b|[0-9]T[0-9]"
_RESPELLINGS = (
    (r"^[A-Za-z ]+:\s+|^\[|\].*", ""),  # a label, or brackets
    (r"(?:UTC|GMT)(?=[+-][0-9])", ""),  # the parser would reverse its sign, as POSIX does
    (r"(?<=/[0-9]{4}):", " "),  # a web server's log
)


class Timestamp(NamedTuple):
    given: str
    wall: Wall
    offset: int | None = None
    abbreviation: str = ""
    has_time: bool = True

    @property
    def is_bare(self) -> bool:
        return self.offset is None and not self.abbreviation

    def readings(self, zone: Zone) -> tuple[Instant, ...]:
        """None in a gap and two in an overlap, if it is bare."""
        if self.offset is not None:
            return (Instant(self.wall - self.offset),)
        if not self.abbreviation:
            return zone.readings(self.wall)
        places = place_at(self.abbreviation, 0, after_am_pm=True)
        only = places[0] if places and len(places[0]) == 1 else ()
        for name in (zone.name, *only):
            if (offset := TZDATA.offset_called(name, self.abbreviation, self.wall)) is not None:
                return (Instant(self.wall - offset),)
        raise UsageError(
            f'"{self.given}": it is not clear what {self.abbreviation} is; give its offset'
        )


def parse_all(option: str, texts: Sequence[str], now: Instant) -> list[Timestamp]:
    """A timestamp that was pasted without quotes arrives as several words."""
    found = [_parsed(text, now) for text in texts]
    if not all(stamp and stamp.has_time for stamp in found):
        found = [_parsed(" ".join(texts), now, is_whole=True)] if len(texts) > 1 else found
    if not all(found):
        raise UsageError(
            f'{option}: "{" ".join(texts)}" is not a date or time such as 2027-03-14T07:00Z,'
            ' "Mar 14 07:00:01" or 1805007600'
        )
    return list(filter(None, found))


def _parsed(given: str, now: Instant, *, is_whole: bool = False) -> Timestamp | None:
    text = given.strip()[:200]
    if epoch := re.fullmatch(r"@?([0-9]{10}|[0-9]{9})(?:(?:[0-9]{3}){1,3}|\.[0-9]*)?", text):
        return Timestamp(given, Wall(epoch[1]), 0)
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    both = re.match(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-]", text)
    if both and max(int(both[1]), int(both[2])) <= 12 and int(both[1]) != int(both[2]):
        raise UsageError(f'"{given}": day and month could be either way round; write YYYY-MM-DD')
    words = text.split()
    for length in [len(words)] if is_whole else range(min(len(words), _MOST_WORDS), 0, -1):
        start = " ".join(words[:length])
        has_time = re.search(_HAS_TIME, start) is not None
        if has_time or length == len(words):
            with suppress(ValueError, OverflowError):
                return _dated(given, start, now)._replace(has_time=has_time)
    return None


def _dated(given: str, text: str, now: Instant) -> Timestamp:
    """Without a year, it is the latest such date that is not in the future."""
    names: list[str] = []

    def zone_of(name: str | None, offset: int | None) -> tzinfo | None:
        names.append(name or "")
        return None if offset is None else timezone(timedelta(seconds=offset))

    year = to_datetime(now).year
    defaults = (datetime(year, 1, 1), datetime(year - 1, 3, 3))
    moment, other = (parser.parse(text, default=default, tzinfos=zone_of) for default in defaults)
    if (moment.month, moment.day) != (other.month, other.day) or not 1970 <= moment.year <= 2200:
        raise ValueError("it has no date")
    moment = (other if to_wall(moment) > now + DAY else moment).replace(microsecond=0)
    offset = moment.utcoffset()
    if offset is None:
        return Timestamp(given, to_wall(moment), abbreviation="".join(names[-1:]))
    return Timestamp(given, to_wall(moment), int(offset.total_seconds()))
