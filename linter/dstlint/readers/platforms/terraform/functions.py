"""The functions of Terraform that schedules are built with."""

import math
import operator
from collections.abc import Mapping
from functools import partial

from dstlint.documents.nodes import Node
from dstlint.model.doubts import COMPUTED
from dstlint.readers.core.derived import history
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation import functions
from dstlint.readers.evaluation.data import (
    Plain,
    is_list,
    is_null,
    is_unknown,
    listed,
    made,
    mapped,
    members,
    plain,
    text_of,
    values_in,
)
from dstlint.readers.evaluation.evaluator import Function
from dstlint.readers.evaluation.functions import on_numbers, on_text, pure


def _flatten(at: Node, nested: Node) -> Node:
    def flat(node: Node) -> list[Node]:
        if is_unknown(node):  # it may be a list
            raise Unresolved(history(node).doubt or COMPUTED)
        return (
            [leaf for item in values_in(node) for leaf in flat(item)] if is_list(node) else [node]
        )

    return listed(flat(nested), at)


def _to_set(at: Node, items: Node) -> Node:
    """As a mapping from each string to itself, which is how `for` and `for_each` see a set."""
    return mapped({text_of(plain(item)): item for item in values_in(items)}, at)


def _element(_: Node, items: Node, index: Node) -> Node:
    values = list(members(items).values())
    return values[int(functions.number(plain(index))) % len(values)]


def _join(separator: str, items: list[Plain] | dict[str, Plain]) -> str:
    return separator.join(map(text_of, sorted(items) if isinstance(items, dict) else items))


def _substring(text: str, offset: int, length: int) -> str:
    rest = text[offset:]
    return rest if length < 0 else rest[:length]


def _replace(text: str, old: str, new: str) -> str:
    if len(old) > 1 and old[0] == old[-1] == "/":
        raise ValueError("a pattern from a scanned file is not run")
    return functions.replaced(text, old, new)


def _same(_: Node, value: Node) -> Node:
    return value


def _sorted_values(at: Node, collection: Node) -> Node:
    found = members(collection)
    return listed((found[key] for key in (sorted(found) if collection.fields else found)), at)


FUNCTIONS: Mapping[str, Function] = {
    **functions.ARITHMETIC,
    **functions.STRINGS,
    "abs": on_numbers(abs),
    "can": lambda at, value: (
        value
        if is_unknown(value) and not history(value).is_absent
        else made(not is_unknown(value), at, [value])
    ),
    "ceil": on_numbers(math.ceil),
    "coalesce": partial(functions.first_known, lambda value: is_null(value) or value.text == ""),
    "concat": functions.concatenated,
    "contains": pure(operator.contains),
    "element": _element,
    "endswith": on_text(str.endswith),
    "flatten": _flatten,
    "floor": on_numbers(math.floor),
    "format": pure(functions.formatted),
    "join": pure(_join),
    "keys": functions.keys_of,
    "length": functions.length,
    "max": on_numbers(max),
    "merge": functions.merged_shallowly,
    "min": on_numbers(min),
    "nonsensitive": _same,
    "range": on_numbers(functions.numbers),
    "replace": on_text(_replace),
    "sensitive": _same,
    "split": on_text(lambda separator, text: text.split(separator)),
    "startswith": on_text(str.startswith),
    "substr": pure(_substring),
    "tobool": on_text({"true": True, "false": False}.__getitem__),
    "tolist": _sorted_values,
    "tomap": _same,
    "tonumber": on_numbers(operator.pos),
    "toset": _to_set,
    "tostring": on_text(str),
    "trimprefix": on_text(str.removeprefix),
    "trimspace": on_text(str.strip),
    "trimsuffix": on_text(str.removesuffix),
    "try": partial(functions.first_known, lambda value: history(value).is_absent),
    "values": _sorted_values,
    "zipmap": lambda at, keys, values: mapped(
        dict(zip(map(text_of, plain(keys)), members(values).values(), strict=True)), at
    ),
}
