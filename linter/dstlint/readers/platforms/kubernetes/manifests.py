"""Files of Kubernetes objects, as the overlays of the repository deploy them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from dstlint.base.paths import folder_of, is_stream, name_of
from dstlint.documents.nodes import Node, Trail
from dstlint.documents.parsers import objects_in
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import INPUTS, RESOURCE, Scene
from dstlint.readers.generic.walk import walk
from dstlint.readers.platforms.kubernetes import kustomizations, pointers
from dstlint.schedulers.clocks import Clock


def read(context: Context, top: Trail, _: Scene) -> list[Schedule] | None:
    root = top[0]
    path = root.source.path
    if name_of(path) in kustomizations.NAMES or pointers.is_of(
        root, "Kustomization", "kustomize.toolkit"
    ):
        return _read_overlay(context, root)
    is_object = {"apiVersion", "kind"} <= root.fields.keys()
    if not (is_object or (root.items[:1] and "op" in root.items[0].fields)):
        return None
    found = list(walk(context, top, scene_for(root)))
    if not found or is_stream(path):
        return found
    if patching := kustomizations.listing(context, path, kustomizations.PATCH_FILES):
        return [
            *map(_as_patch, found),
            *(s for each in patching for s in _patched_by(context, each, folder_of(each), root)),
        ]
    return _deployed(context, root, found)


def scene_for(node: Node) -> Scene:
    return (
        INPUTS
        if node.text_at("kind") in ("HelmRelease", "Application", "HelmChart", "HelmChartConfig")
        else RESOURCE
    )


def _deployed(context: Context, root: Node, plain: list[Schedule] | None = None) -> list[Schedule]:
    path = root.source.path
    if (
        plain
        and not kustomizations.naming(context, path)
        and not context.derived(pointers.cluster_files)
    ):
        return plain
    from dstlint.readers.platforms.kubernetes.overlays import variants

    deployed = variants(context, root)
    is_told_apart = any(variant.is_changed for variant in deployed)
    return [
        schedule._replace(
            enabled=schedule.enabled and not is_deleted,
            instance=way.name if is_told_apart else "",
            route=(*schedule.route, *way.route),
            doubt=way.doubt or schedule.doubt,
        )
        for node, way, _, is_deleted in deployed
        for schedule in walk(context, (node,), scene_for(root)._replace(cluster=way.cluster))
    ]


def _as_patch(schedule: Schedule) -> Schedule:
    """It stands only if its target is not in the repository. That may hold zone and policy."""
    return schedule.with_runner(clock=Clock.UNKNOWN)._replace(is_loose=True, unset_concurrency=None)


def _read_overlay(context: Context, root: Node) -> list[Schedule]:
    from dstlint.readers.platforms.kubernetes import patches

    path, settings = root.source.path, root.fields.get("spec", root)
    folder = (
        folder_of(path)
        if settings is root
        else pointers.folder_named(context, path, settings.text_at("path"))
    )
    schedules = list(walk(context, (root,), INPUTS))
    for _, body, target in patches.patches_in(
        context, settings, folder or "", "patchesStrategicMerge|patches|patchesJson6902"
    ):
        if body and body.source is root.source and (found := list(walk(context, (body,), INPUTS))):
            schedules += map(_as_patch, found)
            schedules += (
                _patched_by(context, path, folder, target or body) if folder is not None else ()
            )
    return schedules


def _patched_by(context: Context, overlay: str, folder: str, patch: Node) -> Iterator[Schedule]:
    """The objects that may get their first schedule from a patch, and so are not read otherwise."""
    name, kind = patch.text_at("metadata.name|name"), patch.text_at("kind")
    name = name if re.fullmatch(r"[\w-]+", name) else ""
    for node in context.derived(_objects_below, folder, kind):
        if (
            name in node.text_at("metadata.name")
            or node.text_at("metadata.name") in name
            or not name
        ):
            by_route = context.derived(_by_route, node)
            yield from by_route.get(overlay) or by_route[""]  # a component is on no route


def _by_route(context: Context, node: Node) -> dict[str, list[Schedule]]:
    """So that an overlay does not list the jobs of all the others again. All are under ""."""
    found: dict[str, list[Schedule]] = defaultdict(list)
    for schedule in _deployed(context, node):
        for path in {"", *(span.path for span in schedule.route)}:
            found[path].append(schedule)
    return found


def _objects_below(context: Context, folder: str, kind: str) -> list[Node]:
    folders = [folder, *map(folder_of, kustomizations.listing(context, folder, "components"))]
    paths = {path for each in folders for path in context.derived(kustomizations.files_below, each)}
    sources = (
        source
        for source in map(context.source, sorted(paths))
        if source and f"kind: {kind}" in source.text
    )
    return [
        node
        for source in sources
        for node in objects_in(source)
        if kind in ("", node.text_at("kind"))
    ]


def users(context: Context, path: str) -> Collection[str]:
    """What a kustomization, a patch, a pointer or a cluster's settings bear on."""
    source = context.source(path)
    if source is None:
        return ()
    if "k8tz" in source.text and "cronJobTimeZone" in source.text:
        return context.files_holding((".yaml", ".yml"), (b"CronJob", b"cronjob"))
    patching = kustomizations.listing(context, path, kustomizations.PATCH_FILES)
    folders = {
        folder_of(each) for each in (*patching, path) if name_of(each) in kustomizations.NAMES
    }
    folders.update(
        folder_of(each)
        for own in list(folders)
        for each in kustomizations.listing(context, own, "components")
    )
    if "fluxcd.io" in source.text or "argoproj.io" in source.text:
        folders.update(context.derived(pointers.folders_in, source))
    found = [file for folder in sorted(folders) for file in context.derived(_files_in, folder)]
    if "kind: ConfigMap" in source.text and context.derived(pointers.cluster_files):
        found += context.files_holding((".yaml", ".yml"), (b"${",))
    return found


def _files_in(context: Context, folder: str) -> list[str]:
    """With those of the folders that its own Flux objects name."""
    folders, files = [folder], []
    pointing = {source.path: source for source in context.derived(pointers.cluster_files)}
    for each in folders:
        own = context.derived(kustomizations.files_below, each)
        files += own
        named = (
            f
            for path in own
            if path in pointing
            for f in context.derived(pointers.folders_in, pointing[path])
        )
        folders += [other for other in dict.fromkeys(named) if other not in folders]
    return files
