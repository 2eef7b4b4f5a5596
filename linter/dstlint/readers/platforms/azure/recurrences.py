"""The recurrences of Data Factory and Logic Apps."""

import re

from dstlint.base.source import Span
from dstlint.documents.nodes import Node, Trail
from dstlint.documents.templates import MASK
from dstlint.model.doubts import COMPUTED, TEMPLATED, Doubt, Why
from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import history, value_of
from dstlint.readers.core.fields import interval_of
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import Unresolved, no_references, resolve, setting_of
from dstlint.times.names import iana_name
from dstlint.times.units import parse_moment

_ELAPSED = {"second": "s", "minute": "m", "hour": "h"}
_DAYS = {"day": "d", "week": "w"}
_FROM_FIRST_RUN = Doubt(Why.AT_RUN_TIME, "its time of day is that of its first run")


def read(_: Context, trail: Trail, __: Scene) -> list[Schedule] | None:
    holder = trail[-1]
    written = holder.fields["recurrence"]
    node = value_of(written)
    is_factory = holder.key == "typeProperties"
    is_trigger = is_factory or (len(trail) > 1 and trail[-2].key == "triggers")
    if not (is_trigger and (node.tag or {"frequency", "interval"} <= node.fields.keys())):
        return None
    frequency = node.fields.get("frequency", written)
    if not (frequency.tag or re.match(r"[A-Za-z\[@$]", frequency.text or "")):
        return None  # Synapse's list of parameters
    # A connector's trigger polls at an interval, whatever else it is given.
    kind = value_of(holder.fields.get("type", holder))
    keeps_time = is_factory or (kind.text or "").lower() == "recurrence"
    job = len(trail) - (2 if is_factory and len(trail) > 1 else 1)
    schedule = job_of((*trail, node), job, is_factory=is_factory, keeps_time=keeps_time)
    return [schedule._replace(enabled=trail[job].text_at("runtimeState") != "Stopped")]


def job_of(trail: Trail, job: int, *, is_factory: bool, keeps_time: bool = True) -> Schedule:
    """Of the recurrence at the end of the trail."""
    node = trail[-1]
    place = node.find("schedule.hours|startTime") or node.fields.get("frequency", node)
    zone = _zone(node)
    span = (setting_of(place) or place).span
    try:
        expression = _expression(node, span, keeps_time, zone)
    except Unresolved as error:
        expression = Value(None, span, error.doubt)
    origins = tuple(step.holder.entry for step in history(value_of(place)).trace)
    schedule = Schedule(
        "",
        Runner("azure-data-factory" if is_factory else "azure-logic-apps"),
        expression._replace(origins=origins),
        zone,
        is_interval=(expression.text or "").startswith("every "),
        has_random_minute=(expression.text or "").startswith("H "),
    )
    return placed(schedule, (*trail, place), job)


def _zone(recurrence: Node) -> Value | None:
    if recurrence.tag:
        return Value(None, recurrence.span, COMPUTED)
    written = recurrence.fields.get("timeZone") or recurrence.fields.get(MASK)
    zone = resolve(written, no_references, is_keyword=True) if written else None
    if zone is None or zone.text is None:
        return zone
    if _is_computed(zone.text):
        return Value(None, zone.span, TEMPLATED)
    return Value(iana_name(zone.text), zone.span, origins=zone.origins) if zone.text else None


def _is_computed(text: str) -> bool:
    return text[:1] in ("[", "@", "$", "{")


def _known(written: Node) -> Node:
    """Raises Unresolved."""
    node = value_of(written)
    if node.tag or MASK in node.fields:
        raise Unresolved(history(node).doubt or COMPUTED)
    if _is_computed(node.text or ""):
        raise Unresolved(TEMPLATED)
    return node


def _at(recurrence: Node, path: str) -> Node | None:
    node = _known(recurrence)
    for key in path.split("."):
        if key not in node.fields:
            return None
        node = _known(node.fields[key])
    return node


def _text(recurrence: Node, path: str) -> str:
    """A list has commas between its items."""
    node = _at(recurrence, path)
    return ",".join(_known(item).text or "" for item in node.items or (node,)) if node else ""


def _expression(node: Node, span: Span, keeps_time: bool, zone: Value | None) -> Value:
    frequency, count = _text(node, "frequency").lower(), _known(node.fields["interval"])
    if frequency in _ELAPSED:
        return interval_of(count, _ELAPSED[frequency])
    hours, minutes = (_text(node, f"schedule.{key}") for key in ("hours", "minutes"))
    try:
        start = parse_moment(_text(node, "startTime"))
    except Unresolved:
        if not hours:
            raise
        start = None
    if start and start.tzinfo and zone and zone.text != "UTC":
        start = None  # which of the two zones then counts is not documented
    hours = hours or (str(start.hour) if start else "")
    if not (hours and keeps_time):
        if zone is None and frequency in _DAYS:
            return interval_of(count, _DAYS[frequency])
        raise Unresolved(_FROM_FIRST_RUN)
    minutes = minutes or (str(start.minute) if start else "H")
    days, weekdays = "*", "*"
    if frequency == "week":
        named = re.sub(r"\b([A-Z]{3})[A-Z]*", r"\1", _text(node, "schedule.weekDays").upper())
        weekdays = named or (str(start.isoweekday() % 7) if start else "")
    elif frequency == "month":
        days = _text(node, "schedule.monthDays") or (str(start.day) if start else "")
    occurrences = _at(node, "schedule.monthlyOccurrences")
    is_plain = count.text == "1" and not (occurrences and (occurrences.items or occurrences.fields))
    if not (is_plain and days and weekdays and frequency in (*_DAYS, "month")):
        raise Unresolved(Doubt(Why.NOT_MODELLED, "the days of this recurrence are not modelled"))
    return Value(f"{minutes} {hours} {days.replace('-1', 'L')} * {weekdays}", span)
