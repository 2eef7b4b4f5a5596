"""Other spellings of a refused expression that keep its plain meaning."""

import re
from collections.abc import Callable, Iterator

from dstlint.base import lazy
from dstlint.expressions import aws, durations
from dstlint.expressions.dialects import MACROS
from dstlint.times.units import HOUR, MONTH_NAMES, WEEKDAY_NAMES

_LONG_NAME = lazy.regex(rf"\b(?:{'|'.join((*WEEKDAY_NAMES, *MONTH_NAMES))}|tues|thurs?)\b", re.I)
_WEEKDAY_NUMBER = lazy.regex(r"(?<![/#0-9])[0-7](?![0-9])")
_LIMITS = (59, 23, 31, 12, 6)
Fields = list[str]


def respellings(text: str) -> Iterator[str]:
    """Nearest first. Each still has to be tried on the scheduler's grammar."""
    if rate := re.fullmatch(r"rate\( *([0-9]{1,9}) *(minute|hour|day)s? *\)", text, re.I):
        yield f"rate({rate[1]} {rate[2].lower()}{'' if int(rate[1]) == 1 else 's'})"
    elif re.fullmatch(r"@every [1-9][0-9]{0,3}[dw]", text) and (
        interval := durations.with_units(text[7:])
    ):
        yield f"@every {interval.seconds // HOUR}h"
    elif re.fullmatch(r"[0-9]:[0-9]{2}", text):
        yield f"0{text}"
    elif ":" in text:  # OnCalendar
        yield (
            text.replace(":*/", ":0/").replace(" */", " 0/") if text[:2] != "*/" else f"0{text[1:]}"
        )
        yield re.sub(r"(?<![\d*-])(\d+)-(\d+)(?=\S*:)", r"\1..\2", text)
    elif text.startswith("@"):
        if expansion := MACROS.get(text.lower()):
            yield from (text.lower(), expansion.replace("SUN", "0"))
            yield from _in_other_layouts(expansion.split())
    else:
        call = aws.CALL.fullmatch(text)
        yield from _cron_respellings((call[2] if call else text).split(), is_call=bool(call))


def foreign_weekdays(text: str) -> bool:
    """Whether its weekday numbers may count from another Sunday than the scheduler's do.

    A missing `?` hints at Unix numbers, and a misplaced one at those of AWS and Quartz.
    """
    call = aws.CALL.fullmatch(text)
    fields = (call[2] if call else text).split()
    weekday = "".join(fields[4:5] if call or len(fields) == 5 else fields[5:6])
    return bool(_WEEKDAY_NUMBER.search(weekday) and (call or len(fields) > 5 or "?" in fields))


def _with_weekday_names(field: str) -> str:
    """For Unix numbers."""
    return _WEEKDAY_NUMBER.sub(lambda number: WEEKDAY_NAMES[int(number[0]) % 7][:3].upper(), field)


def _cron_respellings(fields: Fields, *, is_call: bool) -> Iterator[str]:
    fields = [_LONG_NAME.sub(lambda name: name[0][:3], field) for field in fields]
    if is_call and len(fields) in (5, 6):
        yield f"cron({' '.join([*_one_day_field(fields[:5]), *(fields[5:] or ['*'])])})"
    elif len(fields) in (6, 7):
        yield " ".join([fields[0], *_one_day_field(fields[1:6]), *fields[6:]])
    elif len(fields) == 5:
        yield " ".join(fields)
        for repair in _REPAIRS:
            fields = repair(fields)
            yield " ".join(fields)
        yield from _in_other_layouts(fields)


def _in_other_layouts(fields: Fields) -> Iterator[str]:
    marked = " ".join(_one_day_field(fields))
    yield from (f"cron({marked} *)", f"0 {marked}")


def _one_day_field(fields: Fields) -> Fields:
    minute, hour, day, month, weekday = fields
    if weekday in ("*", "?"):
        return [minute, hour, "*" if day == "?" else day, month, "?"]
    if day == "*":  # so it was written as Unix cron, whose weekday numbers differ
        return [minute, hour, "?", month, _with_weekday_names(weekday)]
    return fields


def _sunday_as_zero(fields: Fields) -> Fields:
    weekday = re.sub(r"^[01]-7$", "*", fields[4])
    weekday = re.sub(r"([1-6])-7(?![0-9/])", r"\1-6,0", weekday).replace("6-6", "6")
    weekday = re.sub(r"(?i)([a-z]{3})-(sun)", r"\1-SAT,\2", weekday)
    return [
        *fields[:4],
        re.sub(r"(?<![^,])7(?![^,])", "0", re.sub("(?i)(sat)-sat", r"\1", weekday)),
    ]


def _stars_for_question_marks(fields: Fields) -> Fields:
    return ["*" if field == "?" else field for field in fields]


def _closed_steps(fields: Fields) -> Fields:
    return [
        re.sub(r"(?<![^,])([0-9]+)/", rf"\1-{limit}/", field)
        for field, limit in zip(fields, _LIMITS, strict=True)
    ]


_REPAIRS: tuple[Callable[[Fields], Fields], ...] = (
    _sunday_as_zero,
    _stars_for_question_marks,
    _closed_steps,
)
