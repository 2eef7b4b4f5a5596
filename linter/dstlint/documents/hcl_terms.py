"""From tree-sitter's syntax of HCL to nodes. A block is a mapping under its type and labels."""

import re

import tree_sitter

from dstlint.base import lazy, limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source
from dstlint.documents import terms
from dstlint.documents.nodes import TOO_DEEP, TOO_MANY, Node
from dstlint.documents.terms import DYNAMIC

Syntax = tree_sitter.Node
_WRAPPERS = frozenset(
    {"literal_value", "collection_value", "template_expr", "operation", "for_expr"}
)
_ESCAPE = lazy.regex(r'\\(["\\nt])|([$%])\2(?=\{)')


def _parts(syntax: Syntax, *kinds: str) -> list[Syntax]:
    children = syntax.named_children
    return (
        [c for c in children if c.type in kinds]
        if kinds
        else [c for c in children if c.type != "comment"]
    )


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(
        lambda match: match[2] or {"n": "\n", "t": "\t"}.get(match[1], match[1]), text
    )


class Converter:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.base = 0  # where the text that was parsed starts
        self._budget = limits.NODES_PER_FILE

    def statement(self, syntax: Syntax) -> Node:
        root = self._node(syntax)
        self._fill(root, [syntax], 0)
        return root

    def _node(self, syntax: Syntax) -> Node:
        self._budget -= 1
        if self._budget < 0:
            raise Unreadable(TOO_MANY)
        return Node(self.source, self.base + syntax.start_byte, self.base + syntax.end_byte)

    def _text(self, syntax: Syntax) -> str:
        return self.source.text[self.base + syntax.start_byte : self.base + syntax.end_byte]

    def _fill(self, mapping: Node, statements: list[Syntax], depth: int) -> None:
        if depth > limits.NESTING_DEPTH:
            raise Unreadable(TOO_DEEP)
        fields: dict[str, Node] = {}
        blocks: dict[str, list[Node]] = {}
        for statement in statements:
            parts = _parts(statement)
            if statement.type in ("attribute", "object_elem") and len(parts) == 2:
                node = self._value(parts[1], depth + 1)
                node.key = self._text(parts[0]).strip('"')
                node.key_start = self.base + statement.start_byte
                fields[node.key] = node
            elif statement.type == "block":
                node = self._block(statement, parts, depth + 1)
                if node.key not in blocks:
                    fields[node.key] = node
                elif len(blocks[node.key]) == 1:
                    repeated = fields[node.key] = Node(self.source, node.start, node.end)
                    repeated.key, repeated.items = node.key, blocks[node.key]
                blocks.setdefault(node.key, []).append(node)
            else:
                continue
            node.parent = mapping
        mapping.fields = fields

    def _block(self, block: Syntax, parts: list[Syntax], depth: int) -> Node:
        body = next((part.named_children for part in parts if part.type == "body"), [])
        labels = [self._text(p).strip('"') for p in parts if p.type in ("identifier", "string_lit")]
        node = self._node(block)
        self._fill(node, body, depth + len(labels))
        if labels[0] == "dynamic" and len(labels) == 2:
            labels, node.tag = labels[1:], DYNAMIC
        for label in reversed(labels[1:]):
            node.key, node.key_start = label, node.start
            inner, node = node, self._node(block)
            inner.parent, node.fields = node, {label: inner}
        node.key, node.key_start = labels[0], node.start
        return node

    def _value(self, syntax: Syntax, depth: int) -> Node:
        if depth > limits.NESTING_DEPTH:
            raise Unreadable(TOO_DEEP)
        while syntax.type in _WRAPPERS and syntax.named_child_count == 1:
            syntax = syntax.named_children[0]
        kind = syntax.type
        if kind == "expression":
            return self._operand(_parts(syntax), syntax, depth)
        node = self._node(syntax)
        if kind == "string_lit":
            node.text, node.is_string = _unescaped(self._text(syntax)[1:-1]), True
        elif kind in ("numeric_lit", "bool_lit"):
            node.text = self._text(syntax)
        elif kind == "variable_expr":
            node.tag, node.text = terms.NAME, self._text(syntax)
        elif kind == "object":
            self._object(node, _parts(syntax, "object_elem"), depth)
        elif kind == "tuple":
            node.items = self._values(syntax, depth)
        elif kind != "null_lit":
            node.tag, node.items = self._compound(syntax, node, depth)
        for item in node.items:
            item.parent = node
        return node

    def _values(self, syntax: Syntax, depth: int) -> list[Node]:
        return [self._value(item, depth + 1) for item in _parts(syntax, "expression")]

    def _object(self, node: Node, elements: list[Syntax], depth: int) -> None:
        if any(re.match(r'\(|".*\$\{', self._text(e.named_children[0])) for e in elements):
            node.tag = terms.PAIRS
            pairs = [self._values(element, depth) for element in elements]
            for (key, *_), element in zip(pairs, elements, strict=True):
                if key.tag == terms.NAME and self._text(element)[0] != "(":
                    key.tag, key.is_string = "", True
            node.items = [part for pair in pairs for part in pair]
        else:
            self._fill(node, elements, depth)

    def _compound(self, syntax: Syntax, at: Node, depth: int) -> tuple[str, list[Node]]:
        kind = syntax.type
        if kind == "quoted_template":
            return terms.TEMPLATE, self._template_parts(syntax, depth)
        if kind == "conditional":
            return terms.IF, self._values(syntax, depth)
        if kind == "function_call":
            listed = _parts(syntax, "function_arguments")
            arguments = self._values(listed[0], depth) if listed else []
            if listed and _parts(listed[0], "ellipsis"):
                arguments[-1] = terms.term(terms.SPREAD, arguments[-1], arguments[-1])
            return terms.CALL, [
                terms.string(self._text(syntax).partition("(")[0].strip(), at),
                *arguments,
            ]
        if kind in ("binary_operation", "unary_operation"):
            return terms.CALL, self._operation(syntax, at, depth)
        if kind in ("for_tuple_expr", "for_object_expr") and not _parts(syntax, "ellipsis"):
            [intro], condition = _parts(syntax, "for_intro"), _parts(syntax, "for_cond")
            names = terms.string(" ".join(map(self._text, _parts(intro, "identifier"))), at)
            test = (
                self._values(condition[0], depth)
                if condition
                else [terms.term("", at, text="true")]
            )
            return terms.FOR, [
                names,
                *self._values(intro, depth),
                *test,
                *self._values(syntax, depth)[::-1],
            ]
        return terms.UNKNOWN, []

    def _operation(self, syntax: Syntax, at: Node, depth: int) -> list[Node]:
        children = [child for child in syntax.children if child.type != "comment"]
        signs = [
            n for n, child in enumerate(children) if not child.is_named and child.type not in "()"
        ]
        if len(signs) != 1:
            return [terms.string("", at)]
        sides = (children[: signs[0]], children[signs[0] + 1 :])
        operands = [
            self._operand([c for c in side if c.is_named], side[0], depth) for side in sides if side
        ]
        return [terms.string(children[signs[0]].type, at), *operands]

    def _operand(self, parts: list[Syntax], whole: Syntax, depth: int) -> Node:
        """A value, and the attributes and indexes after it."""
        if not parts:
            return terms.term(terms.UNKNOWN, self._node(whole))
        node = self._value(parts[0], depth + 1)
        for part in parts[1:]:
            at = self._node(part)
            at.start = self.base + whole.start_byte
            inner = part.named_children[0] if part.named_children else part
            if part.type == "get_attr" or inner.type == "legacy_index":
                node = terms.term(
                    terms.GET, at, node, terms.string(self._text(part).lstrip(". \t\r\n"), at)
                )
            elif inner.type == "new_index":
                node = terms.term(terms.GET, at, node, *self._values(inner, depth))
            else:
                node = terms.term(terms.UNKNOWN, at)
        return node

    def _template_parts(self, template: Syntax, depth: int) -> list[Node]:
        # tree-sitter leaves blanks out of literal parts, so those are cut from the text instead.
        parts = []
        position = self.base + template.start_byte + 1
        for part in template.named_children[1:]:
            if part.type == "template_literal":
                continue
            at = Node(self.source, position, self.base + part.start_byte)
            if text := at.span.text + re.split(r'[$%"]', self._text(part))[0]:
                parts.append(terms.string(_unescaped(text), at))
            position = self.base + part.end_byte
            if part.type == "template_interpolation" and not _parts(part, "strip_marker"):
                parts += self._values(part, depth)
            elif part.type != "quoted_template_end":
                parts.append(terms.term(terms.UNKNOWN, self._node(part)))
        return parts
