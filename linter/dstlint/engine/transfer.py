"""Readings on their way from a helper process. A source travels as its path."""

import io
import pickle
from collections.abc import Iterable
from typing import Any, BinaryIO, cast

from dstlint.base.source import Source
from dstlint.engine.workspace import Workspace
from dstlint.model.schedule import Reading

Readings = dict[str, Reading | None]


class _Packer(pickle.Pickler):
    has_directives = False

    def persistent_id(self, value: object) -> object:
        if not isinstance(value, Source):
            return None
        self.has_directives |= value.may_hold_directives
        return value.path, bool(value.text), value.comment_sign


class _Unpacker(pickle.Unpickler):
    workspace: Workspace

    def persistent_load(self, identity: Any) -> Source:
        path, has_text, comment_sign = identity
        source = self.workspace.source(path) if has_text else None
        source = source or Source(path, b"", self.workspace.root.label(path))
        source.comment_sign = comment_sign
        return source


def pack(readings: Iterable[tuple[str, Reading | None]], pipe: BinaryIO) -> None:
    """Short of those with directives: it takes the file's parser to tell that they are comments."""
    packed = {path: _packed(reading) if reading else b"" for path, reading in readings}
    pickle.dump({path: data for path, data in packed.items() if data is not None}, pipe)


def _packed(reading: Reading) -> bytes | None:
    buffer = io.BytesIO()
    packer = _Packer(buffer)
    packer.dump(reading)
    return None if packer.has_directives else buffer.getvalue()


def unpacked(pipe: BinaryIO, workspace: Workspace) -> Readings:
    def load(data: bytes) -> Reading:
        unpacker = _Unpacker(io.BytesIO(data))
        unpacker.workspace = workspace
        return cast(Reading, unpacker.load())

    try:
        packed = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):  # the helper has failed
        return {}
    return {path: load(data) if data else None for path, data in packed.items()}
