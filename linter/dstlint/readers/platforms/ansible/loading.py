"""The files that `vars_files` and `include_vars` load. Each loader is the way to it."""

from collections.abc import Callable
from fnmatch import fnmatchcase

from dstlint.base.paths import folder_of, join
from dstlint.documents.nodes import Node, select
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.ansible import layout, tasks, ways
from dstlint.readers.platforms.ansible.ways import OWN_FOLDER, Leg, Way

Files = tuple[str, ...]
Fill = Callable[[Node], str | None]


def of_play(way: Way) -> list[Way]:
    """Those of `vars_files`, in order."""
    files = way.play.fields.get("vars_files") if way.play else None
    if files is None:
        return []
    return [
        way._replace(legs=(Leg(files.source.path, None, (files, item)),))
        for item in files.items or [files]
    ]


def of_tasks(context: Context, way: Way) -> list[Way]:
    return sorted(ways.beside(context, way, "include_vars"), key=lambda loader: loader.order)


def written_name(loader: Way) -> Node:
    module = tasks.module_of(loader.task, "include_vars")
    if module is None:
        return loader.task
    folder = tasks.arguments_of(loader.task, module).get("dir")
    return folder or tasks.file_of(loader.task, module) or module


def namespace_of(loader: Way) -> str | None:
    """The one variable that holds all that it loads, if it has one."""
    name = tasks.argument_of(loader.task, "name", "include_vars")
    return name.text if name else None


def choices_of(context: Context, loader: Way, fill: Fill) -> list[Files]:
    """It loads one of these. `fill` gives a template's text, if that is known."""
    leg, written = loader.legs[-1], written_name(loader)
    tops = (leg.role, folder_of(leg.path), loader.play and folder_of(loader.play.source.path))
    folders = tuple(f for top in tops if isinstance(top, str) for f in (join(top, "vars"), top))
    for *_, node in select((written,), ""):  # of a list, the first that exists
        text = node.text or ""
        name = (fill(node) if "{{" in text else None) or OWN_FOLDER.sub("", text)
        if found := context.derived(_choices, folders, tasks.pattern_of(name)):
            return found
    return []


def _choices(context: Context, folders: Files, pattern: str) -> list[Files]:
    for place in filter(None, (context.locate(folder, pattern) for folder in folders)):
        if "*" not in place:
            is_file = context.source(place) is not None
            below = tuple(p for p in context.files_under(place) if p.endswith(layout.YAML))
            if is_file or below:
                return [(place,) if is_file else below]
        elif matching := _matching(context, place):
            is_any = pattern == "*"  # such as the first that is found, which may be none
            return [*((path,) for path in matching), *[()] * is_any]
    return []


def _matching(context: Context, pattern: str) -> list[str]:
    paths = context.files_under(folder_of(pattern.partition("*")[0]))
    level = (p for p in paths if p.count("/") == pattern.count("/") and fnmatchcase(p, pattern))
    sources = map(context.source, (p for p in level if p.endswith((*layout.YAML, ".json"))))
    return [source.path for source in sources if source and not layout.is_list(source)]
