"""One layer of YAML over another, as Helm lays values and Kustomize patches."""

from collections.abc import Callable, Iterator, Mapping

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.documents.nodes import TOO_MANY, Node
from dstlint.readers.core.derived import derive, history
from dstlint.readers.evaluation.data import is_mapping, is_null


def laid_over(base: Node | None, layer: Node, *, sets_values: bool = False) -> Node:
    """Mappings merge, a null removes its key, and anything else replaces what was there."""
    if base is None or not (is_mapping(base) and is_mapping(layer)) or base.tag:
        return as_setting(layer, base) if sets_values else layer
    directive = layer.text_at("$patch") if sets_values else ""
    changes: dict[str, Node | None] = {
        key: None
        if is_null(value) or (sets_values and value.text_at("$patch") == "delete")
        else laid_over(base.fields.get(key), value, sets_values=sets_values)
        for key, value in layer.fields.items()
        if key != "$patch"
    }
    if directive == "replace":
        changes = {**dict.fromkeys(base.fields), **changes}
    return derive(base, fields=Layered(base.fields, changes))


class Layered(Mapping[str, Node]):
    """A mapping with a few changes, at the cost of those alone."""

    def __init__(self, base: Mapping[str, Node], changes: dict[str, Node | None]) -> None:
        self._base, self.changes = base, changes

    def __getitem__(self, key: str) -> Node:
        value = self.changes[key] if key in self.changes else self._base[key]
        if value is None:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return (key for key in {**self._base, **self.changes} if self.changes.get(key, True))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(self.changes.values()) or any(key not in self.changes for key in self._base)


def as_setting(node: Node, replaced: Node | None = None) -> Node:
    """The node, with each scalar in it marked as something that an instance sets."""
    return mapped_scalars(
        node,
        lambda each: derive(
            each, setting=each, replaced=_original(replaced) if each is node else None
        ),
    )


def _original(node: Node | None) -> Node | None:
    return node and (history(node).replaced or node)


def mapped_scalars(
    node: Node, change: Callable[[Node], Node], budget: list[int] | None = None
) -> Node:
    budget = budget or [limits.NODES_PER_FILE]
    budget[0] -= 1
    if budget[0] < 0:  # aliases can multiply without end
        raise Unreadable(TOO_MANY)
    if node.fields:
        return derive(
            node, fields={k: mapped_scalars(v, change, budget) for k, v in node.fields.items()}
        )
    if node.items:
        return derive(node, items=[mapped_scalars(item, change, budget) for item in node.items])
    return node if node.text is None else change(node)
