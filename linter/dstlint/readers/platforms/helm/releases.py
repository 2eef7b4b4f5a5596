"""The sets of values that a chart is installed with."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import dropwhile
from typing import NamedTuple

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.base.paths import folder_of, is_within, join, name_of
from dstlint.base.source import Source, Span
from dstlint.documents import parsers
from dstlint.documents.nodes import Document, Hole, Node, select
from dstlint.model.doubts import Doubt, Why
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import derive
from dstlint.readers.evaluation.data import is_mapping, made, mapped, scalar
from dstlint.readers.evaluation.merging import laid_over
from dstlint.readers.platforms.helm import paths
from dstlint.readers.platforms.helm.installs.index import installs_of
from dstlint.readers.platforms.helm.installs.install import Layer


class Release(NamedTuple):
    name: str
    layer: Node  # laid over the base's values, if it has a base
    route: tuple[Span, ...]
    base: "Release | None" = None
    is_enabled: bool = True
    is_presumed: bool = False  # that its values are meant for this chart is a guess
    is_partial: bool = False  # it is only a base for others
    doubt: Doubt | None = None


def values_of(release: Release) -> Node:
    return laid_over(values_of(release.base), release.layer) if release.base else release.layer


def _from_file(context: Context, path: str) -> Release:
    source = context.source(path)
    if source is None:
        is_absent = name_of(path) not in context.names_in(folder_of(path))
        nothing = mapped({}, Node(Source(path, b""), 0, 0))
        return Release("", nothing, (), doubt=None if is_absent else Doubt(Why.UNREADABLE))
    try:
        document = parsers.yaml(source)
    except Unreadable:  # which is reported when the file's own turn comes
        document = Document([], [Hole(source.top, "")])
    root = next(filter(is_mapping, document.roots), None) or mapped({}, Node(source, 0, 0))
    return Release("", root, (source.top,), doubt=Doubt(Why.UNREADABLE) if document.holes else None)


def _from_layer(context: Context, empty: Release, layer: Layer) -> Release:
    if isinstance(layer, str):
        return _from_file(context, layer)
    if isinstance(layer, Doubt):
        return empty._replace(doubt=layer)
    return Release("", layer, (layer.source.top,))


def _over(base: Release, layers: Iterable[Release], name: str) -> Release:
    """Several layers make one. A null in any of them has to stay, to remove the default."""
    first, *rest = layers
    layer = reduce(_combined, (each.layer for each in rest), first.layer)
    route = tuple(dict.fromkeys(span for each in (base, first, *rest) for span in each.route))
    doubt = next(filter(None, (each.doubt for each in (base, first, *rest))), None)
    return first._replace(name=name, layer=layer, route=route, base=base, doubt=doubt)


def _combined(under: Node, over: Node) -> Node:
    if not (is_mapping(under) and is_mapping(over)):
        return over
    own = {
        key: _combined(under.fields.get(key, value), value) if key in under.fields else value
        for key, value in over.fields.items()
    }
    return derive(under, fields={**under.fields, **own})


def releases(context: Context, chart: str, below: tuple[str, ...] = ()) -> list[Release]:
    """Each comes after its base."""
    default_file = join(chart, "values.yaml")
    defaults = _from_file(context, default_file)
    above = [each for each in context.derived(paths.parents).get(chart, ()) if each not in below]
    is_part = any(is_within(chart, join(parent, "charts")) for parent in above)
    found = [defaults._replace(is_partial=is_part)]
    base = found[0]
    named: set[str] = set()
    for install in context.derived(installs_of, chart):
        named.update(layer for layer in install.layers if isinstance(layer, str))
        own = Release("", mapped({}, base.layer), install.route)
        given = dropwhile(lambda layer: layer == default_file, install.layers)  # the base has it
        layers = (_from_layer(context, own, layer) for layer in given)
        found.append(_over(base, [*layers, own], install.name))
    for path in paths.values_files(context, chart):
        if path not in named:
            layer = _from_file(context, path)._replace(is_presumed=not is_within(path, chart))
            found.append(
                _over(
                    base,
                    [layer],
                    path.removeprefix(join(chart, "")) if is_within(path, chart) else name_of(path),
                )
            )
    for parent in above if len(below) < limits.EVALUATION_DEPTH // 10 else ():
        outer = context.derived(releases, parent, (*below, chart))
        for entry in _dependencies(context, parent, chart):
            found += _as_subchart(base, outer, parent, entry)
    return found[: limits.INSTANCES]


def manifest_of(context: Context, chart: str) -> Node:
    return _from_file(context, join(chart, paths.MANIFEST)).layer


def _dependencies(context: Context, parent: str, chart: str) -> list[Node]:
    """The parent's entries for the chart: one for each alias."""
    own = manifest_of(context, chart)
    name = own.text_at("name") or name_of(chart)
    files = (
        manifest_of(context, parent),
        _from_file(context, join(parent, "requirements.yaml")).layer,
    )
    entries = [
        t[-1]
        for file in files
        for t in select((file,), "dependencies")
        if t[-1].text_at("name") == name
    ]
    return entries or [made({"name": name}, own)]


def _as_subchart(
    defaults: Release, outer: list[Release], parent: str, entry: Node
) -> Iterator[Release]:
    key = entry.text_at("alias") or entry.text_at("name")
    inner: dict[int, Release] = {}
    for release in outer:
        base = inner[id(release.base)] if release.base else defaults
        fields = release.layer.fields
        section = fields[key] if key in fields and is_mapping(fields[key]) else mapped({}, entry)
        # The parent's globals win over the section's, whichever layer each is from.
        inherited = values_of(release).fields.get("global") if "global" in section.fields else None
        for shared in filter(is_mapping, filter(None, (inherited, fields.get("global")))):
            section = _combined(section, mapped({"global": shared}, entry))
        parts = (name_of(parent) or "parent", entry.text_at("alias"), *release.name.split(": "))
        name = ": ".join(dict.fromkeys(filter(None, parts)))
        own = _over(base, [release._replace(layer=section)], name)
        inner[id(release)] = own._replace(
            is_enabled=release.is_enabled
            and _is_wanted(entry, values_of(release), values_of(own), key)
        )
        yield inner[id(release)]


def _is_wanted(entry: Node, outer: Node, own: Node, key: str) -> bool:
    """By the first of its conditions that has a value, or else by its tags."""
    for path in filter(None, map(str.strip, entry.text_at("condition").split(","))):
        flag = (
            own.find(path.removeprefix(f"{key}."))
            if path.startswith(f"{key}.")
            else outer.find(path)
        )
        if flag and isinstance(answer := scalar(flag), bool):
            return answer
    flags = (outer.find(f"tags.{tag[-1].text}") for tag in select((entry,), "tags"))
    answers = [scalar(flag) for flag in flags if flag]
    return any(answers) or not answers
