"""Kustomize's patches: which objects each is for, and what it makes of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Span
from dstlint.documents import parsers
from dstlint.documents.nodes import Node, select
from dstlint.model.doubts import Doubt, Why
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import derive
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import is_list, mapped
from dstlint.readers.evaluation.merging import as_setting, laid_over

_SAFE_PATTERN = lazy.regex(r"(?!.*\)[*+{])(?!(?:.*[*+]){4})[\w.*+?|()^$\[\]\\/-]{1,300}")
_REQUIREMENT = lazy.regex(
    r"\s*(!)?([\w./-]+)\s*(?:(==?|!=)\s*([\w./-]*)|(in|notin)\s*\(([^)]*)\))?\s*(?:,|$)"
)
NOT_UNDERSTOOD = Doubt(Why.NOT_UNDERSTOOD, "a patch is not understood")


class Patch(NamedTuple):
    span: Span
    body: Node | None  # None where it cannot be read
    target: Node | None


class Identity(NamedTuple):
    """What selectors see. A name or namespace that an object has had still counts."""

    names: tuple[str, ...]
    namespaces: tuple[str, ...]
    labels: Mapping[str, str]


def patches_in(context: Context, settings: Node, folder: str, keys: str) -> Iterator[Patch]:
    for *_, entry in select((settings,), keys):
        inline = entry if entry.text and "\n" in entry.text else entry.fields.get("patch")
        path = context.locate(folder, entry.text or entry.text_at("path"))
        source = context.source(path) if path and not inline else None
        try:
            document = (
                parsers.yaml_in(inline) if inline else parsers.yaml(source) if source else None
            )
        except Unreadable:
            document = None
        target = entry.fields.get("target")
        if document is None or document.holes:
            yield Patch(Span(source, 0, len(source.text)) if source else entry.span, None, target)
        for root in () if document is None or document.holes else document.roots:
            if root.fields or root.items:
                yield Patch(root.span, root, target)


def name_in(patch: Patch) -> str | None:
    """The one name that it is for, if that is plain."""
    holder = patch.target or (patch.body and patch.body.fields.get("metadata"))
    name = holder.text_at("name") if holder else ""
    return name if name and (not patch.target or re.fullmatch(r"[\w-]+", name)) else None


def is_for(patch: Patch, node: Node, identity: Identity) -> bool:
    """Raises Unresolved where that cannot be told."""
    if patch.target is None:
        if patch.body is None:
            return identity.names[0] in patch.span.text
        namespace = patch.body.text_at("metadata.namespace")
        return (
            patch.body.text_at("kind") == node.text_at("kind")
            and patch.body.text_at("metadata.name") in identity.names
            and (not namespace or namespace in identity.namespaces or not any(identity.namespaces))
        )
    group, _, version = node.text_at("apiVersion").rpartition("/")
    own = {
        "kind": [node.text_at("kind")],
        "group": [group],
        "version": [version],
        "name": identity.names,
        "namespace": [name or "default" for name in identity.namespaces],
    }
    annotations = node.find("metadata.annotations")
    return (
        all(_matches(patch.target.text_at(key), values) for key, values in own.items())
        and _selects(patch.target.text_at("labelSelector"), identity.labels)
        and _selects(patch.target.text_at("annotationSelector"), texts_in(annotations))
    )


def texts_in(mapping: Node | None) -> dict[str, str]:
    return {key: node.text or "" for key, node in mapping.fields.items()} if mapping else {}


def _matches(pattern: str, values: Sequence[str]) -> bool:
    if not pattern or pattern in values:
        return True
    if re.fullmatch(r"[\w${}:-]*", pattern):
        return False
    with suppress(re.error):
        if _SAFE_PATTERN.fullmatch(pattern):  # one from a scanned file must not run for ever
            return any(re.fullmatch(pattern, value[:300]) for value in values)
    raise Unresolved(NOT_UNDERSTOOD)


def _selects(selector: str, labels: Mapping[str, str]) -> bool:
    if _REQUIREMENT.sub("", selector):
        raise Unresolved(NOT_UNDERSTOOD)
    for negation, key, sign, value, relation, values in _REQUIREMENT.findall(selector):
        allowed = [value] if sign else [each.strip() for each in values.split(",")]
        holds = labels.get(key) in allowed if sign or relation else key in labels
        if holds == (bool(negation) or sign == "!=" or relation == "notin"):
            return False
    return True


def patched(node: Node, patch: Patch) -> Node | None:
    """None where the patch deletes the object. Raises Unresolved."""
    body = patch.body
    if body is None:
        raise Unresolved(NOT_UNDERSTOOD)
    if body.items:
        return reduce(_operated, body.items, node)
    if body.text_at("$patch") == "delete":
        return None
    fields = {key: field for key, field in body.fields.items() if key not in ("apiVersion", "kind")}
    if metadata := fields.get("metadata"):
        own = {
            key: field for key, field in metadata.fields.items() if key not in ("name", "namespace")
        }
        fields["metadata"] = derive(metadata, fields=own)
    return laid_over(node, derive(body, fields=fields), sets_values=True)


def _operated(node: Node, operation: Node) -> Node:
    kind, value = operation.text_at("op"), operation.fields.get("value")
    if kind == "test":
        return node
    if kind != "remove" and (kind not in ("add", "replace") or value is None):
        raise Unresolved(NOT_UNDERSTOOD)
    keys = [
        key.replace("~1", "/").replace("~0", "~")
        for key in operation.text_at("path").split("/")[1:]
    ]
    return _changed(node, keys[: limits.NESTING_DEPTH], kind, value or operation) if keys else node


def _changed(node: Node, keys: list[str], kind: str, value: Node) -> Node:
    key, *rest = keys
    if is_list(node):
        items = list(node.items)
        index = int(key) if re.fullmatch(r"[0-9]{1,9}", key) else len(items)
        if rest or kind != "add":
            if index >= len(items):
                return node
            new = (
                _changed(items[index], rest, kind, value)
                if rest
                else as_setting(value, items[index])
            )
            items[index : index + 1] = [] if kind == "remove" and not rest else [new]
        else:
            items.insert(index, as_setting(value))
        return derive(node, items=items)
    earlier, fields = node.fields.get(key), dict(node.fields)
    if rest:
        fields[key] = _changed(earlier or derive(mapped({}, value), key=key), rest, kind, value)
    elif kind == "remove":
        fields.pop(key, None)
    else:
        fields[key] = derive(as_setting(value, earlier), key=key)
    return derive(node, fields=fields)
