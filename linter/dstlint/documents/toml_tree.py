"""TOML with positions, which tomllib does not keep."""

import tomllib
from contextlib import suppress
from typing import cast

import tree_sitter
import tree_sitter_toml

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source, Span
from dstlint.documents import templates
from dstlint.documents.nodes import TOO_DEEP, Document, Hole, Node
from dstlint.documents.syntax import syntax_of

_TABLES = ("table", "table_array_element")


def parse(source: Source) -> Document:
    limits.refuse_long_code(source.text)
    masked = templates.mask(source.text)
    syntax = syntax_of(masked, tree_sitter_toml.language)

    def is_comment(offset: int) -> bool:
        found = syntax.descendant_for_byte_range(offset, offset + 1)
        return found is not None and found.type == "comment"

    source.is_comment = is_comment
    root, holes = _mapping(source, 0, len(source.text)), []
    for part in syntax.named_children:
        has_header = part.type in _TABLES and part.named_child_count > 0
        table = _table(root, part) if has_header else root
        for entry in part.named_children[1:] if has_header else [part]:
            if entry.has_error:
                span = Span(source, entry.start_byte, entry.end_byte)
                holes.append(Hole(span, "invalid TOML", masked != source.text))
            elif entry.type == "pair":
                _assign(table, entry, 0)
    if syntax.has_error and not holes:
        holes.append(Hole(root.span, "invalid TOML", masked != source.text))
    return Document([root], holes)


def _mapping(source: Source, start: int, end: int) -> Node:
    node = Node(source, start, end)
    node.fields = {}
    return node


def _attach(holder: Node, key: str, node: Node, key_start: int) -> Node:
    node.parent, node.key, node.key_start = holder, key, key_start
    if not isinstance(holder.fields, dict):  # the key was given a value before
        holder.fields = {}
    cast(dict[str, Node], holder.fields)[key] = node
    return node


def _keys(source: Source, syntax: tree_sitter.Node) -> list[str]:
    keys = []
    while syntax.type == "dotted_key":
        syntax, *_, last = syntax.named_children
        keys.append(_text(source, last))
        if len(keys) > limits.NESTING_DEPTH:
            raise Unreadable(TOO_DEEP)
    return [_text(source, syntax), *reversed(keys)]


def _descend(table: Node, keys: list[str], place: tree_sitter.Node) -> Node:
    """A key that names a list of tables stands for the last of them."""
    start, end = place.start_byte, place.end_byte
    for key in keys:
        inner = table.fields.get(key) or _attach(
            table, key, _mapping(table.source, start, end), start
        )
        table = inner.items[-1] if inner.items else inner
    return table


def _table(root: Node, syntax: tree_sitter.Node) -> Node:
    *parents, key = _keys(root.source, syntax.named_children[0])
    holder = _descend(root, parents, syntax)
    if syntax.type == "table":
        return _descend(holder, [key], syntax)
    item = _mapping(root.source, syntax.start_byte, syntax.end_byte)
    listing = holder.fields.get(key) or _attach(holder, key, Node(*item.span), item.start)
    if not listing.items:
        listing.items = []
    cast(list[Node], listing.items).append(item)
    item.parent, listing.end = listing, item.end
    return item


def _assign(table: Node, pair: tree_sitter.Node, depth: int) -> None:
    name, value = pair.named_children[:2]
    *parents, key = _keys(table.source, name)
    node = _value(table.source, value, depth + len(parents))
    _attach(_descend(table, parents, pair), key, node, pair.start_byte)


def _value(source: Source, syntax: tree_sitter.Node, depth: int) -> Node:
    if depth > limits.NESTING_DEPTH:
        raise Unreadable(TOO_DEEP)
    node = Node(source, syntax.start_byte, syntax.end_byte)
    children = (child for child in syntax.named_children if child.type != "comment")
    if syntax.type == "array":
        node.items = [_value(source, child, depth + 1) for child in children]
        for item in node.items:
            item.parent = node
    elif syntax.type == "inline_table":
        for pair in children:
            _assign(node, pair, depth + 1)
    else:
        node.text, node.is_string = _text(source, syntax), syntax.type == "string"
    return node


def _text(source: Source, syntax: tree_sitter.Node) -> str:
    written = source.text[syntax.start_byte : syntax.end_byte]
    if written[:1] not in ("'", '"'):
        return written
    if "\\" in written or written[1:2] == written[0]:
        with suppress(tomllib.TOMLDecodeError):
            return str(tomllib.loads(f"text = {written}")["text"])
    return written[1:-1]
