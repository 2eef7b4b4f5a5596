"""APScheduler, and Flask-APScheduler around it."""

from collections.abc import Iterator
from functools import partial

from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME, Doubt, Why
from dstlint.model.schedule import Schedule, StrayZone
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import is_unknown, unknown
from dstlint.readers.programs.expressions import cron_of, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site, sum_of_units

# Largest first. One that is left out is `*`, or else its least value if it is below all given.
_LEAST = {
    "year": "*",
    "month": "1",
    "day": "1",
    "day_of_week": "*",
    "hour": "0",
    "minute": "0",
    "second": "0",
}

_SCHEDULERS = r"(?:Background|Blocking|AsyncIO|Async|Gevent|Tornado|Twisted|Qt|AP)?Scheduler"
_KINDS = ("cron", "interval")
_FLASK_ZONE = "SCHEDULER_TIMEZONE"
_IGNORED = "a ready-made CronTrigger does not take its scheduler's zone"


def read(program: Program) -> Iterator[Schedule]:
    calls = [*program.file.calls("add_job|scheduled_job|add_schedule")]
    wrappers = (
        entry.parent
        for entry in program.file.entries("trigger")
        if (entry.text_at("type") or entry.text) in _KINDS
    )
    calls += (
        call
        for call in program.file.calls("task")
        if any(first.text in _KINDS for first in call.items[1:2])
    )
    yield from program.at(dict.fromkeys((*calls, *filter(None, wrappers))), partial(_job, program))
    yield from program.at_calls(
        "CronTrigger|from_crontab|IntervalTrigger", partial(_trigger, program)
    )


def _job(program: Program, site: Site) -> Iterator[Schedule]:
    trigger = site.get("trigger|0" if site.name in ("scheduled_job", "task") else "trigger|1")
    nested = site.inner(trigger) if trigger and "type" in value_of(trigger).fields else None
    kind = nested.text("type") if nested else (value_of(trigger).text or "") if trigger else ""
    zone = (nested or site).get("timezone") or _zone_of_scheduler(program, site)
    if kind in _KINDS:
        job = (_cron if kind == "cron" else _interval)(nested or site, zone)
        yield job._replace(name=site.label) if nested else job
    elif (
        trigger
        and is_unknown(value_of(trigger))
        and "Trigger" not in kind
        and site.may_be_of("apscheduler")
    ):
        yield site.job("apscheduler", value_at(trigger))


def _trigger(program: Program, site: Site) -> Iterator[Schedule]:
    if not site.is_of("^apscheduler"):
        return
    zone = site.get("timezone|1" if site.name == "from_crontab" else "timezone")
    if site.name == "IntervalTrigger":
        yield _interval(site, zone)
        return
    text = site.get("0|expr") if site.name == "from_crontab" else None
    schedule = (
        site.job("apscheduler", value_at(text), zone, "timezone") if text else _cron(site, zone)
    )
    outer = site.outer or site
    ignored = None if zone else _zone_of_scheduler(program, outer)
    strays = (StrayZone(value_at(ignored), "code", _IGNORED),) if ignored else ()
    yield schedule._replace(stray_zones=strays, name=outer.label)


def _zone_of_scheduler(program: Program, site: Site) -> Node | None:
    maker = program.maker(site, _SCHEDULERS, "apscheduler")
    settings = (Site.at(site.folding, call) for call in program.file.calls("configure"))
    zones = (each.get("timezone") for each in (*settings, *filter(None, [maker])))
    is_flasks = maker.name == "APScheduler" if maker else site.get("func") and not site.node.tag
    if is_flasks:
        wrapped = maker and maker.inner(maker.get("0|scheduler"))
        configured = site.folding.setting(program.source.path, _FLASK_ZONE)
        if zone := configured or (wrapped and wrapped.get("timezone")):
            return zone
        maker = None if program.source.mentions(_FLASK_ZONE) else maker
    return next(filter(None, zones), None if maker else unknown(site.written, AT_RUN_TIME))


def _cron(site: Site, zone: Node | None) -> Schedule:
    given = {name: site.get(name) for name in _LEAST}
    smallest = max(
        (number for number, node in enumerate(given.values()) if node), default=len(given)
    )
    fields = {
        name: given[name] or (least if number > smallest else "*")
        for number, (name, least) in enumerate(_LEAST.items())
    }
    order = ["minute", "hour", "day", "month", "day_of_week"]
    if given["year"] or (fields["second"] != "0" and site.text("second") != "0"):
        order = ["second", *order, *["year"] * bool(given["year"])]
    when = cron_of([fields[name] for name in order], site.written)
    is_by_week = site.text("week") not in ("", "*")
    doubt = Doubt(Why.NOT_MODELLED, "weeks of the year are not modelled") if is_by_week else None
    return site.job("apscheduler", when, zone, "timezone", doubt=doubt)


def _interval(site: Site, zone: Node | None) -> Schedule:
    when = sum_of_units(site)
    # An interval counts elapsed time, whatever the zone, so one that is not known does no harm.
    return site.job("apscheduler", when, zone if site.text("timezone") else None, is_interval=True)
