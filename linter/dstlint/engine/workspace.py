"""The one owner of paths, sources and what was derived from which of them."""

import os
import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fnmatch import fnmatchcase
from typing import Any, Self, cast

from dstlint.base.errors import Unreadable
from dstlint.base.paths import Root, is_stream, is_within, join, relative
from dstlint.base.source import Source, as_utf8, decode
from dstlint.engine.directives import Directives
from dstlint.files.trees import Tree
from dstlint.model.schedule import Declaration
from dstlint.readers import registry
from dstlint.readers.core.context import Arguments, Result
from dstlint.readers.core.reader import Reader
from dstlint.settings.values import Override, Settings

_EVERY_FILE = object()  # what a search through the repository depends on


class Workspace:
    """It is the readers' `Context`."""

    recognisers = registry.RECOGNISERS

    def __init__(self, root: Root, tree: Tree, settings: Settings, home: str = "") -> None:
        self.root, self.tree, self.settings = root, tree, settings
        self.home = home  # where the settings' path patterns start
        self._kept: dict[Hashable, Any] = {}
        self._users: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._in_progress: list[Hashable] = []

    def derived(
        self, compute: Callable[[Self, *Arguments], Result], /, *arguments: *Arguments
    ) -> Result:
        key = (compute, *arguments)
        self.depend_on(key)
        if key not in self._kept:
            self._in_progress.append(key)
            try:
                self._kept[key] = compute(self, *arguments)
            finally:
                self._in_progress.pop()
        return cast(Result, self._kept[key])

    def depend_on(self, key: Hashable) -> None:
        if self._in_progress:
            self._users[key].add(self._in_progress[-1])

    def change(self, tree: Tree, paths: Iterable[str]) -> None:
        """Go over to a tree in which these files have other content."""
        self.tree = tree
        outdated: list[Hashable] = [_EVERY_FILE, *paths]
        for key in outdated:
            self._kept.pop(key, None)
            outdated += self._users.pop(key, ())

    def read(self, path: str) -> bytes:
        """Raises FileNotFoundError, or Unreadable."""
        self.depend_on(path)
        return self.tree.read(path)

    def opened(self, path: str, data: bytes) -> Source:
        """The path's one source, so that its spans compare equal whoever made them."""
        self.depend_on(path)
        if path not in self._kept:
            self._kept[path] = Source(path, data, self.root.label(path))
        return cast(Source, self._kept[path])

    def source(self, path: str) -> Source | None:
        try:
            return self.opened(path, b"" if path in self._kept else self.read(path))
        except (FileNotFoundError, Unreadable):
            return None

    def names_in(self, folder: str) -> frozenset[str]:
        return self.derived(_names_in, folder)

    def files_under(self, folder: str) -> list[str]:
        paths, prefix = self.derived(_listing), join(folder, "")
        below = paths[bisect_left(paths, prefix) : bisect_left(paths, prefix + "\U0010ffff")]
        return [path for path in below if not self.excludes(path)]

    def files_named(self, pattern: str) -> list[str]:
        return self.derived(_files_named, pattern)

    def files_holding(self, endings: tuple[str, ...], words: tuple[bytes, ...]) -> list[str]:
        return self.derived(_files_holding, endings, words)

    def locate(self, folder: str, reference: str) -> str | None:
        if "\0" in reference or reference.startswith("/"):
            return None
        path = posixpath.normpath(join(folder, reference))
        path = "" if path == "." else path
        if self.root.is_checkout and is_within(folder, "") and not self.derived(_is_inside, path):
            return None
        return path

    def readers_for(self, path: str) -> tuple[Reader, ...]:
        if is_stream(path):
            return (registry.reader_of_content(decode(self.read(path))),)
        # A checkout's own name says nothing about its files, and differs from clone to clone.
        is_told = "/" in path or self.root.is_checkout
        return registry.readers_for(
            path if is_told else f"{os.path.basename(self.root.folder)}/{path}"
        )

    def is_candidate(self, path: str) -> bool:
        return bool(self.readers_for(path)) and not self.excludes(path)

    def excludes(self, path: str) -> bool:
        return self.settings.exclude is not None and self.settings.exclude(self._from_home(path))

    def overridden(self, path: str, name: str | None) -> Declaration:
        """What the `[[override]]` tables declare for a job, or for every job of a file."""
        declaration = Declaration()
        for _, names, declared in self.derived(_overrides_for, self._from_home(path)):
            if not names or (name is not None and any(fnmatchcase(name, n) for n in names)):
                declaration = declaration.then(declared)
        return declaration

    def directives_in(self, source: Source) -> Directives:
        return self.derived(_directives_in, source)

    def declared(self, source: Source) -> Declaration:
        return self.overridden(source.path, None).then(self.directives_in(source).for_file)

    def _from_home(self, path: str) -> str:
        if not self.home or is_stream(path):
            return path
        return relative(self.root.on_disk(path), self.root.on_disk(self.home))


def _names_in(workspace: Workspace, folder: str) -> frozenset[str]:
    return frozenset(workspace.tree.names_in(folder))


def _listing(workspace: Workspace) -> list[str]:
    return sorted(workspace.tree.listing())


def _files_named(workspace: Workspace, pattern: str) -> list[str]:
    matches = re.compile(rf"(?:^|/)(?:{pattern})$").search
    return [
        path
        for path in filter(matches, workspace.derived(_listing))
        if not workspace.excludes(path)
    ]


def _files_holding(
    workspace: Workspace, endings: tuple[str, ...], words: tuple[bytes, ...]
) -> list[str]:
    def holds(path: str) -> bool:
        try:
            return any(map(as_utf8(workspace.tree.read(path)).__contains__, words))
        except (FileNotFoundError, Unreadable):
            return False

    workspace.depend_on(_EVERY_FILE)
    paths = (path for path in workspace.derived(_listing) if path.endswith(endings))
    return [path for path in paths if holds(path) and not workspace.excludes(path)]


def _is_inside(workspace: Workspace, path: str) -> bool:
    """Also where a folder on the way is a link."""
    root = workspace.root
    return is_within(path, "") and is_within(root.path_of(root.on_disk(path)), "")


def _overrides_for(workspace: Workspace, path: str) -> list[Override]:
    return [table for table in workspace.settings.override if not table.paths or table.paths(path)]


def _directives_in(workspace: Workspace, source: Source) -> Directives:
    return Directives(source, workspace.settings.rules)
