from typing import Annotated, Literal, cast

import typer
from typer.completion import get_completion_script  # type: ignore[attr-defined]
from typer.core import TyperGroup

from dstlint.cli import terminal
from dstlint.cli.app import COMPLETION_VARIABLE, build_app


def completion(
    shell: Annotated[
        Literal["bash", "zsh", "fish", "tcsh", "powershell"], typer.Argument(case_sensitive=False)
    ],
) -> int:
    """Print a shell completion script."""
    if shell == "tcsh":
        script = _for_tcsh()
    else:
        script = get_completion_script(
            prog_name="dstlint", complete_var=COMPLETION_VARIABLE, shell=shell
        )
    terminal.emit(script + "\n")
    return 0


def _for_tcsh() -> str:
    """Typer does not serve it. It gets commands, options and files."""
    commands = cast(TyperGroup, typer.main.get_command(build_app())).commands
    spellings = (word for command in commands.values() for p in command.params for word in p.opts)
    names = sorted({word[2:] for word in spellings if word.startswith("--")})
    return f"complete dstlint 'p/1/({' '.join(commands)})/' 'c/--/({' '.join(names)})/' 'n/*/f/'"
