"""What a compiled zone file lists: RFC 9636."""

import struct
from io import BytesIO
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dstlint.times.units import DAY

_MOST_BYTES = 2**16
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

    def is_yearly_from(self, instant: int) -> bool:
        """Whether nothing but the rule is at work by then, the last listed change's wake too."""
        return self.last_listed < instant - 7 * DAY


def compiled(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read(_MOST_BYTES)  # in one system call, since a survey reads hundreds


def clock_in(data: bytes) -> ZoneInfo:

    return ZoneInfo.from_file(BytesIO(data))


def changes_in(data: bytes) -> Changes:
    second = data.index(b"TZif", 1)  # the header of the part with 64-bit times
    count = _HEADER.unpack_from(data, second)[3]
    listed = struct.unpack_from(f">{count}q", data, second + _HEADER.size)
    return Changes(listed, data.rsplit(b"\n", 2)[1])
