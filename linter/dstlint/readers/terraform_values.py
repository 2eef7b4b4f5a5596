"""Variables and locals, across the files of a Terraform module."""

import re
from collections.abc import Sequence

from dstlint.documents.nodes import Node
from dstlint.errors import Unreadable
from dstlint.readers.context import Context
from dstlint.readers.values import Definition, Part, Unresolved
from dstlint.source import Source

_HEADING = re.compile(r'\s*(?:variable[ \t]+"?([\w-]+)|locals)')
_LOADED_VARIABLES = re.compile(r"(?:^|/)terraform\.tfvars$|\.auto\.tfvars$")


class Module:
    """Files are read, and blocks parsed, only when a name is looked up."""

    def __init__(self, context: Context, folder: str | None, lone_source: Source) -> None:
        self._context = context
        self._folder = folder
        self._sources = None if folder is not None else [lone_source]
        self._index: dict[str, list[tuple[Source, int, int]]] | None = None
        self._parsed: dict[tuple[str, int], list[Node]] = {}

    @staticmethod
    def of(context: Context, source: Source) -> "Module":
        if not source.path.endswith((".tf", ".tofu", ".tf.json")):
            return Module(context, None, source)
        folder = source.path.rpartition("/")[0]
        return context.remember("module", folder, lambda: Module(context, folder, source))

    def expand(self, node: Node) -> Sequence[Part] | None:
        if node.tag == "template":
            return node.items
        if node.tag != "ref":
            return None
        scope, *path = (node.text or "").split(".")
        if scope not in ("var", "local") or not path:
            raise Unresolved("computed")
        holder, value = self._variable(path[0]) if scope == "var" else self._local(path[0])
        for key in path[1:]:
            is_index = key.isdigit() and int(key) < len(value.items) and not value.tag
            inner = value.items[int(key)] if is_index else value.fields.get(key)
            if inner is None:
                raise Unresolved("computed")
            holder = value = inner
        return [Definition(holder, value)]

    def _variable(self, name: str) -> Definition:
        # Terraform loads terraform.tfvars and then *.auto.tfvars by itself; the last one wins.
        assigned = [root.fields[name] for root in self._blocks("tfvars") if name in root.fields]
        if assigned:
            last = max(assigned, key=lambda node: (".auto." in node.source.path, node.source.path))
            return Definition(last, last)
        for root in self._blocks(f"variable {name}"):
            variable = root.find(f"variable.{name}")
            if variable and "default" in variable.fields:
                return Definition(variable, variable.fields["default"])
        raise Unresolved("variable without a default")

    def _local(self, name: str) -> Definition:
        for root in self._blocks("locals"):
            if value := root.find(f"locals.{name}"):
                return Definition(value, value)
        raise Unresolved("local not found")

    def _blocks(self, heading: str) -> list[Node]:
        from dstlint.documents import hcl_tree

        roots = []
        for source, start, end in self._headings().get(heading, ()):
            if (source.path, start) not in self._parsed:
                try:
                    document = hcl_tree.parse_blocks(source, [(start, end)])
                except Unreadable as error:
                    raise Unresolved(f"{source.path}: {error}") from None
                self._parsed[source.path, start] = [] if document.holes else document.roots
            roots += self._parsed[source.path, start]
        return roots

    def _headings(self) -> dict[str, list[tuple[Source, int, int]]]:
        from dstlint.documents import hcl_tree

        if self._index is None:
            self._index = {}
            paths = self._context.module_files(self._folder) if self._folder is not None else []
            for source in self._sources or filter(None, map(self._context.source, paths)):
                if _LOADED_VARIABLES.search(source.path):
                    self._index.setdefault("tfvars", []).append((source, 0, len(source.text)))
                elif "variable" in source.text or "locals" in source.text:
                    for start, end in hcl_tree.top_level_blocks(source.text):
                        heading = _HEADING.match(source.text, start)
                        if heading:
                            key = f"variable {heading[1]}" if heading[1] else "locals"
                            self._index.setdefault(key, []).append((source, start, end))
        return self._index
