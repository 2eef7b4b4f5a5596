import os
from typing import Annotated, Literal

import typer

from dstlint.base.paths import Root, real_path
from dstlint.cli import terminal
from dstlint.cli.options import FORMAT, Asked, Output, Paths, Since, Until
from dstlint.cli.surveys import survey, survey_status
from dstlint.engine.selection import locate
from dstlint.inquiry.audit import impacts, report
from dstlint.inquiry.targets import window_of
from dstlint.settings.values import Settings
from dstlint.times.zones import TZDATA, UTC


def audit(
    settings: Asked,
    paths: Paths = None,
    since: Since = None,
    until: Until = None,
    view_zone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="Also show how UTC jobs move on this clock.")
    ] = None,
    form: Annotated[Literal["text", "json", "csv", "markdown", "html"], FORMAT] = "text",
    output: Output = None,
) -> int:
    """List the jobs that each clock change affects."""
    office = TZDATA.require(view_zone) if view_zone else None
    window = window_of(since, until, UTC, locate([], settings)[1])
    # A folder may be a checkout of its own, with settings of its own.
    groups: dict[tuple[Root, str], tuple[Settings, list[str]]] = {}
    for path in paths or ["."]:
        start = real_path(path) if os.path.isdir(path) else None
        root, own, home = locate([path], settings, start=start)
        groups.setdefault((root, home), (own, []))[1].append(path)
    reports = [
        survey(named, root, own, home, window) for (root, home), (own, named) in groups.items()
    ]
    terminal.emit(report.render(impacts.audit(reports, window, office), form), output, *reports)
    return max(survey_status(each, has_findings=False) for each in reports)
