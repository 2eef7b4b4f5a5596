"""Walking a parsed document: known platforms first, then values that look like schedules."""

import re
from collections.abc import Iterable, Iterator

from dstlint.base import lazy, limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source
from dstlint.documents.nodes import TOO_MANY, Document, Node, Trail
from dstlint.model.schedule import Reading, Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.holes import reading_with_holes
from dstlint.readers.core.kinds import Kind, is_values_file
from dstlint.readers.core.layouts import Layout
from dstlint.readers.generic.by_value import Finder, Scene, is_schedule_key
from dstlint.readers.generic.vocabulary import ANSIBLE_MODULES
from dstlint.readers.platforms import ci as platforms
from dstlint.readers.platforms.aws import references
from dstlint.readers.platforms.aws import resources as aws_layouts
from dstlint.readers.platforms.crontab import embedded
from dstlint.readers.platforms.kubernetes import resources as kubernetes
from dstlint.schedulers.traits import Clock

_DATABRICKS = Layout(
    "databricks", "", "quartz_cron_expression", "timezone_id", off=("pause_status=PAUSED",)
)
_RESOURCE = Scene(clock=Clock.CLUSTER, is_job_list=False)
_MAY_BE_SCHEDULE = lazy.regex(r"\s*(?:[0-9*@H]|PT?[0-9]|cron[( ]|rate\(|at\(|(?:CRON_)?TZ=)")


def parse(source: Source, kind: Kind) -> Document:
    if kind is Kind.JSON:
        from dstlint.documents import json_tree

        return json_tree.parse(source)
    if kind is Kind.PROPERTIES:
        from dstlint.documents import properties_tree

        return properties_tree.parse(source)
    from dstlint.documents import yaml_tree

    return yaml_tree.parse(source)


def read(context: Context, source: Source, document: Document) -> Reading:
    return reading_with_holes(source, schedules_in(context, source, document), document.holes)


def schedules_in(context: Context, source: Source, document: Document) -> list[Schedule]:
    candidates = platforms.platforms_for(source.path)
    schedules: list[Schedule] = []
    for root in document.roots:
        schedules += platforms.read(candidates, root) or _read_document(context, root)
    return schedules


def _read_document(context: Context, root: Node) -> Iterable[Schedule]:
    keys, path = root.fields.keys(), root.source.path
    name = path.rpartition("/")[2].lower()
    if _only_talks_of_schedules(root, name):
        return ()
    is_plan = "planned_values" in keys or {"format_version", "terraform_version"} <= keys
    if is_plan or path.endswith((".tf.json", ".tofu.json")):
        from dstlint.readers.platforms.terraform import resources as terraform

        return terraform.read_json(context, root)
    if "provider" in keys and ("service" in keys or name.startswith("serverless")):
        return _read_serverless(context, root)
    if "Resources" in keys and root.fields["Resources"].fields:
        scene = _RESOURCE._replace(expand=references.cloudformation(root))
        return walk(context, (root, root.fields["Resources"]), scene)
    if root.text_at("kind") == "Template" and "objects" in keys:
        scene = _RESOURCE._replace(expand=references.openshift(root))
        return walk(context, (root, root.fields["objects"]), scene)
    if is_values_file(path) or {"apiVersion", "kind"} <= keys:
        return walk(context, (root,), _RESOURCE)
    if name.startswith("application"):
        presumed = "spring" if keys & {"spring", "spring\0"} else ""
        return walk(context, (root,), Scene(references.spring(root), seconds_first=presumed))
    return walk(context, (root,), Scene())


def _only_talks_of_schedules(root: Node, name: str) -> bool:
    keys, version = root.fields.keys(), root.text_at("version")
    is_api_schema = keys & {"openapi", "swagger"} or {"$schema", "properties"} <= keys
    is_report = (version and keys & {"findings", "tzdata"}) or (
        version == "2.1.0" and "runs" in keys
    )
    # Renovate's schedules are windows in which it may work, not runs.
    is_renovate = "renovate" in root.text_at("$schema") or re.fullmatch(
        r"\.?renovate(rc)?\.json", name
    )
    return bool(is_api_schema or is_report or is_renovate)


def _read_serverless(context: Context, root: Node) -> list[Schedule]:
    scene = _RESOURCE._replace(expand=references.serverless(root))
    is_aws = (root.text_at("provider.name") or root.text_at("provider") or "aws") == "aws"
    known = list(aws_layouts.serverless((root,), scene.expand)) if is_aws else []
    return known + besides(known, walk(context, (root,), scene))


def besides(known: list[Schedule], found: Iterable[Schedule]) -> list[Schedule]:
    """Those of `found` that are neither known already nor the definition of a known value."""
    found = list(found)
    taken = {schedule.expression.span for schedule in known}
    definitions = {(span.path, span.end) for s in (*known, *found) for span in s.expression.origins}
    return [
        schedule
        for schedule in found
        if (span := schedule.expression.span) not in taken
        and (span.path, span.end) not in definitions
    ]


def walk(context: Context, start: Trail, scene: Scene) -> Iterator[Schedule]:
    finder = Finder(scene)
    pending = [start]
    visited: set[int] = set()
    listed: set[object] = set()
    budget = limits.NODES_PER_FILE
    while pending:
        trail = pending.pop()
        node = trail[-1]
        known = _known_resource(context, trail, scene) if node.fields else None
        if known is not None:
            yield from known
            continue
        children = node.items or node.fields.values()
        budget -= len(children)
        if budget < 0:
            raise Unreadable(TOO_MANY)
        if any(item.fields.keys() & ANSIBLE_MODULES for item in node.items):
            from dstlint.readers.platforms import ansible as fields_apart

            yield from fields_apart.ansible_tasks(trail)
        for child in children:
            is_collection = child.text is None and (child.fields or child.items)
            has_key = is_schedule_key(child.key or node.key)
            if has_key or (not is_collection and _MAY_BE_SCHEDULE.match(child.text or "")):
                schedule = finder.schedule_at((*trail, child))
                if schedule:
                    # A merge key shows one expression to several jobs.
                    identity = (schedule.expression.span, schedule.zone, schedule.enabled)
                    if identity not in listed:
                        listed.add(identity)
                        yield schedule
                    continue
            if child.text and embedded.is_block(child) and id(child) not in visited:
                visited.add(id(child))
                yield from embedded.crontab_at(context, (*trail, child), scene.clock)
            if is_collection and not child.tag and (has_key or id(is_collection) not in visited):
                visited.add(id(is_collection))
                pending.append((*trail, child))


def _known_resource(context: Context, trail: Trail, scene: Scene) -> Iterable[Schedule] | None:
    """The schedules of a mapping whose schema is known; None for any other mapping."""
    node = trail[-1]
    fields = node.fields
    if "kind" in fields:
        if layout := kubernetes.layout_for(node):
            return kubernetes.read(context, layout, trail, scene.expand)
        if node.text_at("kind") == "CustomResourceDefinition":
            return ()
    if "Type" in fields and (known := aws_layouts.CLOUDFORMATION.get(node.text_at("Type"))):
        return layouts.read(known, trail, scene.expand)
    is_api = "ScheduleExpression" in fields and scene.is_job_list
    if is_api and (layout := aws_layouts.api_layout(node)):
        return layouts.read((layout,), trail, scene.expand)
    if "quartz_cron_expression" in fields:
        return layouts.read((_DATABRICKS,), trail, scene.expand)
    if "sequence" in fields and node.find("schedule.time.hour"):
        from dstlint.readers.platforms import ansible as fields_apart

        return fields_apart.rundeck_job(trail)
    return None
