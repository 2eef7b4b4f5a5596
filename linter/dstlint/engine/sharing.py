"""Reading files on several cores.

Plain `fork` is used because starting a multiprocessing pool costs most of what it would save.
Helpers are a mere short cut: what they do not deliver is read here.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from typing import BinaryIO, NoReturn

from dstlint.engine.workspace import Workspace
from dstlint.model.schedule import Reading

_FEWEST_PATHS = 50
_MOST_HELPERS = 3
_MOST_BATCHES = 2000  # at two bytes each, any pipe holds their numbers
Read = Callable[[str], Reading | None]


def free_cores() -> int:
    """One in a worker of `audit`, whose pool has a process for each."""
    if "multiprocessing" in sys.modules and sys.modules["multiprocessing"].parent_process():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def helper_count(paths: int) -> int:
    # Forking is unsafe beside other threads, which a program that calls dstlint may have.
    has_threads = "threading" in sys.modules and sys.modules["threading"].active_count() > 1
    is_useful = paths >= _FEWEST_PATHS and hasattr(os, "fork") and not has_threads
    return min(free_cores() - 1, _MOST_HELPERS) if is_useful else 0


def shared_out(
    workspace: Workspace, paths: Sequence[str], read: Read
) -> Iterator[tuple[str, Reading | None]]:
    """Each path once, in any order.

    Files of one kind or folder need the same modules and the same other files. So this process
    works from one end of the list, and the helpers from the other.
    """
    from dstlint.engine.transfer import unpacked

    paths = sorted(paths, key=lambda path: _place_in_line(workspace, path))
    size = len(paths) // _MOST_BATCHES + 1
    batches = [paths[start : start + size] for start in range(0, len(paths), size)]
    done: set[str] = set()
    with ExitStack() as stack:
        tickets, from_the_end = (_queue(len(batches), stack) for _ in range(2))
        theirs = (path for _ in tickets for path in batches[-1 - next(from_the_end)])
        pipes: list[BinaryIO] = []
        with suppress(OSError):
            pipes += (_start(theirs, read, stack) for _ in range(helper_count(len(paths))))
        import_module("dstlint.engine.judging")  # needed next, when no helper would be at work
        for _, batch in zip(tickets, batches, strict=False):
            done.update(batch)
            yield from ((path, read(path)) for path in batch)
        for pipe in pipes:
            delivered = unpacked(pipe, workspace)
            done.update(delivered)
            yield from delivered.items()
    yield from ((path, read(path)) for path in paths if path not in done)


def _place_in_line(workspace: Workspace, path: str) -> int:
    """Configuration holds most of the jobs, which then need not travel.

    The helpers start with the code that is named like a job: its readers are slow to load, and
    nobody should have to wait for that at the end.
    """
    reader = workspace.readers_for(path)[0]
    if reader.is_code:
        return 3 if "cron" in (name := path.lower()) or "schedul" in name else 2
    return 0 if "yaml" in reader.files.endings else 1


def _queue(length: int, stack: ExitStack) -> Iterator[int]:
    """The numbers below `length`, each for whichever process asks first."""
    queue, filler = os.pipe()
    stack.callback(os.close, queue)
    os.write(filler, b"".join(number.to_bytes(2) for number in range(length)))
    os.close(filler)
    return map(int.from_bytes, iter(partial(os.read, queue, 2), b""))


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
            pack(((path, read(path)) for path in paths), pipe)
    finally:
        os._exit(0)
