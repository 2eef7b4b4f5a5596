import shlex
from functools import partial
from typing import Annotated, Literal

import typer

from dstlint.cli import terminal
from dstlint.cli.checkouts import Request, audit_of, grouped
from dstlint.cli.options import FORMAT, Asked, Output, Paths, Since, Until
from dstlint.engine.selection import locate
from dstlint.engine.sharing import free_cores
from dstlint.inquiry.audit import records, report
from dstlint.inquiry.targets import window_of
from dstlint.times.zones import TZDATA, UTC


def audit(
    settings: Asked,
    paths: Paths = None,
    since: Since = None,
    until: Until = None,
    view_zone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="Also show how UTC jobs move on this clock.")
    ] = None,
    history: Annotated[
        bool,
        typer.Option("--history", help="Find the jobs that were moved by hand at past changes."),
    ] = False,
    form: Annotated[Literal["text", "json", "csv", "markdown", "html", "ics"], FORMAT] = "text",
    output: Output = None,
) -> int:
    """List the jobs that each clock change affects."""
    office = TZDATA.require(view_zone).name if view_zone else None
    window = window_of(since, until, UTC, locate([], settings)[1])
    groups = grouped(paths or ["."], settings)
    work = partial(audit_of, Request(dict(settings), window, office, history, output))
    workers = min(len(groups), free_cores())
    if workers > 1 and "-" not in (paths or ()):
        from concurrent.futures import ProcessPoolExecutor

        with ProcessPoolExecutor(workers) as pool:
            parts = pool.map(work, groups)
            found = records.merged([next(parts) for _ in terminal.progress(groups, "checkouts")])
    else:
        found = records.merged([work(group, terminal.progress) for group in groups])
    given = {**settings, "from": since, "to": until, "view_zone": office, "history": history}
    terminal.emit(report.render(found, form, _command(paths or ["."], given)), output)
    for error in found.errors:
        terminal.complain(error)
    return found.exit_status


def _command(paths: list[str], options: dict[str, object]) -> str:
    words = ["dstlint", "audit", *paths]
    for name, value in options.items():
        for each in filter(None, value if isinstance(value, list) else [value]):
            words += [f"--{name.replace('_', '-')}", *[str(each)] * (each is not True)]
    return shlex.join(words)
