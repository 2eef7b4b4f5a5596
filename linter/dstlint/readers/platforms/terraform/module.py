"""The blocks of a Terraform module, with its override files applied."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dstlint.base import lazy
from dstlint.base.errors import Unreadable
from dstlint.base.paths import join
from dstlint.base.source import Source
from dstlint.documents import parsers
from dstlint.documents.hcl_tree import Block, HclFile
from dstlint.documents.nodes import Node, Trail, select
from dstlint.model.doubts import Doubt, Why
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import derive
from dstlint.readers.core.values import Unresolved

CODE = (".tf", ".tofu", ".tf.json", ".tofu.json")
_OVERRIDE = lazy.regex(r"(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$")
Heading = tuple[str, ...]  # such as ("variable", "zone")
_LABELS = {"resource": 2, "data": 2, "module": 1, "variable": 1, "locals": 0}


def is_override(path: str) -> bool:
    return _OVERRIDE.search(path) is not None


def code_files(context: Context, folder: str) -> tuple[str, ...]:
    """In the order in which they take effect."""
    paths = (join(folder, name) for name in context.names_in(folder) if name.endswith(CODE))
    return tuple(sorted(paths, key=lambda path: (is_override(path), path)))


def statements(source: Source, block: Block | None = None) -> list[Node]:
    """Of one block, or of the whole file. Raises Unresolved if they are broken."""
    try:
        if source.path.endswith(".json"):
            document = parsers.json(source)
        else:
            file = source.parsed(HclFile)
            document = file.parse([block] if block else file.blocks)
    except Unreadable as error:
        raise Unresolved(Doubt(Why.UNREADABLE, f"{source.path}: {error}")) from None
    if document.holes:
        raise Unresolved(Doubt(Why.UNREADABLE, f"{source.path}: {document.holes[0].cause}"))
    return document.roots


def blocks_in(root: Node) -> Iterator[tuple[Heading, Trail]]:
    for kind in _LABELS.keys() & root.fields.keys():
        for trail in select((root,), kind + ".*" * _LABELS[kind]):
            yield tuple(node.key for node in trail if node.key), trail


def _headings(
    context: Context, files: tuple[str, ...], kind: str
) -> dict[Heading, list[tuple[Source, Block | None]]]:
    """Of the files that may have a block of this kind."""
    found: dict[Heading, list[tuple[Source, Block | None]]] = defaultdict(list)
    for source in filter(None, map(context.source, files)):
        if source.path.endswith(".json"):
            found[()].append((source, None))
        elif source.mentions(kind):
            for block in source.parsed(HclFile).blocks:
                found[block.heading or ("",)].append((source, block))
    return found


def _parsed(source: Source, block: Block | None, heading: Heading) -> list[Node]:
    roots = statements(source, block)
    return [trail[-1] for root in roots for found, trail in blocks_in(root) if found == heading]


def _places(
    context: Context, files: tuple[str, ...], heading: Heading
) -> list[tuple[Source, Block | None]]:
    index = context.derived(_headings, files, heading[0])
    return sorted(
        (*index.get(heading, ()), *index.get((), ())), key=lambda place: is_override(place[0].path)
    )


def declares(context: Context, files: tuple[str, ...], heading: Heading) -> bool:
    return heading in context.derived(_headings, files, heading[0])


def may_set(context: Context, files: tuple[str, ...], heading: Heading, name: str) -> bool:
    """By the look of a block, so that it need not be parsed."""
    return any(_mentions(*place, name) for place in _places(context, files, heading))


def _mentions(source: Source, block: Block | None, name: str) -> bool:
    return block is None or source.text.find(name, block.start, block.end) >= 0


def definitions(context: Context, files: tuple[str, ...], heading: Heading) -> list[Node]:
    """The block of this heading, and then those that override it. Raises Unresolved."""
    return [node for place in _places(context, files, heading) for node in _parsed(*place, heading)]


def overridden(block: Node, overrides: Iterable[Node]) -> Node:
    """An override replaces each attribute and each kind of nested block whole."""
    fields = {key: field for override in overrides for key, field in override.fields.items()}
    return derive(block, fields={**block.fields, **fields}) if fields else block


def block_of(context: Context, files: tuple[str, ...], heading: Heading) -> Node | None:
    found = definitions(context, files, heading)
    return overridden(found[0], found[1:]) if found else None


def local(context: Context, files: tuple[str, ...], name: str) -> Node | None:
    for source, block in reversed(_places(context, files, ("locals",))):
        if _mentions(source, block, name):
            for found in _parsed(source, block, ("locals",)):
                if name in found.fields:
                    return found.fields[name]
    return None
