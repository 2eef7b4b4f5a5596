"""The schedules of one block, for each of its instances."""

from collections.abc import Iterator
from functools import partial

from dstlint.base import lazy
from dstlint.base.source import Span
from dstlint.documents.nodes import Trail
from dstlint.model.doubts import COMPUTED
from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import derive, history, value_of
from dstlint.readers.core.scene import INPUTS, RESOURCE
from dstlint.readers.core.values import no_references
from dstlint.readers.evaluation.data import is_unknown, members
from dstlint.readers.evaluation.worlds import World, in_every_world
from dstlint.readers.generic.walk import walk
from dstlint.readers.platforms.terraform import azure, deployments
from dstlint.readers.platforms.terraform.deployments import Chain
from dstlint.readers.platforms.terraform.layouts import EVENTBRIDGE_MODULE, RESOURCES
from dstlint.readers.platforms.terraform.module import Heading
from dstlint.readers.platforms.terraform.places import Places

_EVENTBRIDGE_SOURCE = lazy.regex(r"terraform-aws-modules/(?:terraform-aws-)?eventbridge")


def read_block(
    context: Context, places: Places, chain: Chain, heading: Heading, trail: Trail
) -> list[Schedule]:
    """If it exists in some world, those in which it does not have nothing to add."""
    block, is_read = trail[-1], False

    def instances(world: World, *, is_thorough: bool) -> Iterator[Schedule]:
        nonlocal is_read
        with places.of(chain, world) as deployed:
            for place, instance in ((p, i) for p in deployed for i in p.scope.instances(block)):
                if (place.exists and instance.exists) or is_thorough or not world.decided:
                    is_read = True
                    body = (*trail[:-1], place.scope.bound(block, instance.scope))
                    address = (*place.address, heading[-1] + instance.key if instance.key else "")
                    name = deployments.name_of_instance(address)
                    for schedule in _read_body(context, heading, body):
                        yield place.instance_of(schedule, name, exists=instance.exists)
                    if place.scope.hcl.budget < 0:  # it is not checked, and stands for the rest
                        return

    found = in_every_world(partial(instances, is_thorough=False))
    return found if is_read else in_every_world(partial(instances, is_thorough=True))


def _read_body(context: Context, heading: Heading, trail: Trail) -> Iterator[Schedule]:
    if heading[0] == "module" and _EVENTBRIDGE_SOURCE.search(trail[-1].text_at("source")):
        return _read_eventbridge_module(trail)
    if heading[0] == "module":
        return walk(context, trail, INPUTS)
    return read_resource(context, heading[1] if heading[0] == "resource" else "", trail)


def read_resource(context: Context, kind: str, trail: Trail) -> Iterator[Schedule]:
    if kind in azure.TRIGGERS:
        return azure.read(kind, trail)
    layout = RESOURCES.get(kind)
    return (
        layouts.read((layout,), trail, no_references) if layout else walk(context, trail, RESOURCE)
    )


def _read_eventbridge_module(call: Trail) -> Iterator[Schedule]:
    for key, layout in EVENTBRIDGE_MODULE.items():
        written = call[-1].fields.get(key)
        jobs = written and value_of(written)
        if written and jobs and is_unknown(jobs) and key == "schedules":
            doubt = history(jobs).doubt or COMPUTED
            yield Schedule(call[-1].key, Runner(layout.scheduler), Value(None, written.span, doubt))
        for name, job in members(jobs).items() if jobs and jobs.fields else ():
            job = value_of(job)
            job = derive(job, key=name, fields=members(job) if job.fields else {})
            for schedule in layouts.read_job(layout, (*call, job), call, no_references):
                yield schedule._replace(
                    route=(Span(call[-1].source, call[-1].start, call[-1].start),)
                )
