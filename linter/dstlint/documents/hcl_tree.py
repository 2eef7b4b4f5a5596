"""HCL, from tree-sitter. A block is a mapping, nested under its type and then its labels.

Expressions that are not literals carry a tag: `ref` (with the dotted name as text), `template`
(with its parts as items), or `computed`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import tree_sitter
import tree_sitter_hcl

from dstlint.base import lazy, limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source, Span
from dstlint.documents import templates
from dstlint.documents.nodes import TOO_DEEP, TOO_MANY, Document, Hole, Node

# Comments and heredocs are matched so that a block inside them is passed over.
_BLOCK_START = lazy.regex(
    r"""\n(?P<block>(?=
          (?:resource|data|module|variable|output|provider|job)[ \t]++["\w] | locals\s*+\{))
      | /\*(?<=\s/\*).*?(?:\*/|\Z)
      | <<-?(?P<end>\w++)\r?\n.*?(?:\n[ \t]*+(?P=end)\b|\Z)""",
    re.S | re.X,
)
_WRAPPERS = frozenset({"expression", "literal_value", "collection_value", "template_expr"})
_REFERENCE = lazy.regex(r"""[A-Za-z_][\w-]*(?:\.[\w-]+|\["[\w-]+"\]|\[[0-9]+\])*""")


@cache
def _parser() -> tree_sitter.Parser:
    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_hcl.language()))


@lru_cache(maxsize=2)  # the comments around a block are looked up soon after it is read
def _syntax_of(text: str) -> tree_sitter.Node:
    # With one byte for each character, tree-sitter's offsets are ours.
    ascii_text = text if text.isascii() else re.sub(r"[^\x00-\x7f]", "x", text)
    return _parser().parse(ascii_text.encode()).root_node


class Block(NamedTuple):
    """A top-level block, with whatever stands between it and the next."""

    start: int
    end: int
    heading: tuple[str, ...]  # its type and labels


class HclFile:
    """Blocks are parsed only when asked for, and apart, so an error cannot swallow the next."""

    def __init__(self, source: Source) -> None:
        self.source = source
        # The added newline makes each match's offset that of the character after it.
        matches = _BLOCK_START.finditer("\n" + source.text)
        headed = {match.start() for match in matches if match.lastgroup == "block"}
        self._starts = sorted({0, *headed})
        self.blocks = [
            Block(start, end, self._heading(start) if start in headed else ())
            for start, end in pairwise([*self._starts, len(source.text)])
        ]
        self._converter = _Converter(source)

        self._documents: dict[Block, Document] = {}
        source.is_comment = self._is_comment

    def parse(self, blocks: Iterable[Block]) -> Document:
        """One root for each statement."""
        whole = Document([], [])
        for block in blocks:
            if block.end - block.start > limits.HCL_BLOCK_CHARS:
                cause = f"this block is longer than {limits.HCL_BLOCK_CHARS:,} characters"
                self._documents[block] = Document([], [Hole(Span(self.source, *block[:2]), cause)])
            elif block not in self._documents:
                self._documents[block] = self._converter.convert(block, self._tree(block))
            whole.roots.extend(self._documents[block].roots)
            whole.holes.extend(self._documents[block].holes)
        return whole

    def _heading(self, start: int) -> tuple[str, ...]:
        return tuple(re.findall(r"[\w-]+", self.source.text[start : start + 300].partition("{")[0]))

    def _tree(self, block: Block) -> tree_sitter.Node:
        text = self.source.text[block.start : min(block.end, block.start + limits.HCL_BLOCK_CHARS)]
        return _syntax_of(templates.mask(text) if self._converter.is_template else text)

    def _is_comment(self, offset: int) -> bool:
        block = self.blocks[bisect_right(self._starts, offset) - 1]
        at = offset - block.start
        found = self._tree(block).descendant_for_byte_range(at, at + 1)
        return found is not None and found.type == "comment"


def _first_error(syntax: tree_sitter.Node) -> tree_sitter.Node:
    while not syntax.is_error and (
        inner := next((c for c in syntax.children if c.has_error), None)
    ):
        syntax = inner
    return syntax


class _Converter:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.is_template = source.path.rpartition(".")[2] in templates.EXTENSIONS
        self.base = 0
        self.budget = limits.NODES_PER_FILE

    def convert(self, block: Block, top: tree_sitter.Node) -> Document:
        document = Document([], [])
        start, end, _ = block
        self.base = start
        if top.has_error:
            # Errors are often noticed late, so the whole block is in doubt.
            line = self.source.line_number(start + _first_error(top).start_byte)
            cause = f"invalid HCL in this block, near line {line}"
            document.holes.append(Hole(Span(self.source, start, end), cause, self.is_template))
        for body in top.named_children:
            if body.type == "body":
                for statement in body.named_children:
                    root = self._node(statement)
                    root.fields = self._fields([statement], 0)
                    document.roots.append(root)
        return document

    def _node(self, syntax: tree_sitter.Node) -> Node:
        self.budget -= 1
        if self.budget < 0:
            raise Unreadable(TOO_MANY)
        return Node(self.source, self.base + syntax.start_byte, self.base + syntax.end_byte)

    def _text(self, syntax: tree_sitter.Node) -> str:
        return self.source.text[self.base + syntax.start_byte : self.base + syntax.end_byte]

    def _fields(self, statements: list[tree_sitter.Node], depth: int) -> dict[str, Node]:
        if depth > limits.NESTING_DEPTH:
            raise Unreadable(TOO_DEEP)
        fields: dict[str, Node] = {}
        blocks: dict[str, list[Node]] = {}
        for statement in statements:
            parts = [part for part in statement.named_children if part.type != "comment"]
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
        return fields

    def _block(self, block: tree_sitter.Node, parts: list[tree_sitter.Node], depth: int) -> Node:
        body = next((part.named_children for part in parts if part.type == "body"), [])
        labels = [self._text(p).strip('"') for p in parts if p.type in ("identifier", "string_lit")]
        fields = self._fields(body, depth + len(labels))
        if labels[0] == "dynamic" and len(labels) == 2 and "content" in fields:
            labels, fields = labels[1:], dict(fields["content"].fields)
        for label in reversed(labels):
            node = self._node(block)
            node.key, node.key_start, node.fields = label, node.start, fields
            fields = {label: node}
        return node

    def _value(self, syntax: tree_sitter.Node, depth: int) -> Node:
        if depth > limits.NESTING_DEPTH:
            raise Unreadable(TOO_DEEP)
        node = self._node(syntax)
        while syntax.type in _WRAPPERS and syntax.named_child_count == 1:
            syntax = syntax.named_children[0]
        kind = syntax.type
        if kind == "string_lit":
            node.text = self._text(syntax)[1:-1].replace('\\"', '"')
        elif kind in ("numeric_lit", "bool_lit", "template_literal"):
            node.text = self._text(syntax)
        elif kind == "object":
            node.fields = self._fields(syntax.named_children, depth)
        elif kind == "tuple":
            items = (item for item in syntax.named_children if item.type == "expression")
            node.items = [self._value(item, depth + 1) for item in items]
        elif kind == "quoted_template":
            node.tag, node.items = "template", self._template_parts(syntax, depth)
        elif kind in ("expression", "variable_expr") and _REFERENCE.fullmatch(self._text(syntax)):
            node.tag, node.text = "ref", re.sub(r'\["?([\w-]+)"?\]', r".\1", self._text(syntax))
        elif kind != "null_lit":
            node.tag = "computed"
        return node

    def _template_parts(self, template: tree_sitter.Node, depth: int) -> list[Node]:
        # tree-sitter leaves blanks out of literal parts, so those are cut from the text instead.
        parts = []
        position = self.base + template.start_byte + 1
        for part in template.named_children[1:]:
            if part.type == "template_literal":
                continue
            literal = Node(self.source, position, self.base + part.start_byte)
            literal.text = literal.span.text + re.split(r'[$%"]', self._text(part))[0]
            parts += [literal] if literal.text else []
            position = self.base + part.end_byte
            if part.type != "quoted_template_end":
                inner = [child for child in part.named_children if child.type == "expression"]
                is_plain = part.type == "template_interpolation" and inner
                parts.append(self._value(inner[0] if is_plain else part, depth + 1))
        return parts
