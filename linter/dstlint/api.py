"""The Python interface. docs/python.md describes it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from dstlint.analysis.job import assess, bare_schedule
from dstlint.base.errors import InvalidSchedule, UsageError
from dstlint.model.level import Level
from dstlint.model.schedule import Crontab
from dstlint.schedulers.syntax import split_inline_zone
from dstlint.schedulers.table import scheduler_named
from dstlint.schedulers.traits import Scheduler
from dstlint.settings.values import Settings
from dstlint.times.names import describe_unknown_zone, proper_case
from dstlint.times.units import Window, to_datetime, to_instant
from dstlint.times.zones import TZDATA


class ListedSchedule(NamedTuple):
    path: str  # from the working folder
    line: int
    name: str
    instance: str | None
    scheduler: Scheduler
    expression: str | None
    zone: str | None
    checked: bool
    reason: str


class ListedFinding(NamedTuple):
    rule: str
    level: Level
    path: str
    line: int
    column: int
    message: str
    help: str
    fingerprint: str


class Checked(NamedTuple):
    schedules: list[ListedSchedule]
    findings: list[ListedFinding]
    unread_files: list[str]
    errors: list[str]
    exit_status: int


_FOLLOW_EQUAL_HOST = ("laravel", "python-schedule")


class Simulation(NamedTuple):
    runs: list[datetime]  # in UTC and in order; a double start is listed twice
    certain: bool  # False where the evidence does not settle it


def simulate(
    expression: str,
    *,
    scheduler: str,
    zone: str,
    start: datetime,
    end: datetime,
    host_zone: str | None = None,
    anchor: datetime | None = None,
) -> Simulation:
    """The runs in [start, end) of a scheduler that is already running at `start`.

    `anchor` is a rate's first run. For cronie, `host_zone` means that `zone` is from CRON_TZ.
    For Laravel it is the application's zone, and for `python-schedule` the process's.
    """
    moments = (start, end, anchor or start)
    if not all(isinstance(m, datetime) and m.utcoffset() is not None for m in moments):
        raise UsageError("start, end and anchor must be aware datetimes")
    if not all(isinstance(text, str) for text in (expression, scheduler, zone, host_zone or "")):
        raise UsageError("expression, scheduler, zone and host_zone must be strings")
    window = Window(to_instant(start), to_instant(end))
    if window.end < window.start:
        raise UsageError("end is before start")
    model = scheduler_named(scheduler)
    is_inline = split_inline_zone(model, expression)[1] is not None
    schedule = bare_schedule(
        expression, model, None if is_inline else TZDATA.require(zone).name
    )._replace(
        start=to_instant(anchor) if anchor else None,
        crontab=Crontab(sets_cron_tz=True) if host_zone and model.cron_tz else None,
    )
    host = TZDATA.require(host_zone).name if host_zone else proper_case(zone)
    if model.name in _FOLLOW_EQUAL_HOST:
        schedule = schedule.with_runner(shares_zone=host == proper_case(zone))
    job = assess(schedule, Settings(window.start, until=window.end, timezone=host))
    if job.refusal:
        raise InvalidSchedule(job.refusal.cause)
    if job.pattern and job.plan is None and job.checked:
        raise InvalidSchedule(describe_unknown_zone(job.zone or zone))
    if job.pattern is None or job.plan is None:
        return Simulation([], certain=False)
    return Simulation(list(map(to_datetime, job.plan.runs(window))), job.plan.is_certain(window))


def check(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = ".", **options: object
) -> Checked:
    """What `dstlint check` does. Options are named as in the settings file, with `_` for `-`."""
    from dstlint.engine.gating import gated_check
    from dstlint.engine.selection import select_files

    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    report = gated_check(select_files([os.fspath(path) for path in named], options))
    return Checked(
        [
            ListedSchedule(
                job.span.label,
                job.line,
                job.name,
                job.schedule.instance or None,
                job.scheduler,
                job.expression,
                job.zone,
                job.checked,
                job.reason,
            )
            for job in report.schedules
        ],
        [
            ListedFinding(
                f.rule, f.level, f.span.label, f.line, f.column, f.message, f.help, f.fingerprint
            )
            for f in report.findings
        ],
        list(map(report.root.label, report.unread_files)),
        list(report.errors),
        report.exit_status,
    )
