"""The files of Flux and Argo CD that name a folder of this repository, found without parsing."""

from collections import defaultdict
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import folders_above, name_of
from dstlint.base.source import Source
from dstlint.documents.comments import follows_hash
from dstlint.documents.nodes import Node
from dstlint.documents.parsers import objects_in
from dstlint.readers.core.context import Context

_WORDS = (b"toolkit.fluxcd.io", b"argoproj.io/v1alpha1", b"k8tz")
SOURCES = "spec.source|spec.sources|spec.template.spec.source|spec.template.spec.sources"
_PATH = lazy.regex(r""":(?:(?<=\bpath:)|(?<=\bchart:))[ \t]*["']?([\w./-]+)""")


def cluster_files(context: Context) -> list[Source]:
    """One search serves every question about the cluster."""
    return list(filter(None, map(context.source, context.files_holding((".yaml", ".yml"), _WORDS))))


def folder_named(context: Context, file: str, written: str) -> str | None:
    """Such a path starts at the top of a repository, which may be any folder above the file."""
    found = (context.locate(top, written.lstrip("/")) for top in reversed([*folders_above(file)]))
    return next(
        (folder for folder in found if folder is not None and context.names_in(folder)), None
    )


def _paths(source: Source) -> set[str]:
    return {m[1] for m in _PATH.finditer(source.text) if not follows_hash(source, m.start())}


def folders_in(context: Context, source: Source) -> list[str]:
    found = (folder_named(context, source.path, path) for path in source.parsed(_paths))
    return sorted(folder for folder in found if folder is not None)


def _by_name(context: Context) -> dict[str, list[Source]]:
    found = defaultdict(list)
    for source in context.derived(cluster_files):
        for name in {name_of(path.rstrip("/")).strip(".") for path in source.parsed(_paths)}:
            found[name].append(source)
    return found


def objects_near(context: Context, folder: str) -> Iterator[Node]:
    """The objects of each file that may name the folder."""
    for source in context.derived(_by_name).get(name_of(folder).strip("."), ()):
        if folder in context.derived(folders_in, source):
            yield from objects_in(source)


def is_application(node: Node) -> bool:
    return any(is_of(node, kind, "argoproj.io") for kind in ("Application", "ApplicationSet"))


def is_of(node: Node, kind: str, group: str) -> bool:
    return node.text_at("kind") == kind and node.text_at("apiVersion").startswith(group)
