"""What prose says of a job's days, and of how often it runs, apart from any clock."""

import re
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.expressions import words
from dstlint.times.units import DAY, HOUR, MINUTE

MONTH = 30 * DAY
_SIZES = {"min": MINUTE, "hou": HOUR, "dai": DAY, "day": DAY, "wee": 7 * DAY, "mon": MONTH}
# Only where it is plainly the job that is spoken of: "the daily report" may be built hourly.
_OPENING = r"(?:^|[(:,-] ?|\b(?:runs?|triggers?|triggered|scheduled?|executes?|fires?) )"
_PERIOD = lazy.regex(
    rf"(?im){_OPENING}(?P<words>(?:every|once (?:an?|per|every)) (?:(?P<count>[0-9]{{1,3}}) ?)?"
    r"(?P<unit>min(?:ute)?|hour|day|week|month)s?\b"
    r"|(?P<adverb>hourly|daily|weekly|monthly)(?= at\b| on\b|[.)]? *$))"
)
_DAYS = lazy.regex(
    rf"(?im)(?:^|\b(?:every|each|on|runs?|weekly) )(?:{words.WEEKDAY}s?|weekdays?|weekends?)\b"
)
_QUALIFIED = lazy.regex(
    r"(?i)\b(?:not|except|exclud\w+|skip\w*|but|before|after|night|eve|for|until|if|unless|only"
    r"|instead|was|because|since|midnight|e\.g|example|todo)\b"
)


class Period(NamedTuple):
    seconds: int
    words: str


def period_in(prose: str) -> Period | None:
    """None unless there is just one."""
    text = prose[: limits.COMMENT_CHARS]
    found = list(_PERIOD.finditer(text))
    is_plain = len(found) == 1 and len(re.findall(r"(?i)\bevery\b", text)) <= 1
    if not is_plain or _QUALIFIED.search(text):
        return None
    size = _SIZES[(found[0]["unit"] or found[0]["adverb"])[:3].lower()]
    return Period(int(found[0]["count"] or 1) * size, found[0]["words"])


def days_in(prose: str) -> frozenset[int]:
    text = prose[: limits.COMMENT_CHARS]
    return (
        words.weekdays_in(text)
        if _DAYS.search(text) and not _QUALIFIED.search(text)
        else frozenset()
    )
