"""The Python interface. docs/python.md describes it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from dstlint.base.errors import InvalidSchedule, NotModelled, UsageError
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.syntax import read_pattern, read_zone, split_inline_zone
from dstlint.schedulers.table import scheduler_named
from dstlint.schedulers.traits import CronTz
from dstlint.times.names import describe_unknown_zone
from dstlint.times.units import Window, to_datetime, to_instant
from dstlint.times.zones import TZDATA, UTC

if TYPE_CHECKING:
    from dstlint.engine.findings import Report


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
    """
    if any(moment and moment.utcoffset() is None for moment in (start, end, anchor)):
        raise UsageError("start, end and anchor must be aware datetimes")
    if end < start:
        raise UsageError("end is before start")
    model = scheduler_named(scheduler)
    inline = split_inline_zone(model, expression)[1]
    try:
        pattern = read_pattern(model, expression)
        clock = read_zone(model, inline) if inline else TZDATA.require(zone)
    except NotModelled:
        return Simulation([], certain=False)
    if clock is None:
        raise InvalidSchedule(describe_unknown_zone(inline or zone))
    clock = UTC if model.is_utc_only else clock
    host = TZDATA.require(host_zone) if host_zone and model.cron_tz is CronTz.BELOW else None
    plan = Plan(pattern, model, clock, host, to_instant(anchor) if anchor else None)
    window = Window(to_instant(start), to_instant(end))
    return Simulation([to_datetime(run) for run in plan.runs(window)], plan.is_certain(window))


def check(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = ".", **options: object
) -> Report:
    """What `dstlint check` does. Options are named as in the settings file, with `_` for `-`."""
    from dstlint.engine.gating import gated_check
    from dstlint.engine.selection import select
    from dstlint.settings.loading import load_settings

    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    settings = load_settings(options)
    return gated_check(select([os.fspath(path) for path in named], settings), settings)
