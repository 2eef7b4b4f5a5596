"""Values. They are nodes, so each one still knows where it is written."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from dstlint.base import lazy, limits
from dstlint.documents import terms
from dstlint.documents.nodes import TRUTH_WORDS, Node
from dstlint.documents.templates import MASK
from dstlint.model.doubts import COMPUTED, TEMPLATED, Doubt, Why
from dstlint.readers.core.derived import (
    Deferred,
    Derived,
    Step,
    first_few,
    history,
    through,
    value_of,
)
from dstlint.readers.core.values import Unresolved

Plain = str | int | float | bool | None | list["Plain"] | dict[str, "Plain"]
PAST_LIMIT = Doubt(Why.PAST_LIMIT, "circular, or past a limit of evaluation")
_INTEGER = lazy.regex(r"[-+]?(?:0[0-7]{1,18}|(0|[1-9][0-9]{0,17}))")
_FLOAT = lazy.regex(r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")


def is_list(node: Node) -> bool:
    return isinstance(node.items, list) and not node.tag


def is_mapping(node: Node) -> bool:
    return node.fields is not Node.fields


def is_null(node: Node) -> bool:
    return node.text is None and not (node.tag or is_mapping(node) or is_list(node))


def is_unknown(node: Node) -> bool:
    return bool(node.tag)


def scalar(node: Node) -> str | int | float | bool | None:
    """As YAML 1.1 types it."""
    text = node.text
    if text is None or node.is_string:
        return text
    if truth := TRUTH_WORDS.get(text.lower()):
        return truth == "true"
    if integer := _INTEGER.fullmatch(text):
        return int(text, 10 if integer[1] else 8)
    return float(text) if _FLOAT.fullmatch(text) else text


def plain(node: Node, budget: list[int] | None = None) -> Any:
    """Raises Unresolved if any part is not known."""
    node, budget = value_of(node), budget or [limits.EVALUATION_STEPS]
    budget[0] -= 1
    if is_unknown(node) or MASK in (node.text or "") or budget[0] < 0:
        raise Unresolved(PAST_LIMIT if budget[0] < 0 else history(node).doubt or COMPUTED)
    if is_mapping(node):
        return {key: plain(member, budget) for key, member in node.fields.items()}
    return [plain(item, budget) for item in node.items] if is_list(node) else scalar(node)


def text_of(value: Plain) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict) or value is None:
        raise TypeError("not a scalar")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def made(value: Plain, at: Node, inputs: Iterable[Node] = ()) -> Derived:
    """A computed value, standing where its term does."""
    if not inputs:
        return _made(value, at, (), (), None)
    steps: list[Step] = []
    leaves: list[Node] = []
    setting = None
    for each in map(value_of, inputs):
        known = history(each)
        steps += known.trace
        leaves += leaves_of(each)
        setting = known.setting or setting
    return _made(value, at, first_few(steps), first_few(leaves), setting)


def _made(
    value: Plain, at: Node, trace: tuple[Step, ...], leaves: tuple[Node, ...], setting: Node | None
) -> Derived:
    node = Derived(at.source, at.start, at.end)
    node.trace, node.inputs, node.setting = trace, leaves, setting
    if isinstance(value, dict):
        node.fields = {key: _made(each, at, trace, leaves, setting) for key, each in value.items()}
    elif isinstance(value, list):
        node.items = [_made(item, at, trace, leaves, setting) for item in value]
    elif value is not None:
        node.text, node.is_string = text_of(value), isinstance(value, str)
        if len(node.text) > limits.FILE_BYTES // 32:
            return unknown(at, PAST_LIMIT)
    return node


def leaves_of(node: Node) -> Sequence[Node]:
    known = history(node)
    if known.marks:
        return [mark.node for mark in known.marks]
    return (node,) if known.inputs is None else known.inputs


def unknown(
    at: Node, doubt: Doubt = COMPUTED, inputs: Iterable[Node] = (), *, is_absent: bool = False
) -> Derived:
    node = made(None, at, inputs)
    node.tag, node.doubt, node.is_absent, node.setting = terms.UNKNOWN, doubt, is_absent, None
    return node


def absent(at: Node, inputs: Iterable[Node] = ()) -> Derived:
    return unknown(at, Doubt(Why.NO_VALUE), inputs, is_absent=True)


def as_unknown(node: Node, at: Node) -> Derived:
    """What follows from a value that is not known."""
    known = history(node)
    return unknown(at, known.doubt or TEMPLATED, [node], is_absent=known.is_absent)


def listed(items: Iterable[Node], at: Node) -> Derived:
    node = _made(None, at, (), (), None)
    node.items = list(items)
    return node if len(node.items) <= limits.INSTANCES else unknown(at, PAST_LIMIT)


def mapped(fields: Mapping[str, Node], at: Node) -> Derived:
    node = _made(None, at, (), (), None)
    node.fields = fields
    return node


def member(collection: Node, node: Node, *, is_chosen: bool = False) -> Node:
    """One of a collection's values, which has come the same way.

    An instance sets it if it sets the collection, or has chosen it.
    """
    value, known = value_of(node), history(collection)
    is_literal = history(value).inputs is None and not is_mapping(value) and not is_list(value)
    steps = (*known.trace, *[Step(value)] * is_literal)
    is_set = known.setting or is_chosen
    return through(
        value,
        *steps,
        setting=(node if history(node).inputs is None else known.setting) if is_set else None,
    )


def members(collection: Node) -> dict[str, Node]:
    """Of a mapping, or of a list by index. Raises Unresolved or TypeError."""
    if is_unknown(collection):
        raise Unresolved(history(collection).doubt or COMPUTED)
    if not (is_mapping(collection) or is_list(collection)):
        raise TypeError("not a collection")
    nodes = collection.fields or {str(index): item for index, item in enumerate(collection.items)}
    if not history(collection).trace and not history(collection).setting:
        return dict(nodes)
    return {key: Deferred(node, partial(member, collection, node)) for key, node in nodes.items()}


def values_in(collection: Node) -> list[Node]:
    return list(map(value_of, members(collection).values()))
