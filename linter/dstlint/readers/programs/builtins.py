"""The operators, functions and constants of the languages that schedules are built with."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import partial

from dstlint.base import lazy
from dstlint.documents.code.lowering import MORE
from dstlint.documents.nodes import Node
from dstlint.model.schedule import Input, InputKind
from dstlint.readers.core.derived import Step, history, through, value_of
from dstlint.readers.evaluation import functions
from dstlint.readers.evaluation.data import (
    Plain,
    absent,
    as_unknown,
    is_list,
    is_null,
    is_unknown,
    listed,
    made,
    mapped,
    plain,
    scalar,
    text_of,
)
from dstlint.readers.evaluation.evaluator import Function
from dstlint.readers.evaluation.functions import on_numbers, on_text, pure
from dstlint.times.names import iana_name
from dstlint.times.units import DAY, HOUR, MINUTE

LOCAL = "Local"  # the process's own zone
SECONDS_IN = {
    "millisecond": 0.001,
    "milli": 0.001,
    "second": 1,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": 365 * DAY,
}
_SAME = ("freeze", "copy", "value", "key", "zone", "presence", "strip", "trim", "toString", "to_s")
_ENVIRONMENT = lazy.regex(r"(?:process\.env|os\.environ|\bENV|meta\.env|Bun\.env|\b_ENV)$")
_VARIABLE = lazy.regex(r"\b[A-Z][A-Z0-9_]++\b")
_SETTING = lazy.regex(
    r"(?i)(?:env(?:iron(?:mentvariable)?)?|variable|config\w*|settings|system)(?:\(\))?"
    r"(?:\.(?:get\w*|fetch|str|int))?$|\bget_?(?:env\w*|string|int)$"
)
_UTC = lazy.regex(
    r"(?:timezone|datetime|pytz|pendulum|\btz|time|TimeZoneInfo|ZoneOffset)\.(?i:utc)$"
)
_LOCAL = lazy.regex(
    r"(?:time|TimeZoneInfo)\.Local$|(?:get_localzone|systemDefault|getDefault)\(\)$"
)


def unit_of(word: str) -> float | None:
    return SECONDS_IN.get(word.lower().removesuffix("s"))


def _otherwise(at: Node, value: Node, default: Node) -> Node:
    if is_unknown(value) and not history(value).is_absent:
        return as_unknown(value, at)
    is_empty = is_unknown(value) or not (value.fields or value.items or scalar(value))
    if not is_empty:
        return value
    return _as_default(default, value.span.text if history(value).is_absent else "")


def _as_default(default: Node, lookup: str) -> Node:
    names = [name for name in _VARIABLE.findall(lookup) if name != "ENV"]
    given = Input(InputKind.ENVIRONMENT, names[-1]) if names else None
    return through(value_of(default), Step(default, input=given))


def _merged(at: Node, *mappings: Node) -> Node:
    return mapped({f"{MORE}{number}": mapping for number, mapping in enumerate(mappings)}, at)


def _plus(left: Plain, right: Plain) -> Plain:
    is_text = isinstance(left, str) or isinstance(right, str)
    return text_of(left) + text_of(right) if is_text else operator.add(left, right)


def _modulo(left: Plain, right: Plain) -> Plain:
    if isinstance(left, str):
        return functions.formatted(left, *(right if isinstance(right, list) else [right]))
    return functions.number(left) % functions.number(right)


OPERATORS: Mapping[str, Function] = {
    **functions.ARITHMETIC,
    "+": pure(_plus),
    "~": on_text(operator.add),
    "%": pure(_modulo),
    "//": on_numbers(operator.floordiv),
    "or": _otherwise,
    "|": _merged,
}


def constant(path: str, at: Node) -> Node | None:
    """What a library's name stands for."""
    owner, _, name = path.rpartition(".")
    if _ENVIRONMENT.search(owner) and name not in ("get", "fetch"):
        return absent(at)
    if _UTC.search(path) or _LOCAL.search(path):
        return made("UTC" if _UTC.search(path) else LOCAL, at)
    is_unit = owner == "time" or owner.endswith("TimeUnit")
    return made(unit, at) if is_unit and name[:1].isupper() and (unit := unit_of(name)) else None


