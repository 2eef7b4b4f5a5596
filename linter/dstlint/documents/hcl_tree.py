"""An HCL file, parsed block by block with tree-sitter."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import tree_sitter
import tree_sitter_hcl

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents import templates, terms
from dstlint.documents.hcl_terms import Converter
from dstlint.documents.nodes import Document, Hole, Node
from dstlint.documents.syntax import syntax_of

# Comments and heredocs are matched so that a block inside them is passed over.
_BLOCK_START = lazy.regex(
    r"""\n(?=(?P<heading>
          (?:resource|data|module|variable|output|provider|job)[ \t]++["\w][^{]{0,300}+
        | locals(?=\s*+\{)))
      | /\*(?<=\s/\*).*?(?:\*/|\Z)
      | <<-?(?P<end>\w++)\r?\n.*?(?:\n[ \t]*+(?P=end)\b|\Z)""",
    re.S | re.X,
)
_LABEL = lazy.regex(r"[\w-]+")


@lru_cache(maxsize=16)  # the comments around a block are looked up soon after it is read
def _syntax_of(text: str) -> tree_sitter.Node:
    return syntax_of(text, tree_sitter_hcl.language)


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
        headings = {0: ""} | {m.start(): m["heading"] for m in matches if m["heading"]}
        self._starts = list(headings)
        self.blocks = [
            Block(start, end, tuple(_LABEL.findall(headings[start])))
            for start, end in pairwise([*self._starts, len(source.text)])
        ]
        self._converter = Converter(source)
        self._is_template = source.path.rpartition(".")[2] in templates.EXTENSIONS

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
                self._documents[block] = self._converted(block)
            whole.roots.extend(self._documents[block].roots)
            whole.holes.extend(self._documents[block].holes)
        return whole

    def _converted(self, block: Block) -> Document:
        top, self._converter.base = self._tree(block), block.start
        statements = (
            s for body in top.named_children if body.type == "body" for s in body.named_children
        )
        if not top.has_error:
            return Document(list(map(self._converter.statement, statements)), [])
        roots = []
        for statement in statements:
            with suppress(ValueError, IndexError):  # a part of the syntax is missing
                roots.append(self._converter.statement(statement))
        while not top.is_error and (inner := next((c for c in top.children if c.has_error), None)):
            top = inner
        # Errors are often noticed late, so the whole block is in doubt.
        line = self.source.line_number(block.start + top.start_byte)
        cause = f"invalid HCL in this block, near line {line}"
        return Document(roots, [Hole(Span(self.source, *block[:2]), cause, self._is_template)])

    def _tree(self, block: Block) -> tree_sitter.Node:
        text = self.source.text[block.start : min(block.end, block.start + limits.HCL_BLOCK_CHARS)]
        return _syntax_of(templates.mask(text) if self._is_template else text)

    def _is_comment(self, offset: int) -> bool:
        block = self.blocks[bisect_right(self._starts, offset) - 1]
        at = offset - block.start
        found = self._tree(block).descendant_for_byte_range(at, at + 1)
        return found is not None and found.type == "comment"


def template_in(string: Node) -> Node:
    """A string of a `.tf.json` file, which holds the same interpolations as one of HCL."""
    written = "x=" + string.span.text
    top = _syntax_of(written + "\n")
    if top.has_error:
        return terms.term(terms.UNKNOWN, string)
    converter = Converter(string.source)
    converter.base = string.start - len("x=")
    [value] = converter.statement(top.named_children[0].named_children[0]).fields.values()
    return value
