"""The specs of Temporal's schedules."""

from collections.abc import Iterable, Iterator

from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Runner, Schedule
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import made, unknown
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import cron_of, each, interval_of, value_at
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.schedulers.clocks import Clock

_FIELDS = {"minute": "0", "hour": "0", "dayOfMonth": "*", "month": "*", "dayOfWeek": "*"}
_SETTER = Form("temporal", "setCronExpressions", "", "0", "~setTimeZoneName")


def read(program: Program) -> Iterator[Schedule]:
    yield from program.at_keys(r"(?i:cron_?expressions|cron_?schedule|calendars|intervals)", _spec)
    yield from program.at_builders(_spec)
    yield from program.at_calls(_SETTER.calls, _set_apart)


def _set_apart(site: Site) -> Iterable[Schedule]:
    """On a builder that other statements start or end."""
    chain = site.chain()
    is_whole = (chain[0].name, chain[-1].name) == ("newBuilder", "build")
    return () if is_whole else forms.jobs_of(_SETTER, site)


def _spec(site: Site) -> Iterator[Schedule]:
    if not (
        site.is_of("Spec|Options|workflow")
        or site.written.key.lower() == "spec"
        or (site.name == "build" and site.origin and site.origin.is_of("ScheduleSpec"))
        or site.get("cronSchedule")
    ):
        return
    zone = site.get("timeZoneName|timezone")
    for node in each(site.get("cronExpressions")):
        yield site.job("temporal", value_at(node), zone, "its time zone")
    if workflow := site.get("cronSchedule"):  # the older option, which was not recorded
        yield site.job(Runner("unknown", clock=Clock.UTC), value_at(workflow))
    for node in each(site.get("intervals")):
        every = (spec.get("every|0") if (spec := site.inner(node)) else None) or node
        yield site.job("temporal", interval_of(every), is_interval=True)
    for node in each(site.get("calendars")):
        spec = site.inner(node)
        fields = (
            [
                _field(spec, given) if (given := spec.get(key)) else least
                for key, least in _FIELDS.items()
            ]
            if spec
            else [node]
        )
        yield site.job("temporal", cron_of(fields, node), zone, "its time zone")


def _field(spec: Site, node: Node) -> Node:
    """Each of its items is a number, a name, or a range with a start, an end and a step."""
    texts = []
    for item in each(node):
        span = spec.inner(item)
        paths = ("start|0", "end|1", "step|2")
        parts = [span.get(each) for each in paths] if span else [item, None, None]
        start, end, step = (part and value_at(part).text for part in parts)
        if not start or any(part and value_of(part).tag for part in parts):
            return unknown(node, AT_RUN_TIME)
        texts.append(f"{start}-{end}/{step or 1}" if end and end != "0" else start)
    return (
        node if len(texts) == 1 and texts[0] == value_of(node).text else made(",".join(texts), node)
    )
