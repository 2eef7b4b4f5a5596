"""Helm charts, without rendering: templates, and the values that they take schedules from."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.errors import Unreadable
from dstlint.base.paths import join, name_of
from dstlint.base.source import Source
from dstlint.documents import parsers
from dstlint.documents.nodes import TOO_MANY, Document, Node, Trail
from dstlint.expressions import shapes
from dstlint.model.doubts import TEMPLATED
from dstlint.model.schedule import Reading, Schedule, Value, ZoneSlot
from dstlint.readers.core.context import Context
from dstlint.readers.core.holes import reading_with_holes
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import no_references, resolve
from dstlint.readers.generic import job_keys
from dstlint.readers.generic.walk import read_yaml
from dstlint.readers.platforms.helm import paths as helm_paths
from dstlint.readers.platforms.helm.mentions import mentions_of
from dstlint.readers.platforms.helm.pipelines import (
    ANY_KEY,
    ANY_PATH,
    Pipeline,
    Reference,
    pipelines_in,
)

Path = tuple[str, ...]
_MAY_HOLD_SCHEDULE = lazy.regex(r"schedul|cron|\* +\*|@[a-z]+ly", re.I)
_SPLICE_INTO_SPEC = lazy.regex(r"(?m)^[ \t]*\{\{-? *(?:toYaml|include|tpl)\b.*indent 2 ")


class _Link(NamedTuple):
    """A template's schedule, and where in the values its expression and zone come from."""

    schedule: Schedule
    expression: Pipeline | None
    zone: Pipeline | None


class _Values:
    """The scalars of one values file, by path."""

    def __init__(self, document: Document) -> None:
        self.trails: dict[Path, Trail] = {}
        pending: list[tuple[Path, Trail]] = [((), (root,)) for root in document.roots[:1]]
        for path, trail in pending:
            node = trail[-1]
            children = [
                *node.fields.items(),
                *((str(n), item) for n, item in enumerate(node.items)),
            ]
            pending += [((*path, key), (*trail, child)) for key, child in children]
            if len(pending) > limits.NODES_PER_FILE:
                raise Unreadable(TOO_MANY)
            if node.text:
                self.trails[path] = trail

    def matching(self, reference: Reference) -> Iterator[Path]:
        if ANY_KEY not in reference and ANY_PATH not in reference:
            yield from self.trails.keys() & {reference}
            return
        pattern = reference[1:] if reference[0] == ANY_PATH else reference
        for path in self.trails:
            tail = path[-len(pattern) :] if reference[0] == ANY_PATH else path
            if len(tail) == len(pattern) and all(
                p in (ANY_KEY, k) for p, k in zip(pattern, tail, strict=True)
            ):
                yield path


def read(context: Context, source: Source) -> Reading:
    chart = helm_paths.chart_of(context, source.path) or ""
    if helm_paths.is_chart_values(context, source.path):
        return _read_values(context, source, chart)
    if not _MAY_HOLD_SCHEDULE.search(source.text):
        return Reading(source, [], [])
    reading = context.derived(read_yaml, source)
    if reading.schedules and (defaults := context.derived(_defaults, chart)):
        return reading._replace(
            schedules=[_in_template(link, defaults) for link in _links(reading)]
        )
    return reading


def _read_values(context: Context, source: Source, chart: str) -> Reading:
    links = context.derived(_chart_links, chart)
    if not links and not _MAY_HOLD_SCHEDULE.search(source.text):
        return Reading(source, [], [])
    document = parsers.yaml(source)
    linked = []
    if links:
        values = _Values(document)
        is_default = source.path == join(chart, "values.yaml")
        defaults = values if is_default else context.derived(_defaults, chart)
        linked = _in_values(links, values, defaults) if defaults else []
    templates = context.files_under(join(chart, "templates"))
    linked = [
        s._replace(
            expression=_mentioned(s.expression, templates),
            zone=s.zone and _mentioned(s.zone, templates),
        )
        for s in linked
    ]
    if source.path.rpartition("/")[0] != chart:  # that it is meant for this chart is a guess
        linked = [_presumed(schedule) for schedule in linked]
    found = read_yaml(context, source).schedules
    return reading_with_holes(source, linked + found, document.holes)


def _mentioned(value: Value, templates: list[str]) -> Value:
    key = re.findall(
        r"\w+",
        value.span.source.text[value.span.source.line(value.span.line).start : value.span.start],
    )
    return value._replace(mentions=(mentions_of(key[-1:] or [""], templates),))


def _presumed(schedule: Schedule) -> Schedule:
    return schedule if schedule.is_loose else schedule.with_runner(presumed=schedule.runner[:1])


def _defaults(context: Context, chart: str) -> _Values | None:
    """None unless values.yaml can be read in full, since a zone may be in the rest."""
    source = context.source(join(chart, "values.yaml"))
    with suppress(Unreadable):  # it is reported when the file's own turn comes
        document = parsers.yaml(source) if source else None
        return _Values(document) if document and not document.holes else None
    return None


def _chart_links(context: Context, chart: str) -> list[_Link]:
    links = []
    for source in filter(None, map(context.source, helm_paths.templates_of(context, chart))):
        if _MAY_HOLD_SCHEDULE.search(source.text):
            with suppress(Unreadable):  # it is reported when the template's own turn comes
                links += _links(context.derived(read_yaml, source))
    return links


