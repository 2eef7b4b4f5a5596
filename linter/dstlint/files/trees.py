"""What a tree of files offers, and one with some files held in memory."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from dstlint.base.paths import is_stream, join


class Tree(Protocol):
    def read(self, path: str, /) -> bytes:
        """Raises FileNotFoundError, or Unreadable."""

    def names_in(self, folder: str, /) -> list[str]:
        """The files and folders directly in a folder; none if there is no such folder."""

    def listing(self) -> list[str]:
        """Every file that belongs to the repository."""


class Overlay:
    """Another tree, with some files replaced or added, and those that map to None removed."""

    def __init__(self, base: Tree, files: Mapping[str, Callable[[], bytes] | None]) -> None:
        self._base, self._files = base, files
        self._added: dict[str, set[str]] = defaultdict(set)
        for path in (path for path, content in files.items() if content and not is_stream(path)):
            while path:
                path, _, name = path.rpartition("/")
                self._added[path].add(name)

    def read(self, path: str) -> bytes:
        if path not in self._files:
            return self._base.read(path)
        if content := self._files[path]:
            return content()
        raise FileNotFoundError(path)

    def names_in(self, folder: str) -> list[str]:
        names = {*self._base.names_in(folder), *self._added.get(folder, ())}
        return [name for name in names if self._files.get(join(folder, name), True)]

    def listing(self) -> list[str]:
        paths = {*self._base.listing(), *self._files}
        return [path for path in paths if self._files.get(path, True) and not is_stream(path)]


def holding(base: Tree, files: Mapping[str, bytes]) -> Overlay:
    return Overlay(base, {path: partial(bytes, data) for path, data in files.items()})
