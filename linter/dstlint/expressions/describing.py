"""A pattern in plain words."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from dstlint.expressions.patterns import (
    ALL_MONTH_DAYS,
    ALL_MONTHS,
    ALL_WEEKDAYS,
    Calendar,
    DayRule,
    Days,
    DaysLater,
    Interval,
    Pattern,
    minutes_of_day,
)
from dstlint.expressions.standard import standard_cron
from dstlint.expressions.words import show_weekdays
from dstlint.times.showing import show_clock, show_period
from dstlint.times.units import MINUTE, MINUTES_A_DAY, MONTH_NAMES, WEEKDAY_NAMES

_TIMES_LISTED = 6


def in_words(pattern: Pattern) -> str:
    if isinstance(pattern, Interval):
        return f"every {show_period(pattern.seconds)} of elapsed time"
    if not pattern.minutes:
        return "never"
    picked = f", or up to {pattern.spread} minutes later as the scheduler picks" * bool(
        pattern.spread
    )
    rivals = " (in one dialect; others read it otherwise)" * any(
        rival[:3] != pattern[:3] and standard_cron(pattern) is None for rival in pattern.rivals
    )
    return f"{_times(pattern)}{picked}, {_days(pattern.days)}{rivals}"


def _times(calendar: Calendar) -> str:
    minutes, seconds, hours = calendar.minutes, calendar.seconds, calendar.hours
    if len(minutes) <= _TIMES_LISTED and len(seconds) == 1:
        return f"at {_joined([show_clock(minute * MINUTE + seconds[0]) for minute in minutes])}"
    within = "" if seconds == (0,) else f", at {_counted('second', seconds)}"
    steps = {later - minute for minute, later in pairwise(minutes)}
    first, last = (show_clock(minute * MINUTE) for minute in (minutes[0], minutes[-1]))
    if len(steps) == 1:
        step = steps.pop()
        every = f"every {show_period(step * MINUTE)}"
        if step * len(minutes) == MINUTES_A_DAY and step <= 60:
            return every + f" from minute {minutes[0]}" * bool(minutes[0]) + within
        return f"{every} from {first} to {last}{within}"
    past = frozenset(minute % 60 for minute in minutes)
    if minutes_of_day(frozenset(hours), past) != minutes:
        return f"{len(minutes)} times from {first} to {last}{within}"
    of_hours = "every hour" if len(hours) == 24 else _counted("hour", hours)
    return f"at {_counted('minute', past)} of {of_hours}{within}"


def _days(days: DayRule) -> str:
    if isinstance(days, DaysLater):
        return f"{days.offset} days later than {_days(days.days)}"
    if not isinstance(days, Days):
        return "on some days"
    dates = [_counted("day", [d for d in days.month_days if d > 0])] * any(
        d > 0 for d in days.month_days
    )
    dates += (f"the {_ordinal(day)} day" for day in sorted(days.month_days) if day < 0)
    dates += (f"the weekday nearest the {_ordinal(near.day)}" for near in days.workdays)
    weekdays = [show_weekdays(days.weekdays)] * bool(days.weekdays)
    weekdays += (
        f"the {_ordinal(nth)} {WEEKDAY_NAMES[day]} of the month"
        for day, nth in sorted(days.nth_weekdays)
    )
    limits = [
        *[f"{_joined(dates)} of the month"] * (not days.month_days >= ALL_MONTH_DAYS),
        *[_joined(weekdays)] * (days.weekdays != ALL_WEEKDAYS),
    ]
    if not ((dates and weekdays) or days.either):
        return "on no day"
    is_daily = not limits or (days.either and len(limits) < 2)
    words = (
        "every day"
        if is_daily
        else "on " + (" and also on " if days.either else " if it is ").join(limits)
    )
    if days.months != ALL_MONTHS:
        words += f" in {_joined([MONTH_NAMES[month - 1] for month in sorted(days.months)])}"
    return words if days.years is None else f"{words} of {_counted('year', days.years)}"


def _ordinal(number: int) -> str:
    if number < 0:
        return "last" if number == -1 else f"{_ordinal(-number)} to last"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 * (number // 10 != 1), "th")
    return f"{number}{ending}"


def _counted(unit: str, numbers: Iterable[int]) -> str:
    ordered = sorted(numbers)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(ordered), lambda p: p[1] - p[0])]
    parts = [
        p for run in runs for p in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))
    ]
    return f"{unit}{'s' * (len(ordered) > 1)} {_joined(parts)}"


def _joined(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
