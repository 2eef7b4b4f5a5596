"""One installation of a chart, and the ways of giving it values that the tools share."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dstlint.base.source import Span
from dstlint.documents import parsers
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME, Doubt, Why
from dstlint.readers.core.derived import derive
from dstlint.readers.evaluation.data import is_mapping, mapped, unknown

Layer = str | Node | Doubt  # a file, a mapping, or why one is not known


class Install(NamedTuple):
    name: str
    layers: tuple[Layer, ...]  # the last one wins
    route: tuple[Span, ...]


def inline(values: Node | None) -> Iterator[Layer]:
    """A mapping, or the YAML of one in a string."""
    if values and values.text:
        document = parsers.yaml_in(values)
        yield from [Doubt(Why.UNREADABLE)] if document.holes else filter(is_mapping, document.roots)
    elif values and is_mapping(values):
        yield values


def literal(place: Node, *, is_known: bool = True) -> Node:
    """The value that is written there, unless a variable is in it."""
    place.text = place.span.text
    return place if is_known and "$" not in place.text else unknown(place, AT_RUN_TIME)


def setting(path: str, value: Node | None) -> Iterator[Layer]:
    """As `--set` gives it. An index would need the list that it changes."""
    if value and re.fullmatch(r"[\w-]+(?:\.[\w-]+){0,99}", path):
        for key in reversed(path.split(".")):
            value = mapped({key: derive(value, key=key)}, value)
        yield value
    elif re.search(r"(?i)schedule|cron|zone", path):
        yield Doubt(Why.NOT_MODELLED, "its timing is set by a parameter of the release")
