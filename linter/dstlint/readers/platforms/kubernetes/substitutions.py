"""Flux's `postBuild`, which fills in `${NAME}` after Kustomize has run."""

import re

from dstlint.base import lazy
from dstlint.base.paths import folder_of, nearest
from dstlint.documents.nodes import Node, descendants, select
from dstlint.documents.parsers import objects_in
from dstlint.documents.templates import MASK
from dstlint.model.schedule import shared_by_any
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Step, derive, history, through
from dstlint.readers.evaluation.data import made
from dstlint.readers.evaluation.merging import mapped_scalars

_REFERENCE = lazy.regex(r"\$\$|\$\{(\w+)(?:(:?[-=])([^{}]*))?\}")
_SWITCH = "kustomize.toolkit.fluxcd.io/substitute"


def substituted_in(context: Context, node: Node, flux: Node) -> Node:
    build = flux.find("spec.postBuild")
    switches = (
        trail[-1].fields.get(_SWITCH)
        for trail in select((node,), "metadata.labels|metadata.annotations")
    )
    if build is None or any(switch and switch.text == "disabled" for switch in switches):
        return node
    if not any("${" in (each.text or "") for each in descendants(node)):
        return node

    def filled(scalar: Node) -> Node:
        if "${" not in (scalar.text or ""):
            return scalar
        result = _filled(context, scalar, build)
        return derive(
            result,
            key=scalar.key,
            key_start=scalar.key_start,
            parent=scalar.parent,
            replaced=history(scalar).replaced,
        )

    return mapped_scalars(node, filled)


def _filled(context: Context, scalar: Node, build: Node) -> Node:
    """A reference that nothing fills stays as it is, and so counts as templated."""
    used: list[Node] = []

    def value_for(reference: re.Match[str]) -> str:
        if reference[1] is None:
            return MASK  # an escape, for something that runs later
        value, is_sure = _variable(context, build, reference[1])
        if value and (value.text or reference[2] in (None, "-", "=")):
            step = Step(value, shared_by_any(value.source.path))
            used.append(through(value, step, setting=value))
            return value.text or ""
        return reference[3] if reference[2] and is_sure else reference[0]

    text = _REFERENCE.sub(value_for, scalar.text or "")
    return made(text, scalar, [scalar, *used])


def _variable(context: Context, build: Node, name: str) -> tuple[Node | None, bool]:
    """Its value, and whether every source that could give one is known."""
    inline = build.fields.get("substitute")
    if inline and name in inline.fields:
        return inline.fields[name], True
    is_sure = True
    for *_, entry in reversed(list(select((build,), "substituteFrom"))):
        kind = entry.text_at("kind")
        holders = context.derived(
            holders_of, kind, entry.text_at("name"), folder_of(build.source.path)
        )
        found = [
            t[-1].fields.get(name)
            for holder in holders
            for t in select((holder,), "data|stringData")
        ]
        if any(found):
            is_plain = kind == "ConfigMap" and len({value and value.text for value in found}) == 1
            return found[0] if is_plain else None, False
        is_sure = is_sure and bool(holders)
    return None, is_sure


def holders_of(context: Context, kind: str, name: str, near: str) -> list[Node]:
    """Where several clusters each have one of this name, the nearest."""
    sources = map(
        context.source,
        context.files_holding((".yaml", ".yml"), (b"kind: ConfigMap", b"kind: Secret")),
    )
    found = [
        node
        for source in sources
        if source and name in source.text
        for node in objects_in(source)
        if node.text_at("kind") == kind and node.text_at("metadata.name") == name
    ]
    closest = nearest((node.source.path for node in found), near)
    return [node for node in found if node.source.path in closest]
