"""Flux's HelmReleases, and Argo CD's Applications and ApplicationSets."""

import re
from collections.abc import Iterator

from dstlint.base.paths import folder_of, join, name_of
from dstlint.base.source import Span
from dstlint.documents.nodes import Node, select
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.helm.installs.install import Install, Layer, inline, setting
from dstlint.readers.platforms.kubernetes import pointers


def installs_of(context: Context, chart: str) -> Iterator[Install]:
    for node in pointers.objects_near(context, chart):
        from dstlint.readers.platforms.kubernetes.overlays import variants

        is_install = pointers.is_of(node, "HelmRelease", "helm.") or pointers.is_application(node)
        for deployed, way, _, is_deleted in variants(context, node) if is_install else ():
            name = ": ".join(filter(None, (way.name, deployed.text_at("metadata.name"))))
            route = (node.source.top, *(Span(s.source, s.start, s.start) for s in way.route))
            origins = (t[-1] for t in select((deployed,), f"spec.chart.spec|{pointers.SOURCES}"))
            for origin in () if is_deleted else origins:
                if _folder_in(context, node, origin) == chart:
                    layers = (*_layers(context, chart, deployed, origin), way.doubt)
                    yield Install(name, tuple(filter(None, layers)), route)


def _folder_in(context: Context, owner: Node, origin: Node) -> str | None:
    is_packaged = origin.text_at("sourceRef.kind") == "HelmRepository" or (
        "chart" in origin.fields and "repoURL" in origin.fields
    )
    written = "" if is_packaged else origin.text_at("path|chart")
    return pointers.folder_named(context, owner.source.path, written) if written else None


def _layers(context: Context, chart: str, owner: Node, origin: Node) -> Iterator[Layer | None]:
    for *_, entry in select((origin,), "valuesFiles|helm.valueFiles"):
        written = entry.text or ""
        if origin.key == "spec" or written.startswith(("$", "/")):  # from the top of the repository
            written = re.sub(r"^\$\w+", "", written)
            folder = pointers.folder_named(context, owner.source.path, folder_of(written) or ".")
            yield written.lstrip("/") if folder is None else join(folder, name_of(written))
        else:
            yield context.locate(chart, written)
    references = [trail[-1] for trail in select((owner,), "spec.valuesFrom")]
    for reference in (each for each in references if "targetPath" not in each.fields):
        yield from inline(_referred_to(context, reference))
    yield from inline(owner.find("spec.values") or origin.find("helm.valuesObject|helm.values"))
    for reference in (each for each in references if "targetPath" in each.fields):
        yield from setting(reference.text_at("targetPath"), _referred_to(context, reference))
    for *_, parameter in select((origin,), "helm.parameters"):
        yield from setting(parameter.text_at("name"), parameter.fields.get("value"))


def _referred_to(context: Context, reference: Node) -> Node | None:
    from dstlint.readers.platforms.kubernetes.substitutions import holders_of

    if reference.text_at("kind") != "ConfigMap":
        return None
    near, key = folder_of(reference.source.path), reference.text_at("valuesKey") or "values.yaml"
    holders = context.derived(holders_of, "ConfigMap", reference.text_at("name"), near)
    found = [data.fields.get(key) for holder in holders for *_, data in select((holder,), "data")]
    return found[0] if len(found) == 1 else None
