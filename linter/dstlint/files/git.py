"""Running git."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

# A checkout's own configuration can name a program for git to run as its file monitor.
COMMAND = ("git", "-c", "core.fsmonitor=false")
_LIST = ("ls-files", "-z", "-co", "--exclude-standard")
_ahead: dict[tuple[int, str], "Popen[bytes]"] = {}  # by process too: a fork shares the pipe


class GitFailed(Exception):
    pass


def environment(folder: str) -> dict[str, str]:
    """Inside a hook, some variables would point git at the hook's repository."""
    pinned = () if folder == os.getcwd() else ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    kept = {key: value for key, value in os.environ.items() if key not in pinned}
    return kept | {"LC_ALL": "C"}  # its warnings are read


def run(*arguments: str, folder: str) -> bytes:
    return _output_and_warnings(_start(*arguments, folder=folder))[0]


def _start(*arguments: str, folder: str) -> "Popen[bytes]":
    from subprocess import DEVNULL, PIPE, Popen

    command = [*COMMAND, "-C", folder, *arguments]
    try:
        return Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, env=environment(folder))
    except OSError as error:
        raise GitFailed(f"git cannot be run: {error.strerror}") from None


def _output_and_warnings(process: "Popen[bytes]") -> tuple[bytes, bytes]:
    with process:
        output, warnings = process.communicate()
    if process.returncode:
        raise GitFailed(os.fsdecode(warnings).strip().removeprefix("fatal: "))
    return output, warnings


@contextmanager
def listing_ahead(folder: str) -> Iterator[None]:
    """Has git list a folder's files meanwhile, in case they are asked for."""
    with suppress(GitFailed):
        _ahead[os.getpid(), folder] = _start(*_LIST, folder=folder)
    try:
        yield
    finally:
        if unused := _ahead.pop((os.getpid(), folder), None):
            with unused:
                unused.kill()


def records(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def working_files(folder: str) -> tuple[list[str], list[tuple[str, str]]]:
    """Tracked files and untracked ones that are not ignored; none outside a checkout.

    Also the folders that git could not enter, each with the cause.
    """
    try:
        process = _ahead.pop((os.getpid(), folder), None) or _start(*_LIST, folder=folder)
        listed, warnings = _output_and_warnings(process)
    except GitFailed:
        return [], []
    return records(listed), re.findall(
        r"could not open directory '(.*)/': (.*)", os.fsdecode(warnings)
    )
