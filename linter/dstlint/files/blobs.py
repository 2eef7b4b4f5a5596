"""The content of files in git's store."""

import subprocess

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.files import git
from dstlint.files.disk import TOO_LARGE


class Blobs:
    """Use it in a `with` block, which ends the git process that serves them."""

    def __init__(self, folder: str) -> None:
        self._server = subprocess.Popen(
            [*git.COMMAND, "-C", folder, "cat-file", "--batch"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=git.environment(folder),
        )

    def __enter__(self) -> "Blobs":
        return self

    def __exit__(self, *_: object) -> None:
        self._server.communicate()

    def read(self, blob: str) -> bytes:
        assert self._server.stdin and self._server.stdout
        self._server.stdin.write(f"{blob}\n".encode())
        self._server.stdin.flush()
        header = self._server.stdout.readline().split()
        if len(header) != 3:
            raise Unreadable("git does not have its content")
        size, data = int(header[2]), b""
        for start in range(0, size + 1, limits.FILE_BYTES + 1):  # a line end follows the content
            data = self._server.stdout.read(min(size + 1 - start, limits.FILE_BYTES + 1))
        if size > limits.FILE_BYTES:
            raise Unreadable(TOO_LARGE)
        return data[:-1]
