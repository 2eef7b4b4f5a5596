"""Elapsed intervals: `24h`, `1h30m`, `7 days`, `P1D`, `24:00:00`."""

import re

from dstlint.base import lazy
from dstlint.base.errors import InvalidSchedule
from dstlint.expressions.patterns import Interval
from dstlint.times.units import DAY, HOUR, MINUTE

UNIT_SECONDS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})?"
_UNIT = r"w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?"
_TERM = lazy.regex(rf"({_NUMBER}) ?({_UNIT})", re.I)
_TERMS = lazy.regex(rf"(?:{_NUMBER} ?(?:{_UNIT}) ?){{1,5}}", re.I)
_ISO = lazy.regex(r"P((?:[0-9]{1,9}[WD])*)(?:T((?:[0-9]{1,9}[HMS])+))?")
_STOPWATCH = lazy.regex(r"([0-9]{1,4}):([0-5][0-9]):([0-5][0-9])")
_RUBY_TERM = rf"({_NUMBER}) ?(y(?:ears?)?|months?|M|{_UNIT})"
_GO = lazy.regex(rf"(?:{_NUMBER}(?:ns|[uµm]s|[hms]))+")


def interval(seconds: float) -> Interval:
    if seconds < 1:
        raise InvalidSchedule("the interval must be positive")
    return Interval(int(seconds))


def with_units(text: str) -> Interval | None:
    """The interval, if the text spells one with units."""
    if iso := _ISO.fullmatch(text):
        text = iso[1] + (iso[2] or "")
    if not _TERMS.fullmatch(text):
        return None
    return interval(
        sum(float(n) * UNIT_SECONDS[unit[0].lower()] for n, unit in _TERM.findall(text))
    )


def in_any_form(text: str) -> Interval | None:
    """As `with_units`, and also bare seconds and HH:MM:SS."""
    if watch := _STOPWATCH.fullmatch(text):
        return interval(int(watch[1]) * HOUR + int(watch[2]) * MINUTE + int(watch[3]))
    return interval(float(text)) if re.fullmatch(_NUMBER, text) else with_units(text)


def ruby_duration(text: str) -> Interval | None:
    """As rufus-scheduler reads one: `M` is 30 days and `m` a minute, and a number is seconds."""
    if re.fullmatch(_NUMBER, text):
        return interval(float(text))
    if not re.fullmatch(rf"(?:{_RUBY_TERM}(?:,? and |, ?| ?)){{1,7}}", text):
        return with_units(text)
    sizes = {**UNIT_SECONDS, "M": 30 * DAY, "y": 365 * DAY}
    terms = re.findall(_RUBY_TERM, text)
    return interval(sum(float(n) * sizes["M" if u[:2] == "mo" else u[0]] for n, u in terms))


def go_duration(text: str) -> Interval:
    if not _GO.fullmatch(text):
        raise InvalidSchedule(f'"{text}" is not a Go duration, whose longest unit is h')
    whole_units = re.findall(rf"({_NUMBER})([hms])(?!s)", text)
    return Interval(max(int(sum(float(n) * UNIT_SECONDS[unit] for n, unit in whole_units)), 1))
