"""Celery beat."""

import re
from collections.abc import Iterator

from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import is_null
from dstlint.readers.programs.expressions import cron_of, interval_of, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.settings import settings_files
from dstlint.readers.programs.sites import Site

_FIELDS = ("minute|0", "hour|1", "day_of_month|3", "month_of_year|4", "day_of_week|2")
_SETS_ZONE = r"(?m)conf(?:ig)?(?:\.|\[['\"])timezone|^timezone *="
_OTHER_KEYS = r"(?i)beat_schedule|broker_url|enable_utc"
_OWN_SETTING = (
    r"(?ms)\A(?=.*(?:[cC]elery|CELERY|broker_url))(?=.*(?:\btimezone\b['\"\]]* *[:=]|_TIMEZONE))"
)


def read(program: Program) -> Iterator[Schedule]:
    yield from program.at_calls("crontab", _crontab)
    yield from program.at_keys(
        "schedule", lambda site: _entry(site, "schedule") if site.get("task") else ()
    )
    yield from program.at_calls("add_periodic_task", lambda site: _entry(site, "0|schedule"))
    yield from program.at_calls("periodic_task", lambda site: _entry(site, "run_every"))


def _crontab(site: Site) -> Iterator[Schedule]:
    if site.is_of(r"^celery\."):
        when = cron_of([site.get(paths) or "*" for paths in _FIELDS], site.written)
        yield site.job("celery", when, slot="Celery's timezone", host_zone=_zone(site))


def _entry(site: Site, paths: str) -> Iterator[Schedule]:
    """An interval, or something that is not known. A `crontab` is listed where it stands."""
    when = site.get(paths)
    call = site.inner(when)
    if when and not (call and call.name in ("crontab", "solar")):
        every = (call and call.get("run_every" + "|0" * (call.name == "schedule"))) or when
        yield site.job("celery", interval_of(every), is_interval=True, host_zone=_zone(site))


def _zone(site: Site) -> Value | None:
    """Its own setting, or else Django's."""
    folding, path = site.folding, site.written.source.path
    zone = folding.agreed(folding.context.derived(_own_settings, path))
    if zone is None or is_null(value_of(zone)):
        zone = folding.setting(path, "TIME_ZONE")
    return value_at(zone) if zone else None


def _own_settings(context: Context, path: str) -> list[Node]:
    written: list[Node] = []
    for file in settings_files(context, path, _OWN_SETTING):
        own = (node for node in file.assignments("timezone") if _is_setting(file, node))
        keyed = file.entries("timezone|CELERY_TIMEZONE")
        entries = (node for node in keyed if node.parent and _is_conf(node.parent))
        written += (*own, *entries, *file.assignments("CELERY_TIMEZONE"))
    return written


def _is_setting(file: CodeFile, value: Node) -> bool:
    """Of the app, of a module of settings, or of a class of them."""
    is_in_class = next(file.functions_around(value.start), None) is None
    return is_in_class or bool(re.search(_SETS_ZONE, value.source.line(value.span.line).text))


def _is_conf(holder: Node) -> bool:
    words = " ".join((holder.source.line(holder.span.line).text, *holder.fields))
    return re.search(rf"{_OTHER_KEYS}|conf|celery", words) is not None
