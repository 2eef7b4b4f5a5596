"""AWS CDK, Pulumi and SST."""

import re
from collections.abc import Iterator

from dstlint.base.source import Source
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

_BY_CLASS = (  # these tell their service where a whole package is imported
    (r"CfnSchedule(?:Props)?\b|\bScheduleExpression[._]", "eventbridge-scheduler"),
    (r"\b(?:Cfn)?Rule(?:Props)?\b", "eventbridge-rule"),
)
_WHOLE_PACKAGE = (
    r"(?m)^(?:using Amazon\.CDK\.AWS|import software\.amazon\.awscdk\.services)\.(\w+)(?:\.\*|;)"
)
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


def _packages(site: Site) -> list[str]:
    return site.written.source.parsed(_imported_whole)


def _imported_whole(source: Source) -> list[str]:
    return list(dict.fromkeys(re.findall(_WHOLE_PACKAGE, source.text)))


def _in_packages(site: Site, *paths: str) -> str | None:
    """The scheduler of a class that is not imported by name."""
    packages = _packages(site)
    if not packages:
        return None
    named = (name for path in paths for sign, name in _BY_CLASS if re.search(sign, path))
    # The Scheduler's own classes have told by now.
    possible = {_scheduler_of(each) for each in packages} - {None, "eventbridge-scheduler"}
    return next(named, possible.pop() if len(possible) == 1 else None)


def cdk(program: Program) -> Iterator[Schedule]:
    makers = "(?:Schedule(?:Expression)?_)?(?i:cron|expression|rate)"  # Go puts the class first
    yield from program.at_calls(makers, _schedule)
    yield from resources(program)


def _schedule(site: Site) -> Iterator[Schedule]:
    path = f"cdk.{site.path}" if _packages(site) else site.path
    if not re.search(r"(?i)cdk.*[._]Schedule(?:Expression)?[._]\w+$", path):
        return
    outer = site.outer
    taker = outer.path if outer else ""
    scheduler = _scheduler_of(path) or _in_packages(site, site.path, taker) or "unknown"
    kind, first = site.name.lower().rpartition("_")[2], site.get("0")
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
    if options.node.tag and (last := options.chain()[-1:]) and last[0].name == "build":
        options = last[0]
    zone = site.get("timeZone|0.timeZone" if kind == "cron" else "timeZone|1")
    zone = zone or options.get("timeZone")
    has_zones = scheduler != "eventbridge-rule"
    yield site.job(
        scheduler,
        when,
        _zone(site, zone) if zone and has_zones else None,
        "timeZone" * has_zones,
        name=(outer or site).text("1|0"),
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
    call, constant = site.inner(node), re.search(r"TimeZone[._](\w+)", path_of(value_of(node)))
    name = constant[1] if constant else ""
    zones = (zone for zone in zone_names() if re.sub(r"\W", "_", zone.upper()) == name)
    known = next(zones, None) if name else None
    return made(known, node) if known else (call and name.lower() == "of" and call.get("0")) or node


def resources(program: Program) -> Iterator[Schedule]:
    yield from program.at_keys(_KEYS, _resource)
    yield from program.at_builders(_resource)


def _resource(site: Site) -> Iterator[Schedule]:
    """One that takes its schedule as text."""
    is_nameless = not site.node.tag or site.path == "New"  # a mapping, or C#'s `new()`
    call = site.outer if is_nameless else (site.name == "build" and site.origin) or site
    path = call.path if call else ""
    if site.written.source.mentions("using Pulumi"):
        path = f"pulumi.{path}"
    is_cdk = "cdk" in path or bool(_packages(site))
    is_resource = re.search(r"(?i)cfn|pulumi|sst|Property$", path)
    scheduler = is_resource and (_scheduler_of(path) or _in_packages(site, path))
    if scheduler and not (is_cdk and site.inner(site.get(_RESOURCE.when))):
        form = _RESOURCE._replace(scheduler=scheduler)
        form = form._replace(zone="") if scheduler in ("eventbridge-rule", "aws-glue") else form
        yield from forms.jobs_of(form, site)
