"""One zone for each way in which tzdata's clocks change."""

import os
import struct
from collections.abc import Iterator
from functools import lru_cache

from dstlint.times.names import ZONEINFO, table_rows
from dstlint.times.units import DAY, Window
from dstlint.times.zones import TZDATA, Zone

COMMON_ZONES = ("America/New_York", "Europe/London", "Europe/Berlin", "Australia/Sydney")
_HEADER = struct.Struct(">20x6l")  # of a compiled zone file: RFC 9636, section 3.1


def changing_zones(window: Window) -> Iterator[Zone]:
    """The common ones first, which spares most callers the search for the rest."""
    yield from map(TZDATA.require, COMMON_ZONES)
    yield from _representatives(window)


@lru_cache(maxsize=64)
def _representatives(window: Window) -> list[Zone]:
    """Past its last listed change a zone follows a yearly rule, and most share theirs."""
    by_rule = {}
    for name, last_listed, rule in _endings():
        if last_listed >= window.start - 7 * DAY:
            by_rule[name.encode()] = name
        elif b"," in rule:
            by_rule[rule] = name
    return list(map(TZDATA.require, by_rule.values()))


@lru_cache(maxsize=1)
def _endings() -> list[tuple[str, int, bytes]]:
    """Since 1970, every zone that changes has agreed with one of this table."""
    found = []
    for name in (row.split("\t")[2] for row in table_rows("zone1970.tab")):
        with open(os.path.join(ZONEINFO, name), "rb") as compiled:
            data = compiled.read()
        second = data.index(b"TZif", 1)  # the header of the part with 64-bit times
        count = _HEADER.unpack_from(data, second)[3]
        times = struct.unpack_from(f">{count}q", data, second + _HEADER.size)
        found.append((name, times[-1] if times else 0, data.rsplit(b"\n", 2)[1]))
    return found
