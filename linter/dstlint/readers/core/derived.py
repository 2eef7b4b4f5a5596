"""Nodes that were worked out from others, and remember from which."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from dstlint.base import limits
from dstlint.base.source import Source
from dstlint.documents import terms
from dstlint.documents.nodes import Node
from dstlint.model.doubts import Doubt
from dstlint.model.schedule import Input, Mentions

Origin = TypeVar("Origin")


class Step(NamedTuple):
    """A definition that a value has passed through."""

    holder: Node
    mentions: Mentions | None = None
    input: Input | None = None  # whose default it is


class Mark(NamedTuple):
    """A stretch of a rendered string, and the node that it came from."""

    start: int
    end: int
    node: Node
    offset: int | None = None  # in that node's text, if the stretch is a copy of it


class Derived(Node):
    trace: tuple[Step, ...] = ()
    setting: Node | None = None  # where an instance gives it: an argument, a patch, a values line
    replaced: Node | None = None  # what a lower layer had in its place
    inputs: tuple[Node, ...] | None = None  # the literals that it is made of, unless it is one
    literal: Node | None = None  # the one of them that it is a mere copy of
    marks: tuple[Mark, ...] = ()
    rendered: str | None = None  # the text that a collection was read back from
    doubt: Doubt | None = None  # why its value is not known
    is_absent: bool = False  # not merely unknown: there is no such key or variable
    subject: str = ""  # what is not known, for telling when two conditions ask the same

    def evaluated(self) -> Node:
        return self


class Deferred(Derived):
    """A term in its scope. Most of a resource never needs its value."""

    _result: Node | None = None

    def __init__(self, written: Node, compute: Callable[[], Node]) -> None:
        self.source, self.start, self.end = written.source, written.start, written.end
        self.key, self.key_start, self.parent = written.key, written.key_start, written.parent
        self.tag, self.anchor = terms.UNKNOWN, written.anchor
        self._compute = compute

    def evaluated(self) -> Node:
        if self._result is None:
            self._result = value_of(self._compute())
        return self._result


class OnDemand(Mapping[str, Node]):
    """A mapping's fields, each converted when it is first asked for. Most never are."""

    def __init__(self, fields: Mapping[str, Node], convert: Callable[[Node], Node]) -> None:
        self._fields, self._convert = fields, convert
        self._converted: dict[str, Node] = {}

    def __getitem__(self, key: str) -> Node:
        if key not in self._converted:
            self._converted[key] = self._convert(self._fields[key])
        return self._converted[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self._fields else default

    def __contains__(self, key: object) -> bool:
        return key in self._fields

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)


def value_of(node: Node) -> Node:
    return node.evaluated() if isinstance(node, Derived) else node


def derive(node: Node, **changes: object) -> Derived:
    copy = Derived.__new__(Derived)
    copy.__dict__ = {**node.__dict__, **changes}
    return copy


_PLAIN = Derived(Source("", b""), 0, 0)


def history(node: Node) -> Derived:
    """For reading the attributes that only a derived node has."""
    return node if isinstance(node, Derived) else _PLAIN


def through(node: Node, *steps: Step, setting: Node | None = None) -> Derived:
    """The same value, having passed these steps. An earlier setting stays."""
    known = history(node)
    return derive(node, trace=first_few(steps + known.trace), setting=known.setting or setting)


def first_few(origins: Sequence[Origin]) -> tuple[Origin, ...]:
    """Each once, up to the limit."""
    if len(origins) < 2:
        return tuple(origins)
    return tuple(dict.fromkeys(origins))[: limits.REFERENCE_STEPS]
