"""`prefect.yaml`."""

from dstlint.documents.nodes import Trail, select
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.values import no_references

_SCHEDULE = Layout(
    "prefect",
    "deployments.schedules|deployments.schedule",
    "cron|interval|rrule",
    "timezone",
    off=("active=false",),
    start="anchor_date",
)
_BOTH_DAYS = Doubt(Why.NOT_MODELLED, "day_or: false is not modelled")


def read(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    return [
        schedule._replace(doubt=_BOTH_DAYS)
        if job[-1].text_at("day_or").lower() == "false"
        else schedule
        for job in select(top, _SCHEDULE.job)
        for schedule in layouts.read_job(_SCHEDULE, job, top, no_references)
    ] or None
