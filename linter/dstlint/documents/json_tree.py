"""JSON with positions. libyaml refuses some valid JSON, and the json module keeps no positions.

JSON5's comments, stray commas and strings are let through, and so are template placeholders.
"""

import json
import re

from dstlint.base import lazy
from dstlint.base.source import Source, Span
from dstlint.documents.comments import Ranges
from dstlint.documents.nodes import Document, Hole, Node, TreeBuilder

_TOKEN = lazy.regex(
    r"""[\s,:]*+(?:
        (?P<string>"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"|'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+')
      | (?P<bare>\{\{[^{}\n]*+\}\}|\$\{[^{}\n]*+\}|<%=[^%\n]*+%>|[\w.+$@-]++)
      | (?P<skip>//[^\n]*+|/\*.*?(?:\*/|\Z)|\{%[^%\n]*+%\}|<%[^%\n]*+%>|\Z)
      | (?P<open>[{\[]) | (?P<close>[}\]]) | (?P<other>.))""",
    re.S | re.X,
)


def parse(source: Source) -> Document:
    builder = TreeBuilder(source)
    text = source.text
    comments = Ranges()
    source.is_comment, source.comment_sign = comments.hold, "//"
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        start, end = token.span(kind or 0)
        if kind == "string" and builder.expects_key:
            builder.add_key(_unquoted(text[start:end]), start)
        elif kind == "string" or (kind == "bare" and builder.open):
            node = Node(source, start, end)
            if kind == "string":
                node.text, node.is_string = _unquoted(text[start:end]), True
            elif token[kind] != "null":
                node.text = token[kind]
            builder.add(node)
        elif kind == "open":
            builder.begin(start, is_mapping=text[start] == "{")
        elif (
            kind == "close"
            and builder.open
            and text[builder.open[-1].start] + text[start] in "{}[]"
        ):
            builder.finish(end)
        elif kind == "skip":
            comments.add(start, end)
        else:
            return _broken(builder, start, f"unexpected {text[start]} in JSON")
    if builder.open:
        return _broken(builder, len(text.rstrip()) - 1, "the JSON ends before its brackets close")
    return Document(builder.roots, [])


def _unquoted(literal: str) -> str:
    if "\\" not in literal:
        return literal[1:-1]
    try:
        return str(json.loads(literal, strict=False))
    except ValueError:
        return literal[1:-1]


def _broken(builder: TreeBuilder, offset: int, cause: str) -> Document:
    rest = Span(builder.source, offset, len(builder.source.text))
    return Document(builder.roots, [Hole(rest, cause)])
