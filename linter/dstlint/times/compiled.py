"""What a compiled zone file lists: RFC 9636."""

import struct
from typing import NamedTuple

_HEADER = struct.Struct(">20x6l")


class Changes(NamedTuple):
    listed: tuple[int, ...] = ()
    rule: bytes = b""  # for the time after them

    @property
    def recur(self) -> bool:
        return b"," in self.rule

    @property
    def last_listed(self) -> int:
        return self.listed[-1] if self.listed else -(2**63)


def changes_in(path: str) -> Changes:
    with open(path, "rb", buffering=0) as compiled:
        data = compiled.read()
    second = data.index(b"TZif", 1)  # the header of the part with 64-bit times
    count = _HEADER.unpack_from(data, second)[3]
    listed = struct.unpack_from(f">{count}q", data, second + _HEADER.size)
    return Changes(listed, data.rsplit(b"\n", 2)[1])
