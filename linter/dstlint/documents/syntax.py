"""Parsing with tree-sitter, in the offsets that dstlint uses."""

import re
from collections.abc import Callable
from functools import cache

import tree_sitter


@cache
def _parser(grammar: Callable[[], object]) -> tree_sitter.Parser:
    return tree_sitter.Parser(tree_sitter.Language(grammar()))


def syntax_of(text: str, grammar: Callable[[], object]) -> tree_sitter.Node:
    # With one byte for each character, tree-sitter's offsets are ours.
    ascii_text = text if text.isascii() else re.sub(r"[^\x00-\x7f]", "x", text)
    return _parser(grammar).parse(ascii_text.encode()).root_node
