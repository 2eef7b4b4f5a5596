"""From the paths that were asked for to a workspace, and the files to read in it."""

import os
import re
import stat
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from dstlint.base import limits
from dstlint.base.errors import UsageError
from dstlint.base.paths import STDIN, Root, checkout_of, is_within, real_path, relative
from dstlint.engine.workspace import Workspace
from dstlint.files.disk import TOO_LARGE, Disk
from dstlint.files.trees import holding
from dstlint.settings.loading import Unsaved, load_settings
from dstlint.settings.values import Settings
from dstlint_rules import NAMES as RULE_NAMES


class Selection(NamedTuple):
    workspace: Workspace
    files: set[str]
    folders: Sequence[str] = ()
    other_files: Sequence[str] = ()  # named, but of no kind that dstlint reads
    errors: Sequence[str] = ()

    def covers(self, path: str) -> bool:
        """Whether the path was checked, or would have been if it existed."""
        return path in self.files or any(is_within(path, folder) for folder in self.folders)


def locate(
    arguments: Sequence[str],
    options: Mapping[str, object],
    *,
    start: str | None = None,
    unsaved: Unsaved | None = None,
) -> tuple[Root, Settings, str]:
    """The root, the settings, and the folder that the settings' patterns start at.

    The settings file is looked for above `start`, the checkout or the working folder.
    """
    here = os.getcwd()
    named = [real_path(argument) for argument in arguments if not _is_stream(argument)]
    own = checkout = checkout_of(here)
    if start:
        checkout = checkout_of(start) or own
    elif named and not (own and any(is_within(relative(path, own), "") for path in named)):
        with suppress(ValueError):  # on different Windows drives
            checkout = checkout_of(os.path.commonpath(named)) or own
    folders = (start, checkout if checkout != own else None, here)
    settings = load_settings(options, filter(None, folders), RULE_NAMES, unsaved or {})
    home = os.path.dirname(real_path(settings.file)) if settings.file else None
    if home and options.get("config"):
        is_above = is_within(relative(here, home), "")
        if not (is_above and is_within(relative(home, checkout or home), "")):
            home = None  # it is kept apart from what it is for
    root = Root(checkout or home or here, checkout is not None, here)
    return root, settings, relative(home or root.folder, root.folder)


def select_files(arguments: Sequence[str], options: Mapping[str, object]) -> Selection:
    return select_in(arguments, *locate(arguments, options))


def select_in(arguments: Sequence[str], root: Root, settings: Settings, home: str) -> Selection:
    streams = {
        STDIN if argument == "-" else f"<{argument}>": _stream(argument)
        for argument in dict.fromkeys(filter(_is_stream, arguments))
    }
    paths = list(dict.fromkeys(root.path_of(a) for a in arguments if not _is_stream(a)))
    if settings.file and root.path_of(settings.file) in paths:  # it bears on every job below it
        paths = list(dict.fromkeys([*paths, home if is_within(home, "") else ""]))
    disk = Disk(root, paths)
    workspace = Workspace(root, holding(disk, streams) if streams else disk, settings, home)
    files, folders, others, errors = set(streams), [], [], []
    for path in paths:
        if os.path.isdir(root.on_disk(path)):
            folders.append(path)
            files.update(workspace.candidates_among(disk.search(path)))
        elif not os.path.lexists(root.on_disk(path)):
            errors.append(f"{root.label(path)}: no such file or folder")
        elif workspace.is_candidate(path):
            files.add(path)
        elif not workspace.excludes(path):
            others.append(path)
    errors += [
        f"{root.label(folder)}: {cause}"
        for folder, cause in dict.fromkeys(disk.unlisted)
        if not workspace.excludes(f"{folder}/")
    ]
    return Selection(workspace, files, folders, others, errors)


def _is_stream(argument: str) -> bool:
    """Standard input, a pipe, or a descriptor such as /dev/stdin."""
    if argument == "-" or re.fullmatch(r"/dev/stdin|/(?:dev|proc/self)/fd/[0-9]+", argument):
        return True
    try:
        return stat.S_ISFIFO(os.lstat(argument).st_mode)
    except (OSError, ValueError):
        return False


def _stream(argument: str) -> bytes:
    if argument == "-":
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    else:
        with open(argument, "rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise UsageError(f"{'standard input' if argument == '-' else argument}: {TOO_LARGE}")
    return data
