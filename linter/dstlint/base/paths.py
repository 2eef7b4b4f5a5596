"""Paths. Inside dstlint they start at the workspace's root, which is "", and use `/`."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from typing import NamedTuple

STDIN = "<stdin>"


def is_stream(path: str) -> bool:
    """Standard input and pipes have no place in the tree, and are named in angle brackets."""
    return path[:1] == "<" and path[-1] == ">"


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def is_within(path: str, folder: str) -> bool:
    if folder:
        return path == folder or path.startswith(folder + "/")
    return path != ".." and not path.startswith("../") and not os.path.isabs(path)


def relative(path: str, start: str) -> str:
    """For two paths of the disk."""
    try:
        way = os.path.relpath(path, start)
    except ValueError:  # on another Windows drive
        way = path
    return "" if way == "." else way.replace(os.sep, "/")


def real_path(given: str) -> str:
    """Through linked folders. A link to a file keeps its own name, which tells its kind."""
    if os.path.isdir(given or "."):
        return os.path.realpath(given)
    folder, name = os.path.split(given)
    return os.path.join(os.path.realpath(folder), name)


def checkout_of(folder: str) -> str | None:
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, child = os.path.dirname(folder), folder
        if folder == child:
            return None
    return folder


class Root(NamedTuple):
    """Where paths start, and how they look from the folder that the user works in."""

    folder: str  # absolute, and free of links
    is_checkout: bool
    working_folder: str

    def path_of(self, given: str) -> str:
        return relative(real_path(given), self.folder)

    def on_disk(self, path: str) -> str:
        return os.path.join(self.folder, path)

    def label(self, path: str) -> str:
        """The path as the user would type it."""
        if self.folder == self.working_folder or is_stream(path):
            return path or "."
        return relative(self.on_disk(path), self.working_folder) or "."


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, up to the root."""
    while path and name_of(path) != "..":
        path = folder_of(path)
        yield path


def nearest(paths: Iterable[str], near: str) -> list[str]:
    """Those that share the most folders with a path."""
    shared = {path: len(posixpath.commonpath([path, near])) for path in paths}
    most = max(shared.values(), default=0)
    return [path for path in shared if shared[path] == most]
