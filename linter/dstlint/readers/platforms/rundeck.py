"""Rundeck's job definitions."""

from dstlint.documents.nodes import Node, Trail
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.fields import joined
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import no_references, resolve


def read(_: Context, trail: Trail, __: Scene) -> list[Schedule] | None:
    job = trail[-1]
    whole = job.find("schedule.crontab")
    place = whole or job.find("schedule.time.hour")
    if place is None:
        return None
    schedule, zone = job.fields["schedule"], job.fields.get("timeZone")
    found = Schedule(
        "",
        Runner("quartz", presumed=("quartz",)),
        joined([whole], whole) if whole else _from_fields(schedule, place),
        resolve(zone, no_references) if zone and zone.text else None,
        enabled=job.text_at("scheduleEnabled") != "false",
    )
    return [placed(found, (*trail, schedule, place), len(trail) - 1)]


def _from_fields(schedule: Node, hour: Node) -> Value:
    month_day = schedule.find("dayofmonth.day")
    fields = (
        schedule.find("time.seconds") or "0",
        schedule.find("time.minute") or "0",
        hour,
        month_day or "?",
        schedule.find("month") or "*",
        "?" if month_day else schedule.find("weekday.day") or "*",
    )
    expression = joined(fields, hour)
    if expression.text and len(expression.text.split()) > len(fields):
        return Value(None, hour.span, Doubt(Why.NOT_UNDERSTOOD, "a field holds a blank"))
    return expression
