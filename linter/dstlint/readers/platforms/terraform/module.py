"""Variables and locals, across the files of a Terraform module."""

import re
from collections.abc import Sequence
from functools import cached_property

from dstlint.base import lazy
from dstlint.base.errors import Unreadable
from dstlint.base.paths import folder_of, join
from dstlint.base.source import Source
from dstlint.documents.hcl_tree import Block, HclFile
from dstlint.documents.nodes import Node, select
from dstlint.model.doubts import COMPUTED, Doubt, Why
from dstlint.model.schedule import Mentions
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import Definition, Part, Unresolved

_LOADED_VARIABLES = lazy.regex(r"(?:^|/)terraform\.tfvars$|\.auto\.tfvars$")


def module_files(context: Context, folder: str) -> list[str]:
    endings = (".tf", ".tofu", ".tf.json", ".tfvars")
    return [
        join(folder, name) for name in sorted(context.names_in(folder)) if name.endswith(endings)
    ]


class Module:
    """Files are read, and blocks parsed, only as far as is needed to find a name."""

    def __init__(self, context: Context, paths: list[str]) -> None:
        self._context, self._paths = context, tuple(paths)
        self._variable_files = [path for path in paths if _LOADED_VARIABLES.search(path)]
        # Last in the list is first to be read, and definitions are usually in these two.
        code = [path for path in paths if path.endswith((".tf", ".tofu"))]
        self._unread = sorted(code, key=lambda path: "variables" in path or "locals" in path)
        self._unparsed: dict[str, list[tuple[Source, Block]]] = {}
        self._definitions: dict[str, Node] = {}

    @staticmethod
    def of(context: Context, source: Source) -> "Module":
        if not source.path.endswith((".tf", ".tofu", ".tf.json")):
            lone = Module(context, [])
            lone._index(source)
            return lone
        return Module(context, context.derived(module_files, folder_of(source.path)))

    def expand(self, node: Node) -> Sequence[Part] | None:
        if node.tag == "template":
            return node.items
        if node.tag != "ref":
            return None
        scope, *path = (node.text or "").split(".")
        if scope not in ("var", "local") or not path:
            raise Unresolved(COMPUTED)
        holder, value, _ = self._variable(path[0]) if scope == "var" else self._local(path[0])
        for key in path[1:]:
            is_index = key.isdigit() and int(key) < len(value.items) and not value.tag
            inner = value.items[int(key)] if is_index else value.fields.get(key)
            if inner is None:
                raise Unresolved(COMPUTED)
            holder = value = inner
        pattern = rf"\b{scope}\.{re.escape(path[0])}(?![\w-])"
        return [Definition(holder, value, Mentions(pattern, self._paths or (node.source.path,)))]

    def _variable(self, name: str) -> Definition:
        if assigned := self._assignments.get(name):
            return Definition(assigned, assigned)
        variable = self._find(f"variable.{name}", f"variable.{name}")
        if variable is None or "default" not in variable.fields:
            raise Unresolved(Doubt(Why.NO_VALUE, "variable without a default"))
        return Definition(variable, variable.fields["default"])

    def _local(self, name: str) -> Definition:
        value = self._find("locals", f"locals.{name}")
        if value is None:
            raise Unresolved(Doubt(Why.NO_VALUE, "local not found"))
        return Definition(value, value)

    @cached_property
    def _assignments(self) -> dict[str, Node]:
        """Terraform loads terraform.tfvars and then *.auto.tfvars by itself; the last one wins."""
        paths = sorted(self._variable_files, key=lambda path: (".auto." in path, path))
        sources = filter(None, map(self._context.source, paths))
        roots = (
            root for source in sources for root in _parsed(source, *source.parsed(HclFile).blocks)
        )
        return {name: value for root in roots for name, value in root.fields.items()}

    def _find(self, heading: str, name: str) -> Node | None:
        while name not in self._definitions:
            if self._unparsed.get(heading):
                for root in _parsed(*self._unparsed[heading].pop()):
                    for _, section, node in (
                        t[-3:] for t in select((root,), "variable.*|locals.*")
                    ):
                        self._definitions[f"{section.key}.{node.key}"] = node
            elif not self._unread:
                return None
            elif source := self._context.source(self._unread.pop()):
                self._index(source)
        return self._definitions[name]

    def _index(self, source: Source) -> None:
        if "variable" in source.text or "locals" in source.text:
            for block in source.parsed(HclFile).blocks:
                self._unparsed.setdefault(".".join(block.heading), []).append((source, block))


def _parsed(source: Source, *blocks: Block) -> list[Node]:
    try:
        document = source.parsed(HclFile).parse(blocks)
    except Unreadable as error:
        raise Unresolved(Doubt(Why.UNREADABLE, f"{source.path}: {error}")) from None
    return [] if document.holes else document.roots
