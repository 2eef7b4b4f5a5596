"""The jobs that an expression, a name or a path stands for, and the times that options name."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from dstlint.analysis.job import EXPRESSION, Job, assess, bare_schedule
from dstlint.base import limits
from dstlint.base.errors import UsageError
from dstlint.engine import run
from dstlint.engine.findings import Report
from dstlint.engine.selection import locate, select_files
from dstlint.expressions import shapes
from dstlint.model.doubts import HOST_UNKNOWN
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.table import SCHEDULERS
from dstlint.settings.values import Settings
from dstlint.times.names import describe_unknown_zone
from dstlint.times.showing import iso_instant
from dstlint.times.units import DAY, Instant, Window, parse_moment, to_instant, to_wall
from dstlint.times.zones import Zone


class Target(NamedTuple):
    text: str
    jobs: list[Job]
    settings: Settings
    scanned: tuple[Report, ...] = ()


def target_of(target: str, options: Mapping[str, object]) -> Target:
    place = re.fullmatch(r"(.+?):([0-9]{1,9})(?::[0-9]+)?", target)
    path, line = (
        (place[1], int(place[2])) if place and not os.path.lexists(target) else (target, None)
    )
    if target != "-" and not os.path.lexists(path):
        return _by_name_or_expression(target, path, options)
    report = run.check(select_files([path], options))
    files = set(report.files)
    # A template or a base has no job of its own, so it stands for those that are made from it.
    jobs = [job for job in report.schedules if job.path in files] or report.schedules
    chosen = [job for job in jobs if line in (None, job.line)] or [
        job for job in report.schedules if _spans(job, files, line)
    ]
    if not chosen:
        unread = next((f.message for f in report.findings if f.rule == "unreadable-file"), None)
        lines = ", ".join(str(job.line) for job in jobs[:20])
        hint = (
            f"; the file has schedules on line {lines}" if jobs else f"; {unread}" if unread else ""
        )
        raise UsageError(f"{target}: no schedule there{hint}")
    return Target(target, chosen, report.settings, (report,))


def is_expression(text: str) -> bool:
    """Plainly one, and so neither a path nor a name."""
    return (
        not os.path.lexists(text)
        and re.match(r"[0-9*@]\S* |@\w+$|\w+\(|.*\*|(?:CRON_)?TZ=", text) is not None
    )


def _by_name_or_expression(text: str, path: str, options: Mapping[str, object]) -> Target:
    settings = locate([], options)[1]
    bare = Target(text, [job_for_expression(text, settings, settings.scheduler)], settings)
    if is_expression(text) or (bare.jobs[0].pattern and re.search("[0-9]", text)):
        return bare
    report = run.check(select_files(["."], options))
    wanted, jobs = text.lower(), report.schedules
    found = [job for job in jobs if wanted in (job.name.lower(), job.whole_name.lower())]
    if not found and bare.jobs[0].pattern:
        return bare
    if found := found or [job for job in jobs if wanted in job.whole_name.lower()]:
        return Target(text, found, report.settings, (report,))
    if re.fullmatch(r"[^\s*]*(?:\.[a-z]+|/\S*|crontab)", path, re.I):
        raise UsageError(f"{path}: no such file")
    if settings.scheduler or " " in text:
        return bare  # whose scheduler says what is wrong with it
    nearest = get_close_matches(text[:100], [job.name for job in jobs], n=1)
    hint = f"; did you mean {nearest[0]}?" if nearest else ""
    raise UsageError(f'"{text}" is no file, no expression, and no job below this folder{hint}')


def _spans(job: Job, files: set[str], line: int | None) -> bool:
    spans = filter(None, (job.schedule.placement.entry, *job.schedule.origins))
    return any(
        line and span.path in files and span.line <= line <= span.source.line_number(span.end)
        for span in spans
    )


def job_for_expression(text: str, settings: Settings, scheduler: str | None) -> Job:
    """Here --timezone is the schedule's own zone, wherever the scheduler can have one."""
    name = scheduler or ("eventbridge-scheduler" if shapes.is_call(text) else "unknown")
    return assess(bare_schedule(text, SCHEDULERS[name], settings.timezone), settings)


def label(job: Job) -> str:
    if job.path == EXPRESSION:
        return f'"{job.expression}"'
    return " ".join(
        filter(
            None,
            (
                f"{job.span.label}:{job.line}",
                job.full_name,
                f'"{job.expression}"' * bool(job.expression),
            ),
        )
    )


def plan_of(job: Job) -> Plan:
    """Raises UsageError where the job cannot be simulated."""
    if job.plan and job.pattern:
        return job.plan
    if job.refusal:
        cause = f"{job.title} refuses it: {job.refusal.cause}"
    elif job.doubt == HOST_UNKNOWN or (job.pattern and not job.reason and not job.clock.stated):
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