def _links(reading: Reading) -> list[_Link]:
    pipelines = pipelines_in(reading.source.text) if reading.schedules else {}

    def pipeline(value: Value | None) -> Pipeline | None:
        if value is None or value.text is not None:
            return None
        written = value.span.text.strip("\"'")
        start = value.span.start + value.span.text.index(written)
        return pipelines.get((start, start + len(written)))

    links = []
    for schedule in reading.schedules:
        if schedule.placement.extent and _SPLICE_INTO_SPEC.search(schedule.placement.extent.text):
            schedule = schedule._replace(unset_concurrency=None)
        links.append(_Link(schedule, pipeline(schedule.expression), pipeline(schedule.zone)))
    return links


def _lookup(
    pipeline: Pipeline, layers: list[_Values], scope: dict[Path, Path]
) -> Node | str | None:
    """The first alternative that has a value. Raises KeyError where that cannot be known."""
    for alternative in pipeline:
        if isinstance(alternative, str):
            return alternative
        base = _base(alternative)
        path = (scope[base] if base else ()) + alternative[len(base) :]
        for layer in layers:
            if path in layer.trails:
                return layer.trails[path][-1]
    return None


def _base(reference: Reference) -> Path:
    """Up to its last wildcard: what `range` or a variable stands for."""
    wildcards = [n for n, key in enumerate(reference, 1) if key in (ANY_KEY, ANY_PATH)]
    return reference[: max(wildcards, default=0)]


def _filled(
    written: Value | None, pipeline: Pipeline | None, layers: list[_Values], scope: dict[Path, Path]
) -> Value | None:
    if written is None or pipeline is None:
        return written
    try:
        found = _lookup(pipeline, layers, scope)
    except KeyError:
        return written
    if isinstance(found, Node):
        return resolve(found, no_references)
    return Value(found, written.span) if found else None


def _in_template(link: _Link, defaults: _Values) -> Schedule:
    written = link.schedule.expression
    expression = _filled(written, link.expression, [defaults], {}) or written
    is_elsewhere = expression.span != written.span
    filled = link.schedule._replace(
        expression=expression._replace(span=written.span) if is_elsewhere else expression,
        zone=_filled(link.schedule.zone, link.zone, [defaults], {}),
        is_loose=is_elsewhere or expression.text is None,
    )
    return filled.with_placement(zone_slot=_values_slot(link.zone)) if link.zone else filled


def _values_slot(zone: Pipeline) -> ZoneSlot | None:
    return None if isinstance(zone[0], str) else ZoneSlot(".".join(zone[0][len(_base(zone[0])) :]))


def _in_values(links: list[_Link], values: _Values, defaults: _Values) -> list[Schedule]:
    layers = [values, defaults]
    found: dict[tuple[Path, str | None], Schedule] = {}
    exact: set[Path] = set()
    references = [
        (link, r) for link in links for r in link.expression or () if not isinstance(r, str)
    ]
    for link, reference in sorted(references, key=lambda pair: pair[1][0] == ANY_PATH):
        is_guess = reference[0] == ANY_PATH
        for path in values.matching(reference):
            trail = values.trails[path]
            if is_guess and (path in exact or not shapes.is_cron(trail[-1].text or "")):
                continue
            if not is_guess:
                exact.add(path)
            scope = {_base(reference): path[: len(path) - len(reference) + len(_base(reference))]}
            schedule = _from_value(
                link, trail, _filled(link.schedule.zone, link.zone, layers, scope)
            )
            schedule = _presumed(schedule) if is_guess else schedule
            found.setdefault((path, schedule.zone and schedule.zone.text), schedule)
    return [*found.values(), *filter(None, (_rezoned(link, values, defaults) for link in links))]


def _from_value(link: _Link, trail: Trail, zone: Value | None) -> Schedule:
    template, node = link.schedule, trail[-1]
    slot = (
        _values_slot(link.zone)
        if link.zone
        else template.placement.zone_slot and ZoneSlot(template.placement.zone_slot.key)
    )
    is_beside = link.zone and link.expression and link.zone[0][:-1] == link.expression[0][:-1]
    schedule = template._replace(
        name=template.name or (node.key if len(trail) == 2 else ""),
        expression=resolve(node, no_references) or Value(None, node.span, TEMPLATED),
        zone=zone,
        enabled=template.enabled and not job_keys.is_off(trail[-2]),
        is_loose=False,
        route=(template.expression.span,),
    ).with_placement(
        zone_slot=ZoneSlot(link.zone[0][-1], node.entry) if link.zone and is_beside else slot
    )
    return placed(schedule, trail, max(len(trail) - 2, 1))


def _rezoned(link: _Link, values: _Values, defaults: _Values) -> Schedule | None:
    """The job that results where a second values file sets only the zone."""
    written = link.schedule
    zone, before = (
        _filled(written.zone, link.zone, layers, {}) for layers in ([values], [defaults])
    )
    expression = _filled(written.expression, link.expression, [values, defaults], {})
    if not (zone and expression and expression.text) or (before and before.text == zone.text):
        return None
    if zone.span.path in (expression.span.path, written.expression.span.path):
        return None
    return written._replace(
        expression=Value(expression.text, zone.span, origins=(expression.span,)),
        zone=zone,
        instance=name_of(zone.span.path),
        route=(written.expression.span,),
    ).with_placement(extent=None, entry=zone.span)
