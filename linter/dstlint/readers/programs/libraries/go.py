"""robfig/cron, gocron and Asynq."""

import re
from collections.abc import Iterator

from dstlint.documents.nodes import Node
from dstlint.expressions import shapes
from dstlint.model.doubts import AT_RUN_TIME, Doubt, Why
from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import unknown
from dstlint.readers.programs.builtins import unit_of
from dstlint.readers.programs.expressions import clock_fields, cron_of, interval_of, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.schedulers.clocks import Clock
from dstlint.times.units import DAY, WEEKDAY_NAMES

_ROBFIG = r"robfig/cron"
_ASYNQ_MAKERS = "NewScheduler(?:FromRedisClient)?"


def _options(maker: Site | None) -> dict[str, Site]:
    given = map(maker.inner, maker.node.items[1:]) if maker else ()
    return {option.name: option for option in given if option}


def _location(site: Site, maker: Site | None) -> Node | None:
    options = _options(maker)
    if "WithLocation" in options:
        return options["WithLocation"].get("0")
    if maker is None or len(options) < len(maker.node.items[1:]):
        return maker.get("0") if maker else unknown(site.written, AT_RUN_TIME)
    return None


def robfig(program: Program) -> Iterator[Schedule]:
    def job(site: Site) -> Iterator[Schedule]:
        maker = program.maker(site, "New|NewWithLocation", _ROBFIG)
        when = site.get("0") if len(site.node.items) == 3 else None
        if when is None or not (maker or site.may_be_of(_ROBFIG)):
            return
        value, options = value_at(when), _options(maker)
        modules = [maker.path] if maker else [entry.module for entry in site.file.imports]
        has_six = len(shapes.split_zone_prefix(value.text or "")[0].split()) == 6
        if any(re.search(rf"{_ROBFIG}(?:\.New|$)", module) for module in modules):
            scheduler = "robfig-1"
        elif "WithSeconds" in options or (has_six and (not maker or "WithParser" in options)):
            scheduler = "robfig-seconds"
        else:
            scheduler = "robfig"
        yield site.job(scheduler, value, _location(site, maker), name=_callback(site))

    return program.at_calls("AddFunc|AddJob", job)


def asynq(program: Program) -> Iterator[Schedule]:
    def job(site: Site) -> Iterator[Schedule]:
        when = site.get("0")
        is_own = site.origin and site.origin.is_of("asynq")
        if when and (is_own or shapes.is_unmistakable(value_at(when).text or "")):
            maker = program.maker(site, _ASYNQ_MAKERS, "asynq")
            zone = maker.get("1.Location") if maker else unknown(site.written, AT_RUN_TIME)
            yield site.job(Runner("robfig", clock=Clock.UTC), value_at(when), zone, "Location")

    return program.at_calls("Register", job)


def _callback(site: Site) -> str:
    written = site.written.items[-1]
    return written.span.text[:60] if written.tag in ("name", "get") else ""


def gocron(program: Program) -> Iterator[Schedule]:
    def job(site: Site) -> Iterator[Schedule]:
        if site.may_be_of("gocron"):
            zone = _location(site, program.maker(site, "NewScheduler", "gocron"))
            if change := next(program.file.calls("ChangeLocation"), None):
                zone = unknown(change, AT_RUN_TIME)
            for when, is_interval in _times(site):
                yield site.job(
                    "gocron", when, None if is_interval else zone, is_interval=is_interval
                )

    return program.at_calls(
        "Every|Cron|CronWithSeconds|(?:Cron|Duration|Daily|Weekly|Monthly)Job", job
    )


def _times(site: Site) -> Iterator[tuple[Value, bool]]:
    first = site.get("0") or site.written
    if "Cron" in site.name or site.name == "DurationJob":
        yield (value_at(first), False) if "Cron" in site.name else (interval_of(first), True)
        return
    chain = site.chain()
    times = [time for call in chain if call.name == "At" and (time := call.get("0"))]
    clocks = [clock_fields(time) for time in times] if site.name == "Every" else _at_times(site)
    size = next(filter(None, (unit_of(call.name) for call in chain)), 1)
    weekdays = [str(WEEKDAY_NAMES.index(c.name)) for c in chain if c.name in WEEKDAY_NAMES]
    is_plain = value_of(first).text == "1" and (site.name == "DailyJob" or size == DAY or weekdays)
    if site.name == "Every" and not clocks:
        yield interval_of(first, size), True
    elif not (is_plain and clocks):
        yield (
            Value(None, first.span, Doubt(Why.NOT_MODELLED, "this form of gocron is not modelled")),
            False,
        )
    for clock in clocks if is_plain else ():
        yield cron_of([*clock, "*", "*", ",".join(weekdays) or "*"], first), False


def _at_times(site: Site) -> list[list[Node]]:
    times = (
        map(site.inner, listing.node.items[1:]) if (listing := site.inner(site.get("1"))) else ()
    )
    return [[time.get("1") or time.node, time.get("0") or time.node] for time in times if time]
