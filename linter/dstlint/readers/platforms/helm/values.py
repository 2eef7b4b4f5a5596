"""The values as one rendering sees them. It may change them, and what it reads is noted."""

from collections.abc import Iterator, MutableMapping

from dstlint.base import limits
from dstlint.documents.nodes import Node
from dstlint.readers.core.derived import derive
from dstlint.readers.core.values import Unresolved
from dstlint.readers.core.zone_keys import is_zone_key
from dstlint.readers.evaluation.data import PAST_LIMIT, is_mapping

Read = tuple[int, str | None]  # a mapping's identity, and a key; None for all its keys


class Watch:
    def __init__(self) -> None:
        self.reads: set[Read] = set()
        self.paths: dict[tuple[str, int], tuple[str, ...]] = {}  # of each scalar, by its ending
        self.missing_zones: dict[tuple[str, ...], str] = {}  # a zone's key that a mapping lacks

    def over(self, node: Node, path: tuple[str, ...] = ()) -> Node:
        if is_mapping(node):
            return derive(node, fields=_Watched(self, node, path))
        if node.items:
            if len(path) > limits.NESTING_DEPTH or len(self.paths) > limits.EVALUATION_STEPS:
                raise Unresolved(PAST_LIMIT)
            self.paths["", len(self.paths)] = path  # so that aliases cannot multiply without end
            return derive(
                node, items=[self.over(item, (*path, str(n))) for n, item in enumerate(node.items)]
            )
        self.paths[node.span.ending] = path
        return node


class _Watched(MutableMapping[str, Node]):
    def __init__(self, watch: Watch, mapping: Node, path: tuple[str, ...]) -> None:
        self._watch, self._mapping, self._path = watch, mapping, path
        self._own: dict[str, Node | None] = {}

    def __getitem__(self, key: str) -> Node:
        if key not in self._own:
            self._watch.reads.add((id(self._mapping), key))
            found = self._mapping.fields.get(key)
            if found is None and is_zone_key(key):
                self._watch.missing_zones[self._path] = key
            if found is None:
                raise KeyError(key)
            self._own[key] = self._watch.over(found, (*self._path, key))
        value = self._own[key]
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: Node) -> None:
        self._own[key] = value

    def __delitem__(self, key: str) -> None:
        self._own[key] = None

    def __iter__(self) -> Iterator[str]:
        self._watch.reads.add((id(self._mapping), None))
        return (key for key in {**self._mapping.fields, **self._own} if self._own.get(key, True))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return bool(self._mapping.fields and all(self._own.values())) or len(self) > 0


def touched(base: Node, layer: Node) -> Iterator[Read]:
    """The reads of `base` that may come out differently under the layer."""
    pending, seen = [(base, layer)], set()
    for under, over in pending:
        yield id(under), None
        for key, value in over.fields.items():
            earlier = under.fields.get(key)
            if not (earlier and is_mapping(earlier) and is_mapping(value)):
                yield id(under), key
            elif (id(earlier), id(value.fields)) not in seen:
                seen.add((id(earlier), id(value.fields)))
                pending.append((earlier, value))
