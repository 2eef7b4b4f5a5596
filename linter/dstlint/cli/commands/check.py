from typing import Annotated

import typer

from dstlint.cli.linting import lint
from dstlint.cli.options import Asked, Paths


def check(
    report_settings: Asked,
    paths: Paths = None,
    markdown_output: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Also write the Markdown report to this file."),
    ] = None,
) -> int:
    """Report the schedules that a clock change disturbs."""
    return lint(paths, report_settings, markdown_output)
