"""The tree that YAML, JSON, HCL and properties files are all read into."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source, Span

TOO_DEEP = f"it nests more than {limits.NESTING_DEPTH} levels deep"
TOO_MANY = f"it holds more than {limits.NODES_PER_FILE:,} values"


# YAML 1.1, which most platforms' parsers follow.
TRUTH_WORDS = {
    **dict.fromkeys(("true", "yes", "y", "on"), "true"),
    **dict.fromkeys(("false", "no", "n", "off"), "false"),
}


class Node:
    """A scalar has `text`, a mapping `fields`, a list `items`; a null has none of them."""

    text: str | None = None
    fields: Mapping[str, "Node"] = MappingProxyType({})
    items: Sequence["Node"] = ()
    is_string = False  # it is quoted, so `true` or `5` is only text
    tag = ""  # a YAML tag such as !Ref, or what kind of term it is
    parent: "Node | None" = None
    key = ""  # the key that it stands under
    key_start = -1
    anchor: "Node | None" = None  # what an alias stands for
    is_anchor_in_use = False

    def __init__(self, source: Source, start: int, end: int) -> None:
        self.source = source
        self.start = start
        self.end = end

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)

    @property
    def entry(self) -> Span:
        """The node with its key."""
        return Span(self.source, self.start if self.key_start < 0 else self.key_start, self.end)

    def find(self, path: str) -> "Node | None":
        """The first node at a dotted path."""
        for keys in _ways(path):
            node = self
            for key in keys:
                if node.items or key == "*":
                    return next((trail[-1] for trail in select((self,), path)), None)
                if key not in node.fields:
                    break
                node = node.fields[key]
            else:
                return node.items[0] if node.items and not node.tag else node
        return None

    def text_at(self, path: str) -> str:
        node = self.find(path)
        return (node.text or "") if node else ""


Trail = tuple[Node, ...]  # a node, after its ancestors


def descendants(top: Node) -> Iterator[Node]:
    """The node and all below it, in order. What several aliases share comes once."""
    pending, seen = [top], set()
    while pending:
        node = pending.pop()
        yield node
        if id(children := node.items or node.fields) not in seen:
            seen.add(id(children))
            pending += reversed(node.items or [*node.fields.values()])


def trail_of(node: Node) -> Trail:
    """As it stands in its own file."""
    trail = [node]
    while parent := trail[-1].parent:
        trail.append(parent)
    return tuple(reversed(trail))


@lru_cache(maxsize=256)
def _ways(paths: str) -> list[list[str]]:
    return [path.split(".") if path else [] for path in paths.split("|")]


def select(trail: Trail, paths: str) -> Iterator[Trail]:
    """The nodes at `a.*.b|c`. A list stands for each of its items."""
    start = _flattened([trail]) if trail[-1].items else [trail]
    for keys in _ways(paths):
        level = start
        for key in keys:
            if key == "*":
                children = [(*t, child) for t in level for child in t[-1].fields.values()]
            else:
                children = [(*t, t[-1].fields[key]) for t in level if key in t[-1].fields]
            level = _flattened(children)
            if not level:
                break
        yield from level


def _flattened(trails: list[Trail]) -> list[Trail]:
    flat: list[Trail] = []
    for trail in trails:
        node = trail[-1]
        flat += [(*trail, item) for item in node.items] if node.items and not node.tag else [trail]
        if len(flat) > limits.NODES_PER_FILE:  # aliases can multiply without end
            raise Unreadable(TOO_MANY)
    return flat


class Hole(NamedTuple):
    """A place where the text could not be parsed."""

    span: Span
    cause: str
    in_template: bool = False


class Document(NamedTuple):
    roots: list[Node]
    holes: list[Hole]


Key = tuple[str, int]  # its text, and where it starts


class TreeBuilder:
    """Assembles nodes from a parser's events, without recursion and within the limits."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.roots: list[Node] = []
        self.open: list[Node] = []
        self.budget = limits.NODES_PER_FILE
        self._key: Key | None = None
        self._fields: dict[str, Node] | None = None
        self._items = self.roots
        self._outer: list[tuple[Key | None, dict[str, Node] | None, list[Node]]] = []
        self._last_end = 0
        self.has_complex_key = False
        self.expects_key = False

    def add_key(self, text: str, start: int) -> None:
        self._key, self.expects_key = (text, start), False

    def add(self, node: Node) -> None:
        self.budget -= 1
        if self.budget < 0:
            raise Unreadable(TOO_MANY)
        self._last_end = node.end
        if self.open:
            node.parent = self.open[-1]
        fields = self._fields
        if fields is None:
            self._items.append(node)
        elif self._key is None:
            self.add_key(node.text or "", node.start)
        else:
            node.key, node.key_start = self._key
            if node.key in fields:
                self.repeated(fields, node)
            else:
                fields[node.key] = node
            self._key, self.expects_key = None, True

    def repeated(self, fields: dict[str, Node], node: Node) -> None:
        fields[node.key] = node

    def begin(self, start: int, *, is_mapping: bool) -> Node:
        if len(self.open) >= limits.NESTING_DEPTH:
            raise Unreadable(TOO_DEEP)
        if self.expects_key:
            self.has_complex_key = True
        node = Node(self.source, start, len(self.source.text))
        self.add(node)
        self.open.append(node)
        self._outer.append((self._key, self._fields, self._items))
        self._key, self._last_end, self.expects_key = None, start + 1, is_mapping
        if is_mapping:
            node.fields = self._fields = {}
        else:
            self._fields = None
            node.items = self._items = []
        return node

    def finish(self, end: int | None = None) -> Node:
        """Close the innermost node, which ends with its last child unless `end` is given."""
        node = self.open.pop()
        node.end = self._last_end = end or self._last_end
        self._key, self._fields, self._items = self._outer.pop()
        self.expects_key = self._fields is not None and self._key is None
        return node
