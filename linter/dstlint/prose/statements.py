"""Clock times in prose, each with the place and weekdays that go with it."""

import re
from functools import lru_cache
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.expressions import words
from dstlint.prose.languages import NamedClock, clocks_in
from dstlint.prose.places import UTC_PLACE, place_at
from dstlint.times.showing import show_clock
from dstlint.times.units import MINUTE

_BEFORE_NOON = "午前|早朝|朝|深夜|上午|早上|早晨|凌晨|오전|새벽|아침"
_AFTER_NOON = "午後|夕方|夜|下午|傍晚|晚上|中午|오후|저녁|밤"
_TIME = lazy.regex(
    rf"""(?:(?P<part>{_BEFORE_NOON}|{_AFTER_NOON})[ ]?)?
        (?:(?<![a-z0-9_:.,*$#+])(?<!\*/)|(?<=[JK]ST|UTC))(?:
          (?P<hour>[0-9]{{1,2}})
          (?:(?P<mark>[:.h\uff1a])(?P<minute>[0-5][0-9])(?::00)?|(?P<military>[0-5][0-9])
            | (?P<unit>[時时点點시])(?![間间간])
              (?:[ ]?(?P<past>[0-5]?[0-9])[分분]?|[ ]?(?P<thirty>[半반]))?
            | (?P<h>[ ]?h(?:eures?|oras|s)?\b))?
          (?P<uhr>[ ]Uhr\b)?
          (?:[ ]?(?P<half>[ap])\.?m\b\.?
            | [ ](?P<morning>(?:de[ ]la|da|du)[ ](?:mañana|manhã|madrugada|matin)|morgens|früh)
            | [ ](?P<evening>(?:de[ ]la|da|du)[ ](?:tarde|noche|noite|soir)|abends|nachmittags))?
          (?![0-9]|[:.][0-9])
        | (?:12[ ])?(?P<word>noon|midday|midnight)\b)""",
    re.I | re.X,
)
_AT = lazy.regex(r"(?i)\b(?:à|às|a las?|um) $")
_DURATION_BEFORE = lazy.regex(r"(?i)\b(?:every|toutes les|cada|alle|last|past) $|[毎每]$")
_NOT_THEN = lazy.regex(r" ?(?:[前后後]|まで|以[前降后後]|之[前后]|이[전후]|전|까지)")
_BEFORE_PLACE = lazy.regex(
    r"(?:[ \t\n,(\[\uff08]|\b(?:in the (?:morning|afternoon|evening)|at night|in|o'clock|hrs|uhr"
    r"|daily"
    rf"|local(?: time)?|every ?day|each day|(?:on )?(?:weekdays|{words.WEEKDAY}s?))\b){{0,6}}",
    re.I,
)
_PLACE_BEFORE = lazy.regex(
    r"(?<![A-Za-z0-9_/])(?:[A-Z]{2,4}|[A-Z]\w+/[\w/]+|[A-Z]\w+(?: [A-Z]\w+)? time)"
    r"(?::? (?:at )?|(?<=[JK]ST|UTC)[でのは]?)$"
)
# The time of something else: a deadline, another job, an earlier setting, a dated log entry.
_ABOUT_SOMETHING_ELSE = lazy.regex(
    r"(?:\b(?:before|after|ahead of|prior to|until|till|by|than|past|was|were|previously|formerly"
    r"|not"
    r"|vor|nach|bis|avant|après|jusqu'à|(?:antes|después|depois) d\w+|hasta|até"
    r"|instead of|(?:moved|changed) from|avoids?|e\.g\.|example|(?:ends|finishes|closes|opens"
    r"|completes) at)[:,]?"
    r"(?:\s+(?!(?:runs?|starts?|so|noon|midnight)\b)[a-z'-]+){0,3}|\bthe|[0-9]{4}-[0-9]{2}-[0-9]{2})[\s~(]*$",
    re.I,
)
_SHORT_WAY = lazy.regex(r"[\s,(\uff08\u3001\uff0c]*(?:[^\x00-\x7f]{1,4}[ (\uff08]+)?")
_LONGER_WAY = lazy.regex(r"(?:[ :)]|[^\x00-\x7f]){0,12}")
_JOINED = lazy.regex(r" ?(?:-|\u2013|/|,|&|or|and|to) ?", re.I)
_NEGATION = lazy.regex(r"\b(?:not|except|excluding|skip\w*|but|before|after|night|eve|for)\b", re.I)
_MAY_HOLD_TIME = lazy.regex(
    r"[0-9](?![0-9]| (?:sec|min|hour|day|week|month))|noon|mid(?:day|night)", re.I
)


class Statement(NamedTuple):
    minute: int  # of the day
    places: tuple[str, ...]  # the zones that it could mean; none if it names no place
    words: str
    weekdays: frozenset[int] = frozenset()
    is_own: bool = True  # as opposed to the time of something else
    digits: tuple[int, int] = (0, 0)  # where its time stands in the text

    @property
    def is_utc(self) -> bool:
        return self.places == UTC_PLACE


class _Mention(NamedTuple):
    time: re.Match[str]
    places: tuple[str, ...]
    start: int
    end: int
    half: str | None


@lru_cache(maxsize=4096)
def statements_in(prose: str) -> tuple[Statement, ...]:
    text = prose[: limits.COMMENT_CHARS]
    if not _MAY_HOLD_TIME.search(text):
        return ()
    mentions = _mentions(text)
    statements: list[Statement] = []
    for index, mention in enumerate(mentions):
        minute = _minute(mention)
        if minute is None:
            continue
        is_own = not _ABOUT_SOMETHING_ELSE.search(text, max(mention.start - 60, 0), mention.start)
        is_own = is_own and not _NOT_THEN.match(text, mention.time.end())
        if statements and _JOINED.fullmatch(text, mentions[index - 1].end, mention.start):
            is_own = statements[-1].is_own
        quoted = " ".join(text[mention.start : mention.end].split())
        quoted += ")" * (quoted.count("(") > quoted.count(")"))
        weekdays = _weekdays(text, mentions, index)
        statements.append(
            Statement(minute, mention.places, quoted, weekdays, is_own, mention.time.span())
        )
    return tuple(statements)


