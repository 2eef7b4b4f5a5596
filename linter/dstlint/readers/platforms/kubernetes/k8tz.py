"""k8tz, which with `cronJobTimeZone` writes a zone into each CronJob that a cluster admits."""

from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import folder_of, is_within
from dstlint.documents import parsers
from dstlint.documents.nodes import Node, select
from dstlint.documents.parsers import objects_in
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import no_references, resolve
from dstlint.readers.platforms.kubernetes import pointers
from dstlint.times.names import zone_names

_CHART_NAMES = "spec.chart.spec.chart|spec.chartRef.name|spec.source.chart|spec.sources.chart"
_LAYER = lazy.regex(
    r"(?<![^/])(?:apps?|infra\w*|clusters?|platform|base|addons|controllers|(?:kube-)?system|k8tz)/"
)


class _Install(NamedTuple):
    values: Node
    cluster: str | None
    estate: str  # the folder that holds the rest of its cluster's files

    def covers(self, path: str, cluster: str | None) -> bool:
        if None not in (cluster, self.cluster):
            return cluster == self.cluster
        return is_within(path, self.estate)


def _installs(context: Context) -> list[_Install]:
    found = []
    for source in (
        source for source in context.derived(pointers.cluster_files) if "k8tz" in source.text
    ):
        for node in objects_in(source):
            if any(trail[-1].text == "k8tz" for trail in select((node,), _CHART_NAMES)):
                from dstlint.readers.platforms.kubernetes.overlays import variants

                for deployed, way, _, is_deleted in variants(context, node):
                    values = deployed.find(
                        "spec.values|spec.source.helm.valuesObject|spec.source.helm.values"
                    )
                    values = (
                        next(iter(parsers.yaml_in(values).roots), None)
                        if values and values.text
                        else values
                    )
                    if values and not is_deleted and values.text_at("cronJobTimeZone") == "true":
                        estate = folder_of(_LAYER.split(source.path)[0])
                        found.append(_Install(values, way.cluster, estate))
    return found


def with_zone(context: Context, schedule: Schedule, job: Node, cluster: str | None) -> Schedule:
    path = job.source.path
    own = [each.values for each in context.derived(_installs) if each.covers(path, cluster)]
    if not own:
        return schedule
    annotations = (job.find("metadata.annotations") or job).fields
    asked = annotations.get("k8tz.io/inject")
    if asked and asked.text == "false":
        return schedule

    nodes = [annotations.get("k8tz.io/timezone") or values.fields.get("timezone") for values in own]
    zones = [(node and resolve(node, no_references)) or Value("UTC", job.span) for node in nodes]
    is_sure = (
        len({zone.text for zone in zones}) == 1
        and zones[0].text in zone_names()
        and (asked or all(values.text_at("injectAll") != "false" for values in own))
        and job.text_at("metadata.namespace") != "kube-system"
    )
    if schedule.zone:
        is_rival = is_sure and zones[0].text != schedule.zone.text
        return schedule._replace(rival_zone=zones[0]) if is_rival else schedule
    return schedule._replace(host_zone=zones[0] if is_sure else Value(None, own[0].span))
