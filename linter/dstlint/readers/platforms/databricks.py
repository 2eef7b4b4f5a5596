"""Databricks jobs, in a bundle, the API or Terraform."""

from collections.abc import Iterator

from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene

_SCHEDULE = Layout(
    "databricks", "", "quartz_cron_expression", "timezone_id", off=("pause_status=PAUSED",)
)


def read(_: Context, trail: Trail, scene: Scene) -> Iterator[Schedule]:
    return layouts.read((_SCHEDULE,), trail, scene.expand)
