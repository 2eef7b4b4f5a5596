"""Terraform and OpenTofu, as source or as a plan, and Nomad."""

import re
from collections.abc import Iterator
from contextlib import suppress

from dstlint.base.errors import Unreadable
from dstlint.base.source import Source
from dstlint.documents import hcl_tree
from dstlint.documents.nodes import Document, Node, Trail, select
from dstlint.model.schedule import Reading, Schedule, Value
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.holes import reading_with_holes
from dstlint.readers.core.kinds import Kind
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.values import Expand, follow, no_references
from dstlint.readers.generic import prefilter
from dstlint.readers.generic import walk as structured
from dstlint.readers.generic.by_value import Scene
from dstlint.readers.platforms.terraform.module import Module
from dstlint.schedulers.traits import Clock

_CRON_JOB = Layout(
    "kubernetes",
    "",
    "spec.schedule",
    "spec.timezone",
    off=("spec.suspend=true",),
    concurrency="spec.concurrency_policy",
    concurrency_advice='concurrency_policy = "Forbid" (or "Replace", or "Allow" if that is meant)',
    deadline="spec.job_template.spec.active_deadline_seconds",
)
_RESOURCES = {
    "aws_scheduler_schedule": Layout(
        "eventbridge-scheduler",
        "",
        "schedule_expression",
        "schedule_expression_timezone",
        off=("state=DISABLED",),
        start="start_date",
        end="end_date",
    ),
    "aws_cloudwatch_event_rule": Layout(
        "eventbridge-rule", "", "schedule_expression", off=("state=DISABLED", "is_enabled=false")
    ),
    "aws_autoscaling_schedule": Layout(
        "aws-autoscaling", "", "recurrence", "time_zone", start="start_time", end="end_time"
    ),
    "aws_appautoscaling_scheduled_action": Layout(
        "aws-app-autoscaling", "", "schedule", "timezone", start="start_time", end="end_time"
    ),
    "aws_backup_plan": Layout("aws-backup", "rule", "schedule", "schedule_expression_timezone"),
    "aws_ssm_maintenance_window": Layout(
        "aws-ssm",
        "",
        "schedule",
        "schedule_timezone",
        off=("enabled=false",),
        start="start_date",
        end="end_date",
    ),
    "aws_glue_trigger": Layout("aws-glue", "", "schedule", off=("enabled=false",)),
    "google_cloud_scheduler_job": Layout(
        "cloud-scheduler", "", "schedule", "time_zone", off=("paused=true",)
    ),
    "kubernetes_cron_job": _CRON_JOB,
    "kubernetes_cron_job_v1": _CRON_JOB,
}
_EVENTBRIDGE_MODULE = {
    "schedules": _RESOURCES["aws_scheduler_schedule"]._replace(
        zone="timezone", off=("state=false", "^create=false", "^create_schedules=false")
    ),
    "rules": _RESOURCES["aws_cloudwatch_event_rule"]._replace(
        off=(
            "enabled=false",
            "state=false",
            "state=DISABLED",
            "^create=false",
            "^create_rules=false",
        )
    ),
}
_NOMAD = Layout(
    "nomad",
    "job.*",
    "periodic.crons|periodic.cron",
    "periodic.time_zone",
    off=("periodic.enabled=false",),
    concurrency="periodic.prohibit_overlap",
    concurrency_advice="prohibit_overlap = true (or false if that is meant)",
)


def read(context: Context, source: Source) -> Reading:
    document, schedules = _read_resources(context, source)
    schedules += _loose_locals(context, source, document.roots)
    holes = [hole for hole in document.holes if _is_likely(hole.span.text)]
    return reading_with_holes(source, schedules, holes)


def _read_resources(context: Context, source: Source) -> tuple[Document, list[Schedule]]:
    blocks = hcl_tree.top_level_blocks(source.text)
    if context.prefilters:
        texts = {block: source.text[block[0] : block[1]] for block in blocks}
        blocks = [
            b
            for b, text in texts.items()
            if not text.startswith(("variable", "output")) and _is_likely(text)
        ]
    document = hcl_tree.parse_blocks(source, blocks)
    expand = Module.of(context, source).expand
    return document, [
        found for root in document.roots for found in _read_block(context, root, expand)
    ]


