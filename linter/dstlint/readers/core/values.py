"""Turning a node into a value, with the references that its format can resolve."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dstlint.base import limits
from dstlint.base.source import Span
from dstlint.documents.nodes import Node
from dstlint.documents.templates import has_placeholder
from dstlint.model.doubts import COMPUTED, TEMPLATED, Doubt, Why
from dstlint.model.schedule import Mentions, Value


class Unresolved(Exception):
    def __init__(self, doubt: Doubt) -> None:
        self.doubt = doubt


class Definition(NamedTuple):
    """A parameter or variable, and the value that it has."""

    holder: Node
    value: Node
    mentions: Mentions | None = None  # by default, its name in its own file


Part = Node | Definition | str
# What a node is made of, in order; None for a node that stands for itself.
Expand = Callable[[Node], Sequence[Part] | None]


def no_references(_: Node) -> None:
    return None


def literal_span(node: Node, text: str) -> Span | None:
    """Where the node's text stands unescaped and in one piece."""
    node = node.anchor or node
    start = node.source.text.rfind(text, node.start, node.end)
    return Span(node.source, start, start + len(text)) if start >= 0 and text else None


def resolve(node: Node, expand: Expand) -> Value | None:
    """None where the node is null, or a collection that is no reference."""
    texts: list[str] = []
    leaves: list[Node] = []
    holders: list[Node] = []
    mentions: list[Mentions] = []
    pending: list[Part] = [node]
    doubt = None
    try:
        for _ in range(limits.REFERENCE_STEPS):
            if not pending:
                break
            part = pending.pop()
            if isinstance(part, str):
                texts.append(part)
            elif isinstance(part, Definition):
                holders.append(part.holder)
                mentions.append(part.mentions or _by_name(part.holder))
                pending.append(part.value)
            elif (parts := expand(part)) is not None:
                pending += reversed(parts)
            elif part.tag and part.tag != "!":
                raise Unresolved(COMPUTED if part.tag == "computed" else TEMPLATED)
            elif part.text is not None:
                texts.append(part.text)
                leaves.append(part)
                holders += [part.anchor] if part.anchor else []
            elif texts or pending:
                raise Unresolved(COMPUTED)
        else:
            raise Unresolved(Doubt(Why.PAST_LIMIT, "circular or very long chain of references"))
    except Unresolved as error:
        doubt = error.doubt
    if not texts and not doubt:
        return None
    text = "".join(texts).strip()
    doubt = doubt or (TEMPLATED if has_placeholder(text) else None)
    origins = tuple(holder.entry for holder in holders)
    if doubt:
        return Value(None, node.span, doubt, origins=origins)
    literal = literal_span(leaves[0], text) if len(texts) == len(leaves) == 1 else None
    descriptions = (holder.text_at("description|Description") for holder in holders)
    return Value(
        text,
        node.span,
        None,
        (literal,),
        origins,
        tuple(filter(None, descriptions)),
        tuple(mentions),
    )


def _by_name(holder: Node) -> Mentions:
    name = re.escape(holder.key or holder.text_at("name"))
    return Mentions(rf"(?<![\w-]){name}(?![\w-])", (holder.source.path,), due=2)


def follow(node: Node, expand: Expand) -> Node:
    """The collection that a reference names, or else the node itself."""
    target = node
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
