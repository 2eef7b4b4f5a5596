"""Which kustomizations include which files."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from dstlint.base import lazy
from dstlint.base.paths import folder_of, join
from dstlint.documents.nodes import Node, select
from dstlint.documents.parsers import objects_in
from dstlint.readers.core.context import Context
from dstlint.readers.evaluation.data import is_mapping

NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
INCLUDING = "resources|bases"
PATCH_FILES = "patchesStrategicMerge|patches|patches.path|patchesJson6902.path"
_ENTRY = lazy.regex(
    r"""(?m)(?:^[ \t]*+-|path"?:|[\[,])\s*+(?:[|>]-?\s++)?["']?"""
    r"""([^\s"',:\[\]{}#]++(?: [^\s"',:\[\]{}#]++)*+)["']?(?=[ \t]*+(?:[,\]}#]|\r?$))"""
)


def file_of(context: Context, folder: str) -> str | None:
    return next((join(folder, name) for name in NAMES if name in context.names_in(folder)), None)


def settings_of(context: Context, path: str) -> Node | None:
    return next(filter(is_mapping, objects_in(context.source(path))), None)


def entries(context: Context, settings: Node, folder: str, keys: str) -> list[str]:
    written = (trail[-1].text for trail in select((settings,), keys))
    found = (context.locate(folder, text) for text in written if text and "\n" not in text)
    return [path for path in found if path is not None]


def listed(context: Context, path: str, keys: str) -> dict[str, int]:
    """The files and folders that a kustomization has under these keys, each with its place."""
    settings = settings_of(context, path)
    found = entries(context, settings, folder_of(path), keys) if settings else []
    return {entry: number for number, entry in enumerate(found)}


def _by_entry(context: Context) -> dict[str, dict[str, None]]:
    """From their text alone, so that few have to be parsed."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for source in filter(
        None, map(context.source, context.files_named("|".join(map(re.escape, NAMES))))
    ):
        for entry in _ENTRY.findall(source.text):
            path = posixpath.normpath(join(folder_of(source.path), entry))
            found["" if path == "." else path][source.path] = None
    return found


def naming(context: Context, target: str) -> Iterable[str]:
    """The kustomizations that may list a file or folder."""
    return context.derived(_by_entry).get(target, ())


def listing(context: Context, target: str, keys: str) -> list[str]:
    return [
        path for path in naming(context, target) if target in context.derived(listed, path, keys)
    ]


def files_below(context: Context, folder: str) -> list[str]:
    """Every resource file that a folder deploys."""
    queue, seen, files = [folder], {folder}, []
    for entry in queue:
        if own := file_of(context, entry):
            found = list(context.derived(listed, own, f"{INCLUDING}|components"))
        elif entry is folder:  # Flux then takes all that is there
            found = [p for p in context.files_under(folder) if p.endswith((".yaml", ".yml"))]
        else:
            found = []
            files.append(entry)
        queue += (path for path in found if path not in seen)
        seen.update(found)
    return files
