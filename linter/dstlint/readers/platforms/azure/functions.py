"""The operators and functions of Bicep that schedules are built with."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from dstlint.documents.nodes import Node
from dstlint.readers.core.derived import history
from dstlint.readers.evaluation import functions
from dstlint.readers.evaluation.data import Plain, is_list, is_null, text_of
from dstlint.readers.evaluation.evaluator import Function
from dstlint.readers.evaluation.functions import on_numbers, on_text, pure

_WIDEST = 100


def as_string(value: Plain) -> str:
    return str(value) if isinstance(value, bool) else text_of(value)


def _format(form: str, *values: Plain) -> str:
    def filled(place: re.Match[str]) -> str:
        if place[1] is None:
            raise ValueError("a form that is not known")
        value = values[int(place[1])]
        if place[2] and type(value) is int:
            return f"{value:0{int(place[2]) + (value < 0)}d}"  # the sign is no digit
        return as_string(value)

    return re.sub(r"\{([0-9])(?::D([0-9]))?\}|[{}]", filled, form)


def _pad_left(value: Plain, width: int, sign: str = " ") -> str:
    return as_string(value).rjust(min(width, _WIDEST), sign)


def _contains(whole: str | list[Plain] | dict[str, Plain], part: Plain) -> bool:
    if isinstance(whole, dict):
        return text_of(part).lower() in map(str.lower, whole)
    return part in whole if isinstance(whole, list) else text_of(part) in whole


def _concat(at: Node, *parts: Node) -> Node:
    joined = pure(lambda *values: "".join(map(as_string, values)))
    return (functions.concatenated if all(map(is_list, parts)) else joined)(at, *parts)


def _ordered(compare: Callable[[Any, Any], bool], left: Plain, right: Plain) -> bool:
    if isinstance(left, str) or isinstance(right, str):
        raise TypeError("strings are compared by a culture's rules")
    return compare(left, right)


_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
FUNCTIONS: Mapping[str, Function] = {
    **functions.ARITHMETIC,
    **{sign: pure(partial(_ordered, compare)) for sign, compare in _ORDERS.items()},
    "/": on_numbers(lambda left, right: int(left / right)),
    "??": partial(functions.first_known, lambda value: is_null(value) or history(value).is_absent),
    "any": lambda _, value: value,
    "concat": _concat,
    "contains": pure(_contains),
    "empty": pure(lambda value: value in (None, "", [], {})),
    "first": pure(lambda items: items[0]),
    "format": pure(_format),
    "int": on_numbers(int),
    "join": pure(lambda items, separator: separator.join(map(as_string, items))),
    "last": pure(lambda items: items[-1]),
    "length": functions.length,
    "max": on_numbers(max),
    "min": on_numbers(min),
    "padLeft": pure(_pad_left),
    "range": on_numbers(lambda start, count: functions.numbers(start, start + count)),
    "replace": on_text(functions.replaced),
    "split": pure(lambda text, separator: text.split(separator)),
    "string": pure(as_string),
    "toLower": on_text(str.lower),
    "toUpper": on_text(str.upper),
}
