"""Files on the disk."""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from itertools import islice

from dstlint.base import limits
from dstlint.base.errors import NotFollowed, Unreadable
from dstlint.base.paths import Root, checkout_of, is_within, join, relative
from dstlint.files import git

_SKIPPED_FOLDERS = frozenset(
    {".git", ".hg", ".svn", ".terraform", ".terragrunt-cache", ".tox", ".venv", "venv"}
    | {"__pycache__", "node_modules"}
)
# Without O_NONBLOCK, opening a FIFO waits for a writer.
_OPEN = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)
TOO_LARGE = f"it is larger than {limits.FILE_BYTES // 2**20} MB"


LEAVES_TREE = "it is a link to a file outside the checked tree"


class Disk:
    def __init__(self, root: Root, named: Sequence[str]) -> None:
        """Symbolic links are followed only to files below the root or a named folder."""
        self._root = root
        self._prefix = os.path.join(root.folder, "")
        self._named = named
        self._searches: dict[str, list[str]] = {}
        self.unlisted: list[tuple[str, str]] = []  # folders that a search could not enter, and why

    def read(self, path: str) -> bytes:
        try:
            descriptor = self._open(self._prefix + path)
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
        if not self.holds(target):
            raise NotFollowed(LEAVES_TREE)
        if not os.path.lexists(target):
            raise NotFollowed("it is a link to a file that does not exist")
        return os.open(target, _OPEN)

    def holds(self, real: str) -> bool:
        path = relative(real, self._root.folder)
        return any(is_within(path, folder) for folder in ("", *self._named))

    def names_in(self, folder: str) -> list[str]:
        try:
            return os.listdir(self._prefix + folder)
        except OSError:
            return []

    def listing(self) -> list[str]:
        """Without a checkout, the root may be any folder at all, and so is searched only so far."""
        inside = [path for path in self._named if is_within(path, "")]
        if "" in inside or (inside and self._root.is_checkout):
            around = self.search("")
        else:
            around = list(islice(self._walk(""), limits.SURROUNDING_FILES)) if inside else []
        return list({*around, *(path for found in self._searches.values() for path in found)})

    def search(self, folder: str) -> list[str]:
        """The files below a folder that git, where there is a checkout, does not ignore."""
        if folder not in self._searches:
            self._searches[folder] = self._from_git(folder) or list(self._walk(folder))
        return self._searches[folder]

    def _from_git(self, folder: str) -> list[str]:
        place = os.path.normpath(self._prefix + folder)
        names, closed = git.working_files(place)
        for name, cause in closed:  # which git names from the top of its checkout
            full = os.path.join(checkout_of(place) or place, name)
            self.unlisted.append((relative(full, self._root.folder), cause.lower()))
        prefix = join(folder, "")
        paths = [prefix + name for name in names if name[-1] != "/"]
        nested_checkouts = (prefix + name[:-1] for name in names if name[-1] == "/")
        return paths + [path for nested in nested_checkouts for path in self.search(nested)]

    def _walk(self, top: str) -> Iterator[str]:
        folders = [top]
        while folders:
            folder = folders.pop()
            try:
                with os.scandir(self._prefix + folder) as listing:
                    entries = list(listing)
            except OSError as error:
                self.unlisted.append((folder, (error.strerror or "").lower()))
                continue
            is_checkout = folder != top and any(e.name == ".git" for e in entries)
            if is_checkout and (paths := self._from_git(folder)):
                yield from paths
                continue
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    yield join(folder, entry.name)
                elif entry.name not in _SKIPPED_FOLDERS:
                    folders.append(join(folder, entry.name))
