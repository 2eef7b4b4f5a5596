"""NestJS's `@Cron` and `@Interval`."""

import re
from collections.abc import Iterator

from dstlint.expressions.words import clock_time
from dstlint.model.schedule import Schedule
from dstlint.readers.core.derived import value_of
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import value_at
from dstlint.readers.programs.folding import path_of
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.libraries.node import runner_of, with_offset
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site

_LIBRARY = "^@nestjs/schedule"
# The names of CronExpression spell their times. `h` is an hour such as 9AM, 11_30AM or NOON.
_NAMED = {
    r"EVERY_SECOND": "* * * * * *",
    r"EVERY_(\d+)_SECONDS": "*/{0} * * * * *",
    r"EVERY_MINUTE": "* * * * *",
    r"EVERY_(\d+)_MINUTES": "*/{0} * * * *",
    r"EVERY_HOUR": "0 * * * *",
    r"EVERY_(\d+)(?:_HOURS|ND_HOUR)": "0 */{0} * * *",
    r"EVERY_2ND_HOUR_FROM_1AM_THROUGH_11PM": "0 1-23/2 * * *",
    r"EVERY_DAY_AT_h": "{minute} {hour} * * *",
    r"MONDAY_TO_FRIDAY_AT_h": "{minute} {hour} * * 1-5",
    r"EVERY_1ST_DAY_OF_MONTH_AT_h": "{minute} {hour} 1 * *",
    r"EVERY_30_MINUTES_BETWEEN_(\d+)AM_AND_h": "*/30 {0}-{hour} * * *",
    r"EVERY_WEEK": "0 0 * * 0",
    r"EVERY_WEEKDAY": "0 0 * * 1-5",
    r"EVERY_WEEKEND": "0 0 * * 6,0",
    r"EVERY_(\d+)(?:_MONTHS|ND_MONTH)": "0 0 1 */{0} *",
    r"EVERY_QUARTER": "0 0 1 */3 *",
    r"EVERY_YEAR": "0 0 1 1 *",
}


def read(program: Program) -> Iterator[Schedule]:
    runner = runner_of(program, "@nestjs/schedule")

    def job(site: Site) -> Iterator[Schedule]:
        if (when := site.get("0")) and site.is_of(_LIBRARY):
            value = value_at(when)
            text = _named(path_of(value_of(when)).partition(".CronExpression.")[2])
            value = value._replace(text=text, doubt=None) if text else value
            is_on = site.text("1.disabled") != "true"
            schedule = site.job(
                runner,
                value,
                site.get("1.timeZone"),
                "timeZone",
                name=site.text("1.name"),
                enabled=is_on,
            )
            yield with_offset(schedule, site, "1.utcOffset")

    yield from program.at_calls("Cron", job)
    yield from forms.read(program, [Form(runner, "Interval", _LIBRARY, every="1|0", unit=0.001)])


def _named(name: str) -> str | None:
    for pattern, form in _NAMED.items():
        if match := re.fullmatch(pattern.replace("h", r"(?P<time>\w+)"), name):
            time = clock_time((match.groupdict().get("time") or "noon").lower().replace("_", ":"))
            hour, minute = divmod(time or 0, 60)
            return None if time is None else form.format(*match.groups(), hour=hour, minute=minute)
    return None
