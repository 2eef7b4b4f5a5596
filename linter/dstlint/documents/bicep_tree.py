"""Bicep's declarations, with their values as terms.

Its grammar for tree-sitter lacks parameter files, nullable types and spreads.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents.bicep_terms import COMMENT, STRING, Malformed, Parser
from dstlint.documents.comments import Ranges
from dstlint.documents.nodes import Hole, Node

# Comments and strings are matched so that a keyword inside them is passed over.
_START = lazy.regex(
    rf"""(?P<comment>{COMMENT}) | @(?:sys\.)?description\(\s*+(?P<description>{STRING}) | {STRING}
      | \b(?P<keyword>param|var|resource|module)[ \t]++(?P<name>\w++)
          (?:[ \t]++'[^'\n]*+')?(?P<assigns>[^=\n{{/]*+=)?
      | \busing[ \t]++'(?P<template>[^'\n]*+)'""",
    re.X,
)


class Declaration(NamedTuple):
    keyword: str
    value: Node | None  # which stands under the name
    whole: Node  # which has the `description`


class BicepFile(NamedTuple):
    declarations: dict[str, Declaration]
    holes: list[Hole]
    names_template: bool = False  # as a parameter file does


def parse(source: Source) -> BicepFile:
    limits.refuse_long_code(source.text)
    comments = Ranges()
    source.is_comment, source.comment_sign = comments.hold, "//"
    parser, top = Parser(source, comments), Node(source, 0, len(source.text))
    file, description = BicepFile({}, []), None
    while found := _START.search(source.text, parser.position):
        parser.position = found.end()
        if found["comment"]:
            comments.add(*found.span())
        elif found["description"]:
            with suppress(Malformed):
                description = parser.value_at(found.start("description"))
            parser.position = found.end()
        elif found["template"]:
            file = file._replace(names_template=True)
        elif found["keyword"]:
            try:
                file.declarations[found["name"]] = _declaration(parser, found, top, description)
            except Malformed:
                broken = Span(source, found.start(), source.line(parser.line).end)
                file.holes.append(Hole(broken, f"invalid Bicep, near line {parser.line}"))
            description = None
    return file


def _declaration(
    parser: Parser, heading: re.Match[str], top: Node, description: Node | None
) -> Declaration:
    value = parser.value_at(heading.end()) if heading["assigns"] else None
    if value:
        value.key, value.key_start, value.parent = heading["name"], heading.start(), top
    whole = Node(top.source, heading.start(), value.end if value else heading.end())
    whole.fields = {"description": description} if description else {}
    return Declaration(heading["keyword"], value, whole)
