"""The commits that changed some files."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dstlint.files import git
from dstlint.times.units import Instant

DEEPEN = (
    "this is a shallow clone; run `git fetch --unshallow`, or set `fetch-depth: 0` (GitHub)"
    " or `GIT_DEPTH: 0` (GitLab)"
)
_PATHS_AT_ONCE = 500


class Revision(NamedTuple):
    """One file in one commit."""

    path: str
    commit: str
    moment: Instant
    message: str
    blobs: tuple[str, str]  # before and after; all zeros where there was no file


def is_shallow(folder: str) -> bool:
    """Raises GitFailed outside a checkout."""
    return git.run("rev-parse", "--is-shallow-repository", folder=folder).strip() == b"true"


def revisions(folder: str, commits: str, paths: Sequence[str]) -> Iterator[Revision]:
    """Newest first for each file. Merges are left out."""
    for start in range(0, len(paths), _PATHS_AT_ONCE):
        output = git.run(
            *("--literal-pathspecs", "log", "-z", "--raw", "--no-abbrev", "--no-renames"),
            *("--no-merges", "--no-show-signature", "--format=%H %at %B", commits, "--"),
            *paths[start : start + _PATHS_AT_ONCE],
            folder=folder,
        )
        records, heading = iter(os.fsdecode(output).split("\0")), ["", "0", ""]
        for record in records:
            if record.lstrip("\n").startswith(":"):
                _, _, before, after, _ = record.split()
                commit, moment, message = heading
                yield Revision(next(records), commit, Instant(moment), message, (before, after))
            elif record.strip():
                heading = record.lstrip("\n").split(" ", 2)
