"""Places as people write them, and the zones that each could mean."""

import re
import unicodedata
from functools import cache

from dstlint.base import lazy
from dstlint.times.names import UTC_NAMES, offset_in_name, proper_case, table_rows

UTC_PLACE = ("UTC",)
# People write EST all year, so an abbreviation stands for a place and not for an offset.
_ABBREVIATIONS = {
    "UTC GMT Z ZULU": "UTC",
    "ET EST EDT NY NYC": "America/New_York",
    "CT CDT": "America/Chicago",
    "CST": "America/Chicago Asia/Shanghai",
    "MT MDT": "America/Denver",
    "MST": "America/Denver America/Phoenix",
    "PT PST PDT": "America/Los_Angeles",
    "AKST AKDT": "America/Anchorage",
    "ADT": "America/Halifax",
    "AST": "America/Halifax America/Puerto_Rico Asia/Riyadh",
    "HST": "Pacific/Honolulu",
    "BRT": "America/Sao_Paulo",
    "UK": "Europe/London",
    "CLT CLST": "America/Santiago",
    "BST": "Europe/London Asia/Dhaka",
    "CET CEST MEZ MESZ": "Europe/Berlin",
    "EET EEST": "Europe/Helsinki",
    "WET WEST": "Europe/Lisbon",
    "MSK": "Europe/Moscow",
    "IST": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
    "SAST": "Africa/Johannesburg",
    "JST": "Asia/Tokyo",
    "KST": "Asia/Seoul",
    "HKT": "Asia/Hong_Kong",
    "SGT": "Asia/Singapore",
    "AET AEDT": "Australia/Sydney",
    "AEST": "Australia/Sydney Australia/Brisbane",
    "ACDT": "Australia/Adelaide",
    "AWST": "Australia/Perth",
    "NZ NZT NZST NZDT": "Pacific/Auckland",
}
_BY_ABBREVIATION = {
    word: tuple(zones.split()) for words, zones in _ABBREVIATIONS.items() for word in words.split()
}
_ALSO_WORDS = frozenset({"ET", "CT", "MT", "PT", "Z", "WET", "WEST", "IST", "AST", "ADT"})
_REGIONS = {
    "eastern european": "EET",
    "central european": "CET",
    "central europe": "CET",
    "western european": "WET",
    "australian eastern": "AEST",
    "british": "UK",
    "eastern": "ET",
    "central": "CT",
    "mountain": "MT",
    "pacific": "PT",
}
_REGION = lazy.regex(
    rf"(?:US[ /])?({'|'.join(_REGIONS)})\b(?! (?:Africa|Asia|Austral|Europe|Indonesia))"
    r"(?: (?:standard|daylight|summer))?(?: savings?)?( time\b)?",
    re.I,
)
_OFFSET = lazy.regex(r"(?:UTC|GMT) ?[+\u2212-] ?[0-9]{1,2}(?::?[0-9]{2})?\b", re.I | re.A)
_WORD = lazy.regex(r"[A-Za-z]++(?:/[A-Za-z0-9_+-]*[A-Za-z0-9])*(?![0-9_\xc0-\xff])")
_NAME = lazy.regex(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
# "08:00 London digest" and "02:00 Canary deploy" name things, not clocks.
_ENDS_A_PLACE = lazy.regex(
    r"[ -]*(?:local )?(time)\b|\s*(?:$|[^\w\s]|(?:on|in|and|or|every|each|daily|local|to|for|so"
    r"|from|is"
    r"|weekdays?|during|(?:mon|tue|wed|thu|fri|sat|sun)\w*)\b)|[ \t]*\n",
    re.I,
)


def place_at(text: str, position: int, *, after_am_pm: bool) -> tuple[tuple[str, ...], int] | None:
    """The candidate zones for the place that starts here, and where its words end."""
    if offset := _OFFSET.match(text, position):
        name = offset[0].upper().replace(" ", "").replace("\u2212", "-")
        return ((name,) if offset_in_name(name) else UTC_PLACE), offset.end()
    word = _WORD.match(text, position)
    if word and "/" in word[0] and (zone := proper_case(word[0])):
        return (UTC_PLACE if zone in UTC_NAMES else (zone,)), word.end()
    short = word[0].partition("/")[0] if word else ""
    if short.upper() in _BY_ABBREVIATION and (
        short.isupper() or after_am_pm or short.upper() not in _ALSO_WORDS
    ):
        return _BY_ABBREVIATION[short.upper()], position + len(short)
    if region := _REGION.match(text, position):
        if region[2] or _ENDS_A_PLACE.match(text, region.end()):
            return _BY_ABBREVIATION[_REGIONS[region[1].lower()]], region.end()
        return None
    return _city_or_country(text, position)


def _city_or_country(text: str, position: int) -> tuple[tuple[str, ...], int] | None:
    name = _NAME.match(text, position)
    if name is None:
        return None
    for end in reversed([word.end() for word in re.finditer(r"[^ -]+", name[0])]):
        plain = name[0][:end]
        zones = english_places().get(folded(plain))
        ending = _ENDS_A_PLACE.match(text, position + end)
        if zones and ending and ending[1]:
            return zones, ending.end()
        # Islands and research stations are called Canary, Christmas, Davis or Troll.
        is_prominent = zones and not re.match(r"Antarctica|Atlantic|Indian|.*/.*/", zones[0])
        if zones and ending and is_prominent and plain[0].isupper():
            return zones, position + end
    return None


def folded(name: str) -> str:
    """Without case, accents and hyphens."""
    if not name.isascii():
        bare = re.sub(r"[\u0300-\u036f\u30fb]", "", unicodedata.normalize("NFKD", name))
        name = unicodedata.normalize("NFC", bare)
    return name.lower().replace("-", " ").replace("_", " ")


def zones_of_countries() -> dict[str, str]:
    """By their codes, for those with few zones."""
    by_country: dict[str, list[str]] = {}
    for row in table_rows("zone.tab"):
        country, _, zone = row.split("\t")[:3]
        by_country.setdefault(country, []).append(zone)
    return {country: zones[0] for country, zones in by_country.items() if len(zones) <= 3}


@cache
def english_places() -> dict[str, tuple[str, ...]]:
    """Cities and countries, from tzdata's own tables."""
    zones = (row.split("\t")[2] for row in table_rows("zone.tab"))
    places: dict[str, tuple[str, ...]] = {folded(z.rpartition("/")[2]): (z,) for z in zones}
    countries = zones_of_countries()
    for country, name in (row.split("\t") for row in table_rows("iso3166.tab")):
        if country in countries:
            places.setdefault(folded(name.partition(" (")[0]), (countries[country],))
    return places