def _first(call: Node) -> Node:
    return value_of([*call.items[1:], *call.fields.values()][0])


def _applied(function: Callable[..., Plain], call: Node) -> Node:
    return pure(function)(call, *map(value_of, call.items[1:]))


def _timedelta(call: Node) -> Node:
    parts = {**dict(zip(("days", "seconds"), call.items[1:], strict=False)), **call.fields}
    seconds = sum(plain(amount) * SECONDS_IN[unit[:-1]] for unit, amount in parts.items())
    return made(seconds, call, parts.values())


def _duration(call: Node) -> Node:
    unit = unit_of(re.sub(r".*[._](?:of|From)?|\(\)", "", call.text or "")) or 0
    return _applied(lambda amount: amount * unit, call)


def _number(call: Node) -> Node:
    value = _first(call)
    return value if is_unknown(value) else made(int(functions.number(plain(value))), call, [value])


_FUNCTIONS: tuple[tuple[str, Callable[[Node], Node]], ...] = (
    (
        r"(?:ZoneInfo|(?:pytz|pendulum|tz)\.(?:timezone|gettz|Timezone)|ZoneId\.of|getTimeZone"
        r"|LoadLocation|DateTimeZone|\bstr|\bString|(?:jsii|pulumi)\S*\.(?:Bool|Int|String)(?:Ptr)?"
        r"|scheduler_fn\.Timezone|Object\.freeze|\blist|\btuple|^(?:frozen)?set|copy)",
        _first,
    ),
    (r"FindSystemTimeZoneById|GetTimeZoneInfo", partial(_applied, iana_name)),
    (r"Object\.assign", lambda call: _merged(call, *call.items[1:])),
    (r"timedelta|pendulum\.duration|relativedelta", _timedelta),
    (r"(?:Duration|TimeSpan)[._](?i:of|from)?(?i:milli|second|minute|hour|day)s?", _duration),
    (r"\bint|parseInt|\bNumber|Atoi|time\.Duration", _number),
    (r"Sprintf|\bsprintf|String\.format", partial(_applied, functions.formatted)),
    (r"^List", lambda call: listed(call.items[1:], call) if call.items[1:] else call),  # of C#
    (r"\brange", partial(_applied, functions.numbers)),
    (
        r"\blistOf|\barrayOf|List\.of|Arrays\.asList|singletonList",
        lambda call: listed(call.items[1:], call),
    ),
)


def result_of(call: Node) -> Node:
    """For a library's function. One that we do not know stays a call."""
    path = (call.text or "").removesuffix("()")
    name = call.items[1:2] or [call.fields.get("name") or call.fields.get("key") or call]
    if _SETTING.search(path) and value_of(name[0]).is_string:
        given = (call.fields.get(key) for key in ("default", "default_var", "defaultValue"))
        default = next(filter(None, (*call.items[2:3], *given)), None)
        if default and not is_null(value_of(default)):
            return _as_default(default, value_of(name[0]).text or "")
        return absent(call) if re.search(r"(?i)env", path) else call
    for pattern, function in _FUNCTIONS:
        if re.search(f"(?:{pattern})$", path):
            return function(call)
    return constant(call.text or "", call) or call


def method_of(value: Node, name: str, call: Node | None) -> Node | None:
    """Of a value that is known. `call` is None for an attribute."""
    if name in _SAME:
        return value
    if isinstance(amount := scalar(value), int | float) and (unit := unit_of(name)):
        return made(amount * unit, value, [value])
    if call and name == "format" and value.text is not None:
        parts = [value_of(part) for part in (*call.items[1:], *call.fields.values())]
        values = dict(
            zip([*map(str, range(len(call.items) - 1)), *call.fields], parts, strict=True)
        )
        order = iter(values)
        text = re.sub(
            r"\{(\w*)[^{}]*\}", lambda m: text_of(plain(values[m[1] or next(order)])), value.text
        )
        return made(text, call, parts)
    if call and name == "split":
        return on_text(lambda text, at=None: text.split(at))(
            call, value, *map(value_of, call.items[1:2])
        )
    if call and name == "join":
        other = _first(call)
        items, separator = (value, other) if is_list(value) else (other, value)
        return made(plain(separator).join(map(text_of, plain(items))), call, [items])
    return None
