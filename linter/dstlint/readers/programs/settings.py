"""The settings of the Python application that a file belongs to."""

import re

from dstlint.base.paths import nearest
from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.readers.core.derived import Step, through
from dstlint.readers.evaluation.data import unknown
from dstlint.readers.programs.folding import Folding
from dstlint.readers.programs.skipping import is_set_aside

_FILES = r"(?:[^/]*(?:settings|conf|celery)[^/]*|(?:settings|conf|config)/[^/]+)\.py"
_NOT_DEPLOYED = r"(?:^|[/_.])(?:dev(?:elopment)?|local|test(?:ing)?|ci|docs?|example|sample)[/_.]"


def settings_files(folding: Folding, path: str, word: str) -> list[CodeFile]:
    """The nearest that have the word: a file's own text comes first."""
    context = folding.context
    paths = (
        p
        for p in context.files_named(_FILES)
        if not (is_set_aside(p) or re.search(_NOT_DEPLOYED, p))
    )
    sources = {
        s.path: s for s in map(context.source, (path, *paths)) if s and re.search(word, s.text)
    }
    return [sources[each].parsed(CodeFile) for each in nearest(sources, path)]


def agreed(values: list[Node]) -> Node | None:
    if len({(value.tag, value.text) for value in values}) > 1:
        return unknown(values[0], AT_RUN_TIME)
    return next(iter(values), None)


def python_setting(folding: Folding, path: str, name: str) -> Node | None:
    files = settings_files(folding, path, rf"(?m)^\s*{re.escape(name)}\b *[:=]")
    written = [node for file in files for node in file.assignments(re.escape(name))]
    return agreed([through(folding.value(node), Step(node)) for node in written])
