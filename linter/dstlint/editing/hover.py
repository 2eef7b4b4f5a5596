"""What is shown for the expression under the cursor."""

from collections.abc import Iterator

from dstlint.analysis.clock import Basis
from dstlint.analysis.job import Job
from dstlint.base.source import Span
from dstlint.engine.findings import Report
from dstlint.expressions.describing import in_words
from dstlint.reports.escaping import markdown
from dstlint.reports.upcoming import next_changes, next_runs
from dstlint.times.units import Instant

_INSTANCES = 10
_ZONE_SOURCES = {
    Basis.STATED: "stated by the job",
    Basis.PLATFORM: "the platform's own",
    Basis.DECLARED: "declared in a directive or an override",
    Basis.REPOSITORY: "shown by the repository",
    Basis.OPTION: "from the timezone setting",
    Basis.ASSUMED: "assumed",
    Basis.ANY: "and no zone would disturb it",
    Basis.NONE: "so it is not checked",
}


def jobs_on(report: Report, path: str, line: int) -> list[tuple[Span, Job]]:
    """Those whose expression stands on the line, or is made from something that does."""
    return [
        (span, job)
        for job in report.schedules
        for span in dict.fromkeys(
            (job.span, job.schedule.written, *job.schedule.expression.origins)
        )
        if span.path == path
        and span.line <= line <= span.source.line_number(max(span.end - 1, span.start))
    ]


def describe(jobs: list[Job], now: Instant) -> str:
    parts = ["\n".join(_lines(job, now)) for job in jobs[:_INSTANCES]]
    more = [f"And {len(jobs) - _INSTANCES} more instances."] * (len(jobs) > _INSTANCES)
    return "\n\n---\n\n".join(parts + more)


def _lines(job: Job, now: Instant) -> Iterator[str]:
    meaning = (
        in_words(job.pattern) if job.pattern else job.refusal.cause if job.refusal else job.reason
    )
    yield f"**{markdown(job.full_name or 'Schedule')}**: {markdown(meaning)}"
    yield ""
    assumption = job.schedule.runner.assumption or "it" * bool(job.presumed)
    yield f"- Scheduler: {markdown(job.title)}" + (" (assumed)" if assumption else "")
    place = job.clock.evidence or (
        job.clock.stated and (*job.clock.stated.origins, job.clock.stated.span)[0]
    )
    source = _ZONE_SOURCES[job.clock.basis] + (f" at {place.place}" if place else "")
    yield f"- Zone: {markdown(job.zone or 'not known')}, {markdown(source)}"
    for title, items in (
        ("Next runs", next_runs(job, now)),
        ("Clock changes", list(next_changes(job, now))),
    ):
        if items:
            yield f"- {title}:"
            yield from (f"  - {markdown(item)}" for item in items)
