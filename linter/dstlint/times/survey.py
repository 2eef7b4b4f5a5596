"""One zone for each way in which tzdata's clocks change."""

from collections.abc import Iterator
from functools import lru_cache

from dstlint.base import lazy
from dstlint.times.compiled import Changes, changes_in, compiled
from dstlint.times.names import ZONEINFO, table_rows
from dstlint.times.units import Window
from dstlint.times.zones import TZDATA, Zone

COMMON_ZONES = ("America/New_York", "Europe/London", "Europe/Berlin", "Australia/Sydney")
_LIKELY = (*COMMON_ZONES, "Europe/Athens", "America/Santiago")  # these two change at other hours
# Two hours or more from Greenwich, with a summer time of one hour: the side, and the two dates.
_PLAIN_RULE = lazy.regex(rb"(?:<.*?>|[A-Z]+)(-?)(?:[2-9]|1[0-9])[0-9:]*(?:<.*?>|[A-Z]+)(,.*)")


def changing_zones(window: Window, *, by_offset: bool) -> Iterator[Zone]:
    """A few likely ones first, which spares most callers the search for the rest.

    Unless `by_offset`, one stands for all on its side of Greenwich that change at its wall times.
    """
    yield from map(TZDATA.require, _LIKELY)
    yield from _others(window, by_offset)


@lru_cache(maxsize=64)
def _others(window: Window, by_offset: bool) -> list[Zone]:
    """Past its last listed change a zone follows a yearly rule, and most share theirs."""
    by_way: dict[object, str] = {}
    for name, changes in _changes().items():
        if not changes.is_yearly_from(window.start):
            by_way[name] = name
        elif changes.recur:
            plain = None if by_offset else _PLAIN_RULE.fullmatch(changes.rule)
            way = plain.groups() if plain else changes.rule
            by_way[way] = by_way[way] if by_way.get(way) in _LIKELY else name
    return [TZDATA.require(name) for name in by_way.values() if name not in _LIKELY]


@lru_cache(maxsize=1)
def _changes() -> dict[str, Changes]:
    """Since 1970, every zone that changes has agreed with one of this table."""
    names = (row.split("\t")[2] for row in table_rows("zone1970.tab"))
    return {name: changes_in(compiled(f"{ZONEINFO}/{name}")) for name in names}
