"""Databricks jobs, in a bundle, the API or Terraform."""

from collections.abc import Iterator

from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Runner, Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.fields import interval_of
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed

_SCHEDULE = Layout(
    "databricks", "", "quartz_cron_expression", "timezone_id", off=("pause_status=PAUSED",)
)


_UNITS = {"HOURS": "h", "DAYS": "d", "WEEKS": "w"}


def periodic(_: Context, trail: Trail, __: Scene) -> list[Schedule] | None:
    trigger = trail[-1]
    count, unit = trigger.find("periodic.interval"), trigger.text_at("periodic.unit")
    if count is None or not unit or trigger.key != "trigger":
        return None
    schedule = Schedule(
        "",
        Runner("databricks"),
        interval_of(count, _UNITS.get(unit.upper())),
        enabled=trigger.text_at("pause_status") != "PAUSED",
        is_interval=True,
    )
    return [placed(schedule, (*trail, trigger.fields["periodic"], count), max(len(trail) - 2, 0))]


def read(_: Context, trail: Trail, scene: Scene) -> Iterator[Schedule]:
    return layouts.read((_SCHEDULE,), trail, scene.expand)
