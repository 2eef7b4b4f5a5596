"""Which files make up a Helm chart, and which charts belong together."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from dstlint.base import lazy, limits
from dstlint.base.paths import folder_of, is_within, join, name_of
from dstlint.base.source import Source
from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import INPUTS, Scene
from dstlint.readers.generic.vocabulary import is_values_file

MANIFEST = "Chart.yaml"
_LOCAL_DEPENDENCY = lazy.regex(r"""(?m)^[^#\n]*repository:\s*["']?file://([^\s"',}]+)""")
_TOP_KEY = lazy.regex(r"""\n["']?([\w.-]++)["']?:""")
_NO_VALUES = lazy.regex(r"(?<![^/])(?:crds|files|tests?|\.\w+)/")
_VALUES_FOLDERS = ("ci", "values")


def is_chart(context: Context, folder: str) -> bool:
    names = context.names_in(folder)
    return MANIFEST in names or {"templates", "values.yaml"} <= names


def chart_of_template(context: Context, path: str) -> str | None:
    parts = path.split("/") if "templates/" in path else []
    for depth in reversed(range(len(parts) - 1)):
        if parts[depth] == "templates" and is_chart(context, folder := "/".join(parts[:depth])):
            return folder
    return None


def is_template(context: Context, path: str) -> bool:
    return chart_of_template(context, path) is not None


def templates_of(context: Context, chart: str) -> tuple[str, ...]:
    folders = [join(chart, "templates")]
    paths: list[str] = []
    for folder in islice(folders, limits.NESTING_DEPTH):
        for name in sorted(context.names_in(folder)):
            (paths if "." in name else folders).append(join(folder, name))
    return tuple(paths)


def chart_for_values(context: Context, folder: str) -> str | None:
    """The folder itself, its parent (as for `ci/`), or the only chart directly below it."""
    if is_chart(context, folder):
        return folder
    if folder and name_of(folder) != ".." and is_chart(context, folder_of(folder)):
        return folder_of(folder)
    below = [join(folder, name) for name in context.names_in(folder) if "." not in name]
    charts = [candidate for candidate in below if is_chart(context, candidate)]
    return charts[0] if len(charts) == 1 else None


def holds_values(path: str) -> bool:
    is_in_folder = name_of(folder_of(path)) in _VALUES_FOLDERS and path.endswith((".yaml", ".yml"))
    return is_in_folder or (is_values_file(path) and not path.endswith(".gotmpl"))


def _fits(context: Context, chart: str, path: str) -> bool:
    """Under any name, a file within the chart that sets only what its `values.yaml` has."""
    is_other = name_of(path) in (MANIFEST, "values.yaml") or not path.endswith((".yaml", ".yml"))
    if is_other or not is_within(path, chart) or _NO_VALUES.search(path, len(chart)):
        return False
    own, defaults = (context.source(each) for each in (path, join(chart, "values.yaml")))
    return bool(own and defaults and set() < own.parsed(_top_keys) <= defaults.parsed(_top_keys))


def _top_keys(source: Source) -> set[str]:
    return set(_TOP_KEY.findall("\n" + source.text))


def values_files(context: Context, chart: str) -> list[str]:
    """Beside its own `values.yaml`."""
    inner = (join(chart, name) for name in context.names_in(chart) if "." not in name)
    folders = {chart, folder_of(chart), *inner} - {join(chart, "templates"), join(chart, "charts")}
    paths = (
        path
        for folder in folders
        for name in context.names_in(folder)
        if (holds_values(path := join(folder, name)) or _fits(context, chart, path))
        and context.derived(chart_for_values, folder) == chart
    )
    return sorted(
        path for path in paths if path != join(chart, "values.yaml") and not context.excludes(path)
    )


def subcharts(context: Context, chart: str) -> list[str]:
    """Those that are unpacked within it, and those that it names by a path."""
    inner = (
        join(chart, f"charts/{name}") for name in sorted(context.names_in(join(chart, "charts")))
    )
    sources = filter(
        None, (context.source(join(chart, name)) for name in (MANIFEST, "requirements.yaml"))
    )
    named = (
        context.locate(chart, way)
        for source in sources
        for way in _LOCAL_DEPENDENCY.findall(source.text)
    )
    found = dict.fromkeys(folder for folder in (*inner, *named) if folder is not None)
    return [folder for folder in found if folder != chart and MANIFEST in context.names_in(folder)]


def parents(context: Context) -> dict[str, list[str]]:
    found = defaultdict(list)
    for chart in map(folder_of, context.files_named(re.escape(MANIFEST))):
        for subchart in context.derived(subcharts, chart):
            found[subchart].append(chart)
    return found


def family(context: Context, chart: str, *, upward: bool = False) -> list[str]:
    """The chart, and then all below it or all above it."""
    charts = [chart]
    for each in charts:
        near = (
            context.derived(parents).get(each, ()) if upward else context.derived(subcharts, each)
        )
        charts += (other for other in near if other not in charts)
    return charts


def templates_below(context: Context, chart: str) -> list[str]:
    return [path for each in family(context, chart) for path in context.derived(templates_of, each)]


def loose_values(context: Context, top: Trail, _: Scene) -> Iterator[Schedule] | None:
    """Those that a template turns out to use are dropped."""
    from dstlint.readers.generic.walk import walk

    path = top[0].source.path
    is_own = is_values_file(path) or context.derived(chart_for_values, folder_of(path)) is not None
    return walk(context, top, INPUTS) if is_own and holds_values(path) else None
