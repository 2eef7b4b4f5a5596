"""The ways in which a root module gets its variables: by itself, or from an environment's file."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import folder_of, join
from dstlint.documents.nodes import Node
from dstlint.model.doubts import Doubt, Why
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import Unresolved
from dstlint.readers.platforms.terraform import module

VARIABLE_FILES = (".tfvars", ".tfvars.json")
_LOADED = lazy.regex(r"(?:^|/)terraform\.tfvars(?:\.json)?$|\.auto\.tfvars(?:\.json)?$")
_COMMON = lazy.regex(r"(?:^|/)(?:common|global|shared|defaults?|base)\.tfvars(?:\.json)?$")
_LEVELS_UP = 3


class Environment(NamedTuple):
    name: str
    files: tuple[str, ...]  # the last one wins


def environments(context: Context, folder: str) -> list[Environment]:
    """Terraform loads some files by itself. Any other is taken to be passed with `-var-file`."""
    own = sorted(
        join(folder, name) for name in context.names_in(folder) if name.endswith(VARIABLE_FILES)
    )
    loaded = sorted(filter(_LOADED.search, own), key=lambda path: (".auto." in path, path))
    passed = [path for path in own if path not in loaded] + context.derived(_apart).get(folder, [])
    common = list(filter(_COMMON.search, passed))
    found = [
        Environment(path.removeprefix(join(folder, "")), (*loaded, *common, path))
        for path in passed
        if path not in common
    ]
    return found or [Environment("", (*loaded, *common))]


def modules_for(context: Context, path: str) -> list[str]:
    """The modules that a variable file is meant for: the one above it, and those near it."""
    folder = folder_of(path)
    if "terragrunt.hcl" in context.names_in(folder):
        return []
    for _ in range(_LEVELS_UP + 1):
        own = [folder] if context.derived(module.code_files, folder) else []
        below = context.derived(_modules_below, folder)
        is_beside = folder == folder_of(path) and (own or folder)
        near = [] if is_beside else [other for other in below if _fits(context, path, other)]
        if own or near:
            return own + near
        folder = folder_of(folder)
    return []


def _modules_below(context: Context, folder: str) -> list[str]:
    folders = (join(folder, name) for name in sorted(context.names_in(folder)) if "." not in name)
    return [each for each in folders if context.derived(module.code_files, each)]


def _fits(context: Context, path: str, folder: str) -> bool:
    """Whether the module declares most of what the file sets."""
    with suppress(Unresolved):
        files, names = (
            context.derived(module.code_files, folder),
            context.derived(assignments, path),
        )
        declared = sum(module.declares(context, files, ("variable", name)) for name in names)
        return 2 * declared > len(names)
    return False


def _apart(context: Context) -> dict[str, list[str]]:
    """For each module, its variable files in other folders."""
    found = defaultdict(list)
    for path in context.files_named(r"[^/]*\.tfvars(?:\.json)?"):
        for folder in context.derived(modules_for, path):
            if folder != folder_of(path):
                found[folder].append(path)
    return found


def assignments(context: Context, path: str) -> dict[str, Node]:
    """Raises Unresolved, so that no job is judged on a default that the file may replace."""
    source = context.source(path)
    if source is None:
        raise Unresolved(Doubt(Why.UNREADABLE, f"{path} cannot be read"))
    return {
        name: value for root in module.statements(source) for name, value in root.fields.items()
    }
