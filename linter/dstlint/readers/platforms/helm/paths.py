"""Which files make up a Helm chart: `templates/` beside `values.yaml`."""

from collections.abc import Iterator

from dstlint.base.paths import join
from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import RESOURCE, Scene
from dstlint.readers.generic.vocabulary import is_values_file


def chart_of(context: Context, path: str) -> str | None:
    """The folder of the chart that this template or values file belongs to."""
    if "templates/" in path:
        parts = path.split("/")
        for depth in reversed(range(len(parts) - 1)):
            folder = "/".join(parts[:depth])
            if parts[depth] == "templates" and "values.yaml" in context.names_in(folder):
                return folder
    if not is_values_file(path):
        return None
    folder = path.rpartition("/")[0]
    return context.derived(_chart_for_values, folder)


def _chart_for_values(context: Context, folder: str) -> str | None:
    """The folder itself, its parent (as for `ci/`), or the only chart directly below it."""

    def is_chart(candidate: str) -> bool:
        return {"templates", "values.yaml"} <= context.names_in(candidate)

    if is_chart(folder):
        return folder
    if "Chart.yaml" in context.names_in(folder):
        return None
    if folder and folder != ".." and is_chart(parent := folder.rpartition("/")[0]):
        return parent
    below = [join(folder, name) for name in context.names_in(folder) if "." not in name]
    charts = [candidate for candidate in below if is_chart(candidate)]
    return charts[0] if len(charts) == 1 else None


def belongs_to_chart(context: Context, path: str) -> bool:
    return chart_of(context, path) is not None


def is_chart_values(context: Context, path: str) -> bool:
    chart = chart_of(context, path) if is_values_file(path) else None
    return chart is not None and not path.startswith(join(chart, "templates/"))


def templates_of(context: Context, chart: str) -> list[str]:
    paths = context.files_under(join(chart, "templates"))
    return [path for path in paths if path.endswith((".yaml", ".yml"))]


def chart_files(context: Context, path: str) -> list[str]:
    chart = chart_of(context, path)
    if chart is None:
        return []
    nearby = {
        chart,
        chart.rpartition("/")[0],
        *(join(chart, name) for name in context.names_in(chart)),
    }
    candidates = (join(folder, name) for folder in nearby for name in context.names_in(folder))
    values = [p for p in candidates if is_values_file(p) and chart_of(context, p) == chart]
    return values + templates_of(context, chart)


def loose_values(context: Context, top: Trail, _: Scene) -> Iterator[Schedule] | None:
    from dstlint.readers.generic.walk import walk

    return walk(context, top, RESOURCE) if is_values_file(top[0].source.path) else None
