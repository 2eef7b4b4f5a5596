"""`${name}` inside strings, as several formats have it."""

from collections.abc import Callable, Sequence

from dstlint.base import lazy
from dstlint.documents.nodes import Node
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Input, InputKind
from dstlint.readers.core.values import Definition, Expand, Part, Unresolved

_SUBSTITUTION = lazy.regex(r"\$\{\{?([^{}]*)\}\}?")


def substituted(text: str, lookup: Callable[[str], Part]) -> list[Part]:
    pieces = _SUBSTITUTION.split(text)
    return [lookup(piece) if index % 2 else piece for index, piece in enumerate(pieces) if piece]


def in_text(lookup: Callable[[str], Part]) -> Expand:
    """Expansion of `${name}` inside strings."""

    def expand(node: Node) -> Sequence[Part] | None:
        if node.text and "${" in node.text and not node.tag:
            return substituted(node.text, lookup)
        return None

    return expand


def default_of(holder: Node | None, key: str) -> Definition:
    value = holder.fields.get(key) if holder else None
    if holder is None or value is None or not value.text:
        raise Unresolved(Doubt(Why.NO_VALUE, "parameter without a default"))
    name = holder.key or holder.text_at("name")
    return Definition(holder, value, input=Input(InputKind.PARAMETER, name))
