"""The templates whose jobs a file bears on."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from dstlint.base.paths import folder_of, folders_above, name_of
from dstlint.documents.nodes import Node
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.helm import paths


def of_file(context: Context, path: str) -> Collection[str]:
    chart = paths.chart_of_template(context, path)
    if chart is None and (paths.holds_values(path) or name_of(path) == paths.MANIFEST):
        chart = context.derived(paths.chart_for_values, folder_of(path))
    near = (each for each in islice(folders_above(path), 2) if paths.is_chart(context, each))
    charts = {*near, *_installed_with(context, path)} if chart is None else {chart}
    return [user for each in charts for user in context.derived(_relatives, each)]


def _installed_with(context: Context, path: str) -> Iterator[str]:
    """The file may name a chart, or be the values that another file names with it."""
    source = context.source(path)
    if source is None or (source.mentions("apiVersion") and not _may_name_chart(source.text)):
        return
    if charts := context.files_named(re.escape(paths.MANIFEST)):
        from dstlint.readers.platforms.helm.releases import installs_of

        for chart in map(folder_of, charts):
            for install in context.derived(installs_of, chart):
                nodes = (layer for layer in install.layers if isinstance(layer, Node))
                spans = (*install.route, *(node.span for node in nodes))
                if path in install.layers or any(span.path == path for span in spans):
                    yield chart


def _may_name_chart(text: str) -> bool:
    return any(word in text for word in ("hart", "argoproj.io", "values.yaml"))


def _relatives(context: Context, chart: str) -> list[str]:
    tops = paths.family(context, chart, upward=True)
    return [path for top in tops for path in paths.templates_below(context, top)]
