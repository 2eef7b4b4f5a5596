from typing import Annotated, Literal

import typer

from dstlint.cli import terminal
from dstlint.cli.options import FORMAT, Anchor, Asked, Output, Since, TargetText, Until
from dstlint.inquiry.preview import compare as comparing
from dstlint.inquiry.preview import report
from dstlint.inquiry.preview.runs import Request, previews
from dstlint.inquiry.targets import target_of


def preview(
    settings: Asked,
    target: TargetText,
    since: Since = None,
    until: Until = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Set all schedulers side by side.")
    ] = False,
    anchor: Anchor = None,
    form: Annotated[Literal["text", "json", "csv"], FORMAT] = "text",
    output: Output = None,
) -> int:
    """List the next runs, and those around each clock change."""
    chosen, request = target_of(target, settings), Request(since, until, anchor)
    if compare:
        text = report.render_comparison(comparing.compare(chosen, request), form)
    else:
        text = report.render(previews(chosen, request), form)
    terminal.emit(text, output, *chosen.scanned)
    return 0
