import gc
from importlib.util import find_spec
from typing import Annotated

import typer

from dstlint.base.errors import UsageError
from dstlint.cli.options import Asked


def lsp(
    settings: Asked,
    _: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,  # some clients add it
) -> int:
    """Serve an editor over standard input and output."""
    if find_spec("pygls") is None:
        raise UsageError(
            "the language server needs the extra dstlint[lsp]: in a clone, pip install '.[lsp]'"
        )
    from dstlint.editing.server import serve

    gc.set_threshold(10_000, 10, 10)  # unlike one run, a server has to give memory back
    serve(settings)
    return 0
