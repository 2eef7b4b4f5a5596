"""Renovate's windows, as the minutes in which they are open."""

import re

from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import cron, library_dialects, shapes, words
from dstlint.expressions.patterns import ALL_WEEKDAYS, Calendar, Days
from dstlint.times.units import MINUTES_A_DAY

_BOUND = r"\b(after|before) ([0-9]{1,2}(?::[0-9]{2})? ?(?:[ap]m)?)"
_FIRST_DAY = r"on the first day of the month|every month|monthly"
_FILLER = r"\b(?:and|on|every|the|day|also)\b|[ ,]"


def parse(text: str) -> Calendar:
    if not shapes.is_cron(text):
        return _english(text.lower())
    try:
        calendar = cron.parse(library_dialects.Croner, text)
    except InvalidSchedule as error:
        raise NotModelled(f"expression not understood: {error}") from None
    if text[0] != "*" or len(calendar.minutes) != 60 * len(calendar.hours):
        raise InvalidSchedule("it names a window, so its minute must be *")
    assert isinstance(calendar.days, Days)
    return calendar._replace(days=calendar.days._replace(either=False))


def _english(text: str) -> Calendar:
    bounds = {side: words.clock_time(time.strip()) for side, time in re.findall(_BOUND, text)}
    rest, is_monthly = re.subn(_FIRST_DAY, "", re.sub(_BOUND, "", text))
    days = re.sub(r"\b(?:on|every)\b", "", rest)
    if None in bounds.values() or (
        re.sub(_FILLER, "", rest) and not words.names_only_weekdays(days)
    ):
        raise NotModelled("this window is not understood")
    start = bounds.get("after") or 0
    end = bounds.get("before") or (5 * 60 if text in ("monthly", "every month") else MINUTES_A_DAY)
    minutes = range(start, end) if start < end else (*range(end), *range(start, MINUTES_A_DAY))
    weekdays = words.weekdays_in(rest) or ALL_WEEKDAYS
    return Calendar(
        tuple(minutes), Days(frozenset({1}), weekdays) if is_monthly else Days(weekdays=weekdays)
    )
