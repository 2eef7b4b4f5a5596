import json
from importlib.resources import files
from typing import Annotated, Literal

import typer

from dstlint.cli import terminal
from dstlint.engine.rules import RULE_NAMES
from dstlint.settings.options import settings_schema


def schema(
    name: Annotated[Literal["report", "settings"], typer.Argument(case_sensitive=False)],
) -> int:
    """Print a JSON Schema."""
    if name == "settings":
        terminal.emit(json.dumps(settings_schema(RULE_NAMES), indent=2) + "\n")
    else:
        terminal.emit((files("dstlint.reports") / "report.schema.json").read_text("utf-8"))
    return 0
