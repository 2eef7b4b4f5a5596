from typing import Annotated, Literal

import typer

from dstlint.cli import terminal
from dstlint.cli.options import FORMAT, Asked, Output, Paths, Since, Until
from dstlint.cli.surveys import survey, survey_status
from dstlint.engine.selection import locate
from dstlint.inquiry.targets import window_of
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
    """Find jobs that run differently under another tzdata."""
    other = differences.database(against)
    root, own, home = locate(paths or ["."], settings)
    surveyed = survey(paths or ["."], root, own, home, window_of(since, until, UTC, own))
    diff = differences.tzdiff(surveyed, other)
    terminal.emit(report.render(diff, form), output, surveyed)
    return survey_status(surveyed, has_findings=bool(diff.differences))
