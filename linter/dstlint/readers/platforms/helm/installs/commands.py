"""`helm install` and `helm upgrade`, in a script, a Makefile or a pipeline."""

from collections.abc import Iterator
from itertools import pairwise

from dstlint.base import lazy
from dstlint.base.paths import folder_of
from dstlint.base.source import Source, Span
from dstlint.documents.comments import follows_hash
from dstlint.documents.nodes import Node
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.helm import paths
from dstlint.readers.platforms.helm.installs.install import Install, Layer, literal, setting

_FILES = (
    r"[^/]*\.sh|Makefile|Jenkinsfile|[Jj]ustfile|(?:\.gitlab-ci|Taskfile|[^/]*pipelines?)\.ya?ml"
)
# It goes on after a backslash, and in YAML also on lines that start with an option.
_COMMAND = lazy.regex(r"helm +(?:upgrade|install) (?:\\\r?\n|\r?\n *(?=--?\w)|[^\r\n;|&#])*+")
_WORD = lazy.regex(r"""(?:\$\{\{[^{}]*+\}\}|"[^"\n]*"|'[^'\n]*'|[^\s\\])++""")
_GIVES_VALUES = lazy.regex(r" -f|--values|--set")
_OPTION = lazy.regex(r"(-f|--values|--set(?:-string)?)(?:=|\Z)")
_ASSIGNMENT = lazy.regex(r"""([^\s,="']+)=["']?((?:[^,"']|,(?![\w.-]+=))*)""")


def files(context: Context) -> list[str]:
    workflows = (p for p in context.files_under(".github") if p.endswith((".yml", ".yaml")))
    return [*context.files_named(_FILES), *workflows]


def installs_in(context: Context, source: Source) -> Iterator[tuple[str, Install]]:
    """Paths start at the file's folder or at the top, whichever has the chart."""
    for command in _COMMAND.finditer(source.text) if source.mentions("helm ") else ():
        if not _GIVES_VALUES.search(command[0]) or follows_hash(source, command.start()):
            continue
        words = [
            Span(source, *word.span()) for word in _WORD.finditer(source.text, *command.span())
        ]
        for folder in dict.fromkeys((folder_of(source.path), "")):
            places = (context.locate(folder, word.text.strip("\"'")) for word in words[2:])
            charts = [p for p in places if p is not None and paths.is_chart(context, p)]
            if charts and (layers := tuple(_layers(context, folder, words))):
                yield charts[-1], Install(source.path, layers, (source.top,))
                break


def _layers(context: Context, folder: str, words: list[Span]) -> Iterator[Layer]:
    """Helm takes the files first, wherever they stand."""
    settings: list[Layer] = []
    for word, following in pairwise((*words, words[0])):
        if option := _OPTION.match(word.text):
            is_joined = option[0].endswith("=")
            argument = word._replace(start=word.start + option.end()) if is_joined else following
            if "set" in option[1]:
                settings += _settings(argument)
            elif path := context.locate(folder, argument.text.strip("\"'")):
                yield path
    yield from settings


def _settings(argument: Span) -> Iterator[Layer]:
    source = argument.source
    for match in _ASSIGNMENT.finditer(source.text, argument.start, argument.end):
        yield from setting(match[1], literal(Node(source, *match.span(2))))
