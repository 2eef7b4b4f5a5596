"""systemd's `OnCalendar=`: [weekdays] [[year-]month-day] [hour:minute[:second]]."""

import re

from dstlint.base import lazy
from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions.patterns import ALL_WEEKDAYS, Calendar, Days, minutes_of_day
from dstlint.times.units import WEEKDAY_NAMES

SHORTHANDS = {
    "minutely": "*-*-* *:*:00",
    "hourly": "*-*-* *:00:00",
    "daily": "*-*-* 00:00:00",
    "weekly": "Mon *-*-* 00:00:00",
    "monthly": "*-*-01 00:00:00",
    "quarterly": "*-01,04,07,10-01 00:00:00",
    **dict.fromkeys(
        ("semiannually", "semi-annually", "biannually", "bi-annually"), "*-01,07-01 00:00:00"
    ),
    **dict.fromkeys(("yearly", "annually", "anually"), "*-01-01 00:00:00"),
}
_DATE = lazy.regex(r"(?:([^-~]+)-)?([^-~]+)([-~])([^-~]+)")
_ITEM = lazy.regex(r"([0-9]{1,9})(?:\.\.([0-9]{1,9}))?(?:/([0-9]{1,9}))?")
_MONDAY_FIRST = [name.lower() for name in (*WEEKDAY_NAMES[1:], WEEKDAY_NAMES[0])]


def parse(text: str) -> Calendar:
    if re.fullmatch(r"@[0-9]+", text) or re.search(r":\S*:\S*[0-9]\.[0-9]", text):
        raise NotModelled("epoch times and fractions of a second are not modelled")
    words = SHORTHANDS.get(text.lower(), text).split()
    if not words:
        raise InvalidSchedule("it is empty")
    weekdays = _weekdays(words.pop(0)) if words[0][0].isalpha() else ALL_WEEKDAYS
    days = _date(words.pop(0)) if words and ":" not in words[0] else Days()
    clock = words.pop(0).split(":") if words else ["0", "0"]
    if words or len(clock) not in (2, 3):
        raise InvalidSchedule("it must be [weekdays] [year-month-day] [hour:minute[:second]]")
    hour, minute, second = (*clock, "0")[:3]
    return Calendar(
        minutes_of_day(_values("hour", hour, 0, 23), _values("minute", minute, 0, 59)),
        days._replace(weekdays=weekdays),
        tuple(sorted(_values("second", second, 0, 59))),
        open_hour_step=any("/" in item and ".." not in item for item in hour.split(",")),
    )


def _weekdays(text: str) -> frozenset[int]:
    weekdays: set[int] = set()
    for item in text.removesuffix(",").split(","):
        ends = [_weekday(name) for name in re.split(r"\.\.|-", item, maxsplit=1)]
        if ends[0] > ends[-1]:
            raise InvalidSchedule(f'the range "{item}" runs backward; weeks start on Monday')
        weekdays.update((index + 1) % 7 for index in range(ends[0], ends[-1] + 1))
    return frozenset(weekdays)


def _weekday(name: str) -> int:
    for index, known in enumerate(_MONDAY_FIRST):
        if name.lower() in (known, known[:3]):
            return index
    raise InvalidSchedule(f'"{name}" is neither a weekday nor a word such as "daily"')


def _date(text: str) -> Days:
    match = _DATE.fullmatch(text)
    if match is None:
        raise InvalidSchedule(f'"{text}" is neither a date nor a time')
    year, month, separator, day = match.groups()
    if separator == "~" and day != "*":
        month_days = frozenset(-n for n in _values("day", day, 1, 28, counts_down=True))
    else:
        month_days = _values("day", day, 1, 31)
    return Days(
        month_days=month_days,
        months=_values("month", month, 1, 12),
        years=None if year in (None, "*") else _values("year", year, 1970, 2199),
    )


def _values(name: str, text: str, low: int, high: int, counts_down: bool = False) -> frozenset[int]:
    if text == "*":
        return frozenset(range(low, high + 1))
    values: set[int] = set()
    for item in text.split(","):
        match = _ITEM.fullmatch(item)
        if match is None:
            raise InvalidSchedule(f'"{item}" is not a valid {name}; write N, N..M or N/step')
        first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
        if name == "year":
            first, last = (n + (2000 if n < 70 else 1900 if n < 100 else 0) for n in (first, last))
        if step == 0 or first > last:
            raise InvalidSchedule(f'"{item}" is not a valid {name} range')
        repeats = match[3] is not None and match[2] is None
        if counts_down and repeats:
            step = -step
        last = first + step if repeats else last - (last - first) % step
        if not (low <= first <= high and low <= last <= high):
            raise InvalidSchedule(f'{name} "{item}" does not fit in {low}..{high}')
        end = (low - 1 if step < 0 else high + 1) if repeats else last + 1
        values.update(range(first, end, step))
    return frozenset(values)
