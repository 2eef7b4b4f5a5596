"""Clock times, weekdays and months as words, shared by the English grammars."""

import re

from dstlint.base import lazy
from dstlint.times.units import MONTH_NAMES, WEEKDAY_NAMES

WEEKDAY = r"(?:mon|tue|tues|wed|wednes|thu|thur|thurs|fri|sat|satur|sun)(?:day)?"
CLOCK = lazy.regex(
    r"([0-9]{1,2})(?::([0-5][0-9]))?(?::00)? ?([ap]\.?m\.?)?|noon|midday|midnight", re.I
)
WORKDAYS = frozenset(range(1, 6))
_WEEKDAY_SPAN = lazy.regex(
    rf"\b({WEEKDAY})s?(?: ?(?:-|\u2013|\.\.|to|through|thru) ?({WEEKDAY})s?)?\b|\b(weekday"
    r"|weekend)s?\b",
    re.I,
)


def minute_of_day(hour: int, minute: int, half: str | None) -> int | None:
    """`half` is some spelling of am or pm, or None on the 24-hour clock."""
    if half:
        return (hour % 12 + 12 * (half[0] in "pP")) * 60 + minute if hour <= 12 else None
    return hour % 24 * 60 + minute if hour <= 24 else None


def clock_time(text: str) -> int | None:
    """The minute of the day for `02:15`, `5 pm` or `noon`."""
    match = CLOCK.fullmatch(text)
    if match is None:
        return None
    if match[1] is None:
        return 0 if text.lower() == "midnight" else 720
    return minute_of_day(int(match[1]), int(match[2] or 0), match[3])


def weekday_number(name: str) -> int:
    return [known[:3] for known in WEEKDAY_NAMES].index(name[:3].title())


def month_number(name: str) -> int | None:
    spelt = name.title()
    return next((n for n, known in enumerate(MONTH_NAMES, 1) if spelt in (known, known[:3])), None)


def weekdays_in(text: str) -> frozenset[int]:
    """Every weekday that the text names, alone, in a range or as "weekdays"."""
    weekdays: set[int] = set()
    for first, last, group in _WEEKDAY_SPAN.findall(text):
        if group:
            weekdays |= WORKDAYS if group.lower() == "weekday" else {0, 6}
        else:
            start, stop = weekday_number(first), weekday_number(last or first)
            weekdays.update((start + step) % 7 for step in range((stop - start) % 7 + 1))
    return frozenset(weekdays)


def names_only_weekdays(text: str) -> bool:
    rest = _WEEKDAY_SPAN.sub("", text)
    return rest != text and not re.sub(r"\b(?:and|or)\b|[ ,]", "", rest)


def show_weekdays(weekdays: frozenset[int]) -> str:
    for start in (1, 2, 3, 4, 5, 6, 0):
        run = [(start + step) % 7 for step in range(len(weekdays))]
        if len(run) > 2 and weekdays == set(run):
            return f"{WEEKDAY_NAMES[run[0]]} to {WEEKDAY_NAMES[run[-1]]}"
    return ", ".join(WEEKDAY_NAMES[day] for day in sorted(weekdays, key=lambda day: (day - 1) % 7))
