"""A platform as a few paths into a tree, and the one reader that follows them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dstlint.documents.nodes import TRUTH_WORDS, Node, Trail, select
from dstlint.documents.templates import MASK
from dstlint.model.doubts import COMPUTED, TEMPLATED, Doubt, Why
from dstlint.model.schedule import (
    Concurrency,
    Placement,
    Runner,
    Schedule,
    StrayZone,
    Value,
    ZoneSlot,
)
from dstlint.readers.core.surroundings import descriptions, placed
from dstlint.readers.core.values import Expand, follow, keyword_of, no_references, resolve
from dstlint.readers.core.zone_keys import names_zone
from dstlint.times.units import Instant, parse_moment, to_instant

_NEARBY_KEYS = 50  # a larger mapping is a list of jobs, not a job's own settings
NO_SCHEDULE = Doubt(Why.NO_VALUE, "default is not a schedule")


class Layout(NamedTuple):
    """Paths are as for `select`. All but `job` start at the job; a `^` starts at the resource."""

    scheduler: str
    job: str
    expression: str
    zone: str = ""
    off: tuple[str, ...] = ()  # conditions, each `path=value`, of which one disables the job
    when: str = ""  # a condition for this layout to apply; `!=` negates it
    start: str = ""
    end: str = ""
    days_later: str = ""
    concurrency: str = ""  # a setting whose default lets runs pile up
    concurrency_advice: str = ""
    deadline: str = ""
    zone_advice: str = ""  # what would take a zone, where this has no key for one
    refuses_empty_zone: bool = False  # others take it for none


def read(layouts: Iterable[Layout], resource: Trail, expand: Expand) -> Iterator[Schedule]:
    for layout in layouts:
        for job in select(resource, layout.job):
            yield from read_job(layout, job, resource, expand)


def read_document(*layouts: Layout, top: Trail) -> list[Schedule] | None:
    """For a format without references. None lets the next platform try."""
    return list(read(layouts, top, no_references)) or None


def read_job(layout: Layout, job: Trail, resource: Trail, expand: Expand) -> Iterator[Schedule]:
    if layout.when and not holds(layout.when, job, resource, expand):
        return
    for trail in _expressions(job, layout.expression, expand):
        if expression := expression_at(trail[-1], expand):
            schedule = _schedule(layout, expression, trail, job, resource, expand)
            yield placed(schedule, trail, len(job) - 1)


def _expressions(job: Trail, paths: str, expand: Expand) -> Iterator[Trail]:
    for trail in select(job, paths):
        target = follow(trail[-1], expand)
        yield from select((*trail[:-1], target), "") if target.items else [trail]


def expression_at(node: Node, expand: Expand) -> Value | None:
    value = resolve(node, expand)
    if value and value.text is not None and not re.search(r"[0-9*@]|every|ly$", value.text, re.I):
        if value.origins:  # a default such as "" or "none", which a caller has to replace
            return Value(None, value.span, NO_SCHEDULE, origins=value.origins)
        return value if value.text else None
    return value


def value_at(job: Trail, path: str, expand: Expand) -> Value | None:
    node = job[-1].find(path) if path else None
    return resolve(node, expand) if node else None


def holds(condition: str, job: Trail, resource: Trail, expand: Expand) -> bool:
    path, _, wanted = condition.partition("=")
    node = (resource if path[0] == "^" else job)[-1].find(path.strip("^!"))
    text = keyword_of(node, expand) if node else ""
    return (TRUTH_WORDS.get(text, text) == wanted.lower()) != path.endswith("!")


def _schedule(
    layout: Layout, expression: Value, trail: Trail, job: Trail, resource: Trail, expand: Expand
) -> Schedule:
    zone = value_at(job, layout.zone, expand)
    if zone and zone.text == "" and (zone.origins or not layout.refuses_empty_zone):
        zone = None
    holder = job[-1].find(layout.zone.rpartition(".")[0]) if "." in layout.zone else job[-1]
    unseen = holder.fields.get(MASK) if holder and layout.zone else None  # it may have more keys
    if zone is None and unseen:
        zone = Value(None, unseen.span, TEMPLATED)
    later = value_at(job, layout.days_later, expand)
    is_number = later and re.fullmatch(r"[0-9]{1,2}", later.text or "")
    return Schedule(
        "",
        Runner(layout.scheduler),
        expression,
        zone,
        enabled=not any(holds(condition, job, resource, expand) for condition in layout.off),
        days_later=int(is_number[0]) if is_number else 0,
        doubt=(later.doubt or COMPUTED) if later and not is_number else None,
        start=_instant(value_at(job, layout.start, expand)),
        end=_instant(value_at(job, layout.end, expand)),
        placement=Placement(zone_slot=_zone_slot(layout, trail, job)),
        stray_zones=() if zone else _stray_zones(trail, max(len(job) - 3, len(resource) - 1)),
        prose=tuple(
            descriptions(job[len(resource) - 1 : -1])
        ),  # such as that of an event's function
        unset_concurrency=None if unseen else _unset_concurrency(layout, job, expand),
    )


def _instant(value: Value | None) -> Instant | None:
    if value is None or value.text is None:
        return None
    if re.fullmatch(r"[0-9]{9,10}(\.[0-9]*)?", value.text):  # the AWS API writes epoch seconds
        return Instant(float(value.text))
    moment = parse_moment(value.text)
    return to_instant(moment) if moment else None


def _zone_slot(layout: Layout, trail: Trail, job: Trail) -> ZoneSlot | None:
    if not layout.zone:
        return ZoneSlot(layout.zone_advice) if layout.zone_advice else None
    *parents, key = layout.zone.split(".")
    keyed = [node for node in trail[len(job) :] if node.key]
    is_beside = [node.key for node in keyed[:-1]] == parents and keyed
    holder = job[-1].find(".".join(parents)) if parents else job[-1]
    if empty := holder and holder.fields.get(key):
        is_blank = not (empty.text or empty.tag or empty.fields or empty.items)
        return ZoneSlot(key, blank=empty.entry if is_blank else None)
    return ZoneSlot(key, keyed[-1].entry if is_beside else None)


def _stray_zones(trail: Trail, depth: int) -> tuple[StrayZone, ...]:
    holders = [*trail[depth:-1]]
    for holder in trail[depth:-1]:  # a zone written as a list item of its own
        holders += [
            item
            for item in holder.items[:_NEARBY_KEYS]
            if "timezone" in item.fields and len(item.fields) == 1
        ]
    return tuple(
        StrayZone(Value(node.text, node.span), "key", node.key)
        for holder in holders
        if len(holder.fields) <= _NEARBY_KEYS
        for node in holder.fields.values()
        if node.text and names_zone(node)
    )


def _unset_concurrency(layout: Layout, job: Trail, expand: Expand) -> Concurrency | None:
    if not layout.concurrency or value_at(job, layout.concurrency, expand):
        return None
    deadline = value_at(job, layout.deadline, expand)
    seconds = deadline.text if deadline and deadline.text else ""
    is_number = re.fullmatch(r"[0-9]{1,9}", seconds)
    return Concurrency(layout.concurrency_advice, int(seconds) if is_number else None)
