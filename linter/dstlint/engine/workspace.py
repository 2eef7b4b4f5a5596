"""The one owner of paths, sources and what was derived from which of them."""

import os
import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import partial
from itertools import filterfalse
from typing import Self

from dstlint.base.errors import Unreadable
from dstlint.base.paths import Root, folder_of, folders_above, is_stream, is_within, join, relative
from dstlint.base.source import Source, as_utf8, decode
from dstlint.engine.directives import Directives
from dstlint.engine.memory import MISSING, Memory
from dstlint.files.trees import Tree
from dstlint.model.schedule import Declaration
from dstlint.readers import registry
from dstlint.readers.core.context import Arguments, Result
from dstlint.readers.core.reader import Reader
from dstlint.settings.values import Settings


class Workspace:
    """It is the readers' `Context`."""

    recognisers = registry.RECOGNISERS

    def __init__(self, root: Root, tree: Tree, settings: Settings, home: str = "") -> None:
        self.root, self.tree, self.settings = root, tree, settings
        self.home = home  # where the settings' path patterns start
        self._memory = Memory()
        self._readers: dict[str, tuple[Reader, ...]] = {}
        self._searches: set[tuple[tuple[str, ...], tuple[bytes, ...]]] = set()

    def derived(
        self, compute: Callable[[Self, *Arguments], Result], /, *arguments: *Arguments
    ) -> Result:
        key = (compute, *arguments)
        result: Result = self._memory.recalled(key)
        if result is MISSING:
            return self._memory.worked_out(key, partial(self._computed, compute, arguments))
        return result

    def _computed(self, compute: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        for argument in arguments:  # a file that is read anew has other nodes
            if isinstance(source := getattr(argument, "source", argument), Source):
                self._memory.depend_on(source.path)
        return compute(self, *arguments)

    def change(self, tree: Tree, paths: Collection[str]) -> None:
        """Go over to a tree in which these files have other content."""
        self.tree = tree
        outdated: list[Hashable] = [*paths]
        for search in self._searches:
            found = self._memory.kept.get(key := (_files_holding, *search), ())
            if any((path in found) != _holds(self, path, *search) for path in paths):
                outdated.append(key)
        self._memory.forget(outdated)

    def read(self, path: str) -> bytes:
        """Raises FileNotFoundError, or Unreadable."""
        self._memory.depend_on(path)
        return self.tree.read(path)

    def opened(self, path: str, data: bytes) -> Source:
        """The path's one source, so that its spans compare equal whoever made them."""
        source: Source = self._memory.recalled(path)
        if source is MISSING:
            source = self._memory.kept[path] = Source(path, data, self.root.label(path))
        return source

    def source(self, path: str) -> Source | None:
        source: Source = self._memory.recalled(path)
        try:
            return self.opened(path, self.read(path)) if source is MISSING else source
        except (FileNotFoundError, Unreadable):
            return None

    def names_in(self, folder: str) -> frozenset[str]:
        return self.derived(_names_in, folder)

    def files_under(self, folder: str) -> list[str]:
        paths, prefix = self.derived(_listing), join(folder, "")
        below = paths[bisect_left(paths, prefix) : bisect_left(paths, prefix + "\U0010ffff")]
        return self.without_excluded(below)

    def files_named(self, pattern: str) -> list[str]:
        return self.derived(_files_named, pattern)

    def files_holding(self, endings: tuple[str, ...], words: tuple[bytes, ...]) -> list[str]:
        self._searches.add((endings, words))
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
        if (known := self._readers.get(path)) is not None:
            return known
        if is_stream(path):
            return (registry.reader_of_content(decode(self.read(path))),)
        # A checkout's own name says nothing about its files, and differs from clone to clone.
        is_told = "/" in path or self.root.is_checkout
        told = path if is_told else f"{os.path.basename(self.root.folder)}/{path}"
        return self._readers.setdefault(path, registry.readers_for(told))

    def is_candidate(self, path: str) -> bool:
        return bool(self.readers_for(path)) and not self.excludes(path)

    def candidates_among(self, paths: Iterable[str]) -> list[str]:
        return self.without_excluded(filter(self.readers_for, paths))

    def excludes(self, path: str) -> bool:
        return self.settings.exclude is not None and self.settings.exclude(self._from_home(path))

    def without_excluded(self, paths: Iterable[str]) -> list[str]:
        return list(paths if self.settings.exclude is None else filterfalse(self.excludes, paths))

    def overridden(self, path: str, name: str | None) -> Declaration:
        """What the `[[override]]` tables declare for a job, or for every job of a file."""
        return self.settings.override.declared(self._from_home(path), name)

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


def _by_name(workspace: Workspace) -> dict[str, list[str]]:
    paths = defaultdict(list)
    for path in workspace.derived(_listing):
        paths[path[path.rfind("/") + 1 :]].append(path)
    return paths


def _files_named(workspace: Workspace, pattern: str) -> list[str]:
    # Most patterns are for the name alone, which many files share.
    search = re.compile(rf"(?:^|/)(?:{pattern})$").search
    if "/" not in pattern.replace("[^/]", ""):
        by_name = workspace.derived(_by_name)
        paths = (path for name in filter(search, by_name) for path in by_name[name])
        return sorted(workspace.without_excluded(paths))
    return workspace.without_excluded(filter(search, workspace.derived(_listing)))


def _files_holding(
    workspace: Workspace, endings: tuple[str, ...], words: tuple[bytes, ...]
) -> list[str]:
    paths = [path for path in workspace.derived(_listing) if path.endswith(endings)]
    return [path for path in paths if _holds(workspace, path, endings, words)]


def _holds(
    workspace: Workspace, path: str, endings: tuple[str, ...], words: tuple[bytes, ...]
) -> bool:
    try:
        data = as_utf8(workspace.tree.read(path)) if path.endswith(endings) else b""
    except (FileNotFoundError, Unreadable):
        return False
    return any(map(data.__contains__, words)) and not workspace.excludes(path)


def _is_inside(workspace: Workspace, path: str) -> bool:
    """Also where a folder on the way is a link."""
    root = workspace.root
    if not is_within(path, ""):
        return False
    return _is_direct(workspace, path) or is_within(root.path_of(root.on_disk(path)), "")


def _is_direct(workspace: Workspace, path: str) -> bool:
    """Many paths share their folder."""
    return workspace.derived(_has_no_link, folder_of(path)) and not _is_link(workspace, path)


def _has_no_link(workspace: Workspace, folder: str) -> bool:
    return not any(workspace.derived(_is_link, each) for each in (folder, *folders_above(folder)))


def _is_link(workspace: Workspace, path: str) -> bool:
    """Asked of the folder's real path, since Windows has more kinds of link than one."""
    place = os.path.normpath(workspace.root.on_disk(path))
    return os.path.islink(place) if os.name == "posix" else os.path.realpath(place) != place


def _directives_in(workspace: Workspace, source: Source) -> Directives:
    return Directives(source, workspace.settings.rules)
