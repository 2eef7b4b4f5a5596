"""Java properties, with dotted keys unfolded into mappings."""

import re

from dstlint.base import lazy, limits
from dstlint.base.source import Source
from dstlint.documents.nodes import Document, Node

# A blank alone can part key from value, and a backslash at the end continues a line.
_ENTRY = lazy.regex(
    r"^[ \t]*+([^\s#!=:][^\s=:]*+)[ \t]*+[=:]?[ \t]*+((?:\\\r?\n|\\.|[^\\\r\n])*+)", re.M
)
_ESCAPE = lazy.regex(r"\\(?:\r?\n[ \t]*|(?![tnru])(.))")


def parse(source: Source) -> Document:
    root = Node(source, 0, len(source.text))
    tables: dict[tuple[str, ...], dict[str, Node]] = {(): {}}
    root.fields = tables[()]
    for entry in _ENTRY.finditer(source.text):
        *sections, key = entry[1].split(".", limits.NESTING_DEPTH)
        path: tuple[str, ...] = ()
        for section in sections:
            outer, path = tables[path], (*path, section)
            if path not in tables:
                # The suffix keeps `a=1` and `a.b=2` apart.
                mapping = outer[section + "\0"] = Node(source, *entry.span())
                mapping.key, mapping.fields = section, tables.setdefault(path, {})
        value = entry[2].rstrip()
        node = tables[path][key] = Node(source, entry.start(2), entry.start(2) + len(value))
        node.text, node.key, node.key_start = _ESCAPE.sub(r"\1", value).strip(), key, entry.start(1)
    return Document([root], [])
