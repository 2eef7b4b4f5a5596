"""The closing lines, which keep "not checked" apart from "fine"."""

from collections import Counter

from dstlint.analysis.clock import Basis
from dstlint.analysis.job import Job
from dstlint.engine.findings import Report
from dstlint.model.doubts import STEPS
from dstlint.model.level import Level
from dstlint.times.zones import TZDATA


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def unread_remark(number: int) -> str:
    return f"; {count(number, 'file')} not fully read" if number else ""


def totals(report: Report) -> dict[str, int]:
    states = Counter(_states(report))
    order = ("with findings", "with old findings", "fine", "disabled", "not checked")
    return {name: states[name] for name in order}


def fine_assuming_utc(report: Report) -> int:
    """An interval runs the same on any clock."""
    return sum(
        state == "fine" and job.clock.basis is Basis.ASSUMED and job.calendar is not None
        for job, state in zip(report.schedules, _states(report), strict=True)
    )


def _states(report: Report) -> list[str]:
    """Each schedule is counted once, under the first of these that applies."""
    reported = {job.key for finding in report.shown for job in finding.jobs}
    old = (f for f in (*report.in_baseline, *report.in_diff_base) if f.level > Level.NOTE)
    excused = {job.key for finding in old for job in finding.jobs}

    def state(job: Job) -> str:
        if not job.checked:
            return "not checked"
        if job.key in reported:
            return "with findings"
        if job.key in excused:
            return "with old findings"
        return "fine" if job.schedule.enabled else "disabled"

    return list(map(state, report.schedules))


def lines(report: Report) -> list[str]:
    reasons = Counter(job.doubt.why for job in report.schedules if job.doubt)
    steps = (f"  {number} {why.value}: {STEPS[why]}" for why, number in reasons.most_common())
    return [_schedules(report), *steps, ". ".join(_remarks(report))]


def _schedules(report: Report) -> str:
    if not report.schedules:
        line = f"No schedules found in {count(len(report.files), 'file')}"
    else:
        parts = {name: f"{number} {name}" for name, number in totals(report).items() if number}
        if assuming := fine_assuming_utc(report):
            parts["fine"] += f" ({assuming} assuming UTC)"
        line = f"{count(len(report.schedules), 'schedule')}: {', '.join(parts.values())}"
    line += unread_remark(len(report.unread_files))
    if report.other_files:
        line += f"; {count(len(report.other_files), 'named file')} of no kind that dstlint reads"
    return line


def _remarks(report: Report) -> list[str]:
    hidden = Counter(f.level for f in report.findings if f.level < report.settings.min_level)
    remarks = [
        f"{count(number, str(level))} hidden (--min-level {level})"
        for level, number in sorted(hidden.items())
    ]
    for findings, where in (
        (report.in_baseline, "the baseline"),
        (report.in_diff_base, "the merge base"),
    ):
        if number := sum(finding.level >= report.settings.min_level for finding in findings):
            remarks.append(f"{count(number, 'finding')} already in {where}")
    return [*remarks, f"tzdata {TZDATA.version}"]


def unchecked_lines(report: Report) -> list[str]:
    """Where they fail the run, or are part of the change."""
    if not (report.settings.require_checked or report.change):
        return []
    return [
        *(f"{job.span.place}: not checked: {job.reason}" for job in report.unchecked),
        *(f"{report.root.label(path)}: not fully read" for path in report.unread),
    ]


def stale_lines(report: Report) -> list[str]:
    return [
        f"stale baseline entry: {entry['path']}: {entry['rule']} {entry['job']}".rstrip()
        + " (`dstlint baseline` removes it)"
        for entry in report.stale_entries
    ]
