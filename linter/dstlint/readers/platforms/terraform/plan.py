"""What `terraform show -json` prints."""

from collections.abc import Iterator

from dstlint.documents.nodes import Node, Trail, select
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import Scene
from dstlint.readers.platforms.terraform.blocks import read_resource
from dstlint.readers.platforms.terraform.layouts import RESOURCES


def read(context: Context, top: Trail, _: Scene) -> Iterator[Schedule] | None:
    is_plan = top[0].fields.keys() & {"planned_values", "format_version"}
    return _resources_of(context, top[0]) if is_plan else None


def _resources_of(context: Context, root: Node) -> Iterator[Schedule]:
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
    found = read_resource(context, kind, (*trail, resource.fields["values"]))
    layout = RESOURCES.get(kind)
    paths = {"expression": layout.expression, "zone": layout.zone} if layout else {}
    late = {
        part: Value(None, node.span, Doubt(Why.COMPUTED, "known only after apply"))
        for part, path in paths.items()
        if unknown and path and (node := unknown.find(path)) and node.text == "true"
    }
    if layout and "expression" in late:
        yield Schedule(name, Runner(layout.scheduler), late["expression"])
    for schedule in found:
        # A plan is generated, so nothing in it is a place to edit.
        expression = schedule.expression._replace(literal=())
        zone = late.get("zone") or (schedule.zone and schedule.zone._replace(literal=()))
        yield schedule._replace(name=name, expression=expression, zone=zone)
