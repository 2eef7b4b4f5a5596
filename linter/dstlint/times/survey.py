"""One zone for each way in which tzdata's clocks change."""

from collections.abc import Iterator
from functools import lru_cache

from dstlint.times.compiled import Changes, changes_in, compiled
from dstlint.times.names import ZONEINFO, table_rows
from dstlint.times.units import Window
from dstlint.times.zones import TZDATA, Zone

COMMON_ZONES = ("America/New_York", "Europe/London", "Europe/Berlin", "Australia/Sydney")
_AT_OTHER_HOURS = ("Europe/Athens", "America/Santiago")


def changing_zones(window: Window) -> Iterator[Zone]:
    """A few likely ones first, which spares most callers the search for the rest."""
    yield from map(TZDATA.require, (*COMMON_ZONES, *_AT_OTHER_HOURS))
    yield from _other_representatives(window)


@lru_cache(maxsize=64)
def _other_representatives(window: Window) -> list[Zone]:
    """Past its last listed change a zone follows a yearly rule, and most share theirs."""
    first, by_rule = (*COMMON_ZONES, *_AT_OTHER_HOURS), {}
    for name, changes in _changes().items():
        if not changes.is_yearly_from(window.start):
            by_rule[name.encode()] = name
        elif changes.recur and by_rule.get(changes.rule) not in first:
            by_rule[changes.rule] = name
    return [TZDATA.require(name) for name in by_rule.values() if name not in first]


@lru_cache(maxsize=1)
def _changes() -> dict[str, Changes]:
    """Since 1970, every zone that changes has agreed with one of this table."""
    names = (row.split("\t")[2] for row in table_rows("zone1970.tab"))
    return {name: changes_in(compiled(f"{ZONEINFO}/{name}")) for name in names}
