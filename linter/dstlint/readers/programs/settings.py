"""The settings of the Python application that a file belongs to."""

import re

from dstlint.base import lazy
from dstlint.base.paths import folder_of, name_of, nearest
from dstlint.base.source import Source
from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.readers.core.context import Context
from dstlint.readers.programs.skipping import is_set_aside

_FILES = lazy.regex(r"(?:settings|conf|celery)[^/]*$|(?<![^/])(?:settings|conf|config)/[^/]+$")
_NOT_DEPLOYED = r"(?:^|[/_.])(?:dev(?:elopment)?|local|test(?:ing)?|ci|docs?|example|sample)[/_.]"


def settings_files(context: Context, path: str, pattern: str) -> list[CodeFile]:
    """The nearest that the pattern matches in. A file's own text comes first."""
    own = context.source(path)
    sources = context.derived(_matching, pattern)
    if own and re.search(pattern, own.text):
        sources = {path: own, **sources}
    chosen = nearest(sources, path)
    if path in chosen:  # and so do those that build on it
        builds_on = rf"(?m)^from [\w.]*\b{re.escape(name_of(path).removesuffix('.py'))} import \*"
        beside = (each for each in sources if folder_of(each) == folder_of(path))
        chosen += (each for each in beside if re.search(builds_on, sources[each].text))
    return [sources[each].parsed(CodeFile) for each in chosen]


def _matching(context: Context, pattern: str) -> dict[str, Source]:
    return {s.path: s for s in context.derived(_deployed) if re.search(pattern, s.text)}


def _deployed(context: Context) -> list[Source]:
    named = filter(
        _FILES.search, (path for path in context.files_under("") if path.endswith(".py"))
    )
    paths = (p for p in named if not (is_set_aside(p) or re.search(_NOT_DEPLOYED, p)))
    return list(filter(None, map(context.source, paths)))


def assigned(context: Context, path: str, name: str) -> list[Node]:
    files = settings_files(context, path, rf"(?m)^[ \t]*{re.escape(name)}\b *[:=]")
    return [node for file in files for node in file.assignments(re.escape(name))]
