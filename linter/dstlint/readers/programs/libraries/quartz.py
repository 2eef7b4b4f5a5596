"""Quartz and Quartz.NET."""

from collections.abc import Iterator

from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import cron_of
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site

_ZONE = "~(?i:inTimeZone)"


def read(program: Program) -> Iterator[Schedule]:
    scheduler = "quartz.net" if program.file.language.name == "c#" else "quartz"

    def daily(site: Site) -> Iterator[Schedule]:
        hour, minute = site.get("0"), site.get("1")
        if hour and minute:
            when = cron_of(["0", minute, hour, "?", "*", "*"], site.written)
            yield site.job(
                scheduler, when, site.get(_ZONE), "inTimeZone", name=site.text("~(?i:withIdentity)")
            )

    calls = "[cC]ronSchedule|WithCronSchedule|cronScheduleNonvalidatedExpression"
    whole = Form(
        scheduler,
        calls,
        r"^(?!.*Schedule\(\)\.\w*ronSchedule$)",
        "0",
        _ZONE,
        name="~(?i:withIdentity)",
    )
    bean = Form(scheduler, "setCronExpression", "", "0", "~setTimeZone")
    if "package org.quartz;" not in program.source.text:
        yield from forms.read(program, [whole])
        yield from program.at_calls("[dD]ailyAtHourAndMinute", daily)
        yield from (
            job._replace(zone=job.zone or _set_apart(program, job))
            for job in forms.read(program, [bean])
        )


def _set_apart(program: Program, job: Schedule) -> Value | None:
    """A bean gets its zone in a statement of its own."""
    return Value(None, job.written, AT_RUN_TIME) if "setTimeZone" in program.source.text else None
