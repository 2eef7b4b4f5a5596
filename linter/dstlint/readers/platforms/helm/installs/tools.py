"""The releases of helmfile and Skaffold, and Kustomize's `helmCharts`."""

from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import folder_of, join
from dstlint.base.source import Source
from dstlint.documents.nodes import Node, select
from dstlint.documents.parsers import objects_in
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.helm.installs.install import Install, Layer, inline, setting

_FILES = r"(?:helmfile|skaffold)[^/]*\.ya?ml(?:\.gotmpl)?|kustomization\.ya?ml"
_SIGN = lazy.regex(r"""chart(?:Path:|: *["']?\.)|helmCharts:""")
_SKAFFOLD = "deploy.helm.releases|manifests.helm.releases"
_RELEASES = f"releases|helmCharts|{_SKAFFOLD}|profiles.{_SKAFFOLD.replace('|', '|profiles.')}"
_VALUES = "values|valuesFiles|valuesFile|additionalValuesFiles|valuesInline|overrides"


def files(context: Context) -> list[str]:
    return context.files_named(_FILES)


def installs_in(context: Context, source: Source) -> Iterator[tuple[str, Install]]:
    folder = folder_of(source.path)
    for root in objects_in(source) if _SIGN.search(source.text) else ():
        for *_, holder, entry in select((root,), _RELEASES):
            written = entry.text_at("chart|chartPath")
            if holder.key == "helmCharts" and "repo" not in entry.fields:
                written = join(
                    root.text_at("helmGlobals.chartHome") or "charts", entry.text_at("name")
                )
            if written and (chart := context.locate(folder, written)) is not None:
                name = f"{source.path}: {entry.text_at('releaseName|name')}"
                layers = filter(None, _layers(context, folder, entry))
                yield chart, Install(name, tuple(layers), (source.top,))


def _layers(context: Context, folder: str, release: Node) -> Iterator[Layer | None]:
    for *_, values in select((release,), _VALUES):
        yield from [context.locate(folder, values.text)] if values.text else inline(values)
    for *_, entry in select((release,), "set"):
        yield from setting(entry.text_at("name"), entry.fields.get("value"))
    for *_, value in select((release,), "setValues.*"):
        yield from setting(value.key, value)
