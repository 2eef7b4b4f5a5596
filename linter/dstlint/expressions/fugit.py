"""What the Ruby library fugit reads: cron, and English such as "every day at 2am".

fugit turns English into cron, so "every 24 hours" keeps the local hour. Wordings that are
not understood here are not checked; they are never called invalid.
"""

import re

from dstlint.base import lazy
from dstlint.base.errors import NotModelled
from dstlint.expressions import cron, words
from dstlint.expressions.dialects import Fugit
from dstlint.expressions.patterns import Calendar

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_EVERY = lazy.regex(
    r"(?:([0-9]{1,4}) ?)?"
    r"(s|sec(?:ond)?s?|m|min(?:ute)?s?|h|hours?|d|days?|weeks?|months?|years?)"
    r"(?: on the ([0-9]{1,2})(?:st|nd|rd|th))?"
)
_ENGLISH = lazy.regex(
    r"^[a-z]{2,}(?: |$)|[0-9] ?[ap]m\b|[0-9]:[0-9]"
    r"|^[^*]*\b(?:every|at|on|of|and|years?|months?|weeks?|days?)\b",
    re.I,
)
_CYCLES = {"sec": (60, "minute"), "min": (60, "hour"), "hou": (24, "day"), "day": (1, "month")}


def parse(text: str) -> Calendar:
    if text[:1] == "@" or not _ENGLISH.search(text):
        return cron.parse(Fugit, text)
    english = " ".join(text.lower().split())
    unknown = NotModelled("this English wording is not understood")
    match = re.fullmatch(r"every (.+?)(?: at (.+))?", english)
    if match:
        period, times = match.groups()
    elif match := re.fullmatch(r"(?:at )?(.+?)(?: (?:every|on) (.+))?", english):
        times, period = match[1], match[2] or "day"
    else:
        raise unknown
    fields, oddity = _period(period)
    if not fields:
        raise unknown
    if times and (minute := re.fullmatch(r"minute ([0-5]?[0-9])", times)) and "*" in fields[2]:
        fields[1] = minute[1]
    elif times and times.isdigit() and " at " not in f" {english}":
        raise unknown
    elif times:
        clocks = [_clock(part) for part in re.split(r", and |, ?| and | or ", times)]
        known = [clock for clock in clocks if clock is not None]
        if known != clocks or len({clock % 60 for clock in known}) > 1 or fields[2] != "0":
            raise unknown
        fields[1:3] = str(known[0] % 60), ",".join(str(clock // 60) for clock in known)
    return cron.parse(Fugit, " ".join(fields))._replace(oddity=oddity)


def _clock(text: str) -> int | None:
    first, _, rest = text.partition(" ")
    if first in _NUMBER_WORDS:
        text = f"{_NUMBER_WORDS.index(first)}{rest}"
    return words.clock_time(text)


def _period(text: str) -> tuple[list[str], str]:
    """Six cron fields, and a remark where they lose the meaning of the words."""
    if words.names_only_weekdays(text) and "weekend" not in text:
        return ["0", "0", "0", "*", "*", ",".join(map(str, sorted(words.weekdays_in(text))))], ""
    if match := re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th) of (?:the )?month", text):
        return ["0", "0", "0", match[1], "*", "*"], ""
    match = _EVERY.fullmatch(text)
    if match is None:
        return [], ""
    count = int(match[1] or 1)
    unit = {"s": "sec", "m": "min", "h": "hou", "d": "day"}.get(match[2], match[2][:3])
    if (match[3] and unit != "mon") or (count != 1 and unit in ("wee", "yea")):
        return [], ""
    template = {
        "sec": "*/{} * * * * *",
        "min": "0 */{} * * * *",
        "hou": "0 0 */{} * * *",
        "day": "0 0 0 */{} * *",
        "wee": "0 0 0 * * 0",
        "mon": f"0 0 0 {match[3] or 1} */{{}} *",
        "yea": "0 0 0 1 1 *",
    }[unit]
    cycle, period = _CYCLES.get(unit, (count, ""))
    lossy = count > cycle and unit != "day"
    oddity = f'"every {text}" becomes a cron step, which runs once in each {period}'
    return template.format(count).split(), oddity if lossy else ""
