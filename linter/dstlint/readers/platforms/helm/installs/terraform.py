"""Terraform's `helm_release`, as far as it gives plain files and strings."""

from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import folder_of
from dstlint.base.source import Source
from dstlint.documents.comments import follows_hash
from dstlint.documents.nodes import Node
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.helm.installs.install import Install, Layer, literal, setting

_RELEASE = lazy.regex(r'(?m)^resource "helm_release" "([\w-]+)" \{(?:\r?\n(?:[ \t#][^\n]*+)?)*+')
_PATH = r'"(?:\$\{path\.(?:module|root)\}/)?([^"\n]*+)"'
_CHART = lazy.regex(rf"(?m)^ *chart *= *{_PATH}")
_FILE = lazy.regex(rf"\bfile\({_PATH}")
_SETTING = lazy.regex(r'\bname *= *"([^"\n]*+)",?\s++value *= *(?:"([^"\n]*+)"|(\S++))')


def files(context: Context) -> list[str]:
    return context.files_holding((".tf", ".tofu"), (b'"helm_release"',))


def installs_in(context: Context, source: Source) -> Iterator[tuple[str, Install]]:
    folder = folder_of(source.path)
    for release in _RELEASE.finditer(source.text):
        written = _CHART.search(source.text, *release.span())
        if written and (chart := context.locate(folder, written[1])) is not None:
            layers = filter(None, _layers(context, source, *release.span()))
            yield chart, Install(f"helm_release.{release[1]}", tuple(layers), (source.top,))


def _layers(context: Context, source: Source, start: int, end: int) -> Iterator[Layer | None]:
    for file in _FILE.finditer(source.text, start, end):
        if not follows_hash(source, file.start()):
            yield context.locate(folder_of(source.path), file[1])
    for match in _SETTING.finditer(source.text, start, end):
        is_plain = match[3] is None or match[3] in ("true", "false") or match[3].isdigit()
        value = literal(Node(source, *match.span(match.lastindex or 0)), is_known=is_plain)
        yield from () if follows_hash(source, match.start()) else setting(match[1], value)
