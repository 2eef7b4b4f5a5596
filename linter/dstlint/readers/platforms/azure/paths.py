"""Which Bicep files name which others, found without parsing."""

from collections.abc import Collection

from dstlint.base import lazy
from dstlint.base.paths import folder_of, folders_above, join
from dstlint.readers.core.context import Context

_NAMING = lazy.regex(r"(?m)^[ \t]*+(?:using|module[ \t]++(\w++))[ \t]++'([^'\n]*\.bicep)'")


def is_deployed(_: Context, path: str) -> bool:
    return not path.endswith(".test.bicep")


def named_in(context: Context, path: str) -> list[tuple[str, str]]:
    """The name and file of each local module, or without a name, a parameter file's template."""
    source = context.source(path)
    return [
        (name, target)
        for name, written in _NAMING.findall(source.text if source else "")
        if (target := context.locate(folder_of(path), written))
    ]


def users(context: Context, path: str) -> Collection[str]:
    """For Bicep itself, or for JSON that may give parameters to a template in a folder above it."""
    found = [path] if path.endswith((".bicep", ".bicepparam")) else _templates_for(context, path)
    for each in found:
        found += (target for _, target in named_in(context, each) if target not in found)
    return found


def _templates_for(context: Context, path: str) -> list[str]:
    source = context.source(path)
    folders = folders_above(path) if source and source.mentions("deploymentParameters") else ()
    return [
        join(folder, name)
        for folder in folders
        for name in context.names_in(folder)
        if name.endswith(".bicep")
    ]
