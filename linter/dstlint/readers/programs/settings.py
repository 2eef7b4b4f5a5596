"""The settings of the Python application that a file belongs to."""

import re

from dstlint.base.paths import nearest
from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.readers.core.context import Context
from dstlint.readers.programs.skipping import is_set_aside

_FILES = r"(?:[^/]*(?:settings|conf|celery)[^/]*|(?:settings|conf|config)/[^/]+)\.py"
_NOT_DEPLOYED = r"(?:^|[/_.])(?:dev(?:elopment)?|local|test(?:ing)?|ci|docs?|example|sample)[/_.]"


def settings_files(context: Context, path: str, pattern: str) -> list[CodeFile]:
    """The nearest that the pattern matches in. A file's own text comes first."""
    named = context.files_named(_FILES)
    paths = (p for p in named if not (is_set_aside(p) or re.search(_NOT_DEPLOYED, p)))
    sources = {
        s.path: s for s in map(context.source, (path, *paths)) if s and re.search(pattern, s.text)
    }
    return [sources[each].parsed(CodeFile) for each in nearest(sources, path)]


def assigned(context: Context, path: str, name: str) -> list[Node]:
    files = settings_files(context, path, rf"(?m)^[ \t]*{re.escape(name)}\b *[:=]")
    return [node for file in files for node in file.assignments(re.escape(name))]
