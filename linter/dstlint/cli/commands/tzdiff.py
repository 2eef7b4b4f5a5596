from typing import Annotated, Literal

import typer

from dstlint.cli import terminal
from dstlint.cli.options import FORMAT, Asked, Output, Paths, Since, Until
from dstlint.cli.surveys import survey
from dstlint.engine.selection import locate
from dstlint.inquiry.targets import is_expression, job_for_expression, plan_of, window_of
from dstlint.inquiry.tzdiff import differences, report
from dstlint.times.zones import UTC


def tzdiff(
    settings: Asked,
    against: Annotated[str, typer.Option(metavar="DIR|system", help="The other zoneinfo folder.")],
    paths: Paths = None,
    since: Since = None,
    until: Until = None,
    form: Annotated[Literal["text", "json"], FORMAT] = "text",
    output: Output = None,
) -> int:
    """Find jobs that run differently under another tzdata. A PATH may be an expression."""
    other = differences.database(against)
    root, own, home = locate(paths or ["."], settings)
    window = window_of(since, until, UTC, own)
    is_bare = paths is not None and len(paths) == 1 and is_expression(paths[0])
    named = [] if is_bare else paths or ["."]
    surveyed = survey(named, root, own, home, window, ("unreadable-file",), terminal.progress)
    if paths and is_bare:
        job = job_for_expression(paths[0], surveyed.settings, own.scheduler)
        plan_of(job)  # which says what it lacks
        surveyed = surveyed._replace(schedules=[job])
    diff = differences.tzdiff(surveyed, other)
    terminal.emit(report.render(diff, form), output, surveyed)
    for error in surveyed.errors:
        terminal.complain(error)
    fails = bool(diff.differences) and own.fail_on is not None
    return max(surveyed._replace(findings=[]).exit_status, int(fails))
