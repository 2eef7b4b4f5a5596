"""Turning a node into a value, with the references that its format can resolve."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dstlint.base import limits
from dstlint.base.source import Span
from dstlint.documents.nodes import Node
from dstlint.documents.templates import has_placeholder
from dstlint.model.doubts import COMPUTED, TEMPLATED, Doubt, Why
from dstlint.model.schedule import Input, Mentions, Value
from dstlint.readers.core.derived import Derived, Step, history, value_of


class Unresolved(Exception):
    def __init__(self, doubt: Doubt) -> None:
        self.doubt = doubt


class Definition(NamedTuple):
    """A parameter or variable, and the value that it has."""

    holder: Node
    value: Node
    mentions: Mentions | None = None  # by default, its name in its own file
    input: Input | None = None


Part = Node | Definition | str
# What a node is made of, in order; None for a node that stands for itself.
Expand = Callable[[Node], Sequence[Part] | None]


def no_references(_: Node) -> None:
    return None


def literal_span(node: Node, text: str) -> Span | None:
    """Where the node's text stands unescaped and in one piece."""
    while copied := history(node).literal:
        node = copied
    if history(node).inputs is not None:
        return None
    node = node.anchor or node
    start = node.source.text.rfind(text, node.start, node.end)
    return Span(node.source, start, start + len(text)) if start >= 0 and text else None


class _Unfolded(NamedTuple):
    text: str | None  # None for a null or a collection, and where there is doubt
    doubt: Doubt | None
    literal: Node | None  # the one scalar that it consists of
    steps: list[Step]


def resolve(node: Node, expand: Expand, *, is_keyword: bool = False) -> Value | None:
    """None where the node is null, or a collection that is no reference.

    A word in capitals is taken for a placeholder, unless a keyword such as DISABLED is expected.
    """
    text, doubt, literal, steps = _unfolded(node, expand)
    if text is None and doubt is None:
        return None
    span = (setting_of(node) or node).span
    origins = tuple(dict.fromkeys([step.holder.entry for step in steps]))
    if text is None or (not is_keyword and has_placeholder(text)):
        return Value(None, span, doubt or TEMPLATED, origins=origins)
    descriptions = (_description_of(step.holder) for step in steps)
    return Value(
        text,
        span,
        None,
        (literal_span(literal, text) if literal else None,),
        origins,
        tuple(filter(None, descriptions)),
        tuple(step.mentions for step in steps if step.mentions),
        tuple(dict.fromkeys(step.input for step in steps if step.input)),
    )


def keyword_of(node: Node, expand: Expand) -> str:
    """In lower case. Empty where there is none, or it is not known."""
    return (_unfolded(node, expand).text or "").lower()


def _description_of(holder: Node) -> str | None:
    found = holder.fields.get("description") or holder.fields.get("Description")
    return found.text if found else None


def _unfolded(node: Node, expand: Expand) -> _Unfolded:
    texts: list[str] = []
    leaves: list[Node] = []
    steps: list[Step] = []
    opened: set[Node] = set()
    pending: list[Part] = [node]
    try:
        for _ in range(limits.REFERENCE_STEPS):
            if not pending:
                break
            part = pending.pop()
            if isinstance(part, str):
                texts.append(part)
            elif isinstance(part, Definition):
                steps.append(Step(part.holder, part.mentions or _by_name(part.holder), part.input))
                pending.append(part.value)
            elif isinstance(part, Derived) and part not in opened:
                value = part.evaluated()
                opened.add(value)
                steps += history(value).trace
                if doubt := history(value).doubt:
                    raise Unresolved(doubt)
                pending.append(value)
            elif (parts := expand(part)) is not None:
                pending += reversed(parts)
            elif part.tag and part.tag != "!":
                raise Unresolved(COMPUTED if part.tag == "computed" else TEMPLATED)
            elif part.text is not None:
                texts.append(part.text)
                leaves.append(part)
                if part.anchor:  # whose every alias is a use
                    steps.append(Step(part.anchor, Mentions(r"\*\w", (part.source.path,), due=0)))
            elif texts or pending:
                raise Unresolved(COMPUTED)
        else:
            raise Unresolved(Doubt(Why.PAST_LIMIT, "circular or very long chain of references"))
    except Unresolved as error:
        return _Unfolded(None, error.doubt, None, steps)
    literal = leaves[0] if len(texts) == len(leaves) == 1 else None
    return _Unfolded("".join(texts).strip() if texts else None, None, literal, steps)


def setting_of(node: Node) -> Node | None:
    return history(value_of(node)).setting


def _by_name(holder: Node) -> Mentions:
    name = re.escape(holder.key or holder.text_at("name"))
    return Mentions(rf"(?<![\w-]){name}(?![\w-])", (holder.source.path,), due=2)


def follow(node: Node, expand: Expand) -> Node:
    """The collection that a reference names, or else the node itself."""
    target = value_of(node)
    try:
        for _ in range(limits.REFERENCE_STEPS):
            parts = expand(target)
            if parts is None or len(parts) != 1 or isinstance(parts[0], str):
                break
            target = parts[0].value if isinstance(parts[0], Definition) else parts[0]
    except Unresolved:
        return node
    return target if (target.fields or target.items) and not target.tag else node


def text_value(span: Span) -> Value:
    """A value in a format that has no references."""
    if has_placeholder(span.text):
        return Value(None, span, TEMPLATED)
    return Value(span.text, span, literal=(span,))
