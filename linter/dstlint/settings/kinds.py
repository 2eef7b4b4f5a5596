"""The kinds of value that an option takes: how each is read, and its JSON Schema."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from dstlint.base import limits
from dstlint.base.errors import UsageError, unknown_word
from dstlint.model.declarations import CHOICES, KEYS, declare, rule_list
from dstlint.model.schedule import Declaration
from dstlint.schedulers.table import SCHEDULERS, scheduler_named
from dstlint.settings.overrides import Override, Overrides
from dstlint.times.units import Instant, parse_moment, to_instant
from dstlint.times.zones import TZDATA

Json = dict[str, object]
_STRING: Json = {"type": "string"}


class Kind(NamedTuple):
    convert: Callable[[object], object]  # raises UsageError
    schema: Json
    metavar: str = ""
    choices: tuple[str, ...] = ()  # for completion
    typed_as: object = str  # on the command line


def text(value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(value)
    if not isinstance(value, str):
        raise UsageError("must be a string")
    return value


def texts(value: object) -> tuple[str, ...]:
    return tuple(map(text, value)) if isinstance(value, list | tuple) else (text(value),)


def choice(values: Mapping[str, object]) -> Kind:
    def convert(value: object) -> object:
        if text(value).lower() not in values:
            raise unknown_word("value", text(value), values)
        return values[text(value).lower()]

    return Kind(convert, {"enum": list(values)}, "|".join(values), tuple(values))


def rule_names(rules: Sequence[str], *, needs_one: bool = False) -> Kind:
    def convert(value: object) -> tuple[str, ...]:
        named = rule_list(",".join(texts(value)).split(","), rules)
        if needs_one and not named:
            raise UsageError("must name at least one rule")
        return tuple(named)

    schema: Json = {"type": ["string", "array"], "items": {"enum": list(rules)}}
    return Kind(convert, schema, "RULE,..", tuple(rules), list[str])


def path_matcher(value: object) -> Callable[[str], bool] | None:
    patterns = [re.sub(r"^\./", "/", pattern) for pattern in texts(value)]
    if not patterns:
        return None
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except (ValueError, re.error) as error:
        raise UsageError(f"not a pattern as in .gitignore: {error}") from None


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise UsageError("must be true or false")
    return value


def _instant(value: object) -> Instant:
    moment = parse_moment(value.isoformat() if isinstance(value, date) else text(value))
    if moment is None:
        raise UsageError(f'"{value}" is not a date such as 2027-03-01, from 1970 to 2200')
    return to_instant(moment)


def _days(value: object) -> int:
    if type(value) is not int or not 1 <= value <= limits.HORIZON_DAYS:
        raise UsageError(f"must be a whole number from 1 to {limits.HORIZON_DAYS}")
    return value


FILE = Kind(text, _STRING, "FILE")
REF = Kind(text, _STRING, "REF")
FLAG = Kind(_flag, {"type": "boolean"}, typed_as=bool)
DATE = Kind(_instant, _STRING, "DATE")
DAYS = Kind(_days, {"type": "integer", "minimum": 1, "maximum": limits.HORIZON_DAYS}, "N", (), int)
ZONE = Kind(lambda value: TZDATA.require(text(value)).name, _STRING, "ZONE")
SCHEDULER = Kind(
    lambda value: scheduler_named(text(value)).name,
    {"enum": list(SCHEDULERS)},
    "NAME",
    tuple(SCHEDULERS),
)
PATTERNS = Kind(path_matcher, {"type": ["string", "array"], "items": _STRING})


def overrides(rules: Sequence[str]) -> Kind:
    def override(table: dict[str, object]) -> Override:
        declaration = Declaration()
        for key, value in table.items():
            if key in KEYS:
                declaration = declaration.then(declare(key, ",".join(texts(value)), rules))
            elif key not in ("paths", "names"):
                raise unknown_word("key", key, ("paths", "names", *KEYS))
        paths = table.get("paths", ())
        return Override(
            texts(paths), path_matcher(paths), texts(table.get("names", ())), declaration
        )

    def convert(value: object) -> Overrides:
        if not isinstance(value, list) or not all(isinstance(table, dict) for table in value):
            raise UsageError("must be written as [[override]] tables")
        return Overrides(list(map(override, value)))

    keys = {
        **dict.fromkeys(("paths", "names"), PATTERNS.schema),
        **dict.fromkeys(KEYS, _STRING),
        **{key: {"enum": list(words)} for key, words in CHOICES.items()},
        "scheduler": SCHEDULER.schema,
        "ignore": rule_names(rules).schema,
    }
    return Kind(convert, {"type": "array", "items": table_of(keys)})


def table_of(keys: Mapping[str, object]) -> Json:
    return {"type": "object", "properties": keys, "additionalProperties": False}
