"""App Engine's English schedules, which Cloud Scheduler reads too."""

import re

from dstlint.base import lazy
from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import durations, words
from dstlint.expressions.patterns import ALL_MONTHS, Calendar, Days, Pattern
from dstlint.times.units import MINUTES_A_DAY

_TIME = r"[0-9]{1,2}:[0-9]{2}"
_INTERVAL = lazy.regex(
    rf"every ([0-9]{{1,6}}) (hours|mins|minutes)(?: (synchronized)| from ({_TIME}) to ({_TIME}))?"
)
_DATED = lazy.regex(rf"(.+?)(?: of (.+?))?(?: ({_TIME}))?")
_POSITIONS = ("1st first", "2nd second", "3rd third", "4th fourth", "5th fifth")


def parse(text: str) -> Pattern:
    english = re.sub(r" ?, ?", ",", " ".join(text.lower().split()))
    if match := _INTERVAL.fullmatch(english):
        every = durations.interval(int(match[1]) * durations.UNIT_SECONDS[match[2][0]])
        if not (match[3] or match[4]):
            return every
        first, last = _minute(match[4] or "0:00"), _minute(match[5] or "23:59")
        minutes = range(first, last + 1 + MINUTES_A_DAY * (last < first), every.seconds // 60)
        return Calendar(tuple(sorted(minute % MINUTES_A_DAY for minute in minutes)))
    if re.match(r"every [0-9]+ (day|week|month)", english):
        raise InvalidSchedule("an interval must be in minutes, mins or hours")
    match = _DATED.fullmatch(english)
    days = _days(match[1], _months(match[2] or "month")) if match else None
    if match is None or days is None or match[3] is None:
        raise NotModelled("this English wording is not understood")
    return Calendar((_minute(match[3]),), days)


def _minute(text: str) -> int:
    hour, minute = map(int, text.split(":"))
    if hour > 23 or minute > 59:
        raise InvalidSchedule(f"{text} is not a time of day")
    return hour * 60 + minute


def _months(text: str) -> frozenset[int]:
    numbers = [words.month_number(name) for name in text.split(",")]
    known = frozenset(number for number in numbers if number)
    return ALL_MONTHS if text == "month" else known if None not in numbers else frozenset()


def _days(text: str, months: frozenset[int]) -> Days | None:
    if not months:
        return None
    if text == "every day":
        return Days(months=months)
    if re.fullmatch(r"[0-9]{1,2}(?:,[0-9]{1,2})*", text):
        return Days(month_days=frozenset(map(int, text.split(","))), months=months)
    which, _, names = text.partition(" ")
    if not re.fullmatch(rf"{words.WEEKDAY}(?:,{words.WEEKDAY})*", names):
        return None
    weekdays = words.weekdays_in(names)
    if which == "every":
        return Days(weekdays=weekdays, months=months)
    wanted = set(which.split(","))
    positions = [n for n, spelt in enumerate(_POSITIONS, 1) if wanted & set(spelt.split())]
    if len(positions) != len(wanted):
        return None
    nth = frozenset((weekday, position) for weekday in weekdays for position in positions)
    return Days(weekdays=frozenset(), months=months, nth_weekdays=nth)
