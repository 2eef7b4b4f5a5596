"""YAML, from libyaml's events. Nothing is ever constructed or evaluated."""

import re
from typing import Any

import yaml

from dstlint.base import lazy, limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source, Span
from dstlint.documents import templates
from dstlint.documents.comments import Ranges
from dstlint.documents.nodes import TOO_DEEP, TOO_MANY, Document, Hole, Node, TreeBuilder
from dstlint.documents.terms import CONDITIONAL

_DOCUMENT_START = lazy.regex(r"^---(?=\s|\Z)", re.M)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_REPAIRS_PER_DOCUMENT = 20
_REPAIR_CHARS = 4_000_000  # bounds the time spent on parsing a broken document again
_HINTS = {
    "\t": "YAML cannot be indented with tabs",
    "*": "a value that starts with * needs quotes",
    "@": "a value that starts with @ needs quotes",
}


class _Broken(Exception):
    def __init__(self, offset: int, cause: str) -> None:
        self.offset, self.cause = offset, cause


class _Builder(TreeBuilder):
    is_template = False

    def __init__(self, source: Source, quoted: Ranges) -> None:
        super().__init__(source)
        self._quoted = quoted  # the scalars that hold something like a comment's marker

    def repeated(self, fields: dict[str, Node], node: Node) -> None:
        earlier = fields[node.key]
        if node.key == "<<" or (self.is_template and node.text is None):
            fields[f"{node.key}\0{node.start}"] = node
        elif self.is_template and earlier.text != node.text:
            earlier.tag = node.tag = CONDITIONAL
            fields[f"{node.key}\0{node.start}"] = node
        else:
            fields[node.key] = node

    def parse(self, text: str, base: int) -> None:
        parser = yaml.CSafeLoader(text)
        try:
            self._consume(parser, base)
        except yaml.MarkedYAMLError as error:
            if "nesting" in (error.problem or ""):  # libyaml's own limit, met while looking ahead
                raise Unreadable(TOO_DEEP) from None
            is_token_error = isinstance(error, yaml.scanner.ScannerError)
            mark = (is_token_error and error.context_mark) or error.problem_mark
            offset = min(mark.index if mark else 0, len(text.rstrip()) - 1)
            at_problem = text[error.problem_mark.index :][:1] if error.problem_mark else ""
            hint = _HINTS.get(text[offset]) or (at_problem == "\t" and _HINTS["\t"])
            raise _Broken(base + offset, hint or error.problem or "invalid YAML") from None
        except yaml.YAMLError:
            control = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
            offset = control.start() if control else 0
            raise _Broken(base + offset, "control characters are not allowed") from None

    def _consume(self, parser: Any, base: int) -> None:
        source, add = self.source, self.add
        anchors: dict[str, Node] = {}
        pending: list[str | None] = []
        for event in iter(parser.get_event, None):
            kind = type(event)
            if kind is yaml.ScalarEvent:
                value = event.value
                if (
                    self.expects_key
                    and value.isidentifier()
                    and not (event.anchor or value in _NULLS)
                ):
                    self.add_key(value, base + event.start_mark.index)  # most keys need no node
                    continue
                node = Node(source, base + event.start_mark.index, base + event.end_mark.index)
                if event.style:
                    node.text, node.is_string = value, True
                elif value not in _NULLS:
                    node.text = value
                if "#" in value or "//" in value or ";" in value:
                    header = source.text.find("\n", node.start) if event.style in ("|", ">") else 0
                    self._quoted.add(max(node.start, header), node.end)
                if event.tag and event.tag[0] == "!":
                    node.tag = event.tag
                if self.is_template and self.expects_key and node.text:  # {{ if x }}key: value
                    node.text = node.text.lstrip(templates.MASK + " ") or node.text
                if event.anchor:
                    anchors[event.anchor] = node
                add(node)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                is_mapping = kind is yaml.MappingStartEvent
                node = self.begin(base + event.start_mark.index, is_mapping=is_mapping)
                if event.tag and event.tag[0] == "!":
                    node.tag = event.tag
                pending.append(event.anchor)
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                is_flow = event.end_mark.index > event.start_mark.index
                node = self.finish(base + event.end_mark.index if is_flow else None)
                if "<<" in node.fields:
                    self._merge(node)
                if name := pending.pop():  # known only once closed, so no cycle can form
                    anchors[name] = node
            elif kind is yaml.AliasEvent:
                alias = Node(source, base + event.start_mark.index, base + event.end_mark.index)
                add(self._alias(alias, event.anchor, anchors))

    def _alias(self, alias: Node, name: str, anchors: dict[str, Node]) -> Node:
        if name not in anchors:
            raise _Broken(alias.start, f"the alias *{name} has no finished anchor above it")
        anchor = alias.anchor = anchors[name]
        anchor.is_anchor_in_use = True
        alias.text, alias.fields, alias.items = anchor.text, anchor.fields, anchor.items
        alias.tag, alias.is_string = anchor.tag, anchor.is_string
        return alias

    def _merge(self, node: Node) -> None:
        merged = {key: child for key, child in node.fields.items() if child.key != "<<"}
        for child in node.fields.values():
            for donor in (child.items or (child,)) if child.key == "<<" else ():
                self.budget -= len(donor.fields)
                if self.budget < 0:
                    raise Unreadable(TOO_MANY)
                merged = {**donor.fields, **merged}
        node.fields = merged


