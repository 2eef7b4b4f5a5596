"""Airflow's DAGs."""

import re
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import nearest
from dstlint.base.source import Span
from dstlint.documents.comments import follows_hash
from dstlint.documents.nodes import Node
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import value_of
from dstlint.readers.programs.expressions import each, interval_of, is_number, value_at
from dstlint.readers.programs.folding import path_of
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.readers.programs.skipping import is_set_aside
from dstlint.times.names import proper_case

_NO_CLOCK = r"Dataset|Asset(?!OrTime)|Events|Null|Once|Continuous"
_ENVIRONMENTS = r"[^/]*(?:\.env|Dockerfile|(?:compose|values|airflow)[^/]*\.ya?ml)[^/]*"
_VARIABLE = lazy.regex(
    r"""AIRFLOW__CORE__DEFAULT_TIMEZONE["']?(?:\s++value)?[ :=]++["']?([^\s"']++)"""
)
_DATES = (
    r"(?:datetime|DateTime|date|parse|today|now|utcnow|yesterday|days_ago|strptime|fromisoformat)$"
)


def read(program: Program) -> Iterator[Schedule]:
    return program.at_calls("DAG|dag", _dag)


def _dag(site: Site) -> Iterator[Schedule]:
    when = site.get("schedule|schedule_interval|timetable")
    if when is None or not site.is_of(r"^airflow\."):
        return
    timetable = site.inner(when)
    if timetable and "OrTime" in timetable.name:
        timetable = site.inner(when := timetable.get("timetable") or when)
    times, zone = each(when), _zone_of(site, site.get("start_date|default_args.start_date"))
    if timetable and timetable.name.startswith(("Cron", "MultipleCron", "Delta")):
        times = [*timetable.node.items[1:][: None if "Multiple" in timetable.name else 1]]
        times = times or each(timetable.get("cron|delta"))
        zone = zone if "Delta" in timetable.name else timetable.get("timezone|1")
    default = site.folding.context.derived(_default_zone, site.written.source.path)
    for node in times:
        value = value_of(node)
        if re.search(_NO_CLOCK, path_of(value)) or value.text in ("@once", "@continuous", "None"):
            continue
        is_interval = is_number(node)
        found = interval_of(node) if is_interval else value_at(node)
        if found.text == "@quarterly":
            found = found._replace(text="0 0 1 */3 *", literal=())
        slot = "timezone" if timetable else "start_date's tz"
        name = site.text("dag_id|0")
        yield site.job(
            "airflow", found, zone, slot, name=name, is_interval=is_interval, host_zone=default
        )


def _in_environment(context: Context) -> list[Value]:
    paths = (path for path in context.files_named(_ENVIRONMENTS) if not is_set_aside(path))
    return [
        Value(proper_case(setting[1]), Span(source, *setting.span(1)))
        for source in filter(None, map(context.source, paths))
        for setting in _VARIABLE.finditer(source.text)
        if not follows_hash(source, setting.start())
    ]


def _zone_of(site: Site, date: Node | None) -> Node | None:
    """None for a naive date, and something unknown for one that cannot be made out."""
    call = site.inner(date)
    if call is None:
        return date if date and value_of(date).tag else None
    owner = call.node.items[0].items[:1]
    if owner and not owner[0].tag:  # a zone's own `datetime` or `localize`
        return owner[0]
    zone = call.get(
        "tz|tzinfo|timezone"
        + "|0" * (call.name in ("now", "today", "yesterday", "in_timezone", "in_tz"))
    )
    return zone or (None if re.search(_DATES, call.path) else date)


def _default_zone(context: Context, path: str) -> Value | None:
    """The environment outranks `airflow.cfg`."""
    if zones := context.derived(_in_environment):
        return zones[0] if len({zone.text for zone in zones}) == 1 else Value(None, zones[0].span)
    for source in filter(
        None, map(context.source, nearest(context.files_named(r"airflow\.cfg"), path))
    ):
        if setting := re.search(r"(?m)^default_timezone *= *(\S+)", source.text):
            return Value(proper_case(setting[1]), Span(source, *setting.span(1)))
    return None
