"""Terragrunt's units: the module that each one deploys, and its inputs."""

import posixpath
import re
from collections import defaultdict
from functools import cached_property, partial

from dstlint.base import lazy
from dstlint.base.paths import folder_of, name_of
from dstlint.base.source import Source
from dstlint.documents.nodes import Node
from dstlint.model.doubts import Doubt, Why
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Deferred, Step, through, value_of
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import (
    PAST_LIMIT,
    absent,
    as_unknown,
    is_unknown,
    made,
    mapped,
    member,
    plain,
    unknown,
)
from dstlint.readers.evaluation.evaluator import Scope, with_names
from dstlint.readers.evaluation.functions import on_text, pure
from dstlint.readers.evaluation.worlds import World
from dstlint.readers.platforms.terraform import module
from dstlint.readers.platforms.terraform.scopes import Hcl, ModuleScope

FILE = "terragrunt.hcl"
_PLAIN_SOURCE = lazy.regex(r'(?m)^terraform *+\{\s++source *+= *+"([^"$%\\\n]*+)" *+\r?$')


class Unit:
    """Its paths start with `/` at the top of the repository."""

    def __init__(self, context: Context, path: str, world: World) -> None:
        self.hcl = Hcl(context, world, folder_of(path))
        self.read: list[Source] = []
        here = f"/{folder_of(path)}"
        self.hcl.functions = {
            **self.hcl.functions,
            "basename": on_text(posixpath.basename),
            "dirname": on_text(posixpath.dirname),
            "find_in_parent_folders": self._find_above,
            "get_original_terragrunt_dir": pure(lambda: here),
            "get_path_to_repo_root": pure(lambda: ""),
            "get_repo_root": pure(lambda: ""),
            "get_terragrunt_dir": pure(lambda: here),
            "get_parent_terragrunt_dir": lambda at, *_: made(f"/{folder_of(at.source.path)}", at),
            "read_terragrunt_config": lambda at, name, *_: self._configuration(
                self.hcl.path_of(plain(name)), at
            ),
        }
        self._configurations: dict[str, Node] = {}
        self._path = path

    @cached_property
    def _layers(self) -> list[Node]:
        """Its own file, and then those that it includes."""
        at = Node(Source(self._path, b""), 0, 0)
        own = self._configuration(self._path, at)
        includes = own.fields.get("include")
        return [own, *(includes.fields.values() if includes else ())]

    @property
    def module(self) -> str | None:
        """None where it is not in the repository."""
        own = self.hcl.context.source(self._path)
        written = _PLAIN_SOURCE.search(own.text) if own else None
        if written and not re.search(r"/\*|<<", written.string[: written.start()]):
            return self._folder_named(written[1])  # every unit is asked, and most need no parser
        for layer in map(value_of, self._layers):
            if source := layer.find("terraform.source"):
                value = value_of(source)
                return None if is_unknown(value) else self._folder_named(value.text or "")
        return self.hcl.folder

    def _folder_named(self, source: str) -> str | None:
        is_local = source.startswith((".", "/"))
        return self.hcl.path_of(source.partition("?")[0]) if is_local else None

    def input(self, name: str) -> Node | None:
        for layer in map(value_of, self._layers):
            inputs = (
                layer
                if is_unknown(layer)
                else value_of(layer.fields.get("inputs", made({}, layer)))
            )
            if is_unknown(inputs):
                return as_unknown(inputs, inputs)
            if written := inputs.fields.get(name):
                return through(member(inputs, written, is_chosen=True), Step(written))
        return None

    def _find_above(self, at: Node, name: Node | None = None, fallback: Node | None = None) -> Node:
        folder, wanted = self.hcl.folder, plain(name) if name else FILE
        while folder:
            folder = folder_of(folder)
            path = self.hcl.context.locate(folder, wanted)
            if path and name_of(path) in self.hcl.context.names_in(folder_of(path)):
                return made(f"/{path}", at)
        return fallback or absent(at)

    def _configuration(self, path: str | None, at: Node) -> Node:
        source = self.hcl.context.source(path) if path else None
        if source is None:
            return unknown(at, Doubt(Why.NO_VALUE, "an included file is not in the repository"))
        if source.path not in self._configurations:
            self.read.append(source)
            self._configurations[source.path] = unknown(at, PAST_LIMIT)
            try:
                self._configurations[source.path] = self._evaluated(
                    source, module.statements(source)
                )
            except Unresolved as error:
                self._configurations[source.path] = unknown(at, error.doubt)
        return self._configurations[source.path]

    def _evaluated(self, source: Source, roots: list[Node]) -> Node:
        top = Node(source, 0, 0)
        own = ModuleScope(self.hcl, (source.path,), lambda _: None)
        includes: dict[str, Node] = {}
        scope = with_names({"include": mapped(includes, top)}, own)
        fields: dict[str, Node] = {}
        for kind, block in (pair for root in roots for pair in root.fields.items()):
            if kind == "include":
                for label, body in (
                    {"": block}.items() if "path" in block.fields else block.fields.items()
                ):
                    includes[label] = Deferred(body, partial(self._included, body, own))
            else:
                fields[kind] = self.hcl.bound(block, scope)
        return mapped({**fields, "include": mapped(includes, top)}, top)

    def _included(self, block: Node, scope: Scope) -> Node:
        path = self.hcl.evaluate(block.fields.get("path", block), scope)
        return self._configuration(
            self.hcl.path_of(path.text) if path.text and not path.tag else None, block
        )


def units_by_module(context: Context) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in context.files_named(re.escape(FILE)):
        if (folder := Unit(context, path, World()).module) is not None:
            found[folder].append(path)
    return found
