"""One zone for each way in which tzdata's clocks change."""

from collections.abc import Iterator
from functools import lru_cache

from dstlint.times.compiled import Changes, changes_in
from dstlint.times.names import ZONEINFO, table_rows
from dstlint.times.units import DAY, Window
from dstlint.times.zones import TZDATA, Zone

COMMON_ZONES = ("America/New_York", "Europe/London", "Europe/Berlin", "Australia/Sydney")


def changing_zones(window: Window) -> Iterator[Zone]:
    """The common ones first, which spares most callers the search for the rest."""
    yield from map(TZDATA.require, COMMON_ZONES)
    yield from _representatives(window)


@lru_cache(maxsize=64)
def _representatives(window: Window) -> list[Zone]:
    """Past its last listed change a zone follows a yearly rule, and most share theirs."""
    by_rule = {}
    for name, changes in _changes().items():
        if changes.last_listed >= window.start - 7 * DAY:
            by_rule[name.encode()] = name
        elif changes.recur:
            by_rule[changes.rule] = name
    return list(map(TZDATA.require, by_rule.values()))


@lru_cache(maxsize=1)
def _changes() -> dict[str, Changes]:
    """Since 1970, every zone that changes has agreed with one of this table."""
    names = (row.split("\t")[2] for row in table_rows("zone1970.tab"))
    return {name: changes_in(f"{ZONEINFO}/{name}") for name in names}
