"""Files as they were in a git commit."""

import posixpath
import subprocess
from bisect import bisect_left
from collections import defaultdict

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.base.paths import Project, join
from dstlint.files import git
from dstlint.files.disk import TOO_LARGE

_LINK_MODE = "120000"
_LINK_HOPS = 8


class Commit:
    """Use it in a `with` block, which ends the git process that serves the files."""

    def __init__(self, commit: str, project: Project) -> None:
        self._project = project
        self._blobs: dict[str, tuple[str, str, int]] = {}
        self._names: dict[str, set[str]] = defaultdict(set)
        for record in git.records(git.run("ls-tree", "-rtlz", "--full-tree", commit)):
            details, _, path = record.partition("\t")
            mode, kind, blob, size = details.split()
            folder, _, name = path.rpartition("/")
            self._names[folder or "."].add(name)
            if kind == "blob":
                self._blobs[path] = (mode, blob, int(size) if size.isdigit() else 0)
        self._paths = sorted(self._blobs)
        self._server = subprocess.Popen(
            [*git.COMMAND, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def __enter__(self) -> "Commit":
        return self

    def __exit__(self, *_: object) -> None:
        self._server.communicate()

    def read(self, path: str) -> bytes:
        stored = self._project.from_root(path)
        for _ in range(_LINK_HOPS):
            if stored not in self._blobs:
                raise FileNotFoundError(path)
            mode, blob, size = self._blobs[stored]
            if size > limits.FILE_BYTES:
                raise Unreadable(TOO_LARGE)
            data = self._fetch(blob)
            if mode != _LINK_MODE:
                return data
            target = data.decode(errors="replace")
            stored = posixpath.normpath(posixpath.join(posixpath.dirname(stored), target))
        raise Unreadable("too many levels of symbolic links")

    def _fetch(self, blob: str) -> bytes:
        assert self._server.stdin and self._server.stdout
        self._server.stdin.write(f"{blob}\n".encode())
        self._server.stdin.flush()
        header = self._server.stdout.readline().split()
        if len(header) != 3:
            raise Unreadable("git does not have its content")
        return self._server.stdout.read(int(header[2]) + 1)[:-1]

    def names_in(self, folder: str) -> list[str]:
        return sorted(self._names.get(self._project.from_root(folder or "."), ()))

    def files_under(self, folder: str) -> list[str]:
        prefix = join(self._project.from_root(folder or "."), "")
        first, last = (
            bisect_left(self._paths, prefix),
            bisect_left(self._paths, prefix + "\U0010ffff"),
        )
        return [join(folder, path.removeprefix(prefix)) for path in self._paths[first:last]]
