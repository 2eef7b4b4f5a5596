"""Running git."""

import os
import re

# A checkout's own configuration can name a program for git to run as its file monitor.
COMMAND = ("git", "-c", "core.fsmonitor=false")


class GitFailed(Exception):
    pass


def environment(folder: str) -> dict[str, str]:
    """Inside a hook, some variables would point git at the hook's repository."""
    pinned = () if folder == os.getcwd() else ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    kept = {key: value for key, value in os.environ.items() if key not in pinned}
    return kept | {"LC_ALL": "C"}  # its warnings are read


def run(*arguments: str, folder: str) -> bytes:
    return _output_and_warnings(*arguments, folder=folder)[0]


def _output_and_warnings(*arguments: str, folder: str) -> tuple[bytes, bytes]:
    import subprocess

    try:
        done = subprocess.run(
            [*COMMAND, "-C", folder, *arguments],
            capture_output=True,
            stdin=subprocess.DEVNULL,
            env=environment(folder),
            check=False,
        )
    except OSError as error:
        raise GitFailed(f"git cannot be run: {error.strerror}") from None
    if done.returncode:
        raise GitFailed(os.fsdecode(done.stderr).strip().removeprefix("fatal: "))
    return done.stdout, done.stderr


def records(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def working_files(folder: str) -> tuple[list[str], list[tuple[str, str]]]:
    """Tracked files and untracked ones that are not ignored; none outside a checkout.

    Also the folders that git could not enter, each with the cause.
    """
    try:
        listed, warnings = _output_and_warnings(
            "ls-files", "-z", "-co", "--exclude-standard", folder=folder
        )
    except GitFailed:
        return [], []
    return records(listed), re.findall(
        r"could not open directory '(.*)/': (.*)", os.fsdecode(warnings)
    )
