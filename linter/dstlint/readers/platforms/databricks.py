"""Databricks jobs, in a bundle, the API or Terraform."""

from collections.abc import Iterator
from functools import partial

from dstlint.base.paths import folders_above, join
from dstlint.documents.nodes import Node, Trail, select
from dstlint.documents.parsers import objects_in
from dstlint.model.doubts import NO_DEFAULT, TEMPLATED
from dstlint.model.schedule import Runner, Schedule, shared_by_any
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.fields import interval_of
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.substitution import in_text
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import Definition, Unresolved
from dstlint.readers.evaluation.merging import laid_over

_SCHEDULE = Layout(
    "databricks", "", "quartz_cron_expression", "timezone_id", off=("pause_status=PAUSED",)
)
_UNITS = {"HOURS": "h", "DAYS": "d", "WEEKS": "w"}
_BUNDLE_FILES = ("databricks.yml", "databricks.yaml")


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


def read(context: Context, trail: Trail, scene: Scene) -> Iterator[Schedule]:
    keys = [node.key for node in trail[1:]]
    is_resource = keys[-4:-2] == ["resources", "jobs"]
    bundle = _bundle_of(context, trail[0].source.path) if is_resource else None
    if bundle is None:
        return layouts.read((_SCHEDULE,), trail, scene.expand)
    if keys[0] == "targets":
        return _in_target(bundle, trail[2], trail)
    return _in_every_target(bundle, trail, ".".join(keys))


def _bundle_of(context: Context, path: str) -> Node | None:
    paths = (join(folder, name) for folder in folders_above(path) for name in _BUNDLE_FILES)
    return next((root for each in paths for root in objects_in(context.source(each))), None)


def _in_every_target(bundle: Node, trail: Trail, path: str) -> Iterator[Schedule]:
    """A target's changes may stand in the bundle's file, or in the job's own."""
    targets = {t[-1].key: t[-1] for top in (trail[0], bundle) for t in select((top,), "targets.*")}
    for target in targets.values() or [bundle]:
        schedule = trail[-1]
        for top in dict.fromkeys((bundle, trail[0])):
            if changes := top.find(f"targets.{target.key}.{path}"):
                schedule = laid_over(schedule, changes, sets_values=True)
        yield from _in_target(bundle, target, (*trail[:-1], schedule), is_whole=True)


def _in_target(
    bundle: Node, target: Node, trail: Trail, *, is_whole: bool = False
) -> Iterator[Schedule]:
    """What a target writes may be a change to a job that stands elsewhere, and is listed there."""
    expand = in_text(partial(_variable, bundle, bundle.find(f"targets.{target.key}") or target))
    for schedule in layouts.read((_SCHEDULE,), trail, expand):
        yield schedule._replace(instance=target.key, is_loose=not is_whole)


def _variable(bundle: Node, target: Node, reference: str) -> Definition:
    if not reference.startswith("var."):
        raise Unresolved(TEMPLATED)
    for holder in (target, bundle):
        given = holder.find(reference.replace("var.", "variables.", 1))
        value = given and (given.fields.get("default") if given.fields else given)
        if value and value.text:
            return Definition(value, value, shared_by_any(value.source.path))
    raise Unresolved(NO_DEFAULT)
