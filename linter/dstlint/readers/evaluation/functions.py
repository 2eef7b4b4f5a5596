"""What the functions of several languages have in common."""

import json
import math
import operator
import re
from collections.abc import Callable, Mapping

from dstlint.base import limits
from dstlint.documents.nodes import Node
from dstlint.readers.core.derived import history, through
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import (
    PAST_LIMIT,
    Plain,
    is_null,
    listed,
    made,
    mapped,
    members,
    plain,
    text_of,
)
from dstlint.readers.evaluation.evaluator import Function


def pure(function: Callable[..., Plain]) -> Function:
    """A function of plain values, whose result is unknown if any argument is."""
    return lambda at, *arguments: made(function(*map(plain, arguments)), at, arguments)


def on_text(function: Callable[..., Plain]) -> Function:
    return pure(lambda *values: function(*map(text_of, values)))


def number(value: Plain) -> int | float:
    if isinstance(value, str):
        return float(value) if "." in value else int(value[:30])
    if isinstance(value, int | float):
        return value
    raise TypeError("not a number")


def on_numbers(function: Callable[..., Plain]) -> Function:
    return pure(lambda *values: function(*map(number, values)))


def remainder(dividend: int | float, divisor: int | float) -> int | float:
    """With the sign of the dividend, as in Go."""
    return math.copysign(abs(dividend) % abs(divisor), dividend)


def numbers(*bounds: int | float) -> list[Plain]:
    values = range(*map(int, bounds))
    if len(values) > limits.INSTANCES:
        raise Unresolved(PAST_LIMIT)
    return list(values)


def formatted(form: str, *values: Plain) -> str:
    """`printf`, with the verbs that times are written with."""
    rest = iter(values)

    def filled(verb: re.Match[str]) -> str:
        if verb[0] == "%%":
            return "%"
        value = next(rest, None)
        if verb[2] == "d":
            return f"%{verb[1]}d" % number(value)
        if verb[2] not in ("s", "v", "q"):
            raise ValueError(verb[0])
        text = json.dumps(text_of(value)) if verb[2] == "q" else text_of(value)
        return text.rjust(int(verb[1] or 0), "0" if verb[1].startswith("0") else " ")

    return re.sub(r"%%|%(\+?[0-9]{0,2})(.)", filled, form)


def replaced(text: str, old: str, new: str) -> str:
    if len(text) * (len(new) + 1) > limits.FILE_BYTES:
        raise Unresolved(PAST_LIMIT)
    return text.replace(old, new)


def length(at: Node, value: Node) -> Node:
    return made(
        len(value.text if value.text is not None and not value.tag else members(value)), at, [value]
    )


def concatenated(at: Node, *lists: Node) -> Node:
    return listed((item for each in lists for item in members(each).values()), at)


def keys_of(at: Node, mapping: Node) -> Node:
    return made([*sorted(members(mapping))], at, [mapping])


def merged_shallowly(at: Node, *mappings: Node) -> Node:
    parts = (members(mapping) for mapping in mappings if not is_null(mapping))
    return mapped({key: value for part in parts for key, value in part.items()}, at)


def first_known(is_empty: Callable[[Node], bool], at: Node, *values: Node) -> Node:
    """The first that is not empty, and else the last."""
    for position, value in enumerate(values):
        if not is_empty(value):
            passed = (step for earlier in values[:position] for step in history(earlier).trace)
            return through(value, *passed) if position else value
    return values[-1]


ARITHMETIC: Mapping[str, Function] = {
    "+": on_numbers(operator.add),
    "-": on_numbers(lambda left, right=None: -left if right is None else left - right),
    "*": on_numbers(lambda left, right: float(left) * right),
    "/": on_numbers(operator.truediv),
    "%": on_numbers(remainder),
    "<": on_numbers(operator.lt),
    "<=": on_numbers(operator.le),
    ">": on_numbers(operator.gt),
    ">=": on_numbers(operator.ge),
    "==": pure(operator.eq),
    "!=": pure(operator.ne),
}
STRINGS: Mapping[str, Function] = {"lower": on_text(str.lower), "upper": on_text(str.upper)}
