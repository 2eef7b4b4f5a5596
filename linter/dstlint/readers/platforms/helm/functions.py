"""The functions of Go templates and Sprig that schedules are built with."""

import json
import math
import operator
import re
from collections.abc import Callable, Mapping, MutableMapping
from functools import partial

from dstlint.base import lazy
from dstlint.documents import terms
from dstlint.documents.nodes import Node
from dstlint.documents.templates import MASK
from dstlint.model.doubts import COMPUTED, Doubt, Why
from dstlint.readers.core.derived import Derived, history
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation import functions
from dstlint.readers.evaluation.data import (
    Plain,
    as_unknown,
    is_list,
    is_mapping,
    is_null,
    is_unknown,
    listed,
    made,
    mapped,
    plain,
    scalar,
    text_of,
    unknown,
    values_in,
)
from dstlint.readers.evaluation.evaluator import Function
from dstlint.readers.evaluation.functions import pure
from dstlint.readers.platforms.helm import texts

KUBERNETES_VERSION = (1, 34, 0)  # charts are rendered for a current cluster
_CONSTRAINT = lazy.regex(r"(>=|<=|>|<|=|!=)? *v?([0-9]+)\.([0-9]+)(?:\.([0-9]+))?(?:-0)?")
_COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


def is_open(value: Node) -> bool:
    """Whether it is, or holds, something that is not known."""
    marks = history(value).marks
    return is_unknown(value) or any(mark.node.tag == terms.UNKNOWN for mark in marks)


def truth(value: Node) -> bool | None:
    if is_unknown(value) or (is_open(value) and not (value.text or "").strip(MASK)):
        return None
    return bool(value.fields or value.items or scalar(value))


def _strict(function: Callable[..., Plain]) -> Function:
    def call(at: Node, *arguments: Node) -> Node:
        return (
            unknown(at, inputs=arguments)
            if any(map(is_open, arguments))
            else pure(function)(at, *arguments)
        )

    return call


def _on_text(function: Callable[..., Plain]) -> Function:
    return _strict(
        lambda *values: function(*("" if value is None else text_of(value) for value in values))
    )


def _integer(value: Plain) -> int:
    """Sprig takes whatever it cannot convert for zero."""
    try:
        number = (
            functions.number(value)
            if not isinstance(value, str)
            else int(value[:18], 8 if value[:1] == "0" else 10)
        )
    except (TypeError, ValueError):
        return 0
    return int(number) if abs(number) < 2**63 else 0


def _on_integers(function: Callable[..., Plain]) -> Function:
    return _strict(lambda *values: function(*map(_integer, values)))


def _first(wanted: bool, at: Node, *values: Node) -> Node:
    """`or` and `and`."""
    answers = [truth(value) for value in values]
    for value, answer in zip(values[:-1], answers, strict=False):
        if answer is None:  # an `and` with a false part is false all the same
            is_false = not wanted and False in answers
            return values[answers.index(False)] if is_false else unknown(at, inputs=values)
        if answer == wanted:
            return value
    return values[-1]


def _negated(at: Node, value: Node) -> Node:
    answer = truth(value)
    return as_unknown(value, at) if answer is None else made(not answer, at)


def _ternary(at: Node, yes: Node, no: Node, condition: Node) -> Node:
    answer = truth(condition)
    return as_unknown(condition, at) if answer is None else yes if answer else no


def _required(at: Node, _: Node, value: Node) -> Node:
    is_missing = is_null(value) or value.text == ""
    return unknown(at, Doubt(Why.NO_VALUE, "required value is not set")) if is_missing else value


def field(collection: Node, key: str, at: Node) -> Node:
    if is_unknown(collection):
        return as_unknown(collection, at)
    if is_list(collection):
        return collection.items[int(key)]
    return collection.fields.get(key) or (
        unknown(at) if MASK in collection.fields else made(None, at)
    )


def _index(at: Node, collection: Node, *keys: Node) -> Node:
    for key in keys:
        collection = field(collection, text_of(plain(key)), at)
    return collection


