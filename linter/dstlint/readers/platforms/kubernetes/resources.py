"""CronJob, CronWorkflow and Velero's Schedule."""

from collections.abc import Iterable, Iterator

from dstlint.base import lazy
from dstlint.documents.nodes import Node, Trail, select
from dstlint.documents.templates import MASK
from dstlint.expressions.durations import UNIT_SECONDS
from dstlint.model.schedule import Guard, Schedule, StrayZone, Value
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Derived
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.zone_keys import is_zone_key
from dstlint.readers.platforms.kubernetes import k8tz
from dstlint.times.names import zone_names

_CRON_JOB = Layout(
    "kubernetes",
    "",
    "spec.schedule",
    "spec.timeZone",
    off=("spec.suspend=true",),
    concurrency="spec.concurrencyPolicy",
    concurrency_advice="concurrencyPolicy: Forbid (or Replace, or Allow if that is meant)",
    deadline="spec.jobTemplate.spec.activeDeadlineSeconds",
    refuses_empty_zone=True,
)
_BY_KIND = {
    ("CronJob", "batch"): _CRON_JOB,
    ("CronWorkflow", "argoproj.io"): _CRON_JOB._replace(
        scheduler="argo",
        expression="spec.schedules|spec.schedule",
        zone="spec.timezone",
        deadline="spec.workflowSpec.activeDeadlineSeconds",
        refuses_empty_zone=False,
    ),
    ("Schedule", "velero.io"): Layout("velero", "", "spec.schedule", off=("spec.paused=true",)),
}
# Its default concurrency policy is Forbid.
_CONTROLLER = Layout(
    "kubernetes",
    "",
    "cronjob.schedule",
    "cronjob.timeZone",
    off=("cronjob.suspend=true", "enabled=false"),
)
_GUARD = lazy.regex(
    r"\{\{=(?:cronworkflow\.lastScheduledTime==nil\|\|)?\(now\(\)-cronworkflow\.lastScheduledTime\)"
    r"\.(Seconds|Minutes|Hours)\(\)>=?([0-9]{1,9}(?:\.[0-9]+)?)\}\}"
)
_MENTIONS_ZONE = lazy.regex(r"TZ\b|[zZ]one|\*\w")  # an alias may stand for one


def layout_for(resource: Node) -> Layout | None:
    if "spec" not in resource.fields:  # such as a chart's values that choose a kind
        return None
    kind, group = resource.text_at("kind"), resource.text_at("apiVersion").partition("/")[0]
    if kind == "CronJob" and (not group or MASK in group or "{" in group):
        group = "batch"
    return _BY_KIND.get((kind, group))


def read(context: Context, trail: Trail, scene: Scene) -> Iterable[Schedule] | None:
    if layout := layout_for(trail[-1]):
        return _read(context, layout, trail, scene)
    return () if trail[-1].text_at("kind") == "CustomResourceDefinition" else None


def _read(context: Context, layout: Layout, trail: Trail, scene: Scene) -> Iterator[Schedule]:
    resource = trail[-1]
    for schedule in layouts.read((layout,), trail, scene.expand):
        if description := resource.text_at("metadata.annotations.description"):
            schedule = schedule._replace(prose=(*schedule.prose, description))
        if layout is _CRON_JOB:
            strays = () if schedule.zone else (*schedule.stray_zones, *_nested_zones(resource))
            yield k8tz.with_zone(
                context, schedule._replace(stray_zones=strays), resource, scene.cluster
            )
        elif "lastScheduledTime" in resource.text_at("spec.when"):
            yield schedule._replace(guard=_guard(resource, schedule))
        else:
            yield schedule


def app_template(context: Context, trail: Trail, scene: Scene) -> list[Schedule] | None:
    """A controller among the values of bjw-s's `app-template` chart, which renders a CronJob."""
    controller = trail[-1]
    if controller.text_at("type") != "cronjob" or not any(
        n.key.startswith("controller") for n in trail[-2:]
    ):
        return None
    return [
        k8tz.with_zone(context, schedule._replace(is_loose=True), controller, scene.cluster)
        for schedule in layouts.read((_CONTROLLER,), trail, scene.expand)
    ] or None


def _guard(workflow: Node, schedule: Schedule) -> Guard:
    """Argo's `when`, in the form that its documentation gives."""
    form = _GUARD.fullmatch("".join(workflow.text_at("spec.when").split()))
    texts = (trail[-1].text or "" for trail in select((workflow,), "spec.schedules"))
    others = tuple(text for text in texts if text != schedule.expression.text)
    return Guard(int(float(form[2]) * UNIT_SECONDS[form[1][0].lower()]) if form else None, others)


def _nested_zones(resource: Node) -> Iterator[StrayZone]:
    """A container's `TZ`, or `timeZone` at the wrong depth."""
    template = resource.find("spec.jobTemplate")
    if template is None:
        return
    text = template.rendered if isinstance(template, Derived) else template.span.text
    if text is not None and not _MENTIONS_ZONE.search(text):
        return
    pending = [template]
    seen: set[int] = set()
    while pending:
        node = pending.pop()
        value = node.fields.get("value")
        if node.text_at("name") == "TZ" and value and value.text in zone_names():
            yield StrayZone(Value(value.text, value.span), "container", "TZ")
        elif node.text in zone_names() and is_zone_key(node.key):
            yield StrayZone(Value(node.text, node.span), "key", node.key)
        if node.key not in ("annotations", "labels"):
            children = [
                child for child in (*node.fields.values(), *node.items) if id(child) not in seen
            ]
            seen.update(map(id, children))
            pending += reversed(children)
