"""The schedules in a Bicep file, one for each way in which it is deployed."""

from collections.abc import Iterator
from functools import partial

from dstlint.base import lazy
from dstlint.base.source import Source
from dstlint.documents import bicep_tree, terms
from dstlint.documents.nodes import Node
from dstlint.model.schedule import Reading, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import derive
from dstlint.readers.core.holes import reading_with_holes
from dstlint.readers.core.layouts import NO_SCHEDULE
from dstlint.readers.core.scene import INPUTS
from dstlint.readers.evaluation.data import is_null, listed, mapped
from dstlint.readers.evaluation.evaluator import Scope
from dstlint.readers.evaluation.worlds import World, in_every_world
from dstlint.readers.generic.walk import walk
from dstlint.readers.platforms.azure import deployments
from dstlint.readers.platforms.azure.scopes import Bicep

_MAY_HOLD_SCHEDULE = lazy.regex(r"(?i)cron|schedule|recurrence|[ \t]\*")


def read(context: Context, source: Source) -> Reading:
    file = source.parsed(bicep_tree.parse)
    schedules: list[Schedule] = []
    for declaration in file.declarations.values():
        value = declaration.value
        if value is None or not _MAY_HOLD_SCHEDULE.search(value.entry.text):
            continue
        is_deployed = declaration.keyword in ("resource", "module")
        if is_deployed or "{" in value.span.text or value.items:
            for chain in context.derived(deployments.chains, source.path, ()):
                found = in_every_world(partial(_instances, context, chain, value))
                # A variable with a blank expression is the part that a resource then leaves out.
                schedules += (s for s in found if is_deployed or s.expression.doubt != NO_SCHEDULE)
        elif not value.tag:  # which is dropped if a job turns out to use it
            schedules += _found_in(context, value, value)
    holes = [hole for hole in file.holes if _MAY_HOLD_SCHEDULE.search(hole.span.text)]
    return reading_with_holes(source, schedules, holes)


def _instances(
    context: Context, chain: deployments.Chain, value: Node, world: World
) -> Iterator[Schedule]:
    bicep = Bicep(world)
    for place in deployments.deployed(context, chain, bicep):
        name = ": ".join(filter(None, place.address))
        for body, scope, exists in bicep.instances(value, place.scope):
            for schedule in _found_in(context, value, _opened(bicep, body, scope)):
                yield place.instance_of(schedule, name, exists=exists)
            if bicep.budget < 0:  # this one has come out as not checked, for all the rest
                return


def _found_in(context: Context, written: Node, value: Node) -> Iterator[Schedule]:
    """What takes a value that no known trigger has is not seen, and nor is its clock."""
    top = mapped({written.key: _in_place_of(written, value)}, written)
    return walk(context, (top,), INPUTS)


def _opened(bicep: Bicep, node: Node, scope: Scope) -> Node:
    """With the objects in its loops, choices and calls brought out, for a walk to reach them."""
    is_likely = _MAY_HOLD_SCHEDULE.search(node.source.text, node.start, node.end)
    if not (is_likely and "{" in node.span.text) or bicep.budget < 0:
        return bicep.bound(node, scope)
    if node.fields:
        fields = node.fields.items()
        return derive(node, fields={key: _opened(bicep, each, scope) for key, each in fields})
    if node.tag in (terms.FOR, terms.IF):
        parts = [_opened(bicep, *each[:2]) for each in bicep.instances(node, scope) if each.exists]
    elif node.tag in ("", terms.CALL) and node.items:
        parts = [_opened(bicep, item, scope) for item in node.items]
    else:
        return bicep.bound(node, scope)
    is_choice = node.tag == terms.IF and len(parts) == 1 and not is_null(parts[0])
    return _in_place_of(node, parts[0] if is_choice else listed(parts, node))


def _in_place_of(written: Node, value: Node) -> Node:
    if value.key == written.key:
        return value
    return derive(value, key=written.key, key_start=written.key_start, parent=written.parent)
