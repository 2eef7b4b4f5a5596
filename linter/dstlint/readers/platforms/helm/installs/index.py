"""Every install of a chart, whatever the tool."""

import re
from collections import defaultdict
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import folder_of
from dstlint.base.source import Source
from dstlint.documents.templates import MASK
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.helm.installs import commands, gitops, terraform, tools
from dstlint.readers.platforms.helm.installs.install import Install

_TOOLS = (tools, commands, terraform)
_PLACEHOLDER = lazy.regex(rf"(\$?\{{\{{[^{{}}]*+\}}\}}|\$[{{(][^{{}}()]*+[)}}]|\$\w++|{MASK}++)")
_MOST_PLACEHOLDERS = 3


def installs_of(context: Context, chart: str) -> list[Install]:
    written = (*gitops.installs_of(context, chart), *context.derived(_by_chart).get(chart, ()))
    return [each for install in written for each in _written_out(context, install)]


def charts_named_in(context: Context, source: Source) -> list[str]:
    return [chart for tool in _TOOLS for chart, _ in tool.installs_in(context, source)]


def _by_chart(context: Context) -> dict[str, list[Install]]:
    found = defaultdict(list)
    for tool in _TOOLS:
        for source in filter(None, map(context.source, tool.files(context))):
            for chart, install in tool.installs_in(context, source):
                found[chart].append(install)
    return found


def _written_out(context: Context, install: Install) -> list[Install]:
    """A name such as `env/$STAGE.yaml` gives one install for each file that fits it."""
    templates = (each for each in install.layers if isinstance(each, str))
    fits = next(filter(None, (list(_fitting(context, each)) for each in templates)), [])
    return [
        install._replace(
            name=f"{install.name}: {'/'.join(words.values())}",
            layers=tuple(_filled(x, words) if isinstance(x, str) else x for x in install.layers),
        )
        for words in fits
    ] or [install]


def _fitting(context: Context, template: str) -> Iterator[dict[str, str]]:
    """For each file, what the placeholders stand for."""
    parts = _PLACEHOLDER.split(template)
    if 0 < len(parts) // 2 <= _MOST_PLACEHOLDERS:
        pattern = re.compile("([^/]+)".join(map(re.escape, parts[::2])))
        for path in context.files_under(folder_of(parts[0])):
            if (match := pattern.fullmatch(path)) and path.endswith((".yaml", ".yml")):
                yield dict(zip(parts[1::2], match.groups(), strict=True))


def _filled(template: str, words: dict[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda placeholder: words.get(placeholder[0], placeholder[0]), template)
