"""Rewrite the table of place names in other languages from the CLDR data in Babel."""

import re
from collections.abc import Iterator
from pathlib import Path

from babel import Locale
from babel.core import get_cldr_version

from dstlint.prose.places import english_places, folded, zones_of_countries
from dstlint.times.names import current_names, link_targets, zone_names

TABLE = Path(__file__).parent.parent / "linter/dstlint/prose/cldr_places.tsv"
_LANGUAGES = ("ja", "zh", "zh_Hant", "ko", "de", "fr", "es", "pt", "pt_PT")
_CJK_TIME = r"\s*(?:時間|时间|시간|標準時間?|标准时间|표준시)$"


def _names(locale: Locale) -> Iterator[tuple[str, str]]:
    def today(zone: str) -> str:
        return zone if zone in current_names() else link_targets().get(zone, zone)

    for country, zone in zones_of_countries().items():
        yield locale.territories.get(country, ""), zone
    for zone, names in locale.time_zones.items():
        yield names.get("city", ""), today(zone)
    for group, names in locale.meta_zones.items():
        zone = _GOLDEN.get(group, "")
        for name in names.get("long", {}).values():
            if re.search(_CJK_TIME, name):
                yield re.sub(_CJK_TIME, "", name), zone


_GOLDEN = {
    "America_Eastern": "America/New_York",
    "America_Central": "America/Chicago",
    "America_Mountain": "America/Denver",
    "America_Pacific": "America/Los_Angeles",
    "Europe_Central": "Europe/Berlin",
    "Europe_Eastern": "Europe/Helsinki",
    "Europe_Western": "Europe/Lisbon",
    "Australia_Eastern": "Australia/Sydney",
}

if __name__ == "__main__":
    rows: dict[str, str] = {}
    for language in _LANGUAGES:
        for name, zone in _names(Locale.parse(language)):
            is_remote = re.match(r"Antarctica|Etc|America/.*/(?!Buenos)", zone)
            if len(name) > 1 and zone in zone_names() and not is_remote:
                rows.setdefault(folded(name), zone)
    lines = [f"{name}\t{zone}" for name, zone in rows.items() if name not in english_places()]
    credit = (
        f"# From Unicode CLDR {get_cldr_version()} (Unicode License v3), by docs/cldr_places.py"
    )
    TABLE.write_text("\n".join([credit, *sorted(lines), ""]), encoding="utf-8")
