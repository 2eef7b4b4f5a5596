from typing import Annotated, Literal

import typer

from dstlint.cli import terminal
from dstlint.cli.options import FORMAT, Output
from dstlint.engine.rules import RULE, RULE_NAMES, RULES
from dstlint.model.declarations import rule_list
from dstlint.reports import manuals


def rules(
    name: Annotated[
        str | None,
        typer.Argument(help="Print this rule's manual.", autocompletion=lambda: list(RULE_NAMES)),
    ] = None,
    form: Annotated[Literal["text", "json", "markdown"], FORMAT] = "text",
    output: Output = None,
) -> int:
    """List the rules, or explain one."""
    listed = [RULE[known] for known in rule_list([name], RULE_NAMES)] if name else RULES
    terminal.emit(manuals.rules(listed, form, in_full=bool(name)), output)
    return 0
