"""Each way in which Kustomize and Flux deploy an object, and what the object has become by then."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.paths import folder_of, name_of
from dstlint.base.source import Span
from dstlint.documents.nodes import Node, select
from dstlint.model.doubts import Doubt, Why
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import PAST_LIMIT
from dstlint.readers.platforms.kubernetes import kustomizations, patches, pointers, substitutions
from dstlint.readers.platforms.kubernetes.patches import Identity, Patch

_FLUX = "kustomize.toolkit.fluxcd.io"
_MOST_FLUX_LEVELS = 3
_TIMING = lazy.regex(r"(?i)schedule|cron\b|time_?zone|suspend")


class Layer(NamedTuple):
    """A kustomization, or the `spec` of Flux's."""

    settings: Node
    folder: str


class Way(NamedTuple):
    name: str = ""
    layers: tuple[Layer, ...] = ()
    flux: Node | None = None  # the Kustomization that applies it
    cluster: str | None = None  # the folder of the outermost one
    route: tuple[Span, ...] = ()
    doubt: Doubt | None = None


class Variant(NamedTuple):
    node: Node
    way: Way
    is_changed: bool = False
    is_deleted: bool = False


def _layers(
    context: Context, settings: Node, folder: str, after: int = -1, depth: int = 0
) -> tuple[Layer, ...]:
    """Its components, from the one after this place on, and then itself."""
    found: list[Layer] = []
    for component in kustomizations.entries(context, settings, folder, "components")[after + 1 :]:
        path = kustomizations.file_of(context, component)
        inner = kustomizations.settings_of(context, path) if path else None
        if depth > limits.EVALUATION_DEPTH // 10 or len(found) > limits.REFERENCE_STEPS:
            raise Unresolved(PAST_LIMIT)
        found += _layers(context, inner, component, depth=depth + 1) if inner else ()
    return (*found, Layer(settings, folder))


def _ways(context: Context, target: str, below: tuple[str, ...], flux_level: int) -> list[Way]:
    """For a file, or a folder with a kustomization. Raises Unresolved on a cycle or a limit."""
    if target in below or len(below) > limits.EVALUATION_DEPTH:
        raise Unresolved(PAST_LIMIT)
    found: list[Way] = []
    for path in kustomizations.naming(context, target):
        settings, folder = kustomizations.settings_of(context, path), folder_of(path)
        place = context.derived(kustomizations.listed, path, "components").get(target)
        if settings is None:
            found.append(Way(folder, doubt=Doubt(Why.UNREADABLE, f"{path} cannot be read")))
        elif place is not None or target in context.derived(
            kustomizations.listed, path, kustomizations.INCLUDING
        ):
            layers = context.derived(_layers, settings, folder, -1 if place is None else place, 0)
            for way in context.derived(_ways, folder, (*below, target), flux_level):
                found.append(
                    way._replace(
                        layers=(*layers, *way.layers), route=(settings.source.top, *way.route)
                    )
                )
        if len(found) > limits.INSTANCES:
            raise Unresolved(PAST_LIMIT)
    found += _applied_directly(context, target, bool(below), flux_level)
    return found or [Way((target or ".") if below else "")]


def _applied_directly(context: Context, target: str, is_folder: bool, level: int) -> Iterator[Way]:
    """Where a folder has no kustomization, Flux takes all that is below it."""
    folders = [target] if is_folder else []
    while (
        target
        and name_of(target) != ".."
        and not kustomizations.file_of(context, folder_of(target))
    ):
        target = folder_of(target)
        folders.append(target)
    for folder in folders if level < _MOST_FLUX_LEVELS else ():
        yield from context.derived(_pointing_at, folder, level)


