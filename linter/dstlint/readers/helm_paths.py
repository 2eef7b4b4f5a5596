"""Which files make up a Helm chart: `templates/` beside `values.yaml`."""

import re

from dstlint.paths import join
from dstlint.readers.context import Context

_VALUES_FILE = re.compile(r"(?:^|/)(?:values[^/]*|[^/]*[._-]values)\.ya?ml(?:\.gotmpl)?$")


def is_values_file(path: str) -> bool:
    return "values" in path and _VALUES_FILE.search(path) is not None


def chart_of(context: Context, path: str) -> str | None:
    """The folder of the chart that this template or values file belongs to."""
    if "templates/" in path:
        parts = path.split("/")
        for depth in reversed(range(len(parts) - 1)):
            folder = "/".join(parts[:depth])
            if parts[depth] == "templates" and "values.yaml" in context.names_in(folder):
                return folder
    folder = path.rpartition("/")[0]
    is_chart = is_values_file(path) and {"templates", "values.yaml"} <= context.names_in(folder)
    return folder if is_chart else None


def belongs_to_chart(context: Context, path: str) -> bool:
    return chart_of(context, path) is not None


def is_chart_values(context: Context, path: str) -> bool:
    return is_values_file(path) and chart_of(context, path) == path.rpartition("/")[0]


def templates_of(context: Context, chart: str) -> list[str]:
    paths = context.tree.files_under(join(chart, "templates"))
    return [path for path in paths if path.endswith((".yaml", ".yml"))]


def chart_files(context: Context, path: str) -> list[str]:
    chart = chart_of(context, path)
    if chart is None:
        return []
    values = [join(chart, name) for name in context.names_in(chart) if is_values_file(name)]
    return values + context.remember("templates", chart, lambda: templates_of(context, chart))
