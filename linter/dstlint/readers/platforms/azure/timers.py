"""The timers in `function.json`, and the jobs of Container Apps."""

from dstlint.documents.nodes import Trail
from dstlint.model.doubts import AT_RUN_TIME, TEMPLATED, Doubt
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.repository import function_app_zone
from dstlint.readers.core.scene import Scene

_TIMER = Layout(
    "azure-functions", "bindings", "schedule", when="type=timerTrigger", off=("^disabled=true",)
)
_CONTAINER_JOB = Layout(
    "azure-container-apps",
    "",
    "scheduleTriggerConfig.cronExpression",
    off=("triggerType=Manual", "triggerType=Event"),
)


def function(context: Context, top: Trail, _: Scene) -> list[Schedule] | None:
    return [
        _doubted(job, "%", AT_RUN_TIME)._replace(host_zone=function_app_zone(context))
        for job in layouts.read_document(_TIMER, top=top) or ()
    ] or None


def container_job(_: Context, trail: Trail, scene: Scene) -> list[Schedule] | None:
    jobs = layouts.read((_CONTAINER_JOB,), trail, scene.expand)
    return [_doubted(job, "[", TEMPLATED) for job in jobs] or None


def _doubted(job: Schedule, sign: str, doubt: Doubt) -> Schedule:
    """`%` starts the name of a setting, and `[` an expression of an ARM template."""
    span = job.expression.span
    return job._replace(expression=Value(None, span, doubt)) if span.text[1:2] == sign else job