def parse(source: Source) -> Document:
    """Every part that can be read. A line that cannot is left out and recorded as a hole."""
    builder = _Builder(source, _quoted_in(source))
    failure = None
    try:
        builder.parse(source.text, 0)
        if not (builder.has_complex_key and "{{" in source.text):  # `a: {{ x }}` is valid YAML
            return Document(builder.roots, [])
    except _Broken as broken:
        failure = broken.offset
    masked = templates.mask(source.text)
    document = _parse_in_parts(source, masked, is_template=masked != source.text)
    if document.holes and document.holes[0].span.start == failure:  # tags were not the cause
        document.holes[0] = document.holes[0]._replace(in_template=False)
    return document


def parse_within(span: Span) -> Document:
    """YAML that stands in a block of another document. It may be indented as a whole."""
    quoted = Ranges()
    builder = _Builder(span.source, quoted)
    text = templates.mask(span.text)
    builder.is_template = text != span.text
    try:
        builder.parse(re.sub(r"(?m)^( +)---(?=\s)", r"---\1", text), span.start)
    except _Broken as broken:
        return Document([], [Hole(span, broken.cause)])
    markers = (span.start + marker.start() for marker in re.finditer("#", span.text))
    span.source.embedded_comments.update(at for at in markers if not quoted.hold(at))
    return Document(builder.roots, [])


def _quoted_in(source: Source) -> Ranges:
    quoted = Ranges()
    source.is_comment = lambda offset: not quoted.hold(offset)
    return quoted


def _parse_in_parts(source: Source, text: str, *, is_template: bool) -> Document:
    quoted = _quoted_in(source)
    starts = sorted({0, *(match.start() for match in _DOCUMENT_START.finditer(text))})
    document = Document([], [])
    budget = limits.NODES_PER_FILE
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        part = text[start:end]
        for _ in range(max(min(_REPAIRS_PER_DOCUMENT, _REPAIR_CHARS // max(len(part), 1)), 1)):
            builder = _Builder(source, quoted)
            builder.is_template, builder.budget = is_template, budget
            try:
                builder.parse(part, start)
                break
            except _Broken as broken:
                line = source.line(source.line_number(broken.offset))
                span = Span(source, broken.offset, max(line.end, broken.offset))
                document.holes.append(Hole(span, broken.cause, is_template))
                blank = " " * (line.end - line.start)
                part = part[: line.start - start] + blank + part[line.end - start :]
        else:
            rest = Span(source, document.holes[-1].span.start, end)
            document.holes.append(Hole(rest, document.holes[-1].cause, is_template))
        document.roots.extend(builder.roots)
        budget = builder.budget
    return document
