"""`dstlint preview`, `diagnose`, `audit` and `tzdiff`."""

import os
from argparse import Namespace

from dstlint.base.errors import InvalidSchedule, UsageError
from dstlint.cli import terminal
from dstlint.cli.arguments import settings_from
from dstlint.engine import run
from dstlint.engine.findings import Report
from dstlint.engine.selection import select
from dstlint.expressions import durations
from dstlint.inquiry import targets
from dstlint.settings.loading import Settings
from dstlint.times.units import DAY
from dstlint.times.zones import TZDATA, UTC


def preview(arguments: Namespace) -> int:
    from dstlint.inquiry.preview import compare as comparing
    from dstlint.inquiry.preview import report as preview_report
    from dstlint.inquiry.preview.runs import Request, previews

    asked = (
        arguments.target,
        Request(arguments.since, arguments.until, arguments.anchor),
        settings_from(arguments),
    )
    if arguments.compare:
        text = preview_report.render_comparison(comparing.compare(*asked), arguments.format)
    else:
        text = preview_report.render(previews(*asked), arguments.format)
    terminal.emit(text, arguments.output)
    return 0


def diagnose(arguments: Namespace) -> int:
    from dstlint.inquiry.diagnose import report as diagnosis_report
    from dstlint.inquiry.diagnose.diagnosis import missed, ran_at

    settings = settings_from(arguments)
    if arguments.missed:
        diagnosis = missed(arguments.target, arguments.missed, arguments.anchor, settings)
    else:
        tolerance = _seconds(arguments.tolerance)
        diagnosis = ran_at(
            arguments.target, arguments.ran_at or [""], tolerance, arguments.anchor, settings
        )
    terminal.emit(diagnosis_report.render(diagnosis, arguments.format), arguments.output)
    return 0


def _seconds(text: str) -> int:
    try:
        duration = durations.in_any_form(text)
    except InvalidSchedule:  # zero
        return 0
    if duration is None or duration.seconds > DAY // 2:
        raise UsageError(
            f'--tolerance: "{text}" is not a duration of up to 12 hours, such as 90s or 5m'
        )
    return duration.seconds


def audit(arguments: Namespace) -> int:
    from dstlint.inquiry.audit import impacts as auditing
    from dstlint.inquiry.audit import report as audit_report

    office = TZDATA.require(arguments.view_zone) if arguments.view_zone else None
    common = _in_window(settings_from(arguments), arguments)
    # A folder may be a checkout of its own, with settings of its own.
    groups: dict[str, tuple[Settings, list[str]]] = {}
    for path in arguments.paths or ["."]:
        own = settings_from(arguments, path) if os.path.isdir(path) else common
        settings = (
            common if own.project.home == "." else own._replace(now=common.now, until=common.until)
        )
        groups.setdefault(settings.project.home, (settings, []))[1].append(path)
    reports = [_inventory(paths, settings) for settings, paths in groups.values()]
    result = auditing.audit(reports, common.window, office)
    terminal.emit(audit_report.render(result, arguments.format), arguments.output)
    return max(_status(report, has_findings=False) for report in reports)


def tzdiff(arguments: Namespace) -> int:
    from dstlint.inquiry.tzdiff import differences as diffing
    from dstlint.inquiry.tzdiff import report as tzdiff_report

    other = diffing.database(arguments.against)
    report = _inventory(arguments.paths, _in_window(settings_from(arguments), arguments))
    diff = diffing.tzdiff(report, other)
    terminal.emit(tzdiff_report.render(diff, arguments.format), arguments.output)
    return _status(report, has_findings=bool(diff.differences))


def _in_window(settings: Settings, arguments: Namespace) -> Settings:
    start, end = targets.window_of(arguments.since, arguments.until, UTC, settings)
    return settings._replace(now=start, until=end)


def _inventory(paths: list[str], settings: Settings) -> Report:
    """The jobs and the unread files; no other rule needs to run."""
    settings = settings._replace(select=("unreadable-file",), ignore=())
    return run.check(select(paths, settings), settings, progress=terminal.progress)


def _status(report: Report, *, has_findings: bool) -> int:
    for error in report.errors:
        terminal.complain(error)
    fails = has_findings and report.settings.fail_on is not None
    return max(report._replace(findings=[]).exit_status, int(fails))
