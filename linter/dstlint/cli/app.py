"""The Typer application."""

import os
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer
from typer.core import TyperCommand

from dstlint.base.version import __version__
from dstlint.cli import terminal
from dstlint.cli.options import with_settings

# Each is a module of `commands`, with a function of the same name.
COMMANDS = (
    "check",
    "fix",
    "baseline",
    "preview",
    "diagnose",
    "audit",
    "tzdiff",
    "lsp",
    "rules",
    "schedulers",
    "schema",
    "completion",
)


COMPLETION_VARIABLE = "_DSTLINT_COMPLETE"


def _print_version(is_asked: bool) -> None:
    if is_asked:
        terminal.emit(f"dstlint {__version__}\n")
        raise typer.Exit


def _top(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Find the scheduled jobs that a clock change will skip, double or move."""


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog="Exit status: 0 nothing to fail on, 1 findings, 2 could not run.",
    )
    app.callback()(_top)
    for name in names:
        module = import_module(f"dstlint.cli.commands.{name}")
        function = with_settings(getattr(module, name))
        app.command(cls=getattr(module, "Command", TyperCommand))(function)
    return app


def run_app(words: list[str]) -> int:
    """Building only the command that is about to run saves start-up time."""
    if COMPLETION_VARIABLE in os.environ:
        from typer.completion import completion_init  # type: ignore[attr-defined]

        completion_init()
    app = build_app(words[:1] if words and words[0] in COMMANDS else COMMANDS)
    try:
        status = app(words, prog_name="dstlint", standalone_mode=False)
    except typer.TyperException as error:
        message = error.format_message() if hasattr(error, "format_message") else str(error)
        terminal.complain(f"{message} See `dstlint --help`.")
        return 2
    return int(status or 0)
