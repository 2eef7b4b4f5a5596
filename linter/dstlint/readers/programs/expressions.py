"""From the values in a program to the expression of a schedule."""

import re
from collections.abc import Sequence
from functools import partial

from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME, Why
from dstlint.model.schedule import Retarget, Runner, Value, presumed_daemons
from dstlint.readers.core.derived import Deferred, derive, history, value_of
from dstlint.readers.core.values import no_references, resolve
from dstlint.readers.evaluation.data import (
    is_list,
    made,
    member,
    scalar,
    unknown,
)
from dstlint.readers.programs.folding import path_of
from dstlint.times.units import DAY, HOUR, MINUTE, WEEKDAY_NAMES


def value_at(node: Node) -> Value:
    """It stands where it is used, and can be edited only if it is a literal there."""
    found = resolve(node, no_references, is_keyword=True) or Value(None, node.span, AT_RUN_TIME)
    if found.text is None:
        is_vague = found.doubt is None or found.doubt.why in (Why.COMPUTED, Why.TEMPLATED)
        return found._replace(doubt=AT_RUN_TIME if is_vague else found.doubt)
    return found._replace(literal=()) if found.origins else found


def each(node: Node | None) -> list[Node]:
    """A list stands for its items."""
    value = node and value_of(node)
    if value is None or not is_list(value):
        return [node] if node else []
    is_here = not history(value).trace
    return [
        item if is_here else Deferred(node or item, partial(member, value, item))
        for item in value.items
    ]


def cron_of(fields: Sequence[Node | str], at: Node, form: str = "{}") -> Value:
    """It stands on the first field that is written. A field may be a list."""
    written = [field for field in fields if isinstance(field, Node)]
    place = min((value_at(field).span for field in written), key=lambda s: s.start, default=at.span)
    values = [
        [Value(field, place)] if isinstance(field, str) else list(map(value_at, each(field)))
        for field in fields
    ]
    flat = [value for field in values for value in field]
    origins = tuple(dict.fromkeys(origin for value in flat for origin in value.origins))
    if doubtful := next((value for value in flat if value.text is None), None):
        return Value(None, place, doubtful.doubt, origins=origins)
    texts = (",".join((value.text or "").replace(" ", "") for value in field) for field in values)
    literal = tuple(f[0].literal[0] if len(f) == 1 and f[0].literal else None for f in values)
    inputs = tuple(each for value in flat for each in value.inputs)
    text = form.format(" ".join(texts))
    return Value(text, place, None, literal * (form == "{}"), origins, inputs=inputs)


def weekday_number(node: Node) -> Node:
    """For a library's constant such as `DayOfWeek.Monday`, with Sunday as 0."""
    name = path_of(value_of(node)).rpartition(".")[2].title()
    return made(WEEKDAY_NAMES.index(name), node) if name in WEEKDAY_NAMES else node


def clock_fields(node: Node) -> list[Node]:
    """The minute and the hour of `02:30`, each still editable where it stands."""
    value = value_of(node)
    time = re.fullmatch(r"\s*([0-9]{1,2})(?::([0-9]{1,2}))?(?::[0-9]{2})?\s*", value.text or "")
    if value.tag or time is None:
        return [unknown(node, AT_RUN_TIME)] * 2
    start = value.source.text.rfind(time[0], value.start, value.end)

    def field(group: int) -> Node:
        digits = Node(value.source, start + time.start(group), start + time.end(group))
        is_written = time[group] and start >= 0 and history(value).inputs is None
        own = derive(
            value, text=time[group] or "0", inputs=(), literal=digits if is_written else None
        )
        return Deferred(node, lambda: own)

    return [field(2), field(1)]


def is_number(node: Node) -> bool:
    value = value_of(node)
    return not value.tag and type(scalar(value)) in (int, float)


def interval_of(node: Node, unit: float = 1) -> Value:
    """Written as `every 90m`, whatever the library's own way is."""
    value, amount = value_at(node), scalar(value_of(node))
    if value.text is None or not isinstance(amount, int | float):
        return value._replace(text=value.text and f"every {value.text}", literal=())
    seconds = max(int(amount * unit), 1)
    size, letter = next(
        (s, c) for s, c in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s")) if seconds % s == 0
    )
    return value._replace(text=f"every {seconds // size}{letter}", literal=())


def host_cron(*, needs_cronie: bool = False) -> Runner:
    """For a job that is written into the host's crontab."""
    presumed = presumed_daemons(needs_cronie=needs_cronie)
    return Runner(presumed[0], Retarget.OPTION, presumed)
