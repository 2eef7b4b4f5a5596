"""The arguments and options that several commands share."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from dstlint.cli import terminal
from dstlint.engine.rules import RULE_NAMES
from dstlint.settings import kinds
from dstlint.settings.options import Option, Reach, options

Asked = Mapping[str, object]  # the settings that the command line gives

Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATH]...", help="Files and folders; - is standard input.", show_default="."
    ),
]
TargetText = Annotated[
    str,
    typer.Argument(
        metavar="EXPR|NAME|PATH[:LINE]", help="An expression, a job's name, a file or a folder."
    ),
]
Output = Annotated[
    str | None, typer.Option(metavar="FILE", help="Write to this file in place of standard output.")
]
Since = Annotated[
    str | None, typer.Option("--from", metavar="DATE", help="The start of the window, if not now.")
]
Until = Annotated[
    str | None,
    typer.Option("--to", metavar="DATE", help="The end of the window; a date includes that day."),
]
Anchor = Annotated[str | None, typer.Option(metavar="TIME", help="The time of a rate's first run.")]
FORMAT = typer.Option("--format", case_sensitive=False, help="How to write the result.")

_CONFIG = Option(
    "config", kinds.FILE, "The settings file, if not the nearest dstlint.toml or pyproject.toml"
)


def with_settings(command: Callable[..., int]) -> Callable[..., int]:
    """The command as Typer sees it: its parameter `settings` becomes one option for each setting.

    `report_settings` stands for those and the ones that shape the report of `check`.
    """
    own = dict(signature(command).parameters)
    name = next((key for key in ("settings", "report_settings") if own.pop(key, None)), None)
    reach = (
        {Reach.EVERY_COMMAND, Reach.CHECK} if name == "report_settings" else {Reach.EVERY_COMMAND}
    )
    rows = [row for row in (*options(RULE_NAMES), _CONFIG) if name and row.reach in reach]

    @wraps(command)
    def run(**given: object) -> int:
        if name:
            given[name] = {row.field: given.pop(row.field) for row in rows}
        return terminal.status_of(partial(command, **given))

    parameters = [
        *(p.replace(kind=Parameter.KEYWORD_ONLY) for p in own.values()),
        *map(_parameter, rows),
    ]
    run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _parameter(row: Option) -> Parameter:
    def complete(incomplete: str) -> list[str]:
        return [choice for choice in row.kind.choices if choice.startswith(incomplete)]

    option = typer.Option(
        f"--{row.name}",
        metavar=row.kind.metavar or None,
        help=f"{row.help}.",
        show_default=str(row.default) if row.default else False,
        autocompletion=complete if row.kind.choices else None,
    )
    typed: Any = row.kind.typed_as
    return Parameter(
        row.field, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[typed | None, option]
    )
