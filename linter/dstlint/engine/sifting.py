"""Ruling files out on other cores, while this one parses those that remain.

Plain `fork` is used because starting a multiprocessing pool costs most of what it would save.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import cycle, repeat
from typing import BinaryIO, NoReturn

_FEWEST_PATHS = 200
_MOST_HELPERS = 4
_BATCH = 32
_RULED_OUT = b"\0"


def verdicts(paths: Sequence[str], is_likely: Callable[[str], bool]) -> Iterator[bool]:
    """For each path, False only if a helper has ruled it out. Helpers are a mere short cut."""
    with ExitStack() as stack:
        count = _helper_count(len(paths))
        try:
            pipes = [_start(paths[number::count], is_likely, stack) for number in range(count)]
        except OSError:
            pipes = []
        answers = (pipe.read(1) != _RULED_OUT for pipe in cycle(pipes)) if pipes else repeat(True)
        for _ in paths:
            yield next(answers)


def _helper_count(paths: int) -> int:
    # Forking is unsafe beside other threads, which a program that calls dstlint may have.
    has_threads = "threading" in sys.modules and sys.modules["threading"].active_count() > 1
    cores = os.cpu_count() or 1
    is_useful = paths >= _FEWEST_PATHS and cores > 1 and hasattr(os, "fork") and not has_threads
    return min(cores, _MOST_HELPERS) if is_useful else 0


def _start(paths: Sequence[str], is_likely: Callable[[str], bool], stack: ExitStack) -> BinaryIO:
    reader, writer = os.pipe()
    try:
        if (helper := os.fork()) == 0:
            os.close(reader)
            _serve(paths, is_likely, writer)
        stack.callback(_await, helper)
    finally:
        os.close(writer)
        pipe = stack.enter_context(open(reader, "rb"))  # noqa: SIM115 (closing it ends the helper)
    return pipe


def _await(helper: int) -> None:
    with suppress(ChildProcessError):  # where SIGCHLD is ignored, there is nothing to collect
        os.waitpid(helper, 0)


def _serve(paths: Sequence[str], is_likely: Callable[[str], bool], writer: int) -> NoReturn:
    try:
        for start in range(0, len(paths), _BATCH):
            os.write(writer, bytes(map(is_likely, paths[start : start + _BATCH])))
    finally:
        os._exit(0)
