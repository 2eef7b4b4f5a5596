"""The report for programs. report.schema.json describes it."""

from collections.abc import Mapping

from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Event
from dstlint.engine.findings import Finding, Report
from dstlint.expressions.standard import standard_cron
from dstlint.reports import summary
from dstlint.reports.escaping import json_text
from dstlint.times.showing import iso_instant, iso_wall
from dstlint.times.zones import TZDATA


def document(fields: Mapping[str, object]) -> str:
    """A versioned JSON object with one list entry a line, which is quick to write and to diff."""

    def written(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n    " + ",\n    ".join(map(json_text, value)) + "\n  ]"
        return json_text(value)

    fields = {"version": 1, "tzdata": TZDATA.version, **fields}
    return (
        "{\n"
        + ",\n".join(f'  "{key}": {written(value)}' for key, value in fields.items())
        + "\n}\n"
    )


def render(report: Report) -> str:
    counts = {name.replace(" ", "_"): number for name, number in summary.totals(report).items()}
    return document(
        {
            "schedules": [schedule_entry(job) for job in report.schedules],
            "findings": [_finding(finding) for finding in report.findings],
            "summary": {
                **counts,
                "fine_assuming_utc": summary.fine_assuming_utc(report),
                "files": len(report.files),
                "ignored_findings": len(report.ignored),
                "baseline_findings": len(report.in_baseline),
                "diff_base_findings": len(report.in_diff_base),
            },
            "unread_files": list(map(report.root.label, report.unread_files)),
            "stale_baseline_entries": report.stale_entries,
            "errors": report.errors,
        }
    )


def schedule_entry(job: Job) -> dict[str, object]:
    return {
        "path": job.span.label,
        "line": job.line,
        "column": job.span.column,
        "name": job.name,
        "scheduler": job.scheduler.name,
        "expression": job.expression,
        "zone": job.zone,
        "checked": job.checked,
        "reason": job.reason or None,
        "enabled": job.schedule.enabled,
        "assumptions": job.assumptions,
        "instance": job.schedule.instance or None,
        "origins": [
            {"path": path, "line": line}
            for path, line in dict.fromkeys((s.label, s.line) for s in job.schedule.origins)
        ],
        "zone_source": job.clock.basis.value,
        "cron": job.calendar and standard_cron(job.calendar),
    }


def event_entry(event: Event) -> dict[str, object]:
    return {
        "local": iso_wall(event.wall),
        "outcome": event.outcome,
        "instants": [iso_instant(instant) for instant in event.instants],
        "certain": event.certain,
    }


def _finding(finding: Finding) -> dict[str, object]:
    proposal = finding.proposal
    return {
        "rule": finding.rule,
        "level": str(finding.level),
        "path": finding.span.label,
        "line": finding.line,
        "column": finding.column,
        "message": finding.message,
        "help": finding.help,
        "fingerprint": finding.fingerprint,
        "instances": finding.instances,
        "events": [event_entry(event) for event in finding.events],
        "suggestion": proposal
        and {
            "expression": proposal.expression,
            "zone": proposal.zone,
            "scheduler": proposal.scheduler,
        },
    }