def _loose_locals(context: Context, source: Source, roots: list[Node]) -> list[Schedule]:
    """Schedules in `locals` that reach their resource in a way that we cannot follow."""
    scene = Scene(clock=Clock.UNKNOWN, is_job_list=False)
    trails = (trail for root in roots for trail in select((root,), "locals"))
    found = [
        s for trail in trails for s in structured.walk(context, trail, scene) if s.expression.text
    ]
    if not found:
        return []
    folder = source.path.rpartition("/")[0]
    used = context.remember("used values", folder, lambda: _used_values(context, folder))
    return [s for s in found if (source.path, s.expression.span.end) not in used]


def _used_values(context: Context, folder: str) -> set[tuple[str, int]]:
    used = set()
    for source in filter(None, map(context.source, context.module_files(folder))):
        if source.path.endswith((".tf", ".tofu")) and _is_likely(source.text):
            with suppress(Unreadable):  # it is reported when the file's own turn comes
                for value in (s.expression for s in _read_resources(context, source)[1]):
                    used |= {(span.path, span.end) for span in (value.span, *value.origins)}
    return used


def _is_likely(block: str) -> bool:
    return prefilter.text_seems_to_hold_schedules("", Kind.HCL, block)


def read_json(context: Context, root: Node) -> Iterator[Schedule]:
    """A `.tf.json` file, or what `terraform show -json` prints."""
    yield from _read_block(context, root, Module.of(context, root.source).expand, only_known=True)
    unknown = {
        change[-1].text_at("address"): change[-1].find("change.after_unknown")
        for change in select((root,), "resource_changes")
    }
    modules = list(select((root,), "planned_values.root_module|values.root_module"))
    for module in modules:
        modules += select(module, "child_modules")
        for trail in select(module, "resources"):
            resource = trail[-1]
            if resource.text_at("mode") != "data" and "values" in resource.fields:
                yield from _read_planned(context, trail, unknown.get(resource.text_at("address")))


def _read_planned(context: Context, trail: Trail, unknown: Node | None) -> Iterator[Schedule]:
    resource = trail[-1]
    kind, name = resource.text_at("type"), resource.text_at("address")
    found = _read_resource(context, kind, (*trail, resource.fields["values"]), no_references)
    layout = _RESOURCES.get(kind)
    paths = {"expression": layout.expression, "zone": layout.zone} if layout else {}
    late = {
        part: Value(None, node.span, "known only after apply")
        for part, path in paths.items()
        if unknown and path and (node := unknown.find(path)) and node.text == "true"
    }
    if layout and "expression" in late:
        yield Schedule(name, layout.scheduler, late["expression"])
    for schedule in found:
        # A plan is generated, so nothing in it is a place to edit.
        expression = schedule.expression._replace(literal=())
        zone = late.get("zone") or (schedule.zone and schedule.zone._replace(literal=()))
        yield schedule._replace(name=name, expression=expression, zone=zone)


def _read_block(
    context: Context, root: Node, expand: Expand, *, only_known: bool = False
) -> Iterator[Schedule]:
    for trail in select((root,), "resource.*.*|data.*.*"):
        kind = next(node.key for node in trail[2:] if node.key)
        yield from _read_resource(
            context, kind if trail[1].key == "resource" else "", trail, expand
        )
    for trail in select((root,), "module.*"):
        if re.search(
            r"terraform-aws-modules/(?:terraform-aws-)?eventbridge", trail[-1].text_at("source")
        ):
            yield from _read_eventbridge_module(trail, expand)
        else:
            yield from _read_resource(context, "", trail, expand)
    if "job" in root.fields:
        yield from layouts.read((_NOMAD,), (root,), expand)
    known = {"resource", "data", "module", "job", "variable", "locals", "output"}
    if not only_known and not known & root.fields.keys():  # variable files, Terragrunt inputs
        yield from _read_resource(context, "", (root,), expand)


def _read_resource(context: Context, kind: str, trail: Trail, expand: Expand) -> Iterator[Schedule]:
    layout = _RESOURCES.get(kind)
    if layout is None:
        return structured.walk(context, trail, Scene(expand, Clock.CLUSTER, is_job_list=False))
    return layouts.read((layout._replace(off=(*layout.off, "^count=0")),), trail, expand)


def _read_eventbridge_module(module: Trail, expand: Expand) -> Iterator[Schedule]:
    for key, layout in _EVENTBRIDGE_MODULE.items():
        written = module[-1].fields.get(key)
        if written is None:
            continue
        jobs = follow(written, expand)
        if jobs.tag and key == "schedules":
            yield Schedule(module[-1].key, layout.scheduler, Value(None, written.span, "computed"))
        for job in jobs.fields.values():
            for schedule in layouts.read_job(layout, (*module, jobs, job), module, expand):
                yield schedule._replace(also_depends_on=(written.source.path,))