def _dig(at: Node, *arguments: Node) -> Node:
    *keys, default, collection = arguments
    for key in keys:
        if not is_unknown(collection) and plain(key) not in collection.fields:
            return default
        collection = field(collection, plain(key), at)
    return collection


def _has_key(at: Node, mapping: Node, key: Node) -> Node:
    return (
        as_unknown(mapping, at) if is_unknown(mapping) else made(plain(key) in mapping.fields, at)
    )


def _dict(at: Node, *pairs: Node) -> Node:
    keys = (MASK if is_open(key) else key.text or "" for key in pairs[::2])
    return mapped(dict(zip(keys, pairs[1::2], strict=False)), at)


def own_fields(mapping: Node) -> MutableMapping[str, Node]:
    if not isinstance(mapping, Derived) or not isinstance(mapping.fields, MutableMapping):
        raise TypeError("not a mapping that this rendering owns")
    return mapping.fields


def _unset(_: Node, mapping: Node, key: Node) -> Node:
    own_fields(mapping).pop(plain(key), None)
    return mapping


def _copy(at: Node, value: Node) -> Node:
    if is_mapping(value) and not value.tag:
        return mapped({key: _copy(at, each) for key, each in value.fields.items()}, at)
    return value


def _merge(overwrites: bool, at: Node, target: Node, *sources: Node) -> Node:
    fields = own_fields(target)
    for source in sources:
        if is_unknown(source):
            fields[MASK] = source
        for key, value in list(source.fields.items()):
            earlier = fields.get(key)
            if earlier and is_mapping(earlier) and is_mapping(value):
                _merge(overwrites, at, earlier, value)
            elif earlier is None or overwrites or truth(earlier) is False:
                fields[key] = value
    return target


def _selected(keeps: bool, at: Node, mapping: Node, *keys: Node) -> Node:
    names = set(map(plain, keys))
    if is_unknown(mapping):
        return mapping
    return mapped(
        {key: mapping.fields[key] for key in mapping.fields if (key in names) == keeps}, at
    )


def _kind(value: Node) -> str:
    if is_unknown(value):
        raise Unresolved(history(value).doubt or COMPUTED)
    kinds = {
        bool: "bool",
        str: "string",
        int: "float64" if value.parent else "int",
        float: "float64",
    }
    return (
        "map"
        if is_mapping(value)
        else "slice"
        if is_list(value)
        else kinds.get(type(scalar(value)), "invalid")
    )


def _type(value: Node) -> str:
    return {"map": "map[string]interface {}", "slice": "[]interface {}", "invalid": "<nil>"}.get(
        _kind(value), _kind(value)
    )


def _version_fits(constraints: str, version: str) -> bool:
    def numbers(match: re.Match[str] | None) -> tuple[int, ...]:
        if match is None:
            raise ValueError(constraints)
        return int(match[2]), int(match[3]), int(match[4] or 0)

    own = numbers(_CONSTRAINT.match(version))
    terms_of = [
        _CONSTRAINT.fullmatch(part) for part in re.split(r", *|(?<=[0-9]) +", constraints.strip())
    ]
    return all(_COMPARISONS[(term and term[1]) or "="](own, numbers(term)) for term in terms_of)


def _print(at: Node, *values: Node) -> Node:
    text = texts.Text()
    for value in values:
        text.print(value)
    return text.node(at)


def _items(value: Node) -> list[Node]:
    return [] if is_null(value) else values_in(value)


def _default(at: Node, default: Node, value: Node | None = None) -> Node:
    return _first(True, at, value, default) if value else default


def _coalesce(at: Node, *values: Node) -> Node:
    return _first(True, at, *values, made(None, at))


