"""Variables and locals, across the files of a Terraform module."""

from collections.abc import Sequence
from functools import cached_property

from dstlint.base import lazy
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source
from dstlint.documents import hcl_tree
from dstlint.documents.nodes import Node, select
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import Definition, Part, Unresolved

_HEADING = lazy.regex(r'\s*(?:variable[ \t]+"?([\w-]+)|locals)')
_LOADED_VARIABLES = lazy.regex(r"(?:^|/)terraform\.tfvars$|\.auto\.tfvars$")


class Module:
    """Files are read, and blocks parsed, only as far as is needed to find a name."""

    def __init__(self, context: Context, paths: list[str]) -> None:
        self._context = context
        self._variable_files = [path for path in paths if _LOADED_VARIABLES.search(path)]
        # Last in the list is first to be read, and definitions are usually in these two.
        code = [path for path in paths if path.endswith((".tf", ".tofu"))]
        self._unread = sorted(code, key=lambda path: "variables" in path or "locals" in path)
        self._unparsed: dict[str, list[tuple[Source, tuple[int, int]]]] = {}
        self._definitions: dict[str, Node] = {}

    @staticmethod
    def of(context: Context, source: Source) -> "Module":
        if not source.path.endswith((".tf", ".tofu", ".tf.json")):
            lone = Module(context, [])
            lone._index(source)
            return lone
        folder = source.path.rpartition("/")[0]
        return context.remember(
            "module", folder, lambda: Module(context, context.module_files(folder))
        )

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
        if assigned := self._assignments.get(name):
            return Definition(assigned, assigned)
        variable = self._find(f"variable.{name}", f"variable.{name}")
        if variable is None or "default" not in variable.fields:
            raise Unresolved("variable without a default")
        return Definition(variable, variable.fields["default"])

    def _local(self, name: str) -> Definition:
        value = self._find("locals", f"locals.{name}")
        if value is None:
            raise Unresolved("local not found")
        return Definition(value, value)

    @cached_property
    def _assignments(self) -> dict[str, Node]:
        """Terraform loads terraform.tfvars and then *.auto.tfvars by itself; the last one wins."""
        paths = sorted(self._variable_files, key=lambda path: (".auto." in path, path))
        sources = filter(None, map(self._context.source, paths))
        roots = (root for source in sources for root in _parsed(source, (0, len(source.text))))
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
            for block in hcl_tree.top_level_blocks(source.text):
                if heading := _HEADING.match(source.text, block[0]):
                    key = f"variable.{heading[1]}" if heading[1] else "locals"
                    self._unparsed.setdefault(key, []).append((source, block))


def _parsed(source: Source, block: tuple[int, int]) -> list[Node]:
    try:
        document = hcl_tree.parse_blocks(source, [block])
    except Unreadable as error:
        raise Unresolved(f"{source.path}: {error}") from None
    return [] if document.holes else document.roots
