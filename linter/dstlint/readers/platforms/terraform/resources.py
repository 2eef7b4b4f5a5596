"""The schedules in Terraform's and OpenTofu's blocks."""

import re
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import folder_of
from dstlint.base.source import Source
from dstlint.documents.hcl_tree import HclFile
from dstlint.documents.nodes import Node, Trail, select
from dstlint.model.doubts import COMPUTED
from dstlint.model.schedule import Reading, Runner, Schedule, Value
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.holes import reading_with_holes
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.values import Expand, follow
from dstlint.readers.generic.walk import walk
from dstlint.readers.platforms import nomad
from dstlint.readers.platforms.terraform.module import Module, module_files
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
RESOURCES = {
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
        days_later="schedule_offset",
        start="start_date",
        end="end_date",
    ),
    "aws_glue_trigger": Layout("aws-glue", "", "schedule", off=("enabled=false",)),
    "google_cloud_scheduler_job": Layout(
        "cloud-scheduler", "", "schedule", "time_zone", off=("paused=true",)
    ),
    "kubernetes_cron_job": _CRON_JOB._replace(
        zone="", zone_advice="kubernetes_cron_job_v1's timezone"
    ),
    "kubernetes_cron_job_v1": _CRON_JOB,
}
_EVENTBRIDGE_MODULE = {
    "schedules": RESOURCES["aws_scheduler_schedule"]._replace(
        zone="timezone", off=("state=false", "^create=false", "^create_schedules=false")
    ),
    "rules": RESOURCES["aws_cloudwatch_event_rule"]._replace(
        off=(
            "enabled=false",
            "state=false",
            "state=DISABLED",
            "^create=false",
            "^create_rules=false",
        )
    ),
}
_MAY_HOLD_SCHEDULE = lazy.regex(r"schedul|cron|recurrence|at\(|rate\(|\* +[^ ]+ |[ \t]\*|@", re.I)
_SETS_SCHEDULE = lazy.regex(r'(?:schedul|cron|recurrence)\w*"?\s*[=:]|(?:cron|rate)\(|\* \*', re.I)


def users(context: Context, path: str) -> list[str]:
    return context.derived(module_files, folder_of(path))


def read(context: Context, source: Source) -> Reading:
    file = source.parsed(HclFile)
    document = file.parse(
        block
        for block in file.blocks
        if block.heading[:1] not in (("variable",), ("output",))
        and _MAY_HOLD_SCHEDULE.search(source.text, block.start, block.end)
    )
    expand = Module.of(context, source).expand
    schedules = [found for root in document.roots for found in _read_block(context, root, expand)]
    # These reach their resource in a way that we cannot follow, unless it turns out to use them.
    scene = Scene(clock=Clock.UNKNOWN, is_job_list=False)
    for trail in (trail for root in document.roots for trail in select((root,), "locals")):
        schedules += [found for found in walk(context, trail, scene) if found.expression.text]
    holes = [hole for hole in document.holes if _SETS_SCHEDULE.search(hole.span.text)]
    return reading_with_holes(source, schedules, holes)


def read_json(context: Context, top: Trail, _: Scene) -> Iterator[Schedule]:
    return _read_block(context, top[0], Module.of(context, top[0].source).expand, only_known=True)


def _read_block(
    context: Context, root: Node, expand: Expand, *, only_known: bool = False
) -> Iterator[Schedule]:
    for trail in select((root,), "resource.*.*|data.*.*"):
        kind = next(node.key for node in trail[2:] if node.key)
        yield from read_resource(context, kind if trail[1].key == "resource" else "", trail, expand)
    for trail in select((root,), "module.*"):
        if re.search(
            r"terraform-aws-modules/(?:terraform-aws-)?eventbridge", trail[-1].text_at("source")
        ):
            yield from _read_eventbridge_module(trail, expand)
        else:
            yield from read_resource(context, "", trail, expand)
    if "job" in root.fields:
        yield from nomad.periodic_jobs(root, expand)
    known = {"resource", "data", "module", "job", "variable", "locals", "output"}
    if not only_known and not known & root.fields.keys():  # variable files, Terragrunt inputs
        yield from read_resource(context, "", (root,), expand)


def read_resource(context: Context, kind: str, trail: Trail, expand: Expand) -> Iterator[Schedule]:
    layout = RESOURCES.get(kind)
    if layout is None:
        return walk(context, trail, Scene(expand, Clock.CLUSTER, is_job_list=False))
    return layouts.read((layout._replace(off=(*layout.off, "^count=0")),), trail, expand)


def _read_eventbridge_module(module: Trail, expand: Expand) -> Iterator[Schedule]:
    for key, layout in _EVENTBRIDGE_MODULE.items():
        written = module[-1].fields.get(key)
        if written is None:
            continue
        jobs = follow(written, expand)
        if jobs.tag and key == "schedules":
            yield Schedule(
                module[-1].key, Runner(layout.scheduler), Value(None, written.span, COMPUTED)
            )
        for job in jobs.fields.values():
            for schedule in layouts.read_job(layout, (*module, jobs, job), module, expand):
                yield schedule._replace(route=(written.span,))
