"""CronJob, CronWorkflow and Velero's Schedule."""

import re
from collections.abc import Iterable, Iterator

from dstlint.base import lazy
from dstlint.base.paths import join
from dstlint.documents.nodes import Node, Trail, select
from dstlint.documents.templates import MASK
from dstlint.expressions.durations import UNIT_SECONDS
from dstlint.model.schedule import Guard, Schedule, StrayZone, Value
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import RESOURCE, Scene
from dstlint.readers.core.values import Expand
from dstlint.readers.core.zone_keys import is_zone_key
from dstlint.readers.generic.walk import walk
from dstlint.schedulers.traits import Clock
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
_GUARD = lazy.regex(
    r"\{\{=(?:cronworkflow\.lastScheduledTime==nil\|\|)?\(now\(\)-cronworkflow\.lastScheduledTime\)"
    r"\.(Seconds|Minutes|Hours)\(\)>=?([0-9]{1,9}(?:\.[0-9]+)?)\}\}"
)
_MENTIONS_ZONE = lazy.regex(r"TZ\b|[zZ]one")


def layout_for(resource: Node) -> Layout | None:
    kind, group = resource.text_at("kind"), resource.text_at("apiVersion").partition("/")[0]
    if kind == "CronJob" and (not group or MASK in group or "{" in group):
        group = "batch"
    return _BY_KIND.get((kind, group))


def manifest(context: Context, top: Trail, _: Scene) -> Iterator[Schedule] | None:
    return walk(context, top, RESOURCE) if "kind" in top[0].fields else None


def read(context: Context, trail: Trail, scene: Scene) -> Iterable[Schedule] | None:
    if layout := layout_for(trail[-1]):
        return _read(context, layout, trail, scene.expand)
    return () if trail[-1].text_at("kind") == "CustomResourceDefinition" else None


def _read(context: Context, layout: Layout, trail: Trail, expand: Expand) -> Iterator[Schedule]:
    resource = trail[-1]
    for schedule in layouts.read((layout,), trail, expand):
        if description := resource.text_at("metadata.annotations.description"):
            schedule = schedule._replace(prose=(*schedule.prose, description))
        if layout is _CRON_JOB and _is_patch(context, resource):
            # The zone and the policy may well be in the base that it patches.
            yield schedule.with_runner(clock=Clock.UNKNOWN)._replace(unset_concurrency=None)
        elif layout is _CRON_JOB and schedule.zone is None:
            yield schedule._replace(stray_zones=(*schedule.stray_zones, *_nested_zones(resource)))
        elif "lastScheduledTime" in resource.text_at("spec.when"):
            yield schedule._replace(guard=_guard(resource, schedule))
        else:
            yield schedule


def _guard(workflow: Node, schedule: Schedule) -> Guard:
    """Argo's `when`, in the form that its documentation gives."""
    form = _GUARD.fullmatch("".join(workflow.text_at("spec.when").split()))
    texts = (trail[-1].text or "" for trail in select((workflow,), "spec.schedules"))
    others = tuple(text for text in texts if text != schedule.expression.text)
    return Guard(int(float(form[2]) * UNIT_SECONDS[form[1][0].lower()]) if form else None, others)


def _is_patch(context: Context, resource: Node) -> bool:
    """Whether a Kustomize file next to it, or one folder up, lists it as a patch."""
    folder, _, name = resource.source.path.rpartition("/")
    above, _, inner = folder.rpartition("/")
    return any(
        path in context.derived(_patch_list, home)
        for home, path in ((folder, name), (above, f"{inner}/{name}"))
    )


def _patch_list(context: Context, folder: str) -> set[str]:
    source = context.source(join(folder, "kustomization.yaml"))
    sections = re.findall(
        r"(?m)^patches\w*:.*\n((?:[ \t#-].*\n?|\r?\n)*)", source.text if source else ""
    )
    return {path.removeprefix("./") for path in re.findall(r"[\w./-]+", "".join(sections))}


def _nested_zones(resource: Node) -> Iterator[StrayZone]:
    """A container's `TZ`, or `timeZone` at the wrong depth."""
    template = resource.find("spec.jobTemplate")
    if template is None or not _MENTIONS_ZONE.search(
        template.source.text, template.start, template.end
    ):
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
