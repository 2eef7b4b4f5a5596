"""Files on the disk."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterable, Iterator

from dstlint.base import limits
from dstlint.base.errors import LeavesTree, Unreadable
from dstlint.base.paths import join
from dstlint.files import git

_SKIPPED_FOLDERS = frozenset(
    {".git", ".hg", ".svn", ".terraform", ".terragrunt-cache", ".tox", ".venv", "venv"}
    | {"__pycache__", "node_modules"}
)
# Without O_NONBLOCK, opening a FIFO waits for a writer.
_OPEN = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)
TOO_LARGE = f"it is larger than {limits.FILE_BYTES // 2**20} MB"


class Disk:
    def __init__(self, roots: Iterable[str]) -> None:
        """Symbolic links are followed only to files below `roots`."""
        self._roots = tuple({os.path.join(os.path.realpath(root), "") for root in roots})
        self.unlisted: list[tuple[str, str]] = []  # folders that a search could not enter, and why

    def read(self, path: str) -> bytes:
        try:
            descriptor = self._open(path)
            try:
                status = os.fstat(descriptor)
                if stat.S_ISDIR(status.st_mode):
                    raise FileNotFoundError(path)
                if not stat.S_ISREG(status.st_mode):
                    raise Unreadable("it is not a regular file")
                if status.st_size > limits.FILE_BYTES:
                    raise Unreadable(TOO_LARGE)
                return os.read(descriptor, status.st_size)
            finally:
                os.close(descriptor)
        except (FileNotFoundError, NotADirectoryError):
            raise FileNotFoundError(path) from None
        except OSError as error:
            raise Unreadable((error.strerror or "it cannot be opened").lower()) from None

    def _open(self, path: str) -> int:
        try:
            return os.open(path, _OPEN | _NO_FOLLOW)
        except OSError as error:
            if error.errno not in (errno.ELOOP, errno.EMLINK):
                raise
        target = os.path.realpath(path)
        if not target.startswith(self._roots):
            raise LeavesTree("it is a link to a file outside the checked tree")
        return os.open(target, _OPEN)

    def names_in(self, folder: str) -> list[str]:
        try:
            return sorted(os.listdir(folder or "."))
        except OSError:
            return []

    def files_under(self, folder: str) -> list[str]:
        return sorted(self._walk(folder, ask_git=False))

    def search(self, folder: str) -> list[str]:
        """The files below a folder that git, where there is a checkout, does not ignore."""
        return self._from_git(folder) or list(self._walk(folder, ask_git=True))

    def _from_git(self, folder: str) -> list[str]:
        paths = []
        for name in git.working_files(folder):
            path = join(folder, name.rstrip("/"))
            paths += self.search(path) if name.endswith("/") else [path]  # a nested checkout
        return paths

    def _walk(self, top: str, *, ask_git: bool) -> Iterator[str]:
        folders = [top]
        while folders:
            folder = folders.pop()
            try:
                with os.scandir(folder or ".") as listing:
                    entries = list(listing)
            except OSError as error:
                if ask_git:
                    self.unlisted.append((folder, (error.strerror or "").lower()))
                continue
            is_checkout = ask_git and folder != top and any(e.name == ".git" for e in entries)
            if is_checkout and (paths := self._from_git(folder)):
                yield from paths
                continue
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    yield join(folder, entry.name)
                elif entry.name not in _SKIPPED_FOLDERS:
                    folders.append(join(folder, entry.name))


def write_atomically(path: str, data: bytes) -> None:
    """Replace a file in one step, keeping its permissions and any link to it."""
    target = os.path.realpath(path)
    scratch = f"{target}.{os.getpid()}.tmp"
    try:
        with open(scratch, "xb") as file:
            if os.path.exists(target):
                _copy_ownership(os.stat(target), scratch)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, target)
    finally:
        if os.path.lexists(scratch):
            os.unlink(scratch)


def _copy_ownership(status: os.stat_result, path: str) -> None:
    created = os.stat(path)
    if (created.st_uid, created.st_gid) != (status.st_uid, status.st_gid):
        with contextlib.suppress(PermissionError):  # only root can give a file away
            os.chown(path, status.st_uid, status.st_gid)
    os.chmod(path, stat.S_IMODE(status.st_mode))
