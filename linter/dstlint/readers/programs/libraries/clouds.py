"""AWS CDK, Pulumi and SST."""

import re
from collections.abc import Iterator

from dstlint.documents.nodes import Node
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import made
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import cron_of, interval_of, value_at
from dstlint.readers.programs.folding import path_of
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.times.names import zone_names

_BY_MODULE = (  # the first that a path names
    (r"application_?autoscaling|appautoscaling", "aws-app-autoscaling"),
    (r"autoscaling", "aws-autoscaling"),
    (r"scheduler|ScheduleExpression|CronV2", "eventbridge-scheduler"),
    (r"backup", "aws-backup"),
    (r"glue", "aws-glue"),
    (r"MaintenanceWindow", "aws-ssm"),
    (r"events|synthetics|EventRule|onSchedule|sst.*Cron", "eventbridge-rule"),
)
_RESOURCE = Form(
    "",
    "",
    "",
    "scheduleExpression|schedule|recurrence",
    "scheduleExpressionTimezone|timeZone|scheduleTimezone",
    off=("state=DISABLED", "enabled=false", "isEnabled=false", "paused=true", "suspend=true"),
)
_KEYS = r"(?i:schedule_?expression|schedule|recurrence)"
_UNITS = {"d": "day", "h": "hour", "m": "minute", "s": "second"}


def _scheduler_of(path: str) -> str | None:
    if re.search(r"(?i)cloudscheduler|CronJob", path):
        return "kubernetes" if "CronJob" in path else "cloud-scheduler"
    return next((name for pattern, name in _BY_MODULE if re.search(pattern, path, re.I)), None)


def cdk(program: Program) -> Iterator[Schedule]:
    yield from program.at_calls("(?i:cron|expression|rate)", _schedule)
    yield from resources(program)


def _schedule(site: Site) -> Iterator[Schedule]:
    # C# imports a whole namespace, so the class's own name tells nothing.
    spaces = re.findall(r"(?m)^using Amazon\.CDK\.AWS\.(\w+);", site.written.source.text)
    path = f"cdk.{'.'.join(spaces)}.{site.path}" if spaces else site.path
    if not re.search(r"(?i)cdk.*[._]Schedule(?:Expression)?[._]\w+$", path):
        return
    scheduler, kind, first = _scheduler_of(path) or "unknown", site.name.lower(), site.get("0")
    if kind == "cron":
        when = _cron(site, is_unix=scheduler == "aws-autoscaling")
    else:
        when = (value_at if kind == "expression" else _rate)(first or site.written)
    holder = site.written.parent
    options = (
        Site.at(site.folding, holder)
        if holder and (holder.fields or holder.tag == "invoke")
        else site
    )
    zone = site.get("timeZone|0.timeZone|1") or options.get("timeZone")
    has_zones = scheduler != "eventbridge-rule"
    yield site.job(
        scheduler,
        when,
        _zone(site, zone) if zone and has_zones else None,
        "timeZone" * has_zones,
        name=(site.outer or site).text("1|0"),
        enabled=options.text("enabled") != "false",
    )


def _cron(site: Site, *, is_unix: bool) -> Value:
    minute, hour, day, month, weekday, year = (
        site.get(f"{key}|0.{key}") for key in ("minute", "hour", "day", "month", "weekDay", "year")
    )
    if is_unix:
        return cron_of(
            [field or "*" for field in (minute, hour, day, month, weekday)], site.written
        )
    days = (day or ("?" if weekday else "*"), month or "*", weekday or "?")
    return cron_of([minute or "*", hour or "*", *days, year or "*"], site.written, "cron({})")


def _rate(duration: Node) -> Value:
    value = interval_of(duration)
    amount = re.fullmatch(r"every ([0-9]+)(\w)", value.text or "")
    text = amount and f"rate({amount[1]} {_UNITS[amount[2]]}{'s' * (amount[1] != '1')})"
    return value._replace(text=text) if text else value


def _zone(site: Site, node: Node) -> Node:
    """`TimeZone.EUROPE_LONDON`, or `TimeZone.of(name)`."""
    call, name = site.inner(node), path_of(value_of(node)).partition("TimeZone.")[2]
    zones = (zone for zone in zone_names() if re.sub(r"\W", "_", zone.upper()) == name)
    known = next(zones, None) if name else None
    return made(known, node) if known else (call and call.name == "of" and call.get("0")) or node


def resources(program: Program) -> Iterator[Schedule]:
    return program.at_keys(_KEYS, _resource)


def _resource(site: Site) -> Iterator[Schedule]:
    """One that takes its schedule as text."""
    call = site if site.node.tag else site.outer
    scheduler = call and call.is_of(r"(?i)cfn|pulumi|sst|Property$") and _scheduler_of(call.path)
    if (scheduler and not site.inner(site.get(_RESOURCE.when))) or (
        scheduler and call and "cdk" not in call.path
    ):
        form = _RESOURCE._replace(scheduler=scheduler)
        form = form._replace(zone="") if scheduler in ("eventbridge-rule", "aws-glue") else form
        yield from forms.jobs_of(form, site)
