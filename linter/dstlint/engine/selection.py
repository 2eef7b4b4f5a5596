"""From the paths that were asked for to the files to read."""

import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

from dstlint.base import limits
from dstlint.base.errors import UsageError
from dstlint.base.paths import STDIN, is_within, relative
from dstlint.base.source import Source
from dstlint.files.disk import TOO_LARGE, Disk
from dstlint.files.trees import Overlay, Tree
from dstlint.readers.core.kinds import Kind, kind_of, kind_of_content
from dstlint.settings.loading import Settings


class Selection(NamedTuple):
    tree: Tree
    files: dict[str, Kind]
    named: list[str]  # files that were named, or lie below a chart's templates that were
    folders: list[str]
    other_files: list[str]  # named, but of no kind that dstlint reads
    errors: list[str]

    def covers(self, path: str) -> bool:
        """Whether the path was checked, or would have been if it existed."""
        return path in self.files or any(is_within(path, folder) for folder in self.folders)


def kind_for(path: str, settings: Settings) -> Kind | None:
    """None for a file that is no candidate, or is excluded."""
    # A checkout's own name says nothing about its files, and differs from clone to clone.
    goes_by_path = "/" in path or os.path.exists(".git")
    kind = kind_of(path, "" if goes_by_path else os.path.basename(os.getcwd()))
    return kind if kind and not settings.excludes(path) else None


def select(arguments: Sequence[str], settings: Settings) -> Selection:
    paths = list(dict.fromkeys(a if a == "-" else relative(a or ".") for a in arguments or ["."]))
    folders = [path for path in paths if os.path.isdir(path)]
    disk = Disk([settings.project.root, *folders])
    selection = Selection(disk, {}, [], folders, [], [])
    for path in paths:
        if path == "-":
            data = _standard_input()
            selection = selection._replace(tree=Overlay(disk, {STDIN: data}))
            selection.files[STDIN] = kind_of_content(Source(STDIN, data))
        elif os.path.isdir(path):
            found = {p: kind for p in disk.search(path) if (kind := kind_for(p, settings))}
            selection.files.update(found)
            selection.named.extend(found if "templates" in path.split("/") else ())
        elif not os.path.lexists(path):
            selection.errors.append(f"{path}: no such file or folder")
        elif kind := kind_for(path, settings):
            selection.files[path] = kind
            selection.named.append(path)
        elif not settings.excludes(path):
            selection.other_files.append(path)
    unlisted = (
        f"{folder}: {cause}" for folder, cause in disk.unlisted if not settings.excludes(folder)
    )
    selection.errors.extend(unlisted)
    return selection


def _standard_input() -> bytes:
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > limits.FILE_BYTES:
        raise UsageError(f"standard input: {TOO_LARGE}")
    return data
