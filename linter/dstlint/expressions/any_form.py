"""Expressions whose scheduler is unknown: every reading that a common dialect gives."""

import re
from contextlib import suppress

from dstlint.base import lazy
from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import aws, cron, dialects, durations, fugit, groc, oncalendar, words
from dstlint.expressions.patterns import Calendar, Days, Pattern

_FIVE_FIELDS = (dialects.Cronie, dialects.Robfig, dialects.Fugit)
_SECONDS_FIRST = (dialects.Quartz, dialects.Spring, dialects.Fugit)
# Numbers and stars in the time fields, and a weekday by name or none: all dialects agree.
UNDISPUTED = lazy.regex(r"(?:[0-9,]+ |\*(?:/[0-9]+)? ){2}(?:[0-9,*]+ [0-9,*]+ \*|\* \* [1-6,]+)")


def parse(text: str) -> Pattern:
    if call := aws.CALL.fullmatch(text):
        with suppress(InvalidSchedule):
            return aws.parse_schedule(text)
        text = call[2] if call[1] != "at" else text
    text = text.removeprefix("cron ")
    if text[:6].lower() == "every ":
        with suppress(InvalidSchedule, NotModelled):
            return fugit.parse(text) if " at " in text else groc.parse(text)
    if interval := durations.with_units(re.sub(r"(?i)^@?every ", "", text)):
        return interval
    if not text.isdigit() and words.clock_time(text) is not None:
        return clock_time(text)
    if daily := re.fullmatch(r"(?i)daily (?:at )?(.*)", text):
        return clock_time(daily[1])
    if ":" in text:
        with suppress(InvalidSchedule):
            return oncalendar.parse(text)
    if (text[:1].isalpha() and text[0] != "H") or " of " in text:
        return groc.parse(text)
    return _cron_readings(text)


def clock_time(text: str) -> Calendar:
    minute = words.clock_time(text)
    if minute is None:
        raise InvalidSchedule(f'"{text}" is not a time of day')
    return Calendar((minute,), Days())


def _cron_readings(text: str) -> Calendar:
    readings: list[Calendar] = []
    five_fields = (dialects.Jenkins,) if text.startswith("H") else _FIVE_FIELDS
    for dialect in _SECONDS_FIRST if len(text.split()) > 5 else five_fields:
        with suppress(InvalidSchedule):
            reading = cron.parse(dialect, text)
            if UNDISPUTED.fullmatch(text):
                return reading
            if reading not in readings:
                readings.append(reading)
    if not readings:
        raise InvalidSchedule("no common cron dialect accepts it")
    first, *rivals = readings
    agreed_oddity = first.oddity if all(rival.oddity for rival in rivals) else ""
    return first._replace(rivals=tuple(rivals), oddity=agreed_oddity, weekday_shift=0)
