"""AWS's `cron()`, `rate()` and `at()`."""

import re

from dstlint.base import lazy
from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import cron, durations
from dstlint.expressions.dialects import Aws, AwsWithSeconds, AwsYearOptional
from dstlint.expressions.patterns import Pattern, once_at
from dstlint.times.units import parse_moment, to_wall

CALL = lazy.regex(r"(cron|rate|at)\((.*)\)", re.S)
_RATE = lazy.regex(r"([0-9]{1,9}) (minute|hour|day)(s?)")
_AT = lazy.regex(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}")


def parse_schedule(text: str) -> Pattern:
    """As EventBridge Scheduler reads it."""
    return _parse(text, is_rule=False)


def parse_rule(text: str) -> Pattern:
    """As an EventBridge rule reads it: with a year, strict plurals and no `at()`."""
    return _parse(text, is_rule=True)


def parse_maintenance_window(text: str) -> Pattern:
    """Systems Manager also takes seconds, as a first field of seven."""
    call = CALL.fullmatch(text)
    if call and call[1] == "cron" and len(call[2].split()) == 7:
        return cron.parse(AwsWithSeconds, call[2])
    return parse_schedule(text)


def _parse(text: str, *, is_rule: bool) -> Pattern:
    call = CALL.fullmatch(text)
    if call is None or (is_rule and call[1] == "at"):
        forms = "cron(...) or rate(...)" if is_rule else "cron(...), rate(...) or at(...)"
        raise InvalidSchedule(f"it must be {forms}")
    function, argument = call.groups()
    if function == "cron":
        # AWS's own linter and samples allow a comma after each field.
        return cron.parse(Aws if is_rule else AwsYearOptional, re.sub(r",(\s|$)", " ", argument))
    if function == "at":
        moment = parse_moment(argument) if _AT.fullmatch(argument) else None
        if moment is None:
            raise InvalidSchedule("at() takes a real yyyy-mm-ddThh:mm:ss, without an offset")
        return once_at(to_wall(moment))
    rate = _RATE.fullmatch(argument)
    if rate is None and _RATE.fullmatch(argument.lower()):
        raise NotModelled("a unit in capitals is not known to be accepted or refused")
    if rate is None:
        raise InvalidSchedule("rate() takes a number and minutes, hours or days")
    count = int(rate[1])
    if is_rule and count and bool(rate[3]) == (count == 1):
        raise InvalidSchedule("the unit must be singular for 1 and plural otherwise")
    return durations.interval(count * durations.UNIT_SECONDS[rate[2][0]])