def respelt(time: str, minute: int) -> str:
    """A statement's time, changed to another hour of the day in the same style."""
    hour, old = minute // 60, _TIME.match(time)
    if old is None or any(map(old.group, ("word", "part", "morning", "evening"))):
        return show_clock(minute * MINUTE)
    width = len(old["hour"]) if old["hour"][0] == "0" or old["military"] else 1
    if not old["half"]:
        return f"{hour:0{width}}{time[old.end('hour') :]}"
    half = ("AP" if old["half"].isupper() else "ap")[hour >= 12]
    between, rest = time[old.end("hour") : old.start("half")], time[old.end("half") :]
    return f"{hour % 12 or 12:0{width}}{between}{half}{rest}"


def _mentions(text: str) -> list[_Mention]:
    """Read from the right, because "9-10am ET" lends its ending to the time before it."""
    mentions: list[_Mention] = []
    clocks = clocks_in(text)
    for time in reversed(list(_TIME.finditer(text))):
        start, end, half = time.start(), time.end(), _half(time)
        if time["h"] and _DURATION_BEFORE.search(text, max(start - 12, 0), start):
            continue
        is_clear = bool(
            half or any(map(time.group, ("word", "unit", "uhr"))) or time["mark"] not in (None, ".")
        )
        filler = _BEFORE_PLACE.match(text, end)
        position = filler.end() if filler and is_clear else end + (text[end : end + 1] == " ")
        places, end = place_at(text, position, after_am_pm=bool(half)) or ((), end)
        if not places and (clock := _clock_beside(text, clocks, start, end)):
            is_clear = is_clear or bool(time["h"] or _AT.search(text, max(start - 7, 0), start))
            places, start, end = clock.zones, min(start, clock.start), max(end, clock.end)
        following = mentions[-1] if mentions else None
        if not places and following and _JOINED.fullmatch(text, end, following.start):
            places, half = following.places, half or (None if is_clear else following.half)
        # A bare number is a time only before an abbreviation, as in "at 9 ET".
        is_bare = not (is_clear or half or time["mark"] or time["h"])
        if is_bare and not (places and re.fullmatch(r" ?[A-Z]{1,4}", text[time.end() : end])):
            continue
        if is_clear or half or places:
            mentions.append(_Mention(time, places, start, end, half))
    mentions.reverse()
    return _with_leading_places(text, mentions)


def _half(time: re.Match[str]) -> str | None:
    if time["part"] and time["hour"]:
        is_night = int(time["hour"]) in (0, 12) and re.fullmatch("夜|晚上|밤|深夜", time["part"])
        is_late = re.fullmatch(_AFTER_NOON, time["part"]) or (
            time["part"] == "深夜" and int(time["hour"]) > 8
        )
        return "p" if is_late and not is_night else "a"
    return time["half"] or ("a" if time["morning"] else "p" if time["evening"] else None)


def _clock_beside(text: str, clocks: list[NamedClock], start: int, end: int) -> NamedClock | None:
    """One that follows closely, or else leads: `毎日9時(日本時間)`, `北京时间每天早上8点`."""
    after = (c for c in clocks if c.start >= end and _SHORT_WAY.fullmatch(text, end, c.start))
    before = (c for c in clocks if c.end <= start and _LONGER_WAY.fullmatch(text, c.end, start))
    leading = next(before, None)
    return leading if leading and not text[leading.end - 1].isascii() else next(after, leading)


def _with_leading_places(text: str, mentions: list[_Mention]) -> list[_Mention]:
    """For "JST 9:00". In "UTC 0:00 JST 9:00" each place belongs to the time after it."""
    leading = [_leading_place(text, mention.start) for mention in mentions]
    places_lead = bool(leading and leading[0] and leading[0][0] != mentions[0].places)
    return [
        mention._replace(places=lead[0], start=lead[1], end=mention.time.end())
        if lead
        and (
            places_lead
            or (not mention.places and (not index or mentions[index - 1].end <= lead[1]))
        )
        else mention
        for index, (mention, lead) in enumerate(zip(mentions, leading, strict=True))
    ]


def _leading_place(text: str, start: int) -> tuple[tuple[str, ...], int] | None:
    before = _PLACE_BEFORE.search(text, max(start - 40, 0), start)
    place = place_at(text[:start], before.start(), after_am_pm=False) if before else None
    return (place[0], before.start()) if before and place else None


def _minute(mention: _Mention) -> int | None:
    time = mention.time
    if time["word"]:
        return words.clock_time(time["word"])
    past = time["minute"] or time["military"] or time["past"] or (30 if time["thirty"] else 0)
    hour, minute = int(time["hour"]), int(past)
    return words.minute_of_day(hour, minute, mention.half if hour <= 12 else None)


def _weekdays(text: str, mentions: list[_Mention], index: int) -> frozenset[int]:
    """Those of the time's line, if no other time could claim them."""
    mention = mentions[index]
    start = text.rfind("\n", 0, mention.start) + 1
    end = (text + "\n").find("\n", mention.end)
    rivals = [other for other in mentions if start <= other.start < end and other is not mention]
    line = text[start:end]
    is_unclear = (
        rivals or _NEGATION.search(line) or (mention.time["word"] or "").lower() == "midnight"
    )
    return frozenset() if is_unclear else words.weekdays_in(line)
