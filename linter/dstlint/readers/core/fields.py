"""An expression whose fields each have a key of their own."""

from collections.abc import Sequence

from dstlint.documents.nodes import Node
from dstlint.model.doubts import TEMPLATED
from dstlint.model.schedule import Value
from dstlint.readers.core.values import no_references, resolve


def joined(fields: Sequence[Node | str], place: Node) -> Value:
    """One expression from several nodes, or defaults where there are none."""
    values = [
        resolve(f, no_references) if isinstance(f, Node) else Value(f, place.span) for f in fields
    ]
    origins = tuple(dict.fromkeys(span for value in values if value for span in value.origins))
    if not all(value and value.text for value in values):
        doubt = next((value.doubt for value in values if value and value.doubt), TEMPLATED)
        return Value(None, place.span, doubt, origins=origins)
    text = " ".join(value.text or "" for value in values if value)
    literal = tuple(value.literal[0] if value and value.literal else None for value in values)
    mentions = tuple(each for value in values if value for each in value.mentions)
    inputs = tuple(each for value in values if value for each in value.inputs)
    return Value(text, place.span, None, literal, origins, mentions=mentions, inputs=inputs)


def interval_of(count: Node, unit: str | None) -> Value:
    """For a schedule whose `is_interval` is set."""
    if unit and (count.text or "").isdecimal():
        return Value(f"every {count.text}{unit}", count.span)
    return Value(None, count.span, TEMPLATED)
