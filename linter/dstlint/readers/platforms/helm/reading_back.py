"""Rendered text as nodes that stand where their parts are written: in a template, or in values."""

import re
from collections.abc import Iterator
from functools import partial

from dstlint.base import lazy
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source
from dstlint.documents import terms, yaml_tree
from dstlint.documents.nodes import Node
from dstlint.documents.templates import MASK
from dstlint.model.doubts import TEMPLATED
from dstlint.readers.core.derived import Derived, Mark, OnDemand, Step, history
from dstlint.readers.core.values import setting_of
from dstlint.readers.evaluation.data import is_list, is_mapping, is_null, unknown
from dstlint.readers.platforms.helm.texts import Marks

_LOST_LINE = lazy.regex(rf"(?m)^( *){MASK}[ {MASK}]*(?=\r?$|#)")


def read_back(rendered: Derived, *, may_change: bool = False) -> tuple[list[Node], bool]:
    """Its documents, and whether they are all of it.

    A mapping that may have more keys than are known has the key MASK.
    """
    text = rendered.text or ""
    lost = [(line.end(1), len(line[1])) for line in _LOST_LINE.finditer(text)]
    blanked = _LOST_LINE.sub(lambda line: " " * len(line[0]), text)
    try:
        document = yaml_tree.parse(Source("", blanked.encode(errors="replace")))
    except Unreadable:
        return [], False
    lost += ((hole.span.start, 0) for hole in document.holes)
    roots = [root for root in document.roots if not is_null(root)]
    open_ended = {node for offset, indent in lost for node in _reached(roots, offset, indent)}
    placer = _Placer(rendered, open_ended, may_change)
    return [placer.place(root, root.start) for root in roots], not document.holes and bool(
        roots or not lost
    )


def _reached(roots: list[Node], offset: int, indent: int) -> Iterator[Node]:
    """The mappings that a line at this place may add keys to, or the key that it gives a value."""
    children = roots
    while node := next((c for c in reversed(children) if c.entry.start < offset), None):
        if (node.fields and indent in (0, node.span.column - 1)) or (
            is_null(node) and node.key and indent >= node.entry.column
        ):
            yield node
        children = [*(node.items or node.fields.values())]


class _Placer:
    def __init__(self, rendered: Derived, open_ended: set[Node], may_change: bool) -> None:
        self._may_change = may_change  # by a template's `set`
        self._marks, self._at, self._open_ended = Marks(rendered.marks), rendered, open_ended
        self._placed: dict[Node, Node] = {}  # which also keeps aliases from multiplying

    def _origin(self, offset: int) -> tuple[Source, int] | None:
        mark = self._marks.copy_at(offset)
        if mark is None:
            return None
        return mark.node.source, mark.node.start + (mark.offset or 0) + offset - mark.start

    def place(self, node: Node, top: int) -> Node:
        if node in self._placed:
            return self._placed[node]
        key = self._origin(node.key_start) if node.key else None
        if node.text is not None:
            placed = self._scalar(node, key, top)
        else:
            placed = self._collection(node, top)
        placed.key = node.key
        if key and key[0] is placed.source and key[1] <= placed.start:
            placed.key_start = key[1]
        self._placed[node] = placed
        return placed

    def _collection(self, node: Node, top: int) -> Derived:
        place = partial(self.place, top=top)
        children = node.items or [*node.fields.values()]
        source, start = (
            self._origin(node.start)
            or self._origin(node.key_start)
            or (place(children[0]).entry if children else self._at.span)[:2]
        )
        ends = (child.end for child in map(place, reversed(children)) if child.source is source)
        placed = Derived(source, start, next((end for end in ends if end > start), start))
        placed.inputs, placed.rendered = (), (node.anchor or node).span.text
        if is_mapping(node):
            placed.fields = OnDemand(node.fields, place)
            if node in self._open_ended:
                placed.fields = {**placed.fields, MASK: unknown(placed)}
            elif self._may_change:
                placed.fields = dict(placed.fields)
        elif is_list(node):
            placed.items = list(map(place, node.items))
        elif node in self._open_ended:
            return unknown(placed, TEMPLATED)
        return placed

    def _scalar(self, node: Node, key: tuple[Source, int] | None, top: int) -> Derived:
        marks = self._marks.over(node.start, node.end)
        whole = next(
            (
                m
                for m in marks
                if m.offset is not None and m.start <= node.start and node.end <= m.end
            ),
            None,
        )
        leaves = list(
            dict.fromkeys(
                m.node
                for m in marks
                if m.offset is None and not m.node.tag and not _is_action(m.node)
            )
        )
        values = [leaf for leaf in leaves if leaf.parent]
        at = self._written(node, key, marks, values)
        doubts = (
            m.node
            for m in marks
            if m.node.tag == terms.UNKNOWN
            and not (m.start <= top and m.end > node.end and m.end - m.start > 1)
        )
        if doubtful := next(doubts, None):
            return unknown(at, history(doubtful).doubt or TEMPLATED)
        placed = Derived(at.source, at.start, at.end)
        placed.text, placed.is_string = node.text, node.is_string
        if whole:
            return placed
        same = [leaf for leaf in leaves if (leaf.text or "").strip() == (node.text or "").strip()]
        placed.inputs = tuple(leaves)
        placed.trace = tuple(step for leaf in values for step in (Step(leaf), *history(leaf).trace))
        if len(same) == 1 and len(values) == bool(same[0].parent):
            placed.literal = same[0]
            placed.setting = setting_of(same[0]) or (same[0] if same[0].parent else None)
        return placed

    def _written(
        self, node: Node, key: tuple[Source, int] | None, marks: list[Mark], values: list[Node]
    ) -> Node:
        """The rest of its key's line; without a key in a template, what printed it."""
        first, last = self._origin(node.start), self._origin(node.end - 1)
        if (
            first
            and last
            and first[0] is last[0]
            and first[1] <= last[1]
            and (key or first)[0] is first[0]
        ):
            return Node(first[0], first[1], last[1] + 1)
        if key:
            source, start = key
            line = source.line(source.line_number(start))
            if rest := re.search(r":\s+(\S.*?)\s*(?:\s#[^{}]*)?$", source.text[start : line.end]):
                return Node(source, start + rest.start(1), start + rest.end(1))
        actions = [mark.node for mark in marks if _is_action(mark.node)]
        return next(iter((values if node.key and not key else []) + actions), self._at)


def _is_action(node: Node) -> bool:
    return not node.parent and node.source.text.startswith("{{", node.start)
