"""Replacing files in one step each, and several of them together."""

import os
import signal
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress


def replace_files(contents: Mapping[str, bytes]) -> None:
    """All or none, keeping permissions and symbolic links. An OSError names the file at fault."""
    targets = {path: os.path.realpath(path) for path in contents}
    earlier: dict[str, str] = {}
    with _without_interruption(), ExitStack() as cleanup:
        path = ""
        try:
            staged: dict[str, str] = {}
            for path, target in targets.items():
                staged[path] = _stage(target, contents[path], f"{len(staged)}.new", cleanup)
            for path, target in targets.items():
                if len(targets) > 1:  # so that it can be put back if a later one fails
                    with open(target, "rb") as file:
                        earlier[path] = _stage(target, file.read(), f"{len(earlier)}.old", cleanup)
            done = []
            try:
                for path, target in targets.items():
                    os.replace(staged[path], target)
                    done.append(path)
            except OSError:
                for replaced in done:
                    os.replace(earlier[replaced], targets[replaced])
                raise
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from None


def _stage(target: str, data: bytes, ending: str, cleanup: ExitStack) -> str:
    scratch = os.path.join(os.path.dirname(target), f".dstlint.{os.getpid()}.{ending}")
    with open(scratch, "xb") as file:
        cleanup.callback(_remove, scratch)
        if os.path.exists(target):
            _copy_ownership(os.stat(target), scratch)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return scratch


def _remove(path: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(path)


def _copy_ownership(status: os.stat_result, path: str) -> None:
    created = os.stat(path)
    if (created.st_uid, created.st_gid) != (status.st_uid, status.st_gid):
        with suppress(PermissionError):  # only root can give a file away
            os.chown(path, status.st_uid, status.st_gid)
    os.chmod(path, stat.S_IMODE(status.st_mode))


@contextmanager
def _without_interruption() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(
        signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    )
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
