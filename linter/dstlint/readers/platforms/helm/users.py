"""The templates whose jobs a file bears on."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from dstlint.base import lazy
from dstlint.base.paths import folder_of, folders_above, name_of
from dstlint.base.source import Source
from dstlint.documents.nodes import Node
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.helm import paths

_TIMING = lazy.regex(r"\* \*|@[a-z]+ly|[a-z]/[A-Z]|[cC]ron|chedule|[zZ]one|uspend|nabled")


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
    if source and (source.mentions("helm ") or source.mentions("hart")):
        from dstlint.readers.platforms.helm.installs.index import charts_named_in

        yield from charts_named_in(context, source)
    if source and _may_be_values(source):
        for chart in map(folder_of, context.files_named(re.escape(paths.MANIFEST))):
            from dstlint.readers.platforms.helm.installs.index import installs_of

            installs = context.derived(installs_of, chart)
            layers = (layer for install in installs for layer in install.layers)
            if any(path == (x.source.path if isinstance(x, Node) else x) for x in layers):
                yield chart


def _may_be_values(source: Source) -> bool:
    """And bear on a job's timing. Finding out for which chart means searching the repository."""
    is_object = source.mentions("apiVersion") and not source.mentions("kind: ConfigMap")
    if is_object or source.path.startswith("."):
        return False
    return source.path.endswith((".yaml", ".yml")) and _TIMING.search(source.text) is not None


def _relatives(context: Context, chart: str) -> list[str]:
    tops = paths.family(context, chart, upward=True)
    return [path for top in tops for path in paths.templates_below(context, top)]
