"""Jinja as Ansible has it, with the filters that schedules are built with."""

import operator
from collections.abc import Mapping
from functools import lru_cache, partial

from dstlint.base import lazy
from dstlint.documents import terms
from dstlint.documents.nodes import Node
from dstlint.model.doubts import Doubt, Why
from dstlint.readers.core.derived import Derived, history
from dstlint.readers.evaluation import functions
from dstlint.readers.evaluation.data import (
    Plain,
    as_unknown,
    is_unknown,
    listed,
    made,
    mapped,
    members,
    scalar,
    text_of,
    unknown,
)
from dstlint.readers.evaluation.evaluator import Evaluator, Function, Scope
from dstlint.readers.evaluation.functions import on_numbers, on_text, pure

RANDOM = Doubt(Why.COMPUTED, "chosen at random")
_PLAIN = lazy.regex(r"\{\{ *+(?!(?i:true|false|none|not)\b)([A-Za-z_][A-Za-z0-9_]*+) *+\}\}")
TRUE = ("true", "yes", "y", "on", "1", "t")  # more than YAML has


class Jinja(Evaluator):
    def __init__(self) -> None:
        super().__init__(_FUNCTIONS)

    def lowered(self, node: Node) -> Node:
        text = node.text or ""
        if isinstance(node, Derived) or not ("{{" in text or "{%" in text):
            return node
        return _parsed(text, node)

    def is_true(self, value: Node) -> bool:
        return _is_true(value)

    def holds(self, condition: Node, scope: Scope) -> bool | None:
        """For `when`, which needs no braces."""
        text = condition.text or ""
        term = _parsed(text if "{{" in text else f"{{{{ {text} }}}}", condition)
        return self.truth(self.evaluate(term, scope))


@lru_cache(maxsize=1024)  # a task's text is read once for each kind of host
def _parsed(text: str, at: Node) -> Node:
    if plain := _PLAIN.fullmatch(text):  # the usual case, which need not wait for Jinja to load
        return terms.term(terms.TEMPLATE, at, terms.term(terms.NAME, at, text=plain[1]))
    from dstlint.documents import jinja_terms

    return jinja_terms.template(text, at)


def _is_true(value: Node) -> bool:
    return bool(value.fields or value.items or scalar(value))


def _default(
    _: Node, value: Node, default: Node | None = None, if_empty: Node | None = None
) -> Node:
    is_empty = if_empty and _is_true(if_empty) and not is_unknown(value) and not _is_true(value)
    return (default or made("", value)) if history(value).is_absent or is_empty else value


def _defined(wanted: bool, at: Node, value: Node) -> Node:
    if is_unknown(value) and not history(value).is_absent:
        return as_unknown(value, at)
    return made(is_unknown(value) != wanted, at)


def _either(decisive: bool, at: Node, left: Node, right: Node) -> Node:
    if is_unknown(left):
        is_settled = not (decisive or is_unknown(right) or _is_true(right))
        return right if is_settled else as_unknown(left, at)
    return left if _is_true(left) == decisive else right


def _ternary(at: Node, condition: Node, yes: Node, no: Node) -> Node:
    return (
        as_unknown(condition, at) if is_unknown(condition) else yes if _is_true(condition) else no
    )


def _plus(at: Node, left: Node, right: Node) -> Node:
    is_lists = left.text is None and right.text is None
    return (functions.concatenated if is_lists else pure(operator.add))(at, left, right)


def _pairs(at: Node, mapping: Node) -> Node:
    return listed(
        (mapped({"key": made(key, at), "value": v}, v) for key, v in members(mapping).items()), at
    )


def _join(items: list[Plain], separator: str = "") -> str:
    return separator.join(map(text_of, items))


def _format(form: str, *values: Plain) -> Plain:
    return functions.formatted(form, *values)


def _modulo(left: Plain, right: Plain) -> Plain:
    if isinstance(left, str):
        return _format(left, *(right if isinstance(right, list) else [right]))
    return functions.number(left) % functions.number(right)


_FUNCTIONS: Mapping[str, Function] = {
    **functions.ARITHMETIC,
    **functions.STRINGS,
    "%": pure(_modulo),
    "+": _plus,
    "//": on_numbers(operator.floordiv),
    "[]": lambda at, *items: listed(items, at),
    "and": partial(_either, False),
    "bool": on_text(lambda text: text.lower() in TRUE),
    "combine": functions.merged_shallowly,
    "d": _default,
    "default": _default,
    "dict2items": _pairs,
    "format": pure(_format),
    "in": pure(lambda item, items: item in items),
    "int": on_numbers(int),
    "is defined": partial(_defined, True),
    "is undefined": partial(_defined, False),
    "join": pure(_join),
    "length": functions.length,
    "list": lambda _, items: items,
    "literal": pure(lambda value: value),
    "mandatory": lambda _, value: value,
    "notin": pure(lambda item, items: item not in items),
    "or": partial(_either, True),
    "random": lambda at, *_: unknown(at, RANDOM),
    "range": on_numbers(functions.numbers),
    "replace": on_text(functions.replaced),
    "split": on_text(lambda text, separator=None: text.split(separator)),
    "string": on_text(str),
    "ternary": _ternary,
    "trim": on_text(str.strip),
}
