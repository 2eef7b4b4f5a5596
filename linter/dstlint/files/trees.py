"""Where files come from: the disk, a git commit, or text held in memory."""

from collections.abc import Mapping
from typing import Protocol


class Tree(Protocol):
    def read(self, path: str, /) -> bytes:
        """Raises FileNotFoundError, or Unreadable."""

    def names_in(self, folder: str, /) -> list[str]:
        """The files and folders directly in a folder, sorted; none if there is no such folder."""

    def files_under(self, folder: str, /) -> list[str]:
        """The paths of all files below a folder, ignored ones included."""


class Overlay:
    """Another tree, with some files replaced or added."""

    def __init__(self, base: Tree, files: Mapping[str, bytes]) -> None:
        self._base, self._files = base, files

    def read(self, path: str) -> bytes:
        return self._files[path] if path in self._files else self._base.read(path)

    def names_in(self, folder: str) -> list[str]:
        return self._base.names_in(folder)

    def files_under(self, folder: str) -> list[str]:
        return self._base.files_under(folder)
