"""The grammars that are a small twist on another one."""

import re
from collections.abc import Callable
from functools import partial

from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import (
    any_form,
    cron,
    dialects,
    durations,
    fugit,
    groc,
    library_dialects,
    via_croniter,
)
from dstlint.expressions.patterns import Calendar, Pattern

Grammar = Callable[[str], Pattern]


def of(dialect: type[dialects.Dialect]) -> Grammar:
    return partial(cron.parse, dialect)


def _with_every(dialect: type[dialects.Dialect], text: str) -> Pattern:
    if text.startswith("@every "):
        return durations.go_duration(text.removeprefix("@every "))
    return cron.parse(dialect, text)


robfig = partial(_with_every, dialects.Robfig)
robfig_with_seconds = partial(_with_every, library_dialects.RobfigWithSeconds)


def robfig_1(text: str) -> Pattern:
    pattern = _with_every(library_dialects.Robfig1, text)
    if isinstance(pattern, Calendar) and len(text.split()) == 5:
        return pattern._replace(
            oddity="it is read with seconds first, so its minute counts as the second and its hour"
            " as the minute"
        )
    return pattern


def gocron(text: str) -> Pattern:
    return (robfig_with_seconds if len(text.split()) == 6 else robfig)(text)


def temporal(text: str) -> Pattern:
    if text.startswith("@every "):
        return durations.in_any_form(text.removeprefix("@every ")) or robfig(text)
    return cron.parse(library_dialects.Temporal, text.partition("#")[0])


def azure_timer(text: str) -> Pattern:
    span = durations.in_any_form(text) if ":" in text else None
    return span or cron.parse(library_dialects.NCrontab, text)


def pg_cron(text: str) -> Pattern:
    if seconds := re.fullmatch(r"(?i)([1-9]|[1-5][0-9]) +seconds?", text):
        return durations.interval(int(seconds[1]))
    if len(text.split()) != 5 and text[0] != "@":  # it reads five fields, and no further
        raise NotModelled("it is neither five fields nor 1 to 59 seconds")
    return cron.parse(dialects.PgCron, text.replace("$", "L"))


def cloud_scheduler(text: str) -> Pattern:
    is_english = re.search(r"every|:", text, re.I)
    return groc.parse(text) if is_english else cron.parse(dialects.Unix, text)


def dependabot(text: str) -> Pattern:
    """A `time`, or a `cronjob` in cron or English."""
    if " " in text:
        try:  # it behaves like fugit, but that it is built on fugit is not known
            return fugit.parse(text)
        except InvalidSchedule as error:
            raise NotModelled(f"expression not understood: {error}") from None
    if not re.fullmatch(r"(?:[01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise InvalidSchedule("the time must be hh:mm, with two digits each")
    return any_form.clock_time(text)


def prefect(text: str) -> Pattern:
    if "FREQ=" in text.upper():
        raise NotModelled("recurrence rules are not modelled")
    if interval := durations.in_any_form(text):
        return interval
    if not text.startswith("@") and len(text.split()) < 4:
        raise NotModelled("this duration is not understood")
    return via_croniter.parse(text)


def rufus(text: str) -> Pattern:
    return durations.ruby_duration(text) or fugit.parse(text)
