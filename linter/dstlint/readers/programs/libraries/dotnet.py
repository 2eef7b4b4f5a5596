"""Hangfire, and the timer triggers of Azure Functions."""

import re
from collections.abc import Iterator

from dstlint.documents import terms
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core.derived import Deferred, value_of
from dstlint.readers.core.repository import function_app_zone
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import cron_of, value_at, weekday_number
from dstlint.readers.programs.folding import path_of
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site

# For each method of `Cron`: the fields that its arguments set, in their order, and the defaults.
_HELPERS = {
    "Minutely": ((), "* * * * *"),
    "Hourly": ((0,), "0 * * * *"),
    "Daily": ((1, 0), "0 0 * * *"),
    "Weekly": ((4, 1, 0), "0 0 * * 1"),
    "Monthly": ((2, 1, 0), "0 0 1 * *"),
    "Yearly": ((3, 2, 1, 0), "0 0 1 1 *"),
    "Never": ((), "0 0 31 2 *"),
}
_STEPS = {
    "MinuteInterval": "*/{} * * * *",
    "HourInterval": "0 */{} * * *",
    "DayInterval": "0 0 */{} * *",
}
_POSITIONS = {"minute": 0, "hour": 1, "day": 2, "month": 3, "dayOfWeek": 4}
_TIMERS = (
    Form("azure-functions", "TimerTrigger", "", "schedule|0", name="~Function(?:Name)?"),
    Form("azure-functions", "timer_trigger|schedule", r"^azure\.functions", "schedule"),
    Form("azure-functions", "timer", "^@azure/functions", "1.schedule|0.schedule", name="0"),
)


def hangfire(program: Program) -> Iterator[Schedule]:
    return program.at_calls("AddOrUpdate", _recurring_job)


def _recurring_job(site: Site) -> Iterator[Schedule]:
    written = site.written.items[1:]
    method = next((n for n, node in enumerate(written) if node.tag == terms.FUNCTION), None)
    is_own = site.is_of("(?i)recurring") or "Hangfire" in site.written.source.text
    position = 2 if method is None else method + 1
    when = (
        site.get(f"cronExpression|{position}")
        if is_own and (method is not None or site.is_of("(?i)recurring"))
        else None
    )
    if when is None:
        return
    options = site.get(f"timeZone|options|{position + 1}")
    zone = site.get(f"options.TimeZone|{position + 1}.TimeZone") if site.inner(options) else options
    value = _expression(site, when)
    is_on = value.text != _HELPERS["Never"][1]
    name = site.text("recurringJobId|0") or (written[0].span.text[:60] if method else "")
    yield site.job(
        "hangfire", value, zone, "RecurringJobOptions.TimeZone", name=name, enabled=is_on
    )


def _expression(site: Site, when: Node) -> Value:
    value = value_of(when)
    if value.tag == terms.FUNCTION:
        value = site.folding.returned(value, when)
    helper, call = re.search(r"(?:^|\.)Cron\.(\w+)", path_of(value)), site.inner(value)
    if helper and helper[1] in _STEPS and call and (step := call.text("0")):
        return Value(_STEPS[helper[1]].format(step), when.span)
    if not helper or helper[1] not in _HELPERS:
        return value_at(Deferred(when, lambda: value))
    positions, defaults = _HELPERS[helper[1]]
    given = dict(zip(positions, call.node.items[1:] if call else (), strict=False))
    given |= (
        {_POSITIONS[key]: node for key, node in call.node.fields.items() if key in _POSITIONS}
        if call
        else {}
    )
    fields = [
        weekday_number(given[n]) if n in given else text for n, text in enumerate(defaults.split())
    ]
    return cron_of(fields, when)._replace(span=when.span)


def timers(program: Program) -> Iterator[Schedule]:
    for job in forms.read(program, _TIMERS):
        if (job.expression.text or "").startswith("%"):  # the name of a setting
            job = job._replace(expression=Value(None, job.expression.span, AT_RUN_TIME))
        yield job._replace(host_zone=function_app_zone(program.context))
