"""One parser for every cron dialect."""

import re
from functools import lru_cache
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.errors import InvalidSchedule, NotModelled, PlainlyInvalid
from dstlint.expressions.dialects import FIVE, MACROS, DayJoin, Dialect
from dstlint.expressions.patterns import (
    ALL_MONTH_DAYS,
    ALL_WEEKDAYS,
    Calendar,
    Days,
    NearestWorkday,
    minutes_of_day,
)
from dstlint.times.units import MONTH_NAMES, WEEKDAY_NAMES

_RANGES = {
    "second": (0, 59),
    "minute": (0, 59),
    "hour": (0, 23),
    "day": (1, 31),
    "month": (1, 12),
    "weekday": (0, 7),
    "year": (1970, 2199),
}
_PERIODS = {"minute": "hour", "hour": "day", "day": "month"}
_ATOM = r"[0-9]{1,9}|[a-z]+"
_ITEM = lazy.regex(rf"(?:([*?])|({_ATOM})(?:-({_ATOM}))?|(?=/))(?:/([0-9]{{1,9}}))?", re.I | re.A)
_DROPPED_TAIL = lazy.regex(r"[#~.*]|[-/][0-9]")
_FROM_END = lazy.regex(r"l(?:-([0-9]{1,2}))?(w)?|([0-9]{1,2})w|-([0-9]{1,2})")
_PICKED = lazy.regex(
    r"H(?:\(([0-9]{1,2})-([0-9]{1,2})\))?(?:/([1-9][0-9]?))?|([0-9]{1,2})?~([0-9]{1,2})?"
)
_NTH_WEEKDAY = lazy.regex(r"([0-9]|[a-z]{3})(?:(l)|#([1-5]|l|-[1-5]))")


class _Field(NamedTuple):
    values: frozenset[int]
    plain_star: bool = False
    workdays: tuple[NearestWorkday, ...] = ()
    nth_weekdays: frozenset[tuple[int, int]] = frozenset()
    oddity: str = ""
    uneven_step: str = ""


def parse(dialect: type[Dialect], text: str) -> Calendar:
    try:
        return _calendar(dialect, text)
    except InvalidSchedule as error:
        if isinstance(error, dialect.known_refusals):
            raise
        raise NotModelled(f"outside the documented syntax: {error}") from None


def _calendar(dialect: type[Dialect], text: str) -> Calendar:
    texts = {"minute": "*", "weekday": "*", **_split(dialect, text)}
    both_days = "&" in dialect.specials and (texts["day"] + texts["weekday"]).count("&") > 0
    if both_days:
        texts = {name: field.removesuffix("&") for name, field in texts.items()}
    starts_with_star = "*" in (texts["minute"][0], texts["hour"][0])
    texts["minute"], spread = _earliest_minute(dialect, texts["minute"])
    fields = {name: _field(dialect, name, field) for name, field in texts.items()}  # type: ignore[arg-type]
    if dialect.question_mark == "one-day" and (texts["day"] == "?") == (texts["weekday"] == "?"):
        raise InvalidSchedule("exactly one of day-of-month and day-of-week must be ?")
    day, weekday = fields["day"], fields["weekday"]
    days = Days(
        day.values - {0},
        weekday.values,
        fields["month"].values,
        fields["year"].values if texts.get("year", "*") != "*" else None,
        not (both_days or _needs_both_days(dialect.day_join, texts, day, weekday)),
        day.workdays,
        weekday.nth_weekdays,
    )
    is_rescued = days.either and "weekday rescues date" in dialect.specials
    if dialect.refuses_impossible_dates and days.names_impossible_date and not is_rescued:
        raise InvalidSchedule("that month has no such day")
    return Calendar(
        minutes_of_day(fields["hour"].values, fields["minute"].values),
        days,
        tuple(sorted(fields["second"].values)) if "second" in fields else (0,),
        starts_with_star=starts_with_star,
        signs=frozenset("*-/") & {*texts.get("second", ""), *texts["minute"], *texts["hour"]},
        spread=spread,
        oddity=next((field.oddity for field in fields.values() if field.oddity), ""),
        uneven_step=next((field.uneven_step for field in fields.values() if field.uneven_step), ""),
        weekday_shift=(dialect.sunday + 1) % 7 - 1 if re.match(r"[0-7]", texts["weekday"]) else 0,
    )


def _earliest_minute(dialect: type[Dialect], text: str) -> tuple[str, int]:
    """A minute that the scheduler picks, as the first that it can pick and how far off that is."""
    picked = _PICKED.fullmatch(text) if any(sign in text for sign in dialect.picks_minute) else None
    if picked is None:
        return text, 0
    first, last = int(picked[1] or picked[4] or 0), int(picked[2] or picked[5] or 59)
    step = int(picked[3] or 0)
    if not first <= last <= 59 or step > last - first + 1:
        return text, 0
    return (f"{first}-{last}/{step}", step - 1) if step else (str(first), last - first)


