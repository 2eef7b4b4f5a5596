"""The tree as it was in a git commit: the disk, with what has changed since laid over it."""

import posixpath
from collections.abc import Sequence
from functools import partial

from dstlint.base.errors import NotFollowed, Unreadable
from dstlint.base.paths import Root, folder_of, is_within, join
from dstlint.files import git
from dstlint.files.blobs import Blobs
from dstlint.files.disk import LEAVES_TREE
from dstlint.files.trees import Overlay, Tree

_LINK_MODE = "120000"
_FILE_MODES = ("100644", "100755", _LINK_MODE)
_LINK_HOPS = 8
_PATHS_AT_ONCE = 500


class Commit:
    """Git is asked for changed files only, since a blobless clone has to fetch each one."""

    def __init__(self, commit: str, root: Root, today: Tree, store: Blobs) -> None:
        self._commit, self._folder, self._store = commit, root.folder, store
        self._blobs: dict[str, tuple[str, str] | None] = dict.fromkeys(
            self._records("ls-files", "-z", "--others", "--exclude-standard")
        )
        changes = self._records("diff", "--raw", "-z", "--no-renames", "--no-abbrev", commit, "--")
        for details, path in zip(changes[::2], changes[1::2], strict=True):
            mode, _, blob, *_ = details[1:].split()
            self._blobs[path] = (mode, blob) if mode in _FILE_MODES else None
        self.tree = Overlay(
            today, {path: blob and partial(self._read, path) for path, blob in self._blobs.items()}
        )

    @property
    def touched(self) -> set[str]:
        """Those that were added since, too."""
        return set(self._blobs)

    @property
    def changed(self) -> list[str]:
        """Of the files that the commit had."""
        return [path for path, blob in self._blobs.items() if blob]

    def prefetch(self, paths: Sequence[str]) -> None:
        """Comparing files makes a blobless clone fetch them together, and not one by one."""
        compare = ("--literal-pathspecs", "diff", "--shortstat", "--no-ext-diff", "--no-textconv")
        for start in range(0, len(paths), _PATHS_AT_ONCE):
            batch = paths[start : start + _PATHS_AT_ONCE]
            git.run(*compare, "--no-renames", self._commit, "--", *batch, folder=self._folder)

    def _records(self, *arguments: str) -> list[str]:
        return git.records(git.run(*arguments, folder=self._folder))

    def _read(self, path: str) -> bytes:
        for _ in range(_LINK_HOPS):
            entry = self._blobs.get(path)
            if entry is None:
                return self.tree.read(path)
            data = self._store.read(entry[1])
            if entry[0] != _LINK_MODE:
                return data
            path = posixpath.normpath(join(folder_of(path), data.decode(errors="replace")))
            if not is_within(path, ""):
                raise NotFollowed(LEAVES_TREE)
        raise Unreadable("too many levels of symbolic links")
