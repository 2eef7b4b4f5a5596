"""The jobs that `EXPR` or `FILE[:LINE]` stands for, and the times that options name."""

import os
import re

from dstlint.analysis.clock import HOST_UNKNOWN
from dstlint.analysis.job import Job, assess
from dstlint.base import limits
from dstlint.base.errors import UsageError
from dstlint.base.source import Source, Span
from dstlint.engine import run
from dstlint.engine.selection import select
from dstlint.expressions import shapes
from dstlint.model.schedule import Schedule, Value
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.table import SCHEDULERS
from dstlint.settings.loading import Settings
from dstlint.times.names import describe_unknown_zone
from dstlint.times.showing import iso_instant
from dstlint.times.units import DAY, Instant, Window, parse_moment, to_instant, to_wall
from dstlint.times.zones import Zone

EXPRESSION = "<expression>"


def jobs_for(target: str, settings: Settings) -> list[Job]:
    place = re.fullmatch(r"(.+?):([0-9]{1,9})(?::[0-9]+)?", target)
    path, line = (
        (place[1], int(place[2])) if place and not os.path.lexists(target) else (target, None)
    )
    if target != "-" and not os.path.lexists(path):
        if re.fullmatch(r"[^\s*]*(?:\.[a-z]+|cron\w*)", path, re.I):
            raise UsageError(f"{path}: no such file")
        return [job_for_expression(target, settings, settings.scheduler)]
    report = run.check(select([path], settings), settings)
    jobs = [job for job in report.schedules if job.path in report.files]
    chosen = [job for job in jobs if line in (None, job.line)] or [
        job for job in jobs if _spans(job, line)
    ]
    if not chosen:
        unread = next((f.message for f in report.findings if f.rule == "unreadable-file"), None)
        lines = ", ".join(str(job.line) for job in jobs[:20])
        hint = (
            f"; the file has schedules on line {lines}" if jobs else f"; {unread}" if unread else ""
        )
        raise UsageError(f"{target}: no schedule there{hint}")
    return chosen


def _spans(job: Job, line: int | None) -> bool:
    entry = job.schedule.entry
    return bool(entry and line and entry.line <= line <= entry.source.line_number(entry.end))


def job_for_expression(text: str, settings: Settings, scheduler: str | None) -> Job:
    """Here --timezone is the schedule's own zone, wherever the scheduler can have one."""
    name = scheduler or ("eventbridge-scheduler" if shapes.is_call(text) else "unknown")
    span = Span(Source(EXPRESSION, b""), 0, 0)
    takes_zone = not SCHEDULERS[name].is_utc_only
    zone = Value(settings.timezone, span) if settings.timezone and takes_zone else None
    return assess(Schedule("", name, Value(text.strip(), span), zone), settings)


def label(job: Job) -> str:
    if job.path == EXPRESSION:
        return f'"{job.expression}"'
    return " ".join(
        filter(
            None, (f"{job.path}:{job.line}", job.name, f'"{job.expression}"' * bool(job.expression))
        )
    )


def plan_of(job: Job) -> Plan:
    """Raises UsageError where the job cannot be simulated."""
    if job.plan and job.pattern:
        return job.plan
    if job.refusal:
        cause = f"{job.title} refuses it: {job.refusal.cause}"
    elif job.reason == HOST_UNKNOWN or (job.pattern and not job.reason and not job.clock.stated):
        cause = "its zone is not known; pass --timezone"
    else:
        cause = job.reason or describe_unknown_zone(job.zone or "")
    raise UsageError(f"{label(job)}: {cause}")


def option_instant(option: str, text: str, zone: Zone, *, is_end: bool = False) -> Instant:
    """A time without an offset is read in `zone`. A date as an end includes that day."""
    moment = parse_moment(text)
    if moment is None:
        raise UsageError(
            f'{option}: "{text}" is not a date or time such as 2027-03-14 or 2027-03-14T07:00Z'
        )
    if moment.tzinfo:
        return to_instant(moment)
    return zone.instant_near(to_wall(moment) + DAY * (is_end and is_date(text)))


def is_date(text: str) -> bool:
    return len(text.strip()) <= len("2027-03-14")


def window_of(since: str | None, until: str | None, zone: Zone, settings: Settings) -> Window:
    start = option_instant("--from", since, zone) if since else settings.now
    end = (
        option_instant("--to", until, zone, is_end=True)
        if until
        else start + settings.horizon_days * DAY
    )
    if end <= start:
        raise UsageError(
            f"--to ({until}) is before {f'--from ({since})' if since else iso_instant(start)}"
        )
    if end - start > limits.HORIZON_DAYS * DAY:
        raise UsageError(
            f"the window is longer than {limits.HORIZON_DAYS} days; narrow --from and --to"
        )
    return Window(start, end)
