"""What schedules look like, for telling them from other values without parsing them."""

import re

from dstlint.base import lazy
from dstlint.times.names import offset_in_name, proper_case

_NUMERIC = r"[0-9*?~Hh][0-9*?~/,()-]*"
_NAME = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
_DAY_FIELD = rf"(?:[0-9*?~/,#%&()lwh-]|{_NAME})++"
BARE_CRON = rf"{_NUMERIC}[ \t]++{_NUMERIC}(?:[ \t]++{_DAY_FIELD}){{3,5}}"
MACRO = r"@(?:(?:year|annual|month|week|dai|hour)ly|midnight|every [0-9][0-9a-z.]*)"

_CRON = lazy.regex(rf"(?:cron )?(?:{BARE_CRON})|{MACRO}", re.I)
_CALL = lazy.regex(r"cron\(.*\)|rate\([0-9]+ [a-z]+\)|at\([0-9]{4}-.*\)", re.S)
_ZONE_PREFIX = lazy.regex(r"(?:CRON_)?TZ=(\S*)\s+")
_ZONE_LIKE = lazy.regex(r"[A-Z][A-Za-z]+/[A-Z][\w/+-]+")


def split_zone_prefix(text: str) -> tuple[str, str | None]:
    """`CRON_TZ=Zone expression` as the expression and the zone."""
    match = _ZONE_PREFIX.match(text)
    return (text[match.end() :], match[1]) if match else (text, None)


def split_zone_suffix(text: str) -> tuple[str, str | None]:
    """`expression [in] Zone` as the expression and the zone."""
    body, _, last = text.rpartition(" ")
    is_zone = body and (
        (last[:1].isalpha() and (proper_case(last) or looks_like_zone(last)))
        or (re.search(r":|^[+-][0-9]{4}$", last) and offset_in_name(last) is not None)
    )
    return (re.sub(r"\s+(?:in|on)$", "", body.rstrip()), last) if is_zone else (text, None)


def split_zone_or_abbreviation(text: str) -> tuple[str, str | None]:
    body, _, last = text.rpartition(" ")
    is_short = body and looks_like_abbreviation(last)
    return (body.rstrip(), last) if is_short else split_zone_suffix(text)


def looks_like_abbreviation(text: str) -> bool:
    return re.fullmatch(r"(?!SAT$)[A-Z]{2,4}T|MSK|WI[BT]A?|[+-][0-9]{2}", text) is not None


def split_any_zone(text: str) -> tuple[str, str | None]:
    body, zone = split_zone_prefix(text)
    return (body, zone) if zone else split_zone_suffix(text)


def looks_like_zone(text: str) -> bool:
    return _ZONE_LIKE.fullmatch(text) is not None


def is_call(text: str) -> bool:
    return _CALL.fullmatch(text) is not None


def is_cron(text: str) -> bool:
    return _CRON.fullmatch(split_any_zone(text)[0]) is not None


def is_unmistakable(text: str) -> bool:
    """Whether this is a schedule whatever its key. Five plain numbers could be anything."""
    if text[-1:] == ")":
        return is_call(text)
    if "*" not in text and "@" not in text:
        return False
    fields = split_any_zone(text)[0].removeprefix("cron ").split()
    return is_cron(text) and (len(fields) < 3 or "*" in fields[2:])
