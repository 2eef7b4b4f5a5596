"""Running git."""

import os

# A checkout's own configuration can name a program for git to run as its file monitor.
COMMAND = ("git", "-c", "core.fsmonitor=false")


class GitFailed(Exception):
    pass


def environment(folder: str) -> dict[str, str] | None:
    """Inside a hook, some variables would point git at the hook's repository."""
    if folder == os.getcwd():
        return None
    pinned = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    return {key: value for key, value in os.environ.items() if key not in pinned}


def run(*arguments: str, folder: str) -> bytes:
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
    return done.stdout


def records(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def working_files(folder: str) -> list[str]:
    """Tracked files and untracked ones that are not ignored; none outside a checkout."""
    try:
        return records(run("ls-files", "-z", "-co", "--exclude-standard", folder=folder))
    except GitFailed:
        return []
