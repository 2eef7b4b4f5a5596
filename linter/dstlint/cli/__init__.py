"""The command line."""

import gc
import os
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import NoReturn

from dstlint.files import git


def run() -> NoReturn:
    """The `dstlint` command."""
    # A run builds many small objects and keeps most of them, so collecting is only a cost.
    gc.set_threshold(200_000, 50, 1000)
    status = main()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status)  # freeing all those objects one by one would take a tenth of the time


def main(argv: Sequence[str] | None = None) -> int:
    words = list(map(_as_path, sys.argv[1:] if argv is None else argv))
    # A hook or a gate starts at the top of a checkout, and git can list it while dstlint loads.
    is_at_top = words[:1] == ["check"] and os.path.exists(".git")
    with git.listing_ahead(os.getcwd()) if is_at_top else nullcontext():
        return _status_of(words)


def _status_of(words: list[str]) -> int:
    paths = _hook_paths(words)
    if paths is None:
        from dstlint.cli.app import run_app

        return run_app(words)
    from dstlint.cli import terminal
    from dstlint.cli.linting import lint

    return terminal.status_of(partial(lint, paths, {}))


def _as_path(word: str) -> str:
    """pre-commit puts no `--` before the files, so one named `-job.yml` looks like an option."""
    is_file = word[:1] == "-" and re.search(r"[./]|cron", word) and os.path.lexists(word)
    return f"./{word}" if is_file else word


def _hook_paths(words: list[str]) -> list[str] | None:
    """Those of a bare `check FILE...`, which needs no parser. Typer would double its time."""
    if words[:2] == ["check", "--"]:
        return words[2:]
    is_bare = words[:1] == ["check"] and not any(word[:1] == "-" for word in words)
    return words[1:] if is_bare else None
