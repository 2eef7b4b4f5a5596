"""A source as a document. Each parser is imported on first use."""

from contextlib import suppress

from dstlint.base import lazy
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source, Span
from dstlint.documents.nodes import Document, Hole, Node, descendants

_PROPERTIES = lazy.regex(r"(?:[!&]\S++ ++)*+")
BLOCK_HEADER = lazy.regex(r"(?:[!&]\S++ ++)*+\|[^\n]*+\n")


def yaml(source: Source) -> Document:
    from dstlint.documents import yaml_tree

    return source.parsed(yaml_tree.parse)


def sound_objects_in(source: Source | None) -> list[Node] | None:
    """None for a YAML file that is broken, which is reported when its own turn comes."""
    with suppress(Unreadable):
        document = yaml(source) if source else None
        return document.roots if document and not document.holes else None
    return None


def objects_in(source: Source | None) -> list[Node]:
    return sound_objects_in(source) or []


def body_of(scalar: Node) -> Span:
    """A string as it is written, without its quotes or its block's header."""
    source, start, end = scalar.span
    start = _PROPERTIES.match(source.text, start, end).end()  # type: ignore[union-attr]
    if source.text[start : start + 1] in ("|", ">"):
        return Span(source, source.text.find("\n", start, end) + 1 or end, end)
    is_quoted = source.text[start : start + 1] in ("'", '"')
    return Span(source, start + is_quoted, end - is_quoted)


def yaml_in(scalar: Node) -> Document:
    """The YAML that a string holds. If that is folded or escaped, its nodes all stand on it."""
    from dstlint.documents import yaml_tree

    source, written = scalar.source, scalar.span.text
    if header := BLOCK_HEADER.match(written):
        return yaml_tree.parse_within(Span(source, scalar.start + header.end(), scalar.end))
    if written[1:-1] == scalar.text and "\n" not in written:
        return yaml_tree.parse_within(Span(source, scalar.start + 1, scalar.end - 1))
    folded = yaml_tree.parse(Source("", (scalar.text or "").encode(errors="replace")))
    for node in (node for root in folded.roots for node in descendants(root)):
        node.source, node.start, node.end, node.key_start = source, scalar.start, scalar.end, -1
    return Document(folded.roots, [Hole(scalar.span, hole.cause) for hole in folded.holes])


def json(source: Source) -> Document:
    from dstlint.documents import json_tree

    return source.parsed(json_tree.parse)


def toml(source: Source) -> Document:
    from dstlint.documents import toml_tree

    return source.parsed(toml_tree.parse)


def properties(source: Source) -> Document:
    from dstlint.documents import properties_tree

    return source.parsed(properties_tree.parse)