def _split(dialect: type[Dialect], text: str) -> dict[str, str]:
    if text.startswith("@"):
        expansion = dialect.macros.get(text.lower() if dialect.macros_in_any_case else text)
        if expansion is None and dialect.unmodelled_macros and text in MACROS:
            raise NotModelled(f"the hour of {text} is picked by a hash of the job's name")
        if expansion is None:
            kind = "a known macro" if dialect.macros else "supported, nor is any other macro"
            raise InvalidSchedule(f"{text} is not {kind}")
        return dict(zip(FIVE, expansion.split(), strict=True))
    fields = text.split()
    for pattern, reason in dialect.forbidden:
        if re.search(pattern, " ".join(fields)):
            raise PlainlyInvalid(reason)
    for layout in dialect.layouts:
        if len(layout) == len(fields):
            return dict(zip(layout, fields, strict=True))
    counts = " or ".join(sorted(str(len(layout)) for layout in dialect.layouts))
    raise PlainlyInvalid(f"it needs {counts} fields and has {len(fields)}")


def _needs_both_days(join: DayJoin, texts: dict[str, str], day: _Field, weekday: _Field) -> bool:
    match join:
        case DayJoin.LEADING_STAR:
            return "*" in (texts["day"][0], texts["weekday"][0])
        case DayJoin.PLAIN_STAR:
            return day.plain_star or weekday.plain_star
        case DayJoin.ONLY_STAR:
            return not {"*", "?"}.isdisjoint((texts["day"], texts["weekday"]))
        case DayJoin.ALL_VALUES:
            return day.values >= ALL_MONTH_DAYS or weekday.values == ALL_WEEKDAYS
        case DayJoin.FULL_FIELD:
            return len(day.values) == 32 or weekday.values == ALL_WEEKDAYS
        case DayJoin.FULL_MONTH:
            return day.values == ALL_MONTH_DAYS or weekday.plain_star
    return True


@lru_cache(maxsize=8192)
def _field(dialect: type[Dialect], name: str, written: str) -> _Field:
    text = written.lower()
    if dialect.unmodelled and re.search(dialect.unmodelled, text):
        raise NotModelled(f'the effect of "{written}" cannot be predicted')
    if "upper case" in dialect.specials and name == "day" and written != written.upper():
        raise InvalidSchedule(f'"{written}" must be in upper case')
    items = written.split(",")
    parts = [_special(dialect, name, item.lower()) or _item(dialect, name, item) for item in items]
    if "alone" in dialect.specials and len(items) > 1:
        has_special = any(
            p.workdays or p.nth_weekdays or min(p.values, default=0) < 0 for p in parts
        )
        if has_special:
            raise InvalidSchedule(f'L, W and # cannot stand in a list, as in "{written}"')
    return _Field(
        frozenset().union(*(part.values for part in parts)),
        any(part.plain_star for part in parts),
        tuple(workday for part in parts for workday in part.workdays),
        frozenset().union(*(part.nth_weekdays for part in parts)),
        next((part.oddity for part in parts if part.oddity), ""),
        parts[0].uneven_step if len(parts) == 1 else "",
    )


def _special(dialect: type[Dialect], name: str, item: str) -> _Field | None:
    """The forms with L, W and #, where this dialect has them."""
    has = dialect.specials
    if name == "day" and (match := _FROM_END.fullmatch(item)):
        before_last, last_workday, near, negative = match.groups()
        if negative:
            return _Field(frozenset({-int(negative)})) if "-n" in has else None
        if near and "W" in has:
            nearest = NearestWorkday(_number(dialect, name, near), "W runs over" not in has)
            return _Field(frozenset(), workdays=(nearest,))
        if near or ("L-n" if before_last else "L") not in has or (last_workday and "W" not in has):
            return None
        day = -1 - int(before_last or 0)
        if last_workday:
            return _Field(frozenset(), workdays=(NearestWorkday(day),))
        return _Field(frozenset({day}))
    if name == "weekday" and item == "l" and "weekday L" in has:
        return _Field(frozenset({6}))
    if name == "weekday" and (match := _NTH_WEEKDAY.fullmatch(item)):
        number, last, position = match.groups()
        if ("nL" if last else "#" if position.isdigit() else "#L") in has:
            weekday = (_number(dialect, name, number) - dialect.sunday) % 7
            nth = -1 if last or position == "l" else int(position)
            return _Field(frozenset(), nth_weekdays=frozenset({(weekday, nth)}))
    return None


