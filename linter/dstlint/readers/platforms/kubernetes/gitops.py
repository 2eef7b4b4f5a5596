"""The HelmReleases and Applications that install a chart of this repository."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dstlint.base.paths import folder_of, join, name_of
from dstlint.base.source import Span
from dstlint.documents import parsers
from dstlint.documents.nodes import Node, select
from dstlint.model.doubts import Doubt, Why
from dstlint.readers.core.context import Context
from dstlint.readers.evaluation.data import is_mapping, mapped
from dstlint.readers.platforms.kubernetes import pointers


class Install(NamedTuple):
    name: str
    files: tuple[str, ...]
    values: Node  # laid over the files
    route: tuple[Span, ...]
    doubt: Doubt | None = None


def installs_of(context: Context, chart: str) -> Iterator[Install]:
    for node in pointers.objects_near(context, chart):
        from dstlint.readers.platforms.kubernetes.overlays import variants

        if not (
            pointers.is_of(node, "HelmRelease", "helm.")
            or pointers.is_of(node, "Application", "argoproj.io")
        ):
            continue
        for deployed, way, _, is_deleted in variants(context, node):
            name = ": ".join(filter(None, (way.name, deployed.text_at("metadata.name"))))
            for *_, origin in (
                ()
                if is_deleted
                else select((deployed,), "spec.chart.spec|spec.source|spec.sources")
            ):
                is_packaged = origin.text_at("sourceRef.kind") == "HelmRepository" or (
                    "chart" in origin.fields and "repoURL" in origin.fields
                )
                written = origin.text_at("path|chart")
                if (
                    written
                    and not is_packaged
                    and pointers.folder_named(context, node.source.path, written) == chart
                ):
                    route = (
                        node.source.top,
                        *(Span(s.source, s.start, s.start) for s in way.route),
                    )
                    yield _install(
                        context,
                        chart,
                        deployed,
                        origin,
                        Install(name, (), mapped({}, node), route, way.doubt),
                    )


def _install(context: Context, chart: str, owner: Node, origin: Node, install: Install) -> Install:
    paths = []
    for *_, entry in select((origin,), "valuesFiles|helm.valueFiles"):
        written = entry.text or ""
        if origin.key == "spec" or written.startswith(("$", "/")):  # from the top of the repository
            written = re.sub(r"^\$\w+", "", written)
            folder = pointers.folder_named(context, owner.source.path, folder_of(written) or ".")
            paths.append(None if folder is None else join(folder, name_of(written)))
        else:
            paths.append(context.locate(chart, written))
    values, doubt = (
        owner.find("spec.values") or origin.find("helm.valuesObject") or origin.find("helm.values"),
        install.doubt,
    )
    if values and values.text:
        document = parsers.yaml_in(values)
        values = next(iter(document.roots), None)
        doubt = Doubt(Why.UNREADABLE) if document.holes else doubt
    others = (
        trail[-1] for trail in select((owner,), "spec.valuesFrom|spec.source.helm.parameters")
    )
    if any(
        re.search(r"(?i)schedule|cron|zone", each.text_at("targetPath|name")) for each in others
    ):
        doubt = Doubt(Why.NOT_MODELLED, "its timing is set by a parameter of the release")
    values = values if values and is_mapping(values) else install.values
    return install._replace(files=tuple(filter(None, paths)), values=values, doubt=doubt)
