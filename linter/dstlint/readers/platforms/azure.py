"""The recurrences of Data Factory and Logic Apps, and the timers in `function.json`."""

import re

from dstlint.documents.nodes import Node, Trail
from dstlint.model.doubts import AT_RUN_TIME, TEMPLATED, Doubt, Why
from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.fields import interval_of
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.repository import function_app_zone
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import Unresolved
from dstlint.times.names import iana_name
from dstlint.times.units import parse_moment

_TIMER = Layout(
    "azure-functions", "bindings", "schedule", when="type=timerTrigger", off=("^disabled=true",)
)
_ELAPSED = {"second": "s", "minute": "m", "hour": "h"}
_DAYS = {"day": "d", "week": "w"}
_FROM_FIRST_RUN = Doubt(Why.AT_RUN_TIME, "its time of day is that of its first run")


def function(context: Context, top: Trail, _: Scene) -> list[Schedule] | None:
    return [
        job._replace(
            expression=Value(None, job.expression.span, AT_RUN_TIME)
            if job.expression.span.text.startswith('"%')  # the name of a setting
            else job.expression,
            host_zone=function_app_zone(context),
        )
        for job in layouts.read_document(_TIMER, top=top) or ()
    ] or None


def recurrence(_: Context, trail: Trail, __: Scene) -> list[Schedule] | None:
    holder = trail[-1]
    node = holder.fields["recurrence"]
    is_factory = holder.key == "typeProperties"
    is_trigger = is_factory or (len(trail) > 1 and trail[-2].key == "triggers")
    if not (is_trigger and {"frequency", "interval"} <= node.fields.keys()):
        return None
    if not re.match(r"[A-Za-z\[@$]", node.text_at("frequency")):  # Synapse's list of parameters
        return None
    place = node.find("schedule.hours|startTime") or node.fields["frequency"]
    written = node.fields.get("timeZone")
    zone = Value(iana_name(written.text), written.span) if written and written.text else None
    if zone and _is_computed(zone.text or ""):
        zone = Value(None, zone.span, TEMPLATED)
    # A connector's trigger polls at an interval, whatever else it is given.
    keeps_time = is_factory or holder.text_at("type").lower() == "recurrence"
    try:
        expression = _expression(node, place, keeps_time, zone)
    except Unresolved as error:
        expression = Value(None, place.span, error.doubt)
    job = len(trail) - (2 if is_factory and len(trail) > 1 else 1)
    schedule = Schedule(
        "",
        Runner("azure-data-factory" if is_factory else "azure-logic-apps"),
        expression,
        zone,
        enabled=trail[job].text_at("runtimeState") != "Stopped",
        is_interval=(expression.text or "").startswith("every "),
        has_random_minute=(expression.text or "").startswith("H "),
    )
    return [placed(schedule, (*trail, node, place), job)]


def _is_computed(text: str) -> bool:
    return text[:1] in ("[", "@", "$", "{")


def _expression(node: Node, place: Node, keeps_time: bool, zone: Value | None) -> Value:
    frequency, count = node.text_at("frequency").lower(), node.fields["interval"]
    if frequency in _ELAPSED or _is_computed(frequency):
        return interval_of(count, _ELAPSED.get(frequency))
    if _is_computed(node.text_at("startTime")) and not node.find("schedule.hours"):
        raise Unresolved(TEMPLATED)
    start = parse_moment(node.text_at("startTime"))
    if start and start.tzinfo and zone and zone.text != "UTC":
        start = None  # which of the two zones then counts is not documented
    hours = _listed(node, "hours") or (str(start.hour) if start else "")
    if not (hours and keeps_time):
        if zone is None and frequency in _DAYS:
            return interval_of(count, _DAYS[frequency])
        raise Unresolved(_FROM_FIRST_RUN)
    minutes = _listed(node, "minutes") or (str(start.minute) if start else "H")
    days, weekdays = "*", "*"
    if frequency == "week":
        weekdays = _listed(node, "weekDays") or (str(start.isoweekday() % 7) if start else "")
    elif frequency == "month":
        days = _listed(node, "monthDays") or (str(start.day) if start else "")
    is_plain = count.text == "1" and not node.find("schedule.monthlyOccurrences")
    if not (is_plain and days and weekdays and frequency in (*_DAYS, "month")):
        raise Unresolved(Doubt(Why.NOT_MODELLED, "the days of this recurrence are not modelled"))
    return Value(f"{minutes} {hours} {days.replace('-1', 'L')} * {weekdays}", place.span)


def _listed(recurrence: Node, key: str) -> str:
    schedule = recurrence.fields.get("schedule")
    node = schedule.fields.get(key) if schedule else None
    texts = [item.text or "" for item in node.items or (node,)] if node else []
    if (schedule and schedule.text) or any(map(_is_computed, texts)):
        raise Unresolved(TEMPLATED)
    return ",".join(re.sub(r"(?<=^[A-Z]{3}).*", "", text.upper()) for text in texts)
