"""The report for a pull request or a step summary."""

from dstlint.analysis.edits import Edit
from dstlint.analysis.job import Job
from dstlint.engine.findings import Finding, Report
from dstlint.reports import escaping, summary, tables, wording
from dstlint.reports.upcoming import next_runs
from dstlint.times.units import Instant

_MOST_ROWS = 200  # GitHub drops a step summary of more than 1 MiB


def render(report: Report) -> str:
    first, *steps, last = map(escaping.markdown, map(str.strip, summary.lines(report)))
    lines = ["## dstlint", "", first, "", *(f"- {step}" for step in steps)]
    lines += (
        f"- {escaping.markdown(remark)}"
        for remark in (*report.errors, *summary.stale_lines(report))
    )
    findings = wording.told_together(report.shown)
    rows = [_finding(*group) for group in findings[:_MOST_ROWS]]
    lines += _section("Findings", ("level", "where", "finding", "help"), rows, len(findings))
    edits = report.change.edits if report.change else []
    rows = [_edit(edit, report.settings.now) for edit in edits[:_MOST_ROWS]]
    header = ("job", "before", "next runs before", "after", "next runs after")
    lines += _section("Added and edited schedules", header, rows, len(edits))
    unchecked = summary.unchecked_lines(report)
    if unchecked:
        lines += ["", "### Not checked", ""]
        lines += (f"- {escaping.markdown(line)}" for line in unchecked[:_MOST_ROWS])
    return "\n".join([*lines, "", last, ""]).replace("\n\n\n", "\n\n")


def _section(
    title: str, header: tuple[str, ...], rows: list[tuple[str, ...]], total: int
) -> list[str]:
    more = ["", f"And {total - len(rows)} more."] * (total > len(rows))
    return ["", f"### {title}", "", *tables.as_markdown([header, *rows]), *more] if rows else []


def _finding(finding: Finding, *echoes: Finding) -> tuple[str, ...]:
    level = max(each.level for each in (finding, *echoes))
    return (
        f"{level}: {finding.rule}",
        finding.span.place,
        wording.statement(finding),
        finding.help,
    )


def _edit(edit: Edit, now: Instant) -> tuple[str, ...]:
    job = edit.after
    before = (_setting(edit.before), _runs(edit.before, now)) if edit.before else ("new", "")
    return (f"{job.full_name} ({job.span.place})".lstrip(), *before, _setting(job), _runs(job, now))


def _setting(job: Job) -> str:
    return f"{job.expression or job.span.text[:60]} ({job.zone or 'zone unknown'})"


def _runs(job: Job, now: Instant) -> str:
    return "; ".join(next_runs(job, now))