def _item(dialect: type[Dialect], name: str, item: str) -> _Field:
    match = _ITEM.match(item)
    oddity = ""
    if match and match.end() < len(item):
        if not (dialect.drops_tail and _DROPPED_TAIL.match(item, match.end())):
            match = None
        else:
            oddity = f'only the "{match[0]}" of "{item}" is read'
    if not match or not match[0] or (item[0] == "/" and not dialect.bare_step):
        raise InvalidSchedule(f'"{item}" is not a valid {name}')
    star, start, stop, step_text = match.groups()
    in_day_field = name in ("day", "weekday") and dialect.question_mark != "refused"
    if star == "?" and not (in_day_field or dialect.question_mark == "anywhere"):
        raise InvalidSchedule(f"? is not allowed in the {name} field")

    low, high = dialect.ranges.get(name, _RANGES[name])
    step = int(step_text or 1)
    longest = high + ("step of a cycle" in dialect.specials) * (low == 0)
    if step == 0 or (step > longest and not dialect.oversize_step):
        raise InvalidSchedule(f'the step in "{item}" is out of range')
    if start is None:
        first, last = (1 if name == "weekday" and dialect.sunday == 7 else low), high
    elif stop is not None:
        first, last = _number(dialect, name, start), _number(dialect, name, stop)
        if name == "weekday" and dialect.sunday == first == 7 and last < 7:
            first = 0
        if name == "weekday" and "7 is 0" in dialect.specials:
            first, last = first % 7, last % 7
        if "ends on SUN" in dialect.specials and stop.lower() == "sun":
            last = 7
    else:
        first = last = _number(dialect, name, start)
        if step_text and dialect.open_step == "refused":
            raise InvalidSchedule(f'a step needs a range or *, which "{item}" lacks')
        ignored = dialect.open_step == "ignored" or (
            name == "weekday" and "weekday step ignored" in dialect.specials
        )
        if step_text and ignored:
            oddity = f'"{item}" is read as just {start}'
        elif step_text:
            last = high

    cycle = {"weekday": 7, "hour": 24}.get(name, high - low + 1)
    if first > last:
        if dialect.backward_range == "refused":
            raise InvalidSchedule(f'the range "{item}" runs backward')
        if dialect.backward_range == "unknown":
            raise NotModelled(f'the effect of the backward range "{item}" is not known')
        if dialect.backward_range == "wraps":
            last += cycle
        elif dialect.backward_range == "swapped":
            first, last = last, first
            oddity = f'the range "{item}" runs backward, so it is read as {stop}-{start}'
        else:
            oddity = f'the range "{item}" runs backward, so it matches nothing'
    period = _PERIODS.get(name)
    if period and step > cycle:
        oddity = f'a step starts afresh every {period}, so "{item}" matches once in each {period}'
    left_over = cycle % step if star and name in ("minute", "hour") and step < cycle else 0
    uneven_step = (
        f'a step starts afresh every {period}, so "{item}" makes pauses of {step} and of'
        f" {left_over} {name}{'s' * (left_over > 1)}"
    ) * bool(left_over)
    numbers = range(first + (-first % step) * ("step divides" in dialect.specials), last + 1, step)
    if not numbers and "step divides" in dialect.specials:
        raise InvalidSchedule(f'"{item}" matches nothing')
    if name == "weekday":
        values = frozenset((number - dialect.sunday) % 7 for number in numbers)
    else:
        values = frozenset((number - low) % cycle + low for number in numbers)
    return _Field(
        values, plain_star=bool(star) and step == 1, oddity=oddity, uneven_step=uneven_step
    )


def _number(dialect: type[Dialect], name: str, atom: str) -> int:
    low, high = dialect.ranges.get(name, _RANGES[name])
    if atom.isdigit():
        if not low <= int(atom) <= high:
            is_customary = name == "weekday" and int(atom) == 7  # many take it without saying so
            refusal = InvalidSchedule if is_customary else PlainlyInvalid
            raise refusal(f"{name} {atom} is outside {low}-{high}")
        return int(atom)
    names = {"month": MONTH_NAMES, "weekday": WEEKDAY_NAMES}.get(name, ())
    if "no names" in dialect.specials or (
        "names in capitals" in dialect.specials and not atom.isupper()
    ):
        names = ()
    for index, known in enumerate(names):
        if atom.title() == known[:3] or (dialect.full_names and atom.title() == known):
            if name == "month":
                return index + 1
            return dialect.sunday if index == 0 else (index + dialect.sunday - low) % 7 + low
    raise InvalidSchedule(f'"{atom}" is not a valid {name}')
