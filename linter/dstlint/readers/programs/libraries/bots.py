"""The daily jobs of discord.py and python-telegram-bot."""

from collections.abc import Iterator
from functools import partial

from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME, Doubt, Why
from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import made, plain, unknown
from dstlint.readers.programs.expressions import cron_of, each, is_number
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site, sum_of_units
from dstlint.readers.programs.skipping import is_set_aside
from dstlint.schedulers.clocks import Clock
from dstlint.times.units import WEEKDAY_NAMES

_PYTZ = Doubt(Why.NOT_MODELLED, "a zone of pytz gives a time its oldest offset; use ZoneInfo")


def _daily(site: Site, time: Node, weekdays: Node | str = "*") -> tuple[Value, Node | None]:
    """The expression and the zone of a `datetime.time`."""
    call = site.inner(time)
    if call is None or not call.is_of(r"datetime\.time$"):
        return Value(None, time.span, AT_RUN_TIME), unknown(time, AT_RUN_TIME)
    fields = (call.get("minute|1") or "0", call.get("hour|0") or "0", "*", "*", weekdays)
    when = cron_of(fields, time)
    is_here = time.start <= when.span.start < time.end and when.span.source is time.source
    elsewhere = when._replace(span=time.span, literal=(), origins=(*when.origins, when.span))
    return when if is_here else elsewhere, call.get("tzinfo|4")


def discord(program: Program) -> Iterator[Schedule]:
    def jobs(site: Site) -> Iterator[Schedule]:
        if not site.is_of(r"^discord\.ext\.tasks"):
            return
        times = each(site.get("time"))
        for when, zone in (_daily(site, time) for time in times):
            doubt = _PYTZ if zone and program.source.mentions("pytz.timezone(") else None
            yield site.job("discord.py", when, zone, "tzinfo", doubt=doubt)
        if not times:
            yield site.job("discord.py", sum_of_units(site), is_interval=True)

    return program.at_calls("loop", jobs)


def telegram(program: Program) -> Iterator[Schedule]:
    return program.at_calls("run_daily", partial(_run_daily, program))


def _run_daily(program: Program, site: Site) -> Iterator[Schedule]:
    if time := site.get("time|1"):
        days = site.get("days|2")
        when, zone = _daily(site, time, _named_days(days) if days else "*")
        zone = zone or site.folding.agreed(program.context.derived(_default_zones))
        is_wrapped = "queue" not in site.written.items[0].span.text.lower()
        runner = Runner("apscheduler", clock=Clock.UNKNOWN if is_wrapped else Clock.CLUSTER)
        yield site.job(runner, when, zone, "tzinfo")


def _default_zones(context: Context) -> list[Node]:
    paths = (p for p in context.files_holding((".py",), (b"Defaults(",)) if not is_set_aside(p))
    sources = filter(None, map(context.source, paths))
    calls = (call for source in sources for call in source.parsed(CodeFile).calls("Defaults"))
    return [call.fields["tzinfo"] for call in calls if "tzinfo" in call.fields]


def _named_days(days: Node) -> Node:
    """Sunday is 0 since version 20, and APScheduler would take that for Monday."""
    numbers = each(days)
    if not all(is_number(number) for number in numbers):
        return unknown(days, AT_RUN_TIME)
    names = (WEEKDAY_NAMES[int(plain(value_of(number))) % 7][:3].lower() for number in numbers)
    return made(",".join(names), days)
