"""The names of zones: which exist, and which one a misspelling means."""

import os
from functools import cache

import tzdata

from dstlint.base import lazy
from dstlint.times.units import HOUR, MINUTE

_PACKAGE = os.path.dirname(tzdata.__file__)
ZONEINFO = os.path.join(_PACKAGE, "zoneinfo")
_OFFSET_NAME = lazy.regex(r"(?:UTC|GMT)?([+-])([01]?[0-9]):?([0-5][0-9])?")
UTC_NAMES = frozenset(
    prefix + name
    for prefix in ("", "Etc/")
    for name in ("UTC", "UCT", "Universal", "Zulu", "GMT", "GMT0", "GMT+0", "GMT-0", "Greenwich")
)


def table_rows(name: str) -> list[str]:
    """The lines of one of tzdata's text tables, without comments."""
    with open(os.path.join(ZONEINFO, name), encoding="utf-8") as table:
        return [line for line in table.read().splitlines() if not line.startswith("#")]


@cache
def zone_names() -> frozenset[str]:
    with open(os.path.join(_PACKAGE, "zones"), encoding="utf-8") as listing:
        return frozenset(listing.read().split()) - {"Factory"}


@cache
def current_names() -> frozenset[str]:
    return frozenset(row.split("\t")[2] for row in table_rows("zone.tab"))


@cache
def link_targets() -> dict[str, str]:
    links = (row.split() for row in table_rows("tzdata.zi") if row.startswith("L "))
    return {link: target for _, target, link in links}


@cache
def _names_by_lower_case() -> dict[str, str]:
    return {name.lower(): name for name in zone_names()}


def proper_case(name: str) -> str | None:
    """The zone name that differs from `name` in letter case and blanks at most."""
    if name in zone_names():
        return name
    return _names_by_lower_case().get(name.strip().replace(" ", "_").lower())


@cache
def nearest_zone_name(name: str) -> str | None:
    from difflib import get_close_matches

    names = _names_by_lower_case()
    wanted = name[:100].strip().replace(" ", "_").lower()
    city = "/" + wanted.rpartition("/")[2]
    same_city = sorted(known for known in names if known.endswith(city))
    candidates = [wanted] if wanted in names else same_city
    candidates = candidates or get_close_matches(wanted, sorted(names), n=1, cutoff=0.85)
    return names[candidates[0]] if candidates else None


def describe_unknown_zone(name: str) -> str:
    nearest = nearest_zone_name(name)
    return f'unknown time zone "{name}"' + (f"; did you mean {nearest}?" if nearest else "")


def offset_in_name(name: str) -> int | None:
    """The offset in `+09:00` or `GMT+9`, with east positive."""
    match = _OFFSET_NAME.fullmatch(name)
    if match is None:
        return None
    return (int(match[2]) * HOUR + int(match[3] or 0) * MINUTE) * (-1 if match[1] == "-" else 1)


def iana_name(name: str) -> str:
    """For a zone's name on Windows, by CLDR's table. Any other stays as it is."""
    if "/" in name or name == "UTC":
        return name
    from tzlocal.windows_tz import win_tz

    return win_tz.get(name, name)
