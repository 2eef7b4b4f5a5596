"""The Serverless Framework."""

from collections.abc import Iterator

from dstlint.base.paths import name_of
from dstlint.documents.nodes import Trail, select
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import RESOURCE, Scene
from dstlint.readers.core.values import Expand
from dstlint.readers.generic.walk import walk
from dstlint.readers.platforms.aws import references

_SERVERLESS_RULE = Layout(
    "eventbridge-rule",
    "functions.*.events.schedule",
    "|rate",
    "timezone",
    off=("enabled=false",),
    when="method!=scheduler",
)
_SERVERLESS_SCHEDULE = _SERVERLESS_RULE._replace(
    scheduler="eventbridge-scheduler", when="method=scheduler"
)
_SERVERLESS_BRIDGE = Layout(
    "eventbridge-rule", "functions.*.events.eventBridge", "schedule", off=("enabled=false",)
)


def read(context: Context, top: Trail, _: Scene) -> list[Schedule] | None:
    root = top[0]
    is_named = name_of(root.source.path).lower().startswith("serverless")
    if "provider" not in root.fields or not ("service" in root.fields or is_named):
        return None
    scene = RESOURCE._replace(expand=references.serverless(root))
    is_aws = (root.text_at("provider.name") or root.text_at("provider") or "aws") == "aws"
    return [*(_events(top, scene.expand) if is_aws else ()), *walk(context, top, scene)]


def _events(service: Trail, expand: Expand) -> Iterator[Schedule]:
    yield from layouts.read((_SERVERLESS_SCHEDULE, _SERVERLESS_BRIDGE), service, expand)
    plugins = service[-1].fields.get("plugins")
    jobs = select(service, _SERVERLESS_RULE.job)
    for job, schedule in (
        (j, s) for j in jobs for s in layouts.read_job(_SERVERLESS_RULE, j, service, expand)
    ):
        method = layouts.value_at(job, "method", expand)
        if method and method.text is None:  # a zone is a sign of the method that takes one
            likely = (_SERVERLESS_SCHEDULE if schedule.zone else _SERVERLESS_RULE).scheduler
            yield schedule.with_runner(scheduler=likely, presumed=(likely,))
        elif schedule.zone is None:
            yield schedule.with_placement(zone_slot=None)
        elif plugins and "local-schedule" in plugins.span.text:  # the plugin converts the hours
            yield schedule._replace(
                doubt=Doubt(Why.NOT_MODELLED, "rewritten by serverless-local-schedule")
            )
        else:
            yield schedule._replace(zone_refusal="timezone needs `method: scheduler` beside it")
