"""The clock of a place as other languages name it: `日本時間`, `heure de Paris`."""

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.prose.places import english_places, folded

_ANY_SIGN = lazy.regex(r"(?i)[時时]|시간|표준시|zeit|heure|hora|horário")
_CJK_CLOCK = lazy.regex(
    r"(?:標準|标准|現地|当地|当地标准| ?표준)?(?:時間|时间| ?시간|(?<=[準准준])[時时시])"
)
_NAMES = r"[^\W\d_]+(?:[ '\u2019-][^\W\d_]+){0,3}"
_ROMANCE_CLOCK = lazy.regex(
    rf"(?i)\b(?:heure|hor[aá](?:rio)?)(?: local)? (?:d[eoau] (?:la |l['\u2019])?|d['\u2019]|en"
    rf" )?({_NAMES})"
)
_GERMAN_CLOCK = lazy.regex(
    r"(?i)\b((?:New )?[^\W\d_]+?)(?:e[rn]?)?[ -](?:Orts|Sommer|Winter)?zeit\b"
)
_LONGEST_NAME = 12
# What CLDR's names of cities and countries do not have: adjectives, and everyday names.
_CUSTOMARY = {
    "Asia/Shanghai": "北京",
    "Asia/Taipei": "台灣 臺灣 台北",
    "Asia/Seoul": "한국",
    "America/New_York": "美东 美東 美国东部 米国東部 米東部 東部 l'est este leste",
    "America/Los_Angeles": "美西 美国西部 米国太平洋 太平洋 pacifique pacifico",
    "America/Toronto": "montreal quebec",
    "America/Sao_Paulo": "brasilia brasil brasileiro",
    "America/Mexico_City": "cdmx mexico",
    "America/Santiago": "chilena",
    "America/Argentina/Buenos_Aires": "argentina",
    "Atlantic/Canary": "canaria",
    "Europe/Berlin": "deutsch mitteleuropaisch",
    "Europe/Vienna": "osterreichisch",
    "Europe/Zurich": "schweiz zurch",
    "Europe/Paris": "francaise",
    "Europe/Brussels": "belge",
    "Europe/Madrid": "espanola peninsular",
    "Europe/Lisbon": "portuguesa",
    "Europe/London": "britisch",
}


class NamedClock(NamedTuple):
    zones: tuple[str, ...]
    start: int
    end: int


def clocks_in(text: str) -> list[NamedClock]:
    if not _ANY_SIGN.search(text):
        return []
    return [*_east_asian(text), *_european(text)]


def _east_asian(text: str) -> Iterator[NamedClock]:
    """These have no blanks, so the longest name that ends at the word for time counts."""
    for clock in () if text.isascii() else _CJK_CLOCK.finditer(text):
        end = clock.start()
        names = ((start, text[start:end]) for start in range(max(end - _LONGEST_NAME, 0), end - 1))
        known = ((start, _zones_named(name)) for start, name in names if not name.isascii())
        if found := next(
            (NamedClock(zones, start, clock.end()) for start, zones in known if zones), None
        ):
            yield found


def _european(text: str) -> Iterator[NamedClock]:
    for clock in _ROMANCE_CLOCK.finditer(text):
        ends = reversed([word.end() for word in re.finditer(r"[^ ]+", clock[1])])
        known = ((_zones_named(clock[1][:end]), clock.start(1) + end) for end in ends)
        if found := next(
            (NamedClock(zones, clock.start(), end) for zones, end in known if zones), None
        ):
            yield found
    for clock in _GERMAN_CLOCK.finditer(text):
        if zones := _zones_named(clock[1]):
            yield NamedClock(zones, *clock.span())


def _zones_named(name: str) -> tuple[str, ...]:
    return _other_places().get(folded(name)) or english_places().get(folded(name), ())


@cache
def _other_places() -> dict[str, tuple[str, ...]]:
    with open(
        os.path.join(os.path.dirname(__file__), "cldr_places.tsv"), encoding="utf-8"
    ) as table:
        rows = [line.split("\t") for line in table.read().splitlines()[1:]]
    rows += ([name, zone] for zone, names in _CUSTOMARY.items() for name in names.split())
    return {name: (zone,) for name, zone in rows}
