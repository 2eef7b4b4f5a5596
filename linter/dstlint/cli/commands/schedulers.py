from typing import Annotated, Literal

from dstlint.cli import terminal
from dstlint.cli.options import FORMAT, Output
from dstlint.reports import manuals


def schedulers(
    form: Annotated[Literal["text", "json", "markdown"], FORMAT] = "text", output: Output = None
) -> int:
    """List what each scheduler does, and the evidence."""
    terminal.emit(manuals.schedulers(form), output)
    return 0
