"""Rendered text that remembers where each stretch of it came from."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice

from dstlint.base import lazy, limits
from dstlint.base.source import LINE
from dstlint.documents.nodes import TRUTH_WORDS, Node
from dstlint.documents.templates import MASK
from dstlint.readers.core.derived import Derived, Mark, history
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import (
    PAST_LIMIT,
    as_unknown,
    is_list,
    is_mapping,
    is_null,
    leaves_of,
    plain,
    scalar,
    text_of,
)

_PLAIN_YAML = lazy.regex(r"[A-Za-z][\w/.-]*|[0-9][\w*/,-]*(?: [\w*/,-]+)+")
_BLOCK = 32
_LONGEST = limits.FILE_BYTES // 8


class Text:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self.marks: list[Mark] = []
        self.length = 0

    def add(self, text: str, marks: Iterable[Mark] = ()) -> "Text":
        if marks:
            shift = self.length
            moved = (Mark(start + shift, end + shift, node, at) for start, end, node, at in marks)
            self.marks += islice(moved if shift else marks, limits.EVALUATION_STEPS)
        self._pieces.append(text)
        self.length += len(text)
        if self.length > _LONGEST or len(self.marks) >= limits.EVALUATION_STEPS:
            raise Unresolved(PAST_LIMIT)
        return self

    def copy(self, written: Node) -> None:
        """A stretch of a template."""
        self.marks.append(Mark(self.length, self.length + written.end - written.start, written, 0))
        self.add(written.text or "")

    def print(self, value: Node) -> "Text":
        if value.text is None or value.tag:
            return (
                self
                if is_null(value)
                else self.add(MASK, [Mark(0, 1, as_unknown(value, value))] * bool(value.tag))
            )
        text = text_of(scalar(value))
        return self.add(text, marks_of(value, text))

    def node(self, at: Node) -> Derived:
        node = Derived(at.source, at.start, at.end)
        node.text, node.is_string, node.inputs, node.marks = (
            "".join(self._pieces),
            True,
            (),
            tuple(self.marks),
        )
        return node


def marks_of(value: Node, text: str) -> Sequence[Mark]:
    return history(value).marks or [Mark(0, len(text), leaf) for leaf in leaves_of(value)]


class Marks:
    """For asking which marks touch a stretch."""

    def __init__(self, marks: Iterable[Mark]) -> None:
        self._by_block: dict[int, list[Mark]] = defaultdict(list)
        for mark in marks:
            for block in range(mark.start // _BLOCK, mark.end // _BLOCK + 1):
                self._by_block[block].append(mark)

    def over(self, start: int, end: int) -> list[Mark]:
        blocks = range(start // _BLOCK, end // _BLOCK + 1)
        near = [
            m
            for block in blocks
            for m in self._by_block.get(block, ())
            if m[0] < end and start < m[1]
        ]
        return near if len(blocks) == 1 else list(dict.fromkeys(near))

    def copy_at(self, offset: int) -> Mark | None:
        """If the character there is a copy of a template's."""
        for mark in self._by_block.get(offset // _BLOCK, ()):
            if mark.start <= offset < mark.end and mark.offset is not None:
                return mark
        return None

    def cut(self, start: int, end: int) -> list[Mark]:
        """As the marks of that stretch alone."""
        return [
            Mark(
                max(first, start) - start,
                min(last, end) - start,
                node,
                None if offset is None else offset + max(start - first, 0),
            )
            for first, last, node, offset in self.over(start, end)
        ]


def printed(value: Node) -> Derived:
    if isinstance(value, Derived) and value.marks and value.is_string and not value.trace:
        return value  # it is such a text already
    return Text().print(value).node(value)


def indented(at: Node, width: Node, value: Node, *, lead: str = "") -> Node:
    padding, whole = " " * min(int(plain(width)), 200), printed(value)
    lines = LINE.findall(whole.text or "")
    if len(padding) * len(lines) > _LONGEST:
        raise Unresolved(PAST_LIMIT)
    starts = [0, *accumulate(map(len, lines))]

    def moved() -> Iterator[Mark]:
        """Each in one piece for each of its lines."""
        for start, end, node, offset in whole.marks:
            for number in range(bisect_right(starts, start), bisect_left(starts, end) + 1):
                first, last = max(start, starts[number - 1]), min(end, starts[number])
                shift = len(lead) + number * len(padding)
                within = None if offset is None else offset + first - start
                yield Mark(first + shift, last + shift, node, within)

    return Text().add(lead + padding + padding.join(lines), moved()).node(at)


def trimmed(at: Node, value: Node) -> Node:
    whole = printed(value)
    text = whole.text or ""
    start = len(text) - len(text.lstrip())
    return Text().add(text.strip(), Marks(whole.marks).cut(start, len(text.rstrip()))).node(at)


def quoted(sign: str, at: Node, *values: Node) -> Node:
    text = Text()
    for value in (value for value in values if not is_null(value)):
        whole = printed(value)
        escaped = (
            json.dumps(whole.text, ensure_ascii=False)[1:-1] if sign == '"' else whole.text or ""
        )
        marks = (
            whole.marks
            if escaped == whole.text
            else [Mark(0, len(escaped), m.node) for m in whole.marks]
        )
        text.add(" " * bool(text.length) + sign).add(escaped, marks).add(sign)
    return text.node(at)


def to_yaml(at: Node, value: Node) -> Node:
    text = Text()
    _write_yaml(text, value, 0)
    return text.node(at)


def _write_yaml(text: Text, value: Node, indent: int) -> None:
    line_break = "\n" + " " * indent
    if value.tag:
        text.print(value)
    elif value.fields:
        for number, key in enumerate(sorted(value.fields)):
            field = value.fields[key]
            name = (
                key
                if _PLAIN_YAML.fullmatch(key) and key.lower() not in TRUTH_WORDS
                else json.dumps(key)
            )
            is_nested = (field.fields or field.items) and not field.tag
            text.add(f"{line_break * bool(number)}{name}:{line_break + ' ' if is_nested else ''} ")
            _write_yaml(text, field, indent + 2)
    elif value.items:
        for number, item in enumerate(value.items):
            _write_yaml(text.add(f"{line_break * bool(number)}- "), item, indent + 2)
    elif value.text is None:
        text.add("{}" if is_mapping(value) else "[]" if is_list(value) else "null")
    elif not isinstance(scalar(value), str):
        text.print(value)
    else:
        written = _as_yaml_string(value.text)
        text.add(written, [Mark(0, len(written), leaf) for leaf in leaves_of(value)])


def _as_yaml_string(text: str) -> str:
    if _PLAIN_YAML.fullmatch(text) and text.lower() not in (*TRUTH_WORDS, "null"):
        return text
    return json.dumps(text) if "\n" in text else "'{}'".format(text.replace("'", "''"))
