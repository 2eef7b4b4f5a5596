"""The same expression for other times of day, in its author's own style.

Candidates are produced without regard to dialect; the caller's parser picks the right one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from dstlint.base import lazy
from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import shapes
from dstlint.expressions.dialects import MACROS
from dstlint.expressions.oncalendar import SHORTHANDS
from dstlint.expressions.patterns import Calendar, Days, Pattern, minutes_of_day
from dstlint.times.units import WEEKDAY_NAMES

Read = Callable[[str], Pattern]
_CLOCK = lazy.regex(
    r"(?<![\d:,./*])(\d{1,2})(?::(\d\d)(?![,./\d])( ?[ap]m)?|( ?[ap]m))|noon|midnight", re.I
)
_ONCALENDAR_TIME = lazy.regex(r"(?<!\S)([\d*,./]+):([\d*,./]+)")
_FIELD = lazy.regex(r"[^\s()]+")


def retimed(
    text: str, read: Read, minutes: Sequence[int], weekdays: frozenset[int] | None = None
) -> str | None:
    """`text` changed to run at these minutes of the day, and on these weekdays if given."""
    old = read(text)
    hours, past = frozenset(m // 60 for m in minutes), frozenset(m % 60 for m in minutes)
    wanted = tuple(sorted(minutes))
    if not isinstance(old, Calendar) or minutes_of_day(hours, past) != wanted:
        return None
    if wanted == old.minutes and weekdays is None:
        return text
    keeps_minutes = past == {minute % 60 for minute in old.minutes}
    for candidate in _candidates(
        text, sorted(hours), None if keeps_minutes else sorted(past), weekdays
    ):
        with suppress(InvalidSchedule, NotModelled):
            new = read(candidate)
            if (
                isinstance(new, Calendar)
                and (new.minutes, new.seconds) == (wanted, old.seconds)
                and _runs_on(new, weekdays)
            ):
                return candidate
    return None


def _runs_on(calendar: Calendar, weekdays: frozenset[int] | None) -> bool:
    readings = (calendar, *calendar.rivals)
    return weekdays is None or all(
        isinstance(c.days, Days) and c.days.weekdays == weekdays for c in readings
    )


def _candidates(
    text: str, hours: list[int], minutes: list[int] | None, weekdays: frozenset[int] | None
) -> Iterator[str]:
    body = shapes.split_any_zone(text)[0]
    before, _, after = text.partition(body)
    for spelling in filter(None, (body, MACROS.get(body.lower()), SHORTHANDS.get(body.lower()))):
        expansions = [spelling.replace("SUN", "0"), f"0 {spelling}"] if spelling != body else [body]
        for expanded in expansions:
            for candidate in (
                *_clock_forms(expanded, hours, minutes),
                *_cron_forms(expanded, hours, minutes, weekdays),
            ):
                yield before + candidate + after


def _clock_forms(text: str, hours: list[int], minutes: list[int] | None) -> Iterator[str]:
    if (clock := _CLOCK.search(text)) and len(hours) == 1 and len(minutes or ()) <= 1:
        minute = minutes[0] if minutes else int(clock[2] or 0)
        half = clock[3] or clock[4]
        if half:
            past = f":{minute:02}" if minute or clock[2] else ""
            spelt = f"{hours[0] % 12 or 12}{past}{half[:-2]}{'pm' if hours[0] >= 12 else 'am'}"
        else:
            spelt = f"{hours[0]:0{len(clock[1] or '00')}}:{minute:02}"
        yield text[: clock.start()] + spelt + text[clock.end() :]
    if time := _ONCALENDAR_TIME.search(text):
        past = ",".join(f"{minute:02}" for minute in minutes) if minutes else time[2]
        yield (
            f"{text[: time.start()]}{','.join(f'{h:02}' for h in hours)}:{past}{text[time.end() :]}"
        )
    elif not clock and len(hours) == 1:  # midnight was implied
        spelt = f"{hours[0]:02}:{minutes[0] if minutes else 0:02}"
        yield from (f"{text} {spelt}", f"{text} at {spelt}")


def _cron_forms(
    text: str, hours: list[int], minutes: list[int] | None, weekdays: frozenset[int] | None
) -> Iterator[str]:
    fields = [field for field in _FIELD.finditer(text) if field[0] != "cron"]
    for first in range(min(len(fields) - 4, 2)):  # the minute is first, or follows the seconds
        minute, hour, weekday = fields[first], fields[first + 1], fields[first + 4]
        for new_weekday in _weekday_fields(weekday[0], weekdays):
            for new_hour in _fields(hour[0], hours):
                new_minute = next(_fields(minute[0], minutes)) if minutes else minute[0]
                yield (
                    f"{text[: minute.start()]}{new_minute}{text[minute.end() : hour.start()]}"
                    f"{new_hour}{text[hour.end() : weekday.start()]}{new_weekday}"
                    f"{text[weekday.end() :]}"
                )


def _fields(old: str, numbers: list[int]) -> Iterator[str]:
    """Shortest first, and then a plain list, which every dialect takes."""
    steps = {b - a for a, b in pairwise(numbers)}
    if len(numbers) > 2 and steps == {1}:
        yield f"{numbers[0]}-{numbers[-1]}"
    elif len(numbers) > 3 and len(steps) == 1:
        yield f"{numbers[0]}-{numbers[-1]}/{steps.pop()}"
    width = 2 if re.match(r"0\d", old) else 1
    yield ",".join(f"{number:0{width}}" for number in numbers)


def _weekday_fields(old: str, weekdays: frozenset[int] | None) -> list[str]:
    if weekdays is None:
        return [old]
    numeric = list(_fields("", sorted(weekdays)))
    names = [
        re.sub(r"(?<!/)\d", lambda n: WEEKDAY_NAMES[int(n[0])][:3].upper(), f) for f in numeric
    ]
    return names + numeric if old[0].isalpha() else numeric + names
