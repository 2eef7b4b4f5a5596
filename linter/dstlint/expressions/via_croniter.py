"""Expressions for the job runners built on croniter, read by croniter itself."""

import re
from contextlib import suppress
from datetime import datetime, time
from functools import lru_cache
from typing import NamedTuple

from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import cron, dialects
from dstlint.expressions.any_form import UNDISPUTED
from dstlint.expressions.patterns import Calendar, DayRule, Days, minutes_of_day
from dstlint.times.units import date_of


class _CroniterDays(NamedTuple):
    expression: str
    run_time: time

    @lru_cache(maxsize=8192)  # noqa: B019 (a tuple of two small values)
    def includes(self, day: int) -> bool:
        from croniter import croniter

        return bool(croniter.match(self.expression, datetime.combine(date_of(day), self.run_time)))


def parse(text: str) -> Calendar:
    if UNDISPUTED.fullmatch(text):  # croniter takes as long to load as a whole run of the hook
        with suppress(InvalidSchedule):
            return cron.parse(dialects.Cronie, text)
    from croniter import croniter

    if re.search(r"(?:^|[ ,])[HR](?:$|[ ,(/])", text, re.I):
        raise NotModelled("hashed and random fields are not known until the job is loaded")
    if re.search(r"[0-9]{10}", text):
        raise InvalidSchedule("a number is out of range")
    try:
        fields = croniter.expand(text)[0]
    except ValueError as error:
        raise InvalidSchedule(str(error).rstrip(".")) from error

    def numbers(index: int, count: int) -> frozenset[int]:
        field = fields[index] if index < len(fields) else [0]
        return frozenset(range(count) if "*" in field else map(int, field))

    minutes, hours, seconds = numbers(0, 60), numbers(1, 24), numbers(5, 60)
    days: DayRule = _CroniterDays(text, time(min(hours), min(minutes), min(seconds)))
    if len(fields) < 7 and not re.search(r"[#?]|\b[0-9]*[lw][0-9]*\b", text, re.I):
        days = Days(
            numbers(2, 32) - {0},
            frozenset(day % 7 for day in numbers(4, 7)),
            numbers(3, 13) - {0},
            either="*" not in (*fields[2], *fields[4]),
        )
    return Calendar(minutes_of_day(hours, minutes), days, tuple(sorted(seconds)))