def _pointing_at(context: Context, folder: str, level: int) -> list[Way]:
    found = []
    for node in pointers.objects_near(context, folder):
        path = node.source.path
        if pointers.is_application(node):
            for *_, origin in select((node,), pointers.SOURCES):
                written, own = origin.text_at("path"), origin.fields.get("kustomize")
                if written and pointers.folder_named(context, path, written) == folder:
                    layers = _layers(context, own, folder) if own else ()
                    name = node.text_at("metadata.name") * bool(own) or folder or "."
                    found.append(Way(name, layers, route=(node.source.top,)))
        elif pointers.is_of(node, "Kustomization", _FLUX):
            for flux, way, _, is_deleted in variants(context, node, level + 1):
                if (
                    not is_deleted
                    and pointers.folder_named(context, path, flux.text_at("spec.path") or ".")
                    == folder
                    and "spec" in flux.fields
                ):
                    cluster = folder_of(path) if way.cluster is None else way.cluster
                    layers = _layers(context, flux.fields["spec"], folder)
                    route = (
                        *(Span(span.source, span.start, span.start) for span in way.route),
                        node.source.top,
                    )
                    found.append(Way(way.name or folder or ".", layers, flux, cluster, route))
    return found


def variants(context: Context, node: Node, flux_level: int = 0) -> list[Variant]:
    try:
        ways = context.derived(_ways, node.source.path, (), flux_level)
    except Unresolved as error:
        return [Variant(node, Way(doubt=error.doubt))]
    return [_deployed(context, node, way) for way in ways]


def _patches_by_name(
    context: Context, layer: Layer, keys: str
) -> dict[str | None, list[tuple[int, Patch]]]:
    found = defaultdict(list)
    for number, patch in enumerate(patches.patches_in(context, *layer, keys)):
        found[patches.name_in(patch)].append((number, patch))
    return found


def _deployed(context: Context, node: Node, way: Way) -> Variant:
    identity = Identity((node.text_at("metadata.name"),), (node.text_at("metadata.namespace"),), {})
    result, applied, doubt = node, [], way.doubt
    for layer in way.layers:
        doubt = doubt or _unmodelled(context, layer, node)
        # Patches of the older kind see the object as this layer has renamed it.
        for keys in ("patchesStrategicMerge|patches", "patchesJson6902"):
            by_name = context.derived(_patches_by_name, layer, keys)
            for _, patch in sorted(
                pair for name in {None, *identity.names} for pair in by_name.get(name, ())
            ):
                labels = {**identity.labels, **patches.texts_in(result.find("metadata.labels"))}
                try:
                    if patches.is_for(patch, result, identity._replace(labels=labels)):
                        applied.append(patch.span)
                        if (changed := patches.patched(result, patch)) is None:
                            return Variant(
                                result, way._replace(route=(*way.route, *applied)), True, True
                            )
                        result = changed
                except Unresolved as error:
                    doubt = doubt or (error.doubt if _TIMING.search(patch.span.text) else None)
            if keys != "patchesJson6902":
                identity = _renamed(identity, layer.settings)
    final = substitutions.substituted_in(context, result, way.flux) if way.flux else result
    return Variant(
        final, way._replace(route=(*way.route, *applied), doubt=doubt), final is not node
    )


def _renamed(identity: Identity, settings: Node) -> Identity:
    name = settings.text_at("namePrefix") + identity.names[-1] + settings.text_at("nameSuffix")
    namespace = settings.text_at("namespace") or identity.namespaces[-1]
    added = (
        patches.texts_in(trail[-1]) for trail in select((settings,), "commonLabels|labels.pairs")
    )
    labels = reduce(operator.or_, added, dict(identity.labels))
    return Identity((*identity.names, name), (*identity.namespaces, namespace), labels)


def _rewriting_texts(context: Context, layer: Layer) -> list[str]:
    settings, folder = layer
    if settings.fields.keys().isdisjoint(("replacements", "transformers")):
        return []
    paths = kustomizations.entries(context, settings, folder, "transformers|replacements.path")
    inline = (trail[-1].span.text for trail in select((settings,), "replacements|transformers"))
    texts = (*inline, *(source.text for source in filter(None, map(context.source, paths))))
    return [
        text
        for text in texts
        if re.search(r"(?i)[./](?:schedule|timezone|suspend)\b|schedule:|timezone:", text)
    ]


def _unmodelled(context: Context, layer: Layer, node: Node) -> Doubt | None:
    kind = node.text_at("kind")
    if any(
        kind in text or "kind:" not in text for text in context.derived(_rewriting_texts, layer)
    ):
        return Doubt(Why.NOT_MODELLED, "a replacement or transformer of Kustomize sets its timing")
    return None