FUNCTIONS: Mapping[str, Function] = {
    "add": _on_integers(lambda *numbers: sum(numbers)),
    "add1": _on_integers(lambda number: number + 1),
    "and": partial(_first, False),
    "append": lambda at, items, item: listed([*_items(items), item], at),
    "atoi": _on_text(lambda text: int(text) if re.fullmatch(r"[0-9]{1,18}", text) else 0),
    "cat": _on_text(lambda *words: " ".join(words)),
    "coalesce": _coalesce,
    "concat": lambda at, *lists: listed((item for each in lists for item in _items(each)), at),
    "contains": _on_text(lambda part, text: part in text),
    "deepCopy": _copy,
    "default": _default,
    "dict": _dict,
    "dig": _dig,
    "div": _on_integers(lambda dividend, divisor: int(dividend / divisor)),
    "empty": _negated,
    "eq": _strict(lambda first, *others: first in others),
    "fail": lambda at, _: made(None, at),
    "first": lambda at, items: next(iter(_items(items)), made(None, at)),
    "ge": _strict(operator.ge),
    "get": lambda at, mapping, key: field(mapping, plain(key), at),
    "gt": _strict(operator.gt),
    "has": _strict(lambda item, items: item in (items or ())),
    "hasKey": _has_key,
    "hasPrefix": _on_text(lambda start, text: text.startswith(start)),
    "hasSuffix": _on_text(lambda end, text: text.endswith(end)),
    "indent": texts.indented,
    "index": _index,
    "int": _on_integers(int),
    "int64": _on_integers(int),
    "join": _strict(lambda separator, items: separator.join(map(text_of, items or ()))),
    "keys": functions.keys_of,
    "kindIs": lambda at, kind, value: made(_kind(value) == plain(kind), at),
    "kindOf": lambda at, value: made(_kind(value), at),
    "last": lambda at, items: next(reversed(_items(items)), made(None, at)),
    "le": _strict(operator.le),
    "len": functions.length,
    "list": lambda at, *items: listed(items, at),
    "lower": _on_text(str.lower),
    "lt": _strict(operator.lt),
    "max": _on_integers(lambda *numbers: max(numbers)),
    "merge": partial(_merge, False),
    "mergeOverwrite": partial(_merge, True),
    "min": _on_integers(lambda *numbers: min(numbers)),
    "mod": _on_integers(lambda dividend, divisor: int(functions.remainder(dividend, divisor))),
    "mul": _on_integers(lambda *numbers: math.prod(numbers)),
    "ne": _strict(operator.ne),
    "nindent": partial(texts.indented, lead="\n"),
    "not": _negated,
    "omit": partial(_selected, False),
    "or": partial(_first, True),
    "pick": partial(_selected, True),
    "pluck": lambda at, key, *mappings: listed(
        (field(m, plain(key), at) for m in mappings if is_unknown(m) or plain(key) in m.fields), at
    ),
    "print": _print,
    "printf": _strict(functions.formatted),
    "quote": partial(texts.quoted, '"'),
    "replace": _on_text(lambda old, new, text: functions.replaced(text, old, new)),
    "required": _required,
    "semverCompare": _on_text(_version_fits),
    "sortAlpha": _strict(sorted),
    "splitList": _on_text(lambda separator, text: text.split(separator)),
    "squote": partial(texts.quoted, "'"),
    "sub": _on_integers(operator.sub),
    "ternary": _ternary,
    "toJson": lambda at, value: (
        texts.quoted('"', at, value)
        if isinstance(scalar(value), str)
        else made(json.dumps(plain(value)), at, [value])
    ),
    "toString": _print,
    "toYaml": texts.to_yaml,
    "trim": texts.trimmed,
    "trimAll": _on_text(lambda characters, text: text.strip(characters)),
    "trimPrefix": _on_text(lambda start, text: text.removeprefix(start)),
    "trimSuffix": _on_text(lambda end, text: text.removesuffix(end)),
    "trunc": _on_text(
        lambda count, text: text[: int(count)] if int(count) >= 0 else text[int(count) :]
    ),
    "tuple": lambda at, *items: listed(items, at),
    "typeIs": lambda at, name, value: made(_type(value) == plain(name), at),
    "typeOf": lambda at, value: made(_type(value), at),
    "unset": _unset,
    "until": _on_integers(functions.numbers),
    "untilStep": _on_integers(functions.numbers),
    "upper": _on_text(str.upper),
    # Only of the APIs that every current cluster has is it known.
    ".Has": lambda at, name: (
        made(True, at) if re.match(r"(?:batch/|apps/)?v1(?:/|$)", plain(name)) else unknown(at)
    ),
}
