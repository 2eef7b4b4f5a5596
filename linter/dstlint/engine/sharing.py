"""Reading files on several cores.

Plain `fork` is used because starting a multiprocessing pool costs most of what it would save.
Helpers are a mere short cut: what they do not deliver is read here.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO, NoReturn

from dstlint.engine.workspace import Workspace
from dstlint.model.schedule import Reading

_FEWEST_PATHS = 200
_MOST_HELPERS = 3
_MOST_BATCHES = 250  # so that one byte names each
Read = Callable[[str], Reading | None]


def helper_count(paths: int) -> int:
    # Forking is unsafe beside other threads, which a program that calls dstlint may have.
    has_threads = "threading" in sys.modules and sys.modules["threading"].active_count() > 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    is_useful = paths >= _FEWEST_PATHS and hasattr(os, "fork") and not has_threads
    return min((cores or 1) - 1, _MOST_HELPERS) if is_useful else 0


def shared_out(
    workspace: Workspace, paths: Sequence[str], read: Read
) -> Iterator[tuple[str, Reading | None]]:
    """Each path once, in any order. Neighbours share much, so they are handed out together."""
    from dstlint.engine.transfer import unpacked

    size = len(paths) // _MOST_BATCHES + 1
    batches = [paths[start : start + size] for start in range(0, len(paths), size)]
    queue, filler = os.pipe()
    os.write(filler, bytes(range(len(batches))))
    os.close(filler)
    done: set[str] = set()

    def taken() -> Iterator[str]:
        while number := os.read(queue, 1):
            yield from batches[number[0]]

    with ExitStack() as stack:
        stack.callback(os.close, queue)
        pipes: list[BinaryIO] = []
        with suppress(OSError):
            pipes += (_start(taken(), read, stack) for _ in range(helper_count(len(paths))))
        for path in taken():
            done.add(path)
            yield path, read(path)
        for pipe in pipes:
            delivered = unpacked(pipe, workspace)
            done.update(delivered)
            yield from delivered.items()
    yield from ((path, read(path)) for path in paths if path not in done)


def _start(paths: Iterator[str], read: Read, stack: ExitStack) -> BinaryIO:
    reader, writer = os.pipe()
    try:
        if (helper := os.fork()) == 0:
            os.close(reader)
            _serve(paths, read, writer)
        stack.callback(_await, helper)
    finally:
        os.close(writer)
        pipe = stack.enter_context(open(reader, "rb"))  # noqa: SIM115 (closing it ends the helper)
    return pipe


def _await(helper: int) -> None:
    with suppress(ChildProcessError):  # where SIGCHLD is ignored, there is nothing to collect
        os.waitpid(helper, 0)


def _serve(paths: Iterator[str], read: Read, writer: int) -> NoReturn:
    from dstlint.engine.transfer import pack

    try:
        with open(writer, "wb") as pipe:
            pack({path: read(path) for path in paths}, pipe)
    finally:
        os._exit(0)
