"""Paths. Inside dstlint they are relative to the working folder and use `/`."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

STDIN = "<stdin>"


def relative(path: str, start: str = ".") -> str:
    try:
        return os.path.relpath(path, start).replace(os.sep, "/")
    except ValueError:  # on another Windows drive
        return os.path.abspath(path).replace(os.sep, "/")


def join(folder: str, name: str) -> str:
    return name if folder in ("", ".") else f"{folder}/{name}"


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + "/") or (folder == "." and path[:3] != "../")


class Project(NamedTuple):
    """The folders that stored paths start from, so that the working folder does not matter."""

    root: str  # the git checkout, else `home`
    home: str  # where the settings file is, else the working folder

    def from_root(self, path: str) -> str:
        return _seen_from(self.root, path)

    def from_settings(self, path: str) -> str:
        return _seen_from(self.home, path)


def _seen_from(folder: str, path: str) -> str:
    return path if folder == "." or path == STDIN else relative(path, folder)


def find_project(home: str) -> Project:
    root = os.path.abspath(home)
    while not os.path.exists(os.path.join(root, ".git")):
        root, child = os.path.dirname(root), root
        if root == child:
            return Project(relative(home), relative(home))
    return Project(relative(root), relative(home))


def path_matcher(patterns: Iterable[str]) -> re.Pattern[str] | None:
    """Patterns work as in .gitignore, without `!`."""
    alternatives = []
    for pattern in patterns:
        body = re.sub(r"^\.?/", "", pattern.rstrip("/"))
        anywhere = "" if "/" in pattern.rstrip("/") else "(?:.*/)?"
        wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
        parts = re.split(r"(\*\*/|\*\*|\*|\?)", body)
        alternatives.append(anywhere + "".join(wildcards.get(p) or re.escape(p) for p in parts))
    return re.compile(rf"(?:{'|'.join(alternatives)})(?:/|\Z)", re.S) if alternatives else None
