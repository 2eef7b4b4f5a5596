"""One instance of a module: what its names stand for, and the instances of its blocks."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.base.paths import folder_of
from dstlint.base.source import Source
from dstlint.documents import hcl_tree, parsers, terms
from dstlint.documents.nodes import Document, Node
from dstlint.model.doubts import COMPUTED, NO_DEFAULT, Doubt, Why
from dstlint.model.schedule import Input, InputKind, Mentions
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import (
    Deferred,
    Derived,
    OnDemand,
    Step,
    derive,
    history,
    through,
    value_of,
)
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import (
    PAST_LIMIT,
    as_unknown,
    is_list,
    is_mapping,
    is_null,
    is_unknown,
    made,
    mapped,
    member,
    plain,
    unknown,
)
from dstlint.readers.evaluation.evaluator import Assignment, Evaluator, Function, Scope, with_names
from dstlint.readers.evaluation.worlds import World
from dstlint.readers.platforms.terraform import module
from dstlint.readers.platforms.terraform.functions import FUNCTIONS


class Hcl(Evaluator):
    def __init__(self, context: Context, world: World, folder: str) -> None:
        """Files are looked for from `folder`. A path from the repository's top starts with `/`."""
        self.context, self.folder = context, folder
        on_files: dict[str, Function] = {
            "file": self._file,
            "jsondecode": partial(self._decoded, parsers.json),
            "yamldecode": partial(self._decoded, parsers.yaml),
            "lookup": self._lookup,
        }
        super().__init__({**FUNCTIONS, **on_files}, world)

    def lowered(self, node: Node) -> Node:
        is_template = node.is_string and "${" in (node.text or "") and not isinstance(node, Derived)
        return (
            hcl_tree.template_in(node)
            if is_template and node.source.path.endswith(module.CODE[2:])
            else node
        )

    def path_of(self, written: str) -> str | None:
        return self.context.locate(
            "" if written.startswith("/") else self.folder, written.lstrip("/")
        )

    def _file(self, at: Node, name: Node) -> Node:
        path = self.path_of(plain(name))
        source = self.context.source(path) if path else None
        if source is None:
            return unknown(at)
        whole = Node(source, 0, len(source.text))
        return terms.string(source.text, whole)

    def _decoded(self, parse: Callable[[Source], Document], at: Node, text: Node) -> Node:
        if text.text is not text.source.text:
            return unknown(at, inputs=[text])
        with suppress(Unreadable):
            document = parse(text.source)
            if document.roots and not document.holes:
                return document.roots[0]
        return unknown(at, Doubt(Why.UNREADABLE))

    def _lookup(self, at: Node, mapping: Node, key: Node, default: Node | None = None) -> Node:
        if default is None or not is_unknown(key):
            found = self.get(mapping, key, at)
            return (
                default
                if default and history(found).is_absent and not is_unknown(mapping)
                else found
            )
        for name in mapping.fields:
            if (answer := self.decides(key, name)) is not False:
                return (
                    self.get(mapping, through(made(name, key), setting=key), at)
                    if answer
                    else as_unknown(key, at)
                )
        return as_unknown(mapping, at) if is_unknown(mapping) else default


class Names(Mapping[str, Node]):
    """`var` or `local`. Each name is worked out when it is first asked for."""

    def __init__(self, find: Callable[[str, Node], Node], known: dict[str, Node], at: Node) -> None:
        self._find, self._known, self._at = find, known, at

    def __getitem__(self, name: str) -> Node:
        if name not in self._known:
            self._known[name] = unknown(self._at, PAST_LIMIT)  # if it turns out to need itself
            try:
                self._known[name] = self._find(name, self._at)
            except Unresolved as error:
                self._known[name] = unknown(self._at, error.doubt)
        return self._known[name]

    def get(self, key: str, default: Any = None) -> Node:
        return self[key]

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0


class Instance(NamedTuple):
    """Of a block with `count` or `for_each`."""

    key: str  # such as ["eu"]
    scope: Scope
    exists: bool = True


@lru_cache(maxsize=1024)
def _mentions(reference: str, files: tuple[str, ...], ending: str = r"(?![\w-])") -> Mentions:
    return Mentions(rf"\b{re.escape(reference)}{ending}", frozenset(files))


class ModuleScope:
    def __init__(self, hcl: Hcl, files: tuple[str, ...], assigned: Assignment) -> None:
        self.hcl, self._files, self._assigned = hcl, files, assigned
        self._known: dict[str, dict[str, Node]] = {"var": {}, "local": {}}

    def __call__(self, name: Node) -> Node:
        if name.text in self._known:
            find = self._variable if name.text == "var" else self._local
            return mapped(Names(find, self._known[name.text], name), name)
        if name.text == "path":
            folders = {
                "module": folder_of(self._files[0]),
                "root": self.hcl.folder,
                "cwd": self.hcl.folder,
            }
            return made({key: f"/{folder}" for key, folder in folders.items()}, name)
        return unknown(name)

    def _local(self, name: str, at: Node) -> Node:
        written = self.hcl.context.derived(module.local, self._files, name)
        if written is None:
            return unknown(at, Doubt(Why.NO_VALUE, "local not found"))
        return through(
            self.hcl.evaluate(written, self), Step(written, _mentions(f"local.{name}", self._files))
        )

    def _variable(self, name: str, at: Node) -> Node:
        mentions = _mentions(f"var.{name}", self._files)
        block = self.hcl.context.derived(module.block_of, self._files, ("variable", name))
        value, declared = self._assigned(name), block.fields if block else {}
        if value and is_null(value) and block and block.text_at("nullable") == "false":
            value = None
        if value:
            value = through(
                value, *(Step(each.holder, mentions) for each in history(value).trace[:1])
            )
        elif block and "default" in declared:
            default = declared["default"]
            is_of_root = folder_of(self._files[0]) == self.hcl.folder
            given = Input(InputKind.TERRAFORM, name) if is_of_root else None
            value = through(self.hcl.evaluate(default, self), Step(block, mentions, given))
        else:
            return unknown(at, NO_DEFAULT)
        return self._conformed(value, declared["type"]) if "type" in declared else value

    def _conformed(self, value: Node, kind: Node) -> Node:
        """With what its type adds: the defaults of `optional` attributes, and a set's keys."""
        value = value_of(value)
        if kind.tag == terms.NAME and kind.text == "string" and value.text and not value.tag:
            return derive(value, is_string=True)
        if kind.tag != terms.CALL or len(kind.items) < 2 or is_unknown(value):
            return value
        form, inner = kind.items[0].text, kind.items[1]
        if form == "optional":
            is_unset = is_null(value) and len(kind.items) > 2
            return self._conformed(
                self.hcl.evaluate(kind.items[2], self) if is_unset else value, inner
            )
        if is_null(value):
            return value

        def deferred(node: Node, of_kind: Node) -> Node:
            return Deferred(node, partial(self._conformed, node, of_kind))

        if form == "object":
            nothing = made(None, value)
            return derive(
                value,
                fields={
                    k: deferred(value.fields.get(k, nothing), t) for k, t in inner.fields.items()
                },
            )
        if form == "map":
            return derive(value, fields=OnDemand(value.fields, partial(deferred, of_kind=inner)))
        if form == "set" and inner.tag == terms.NAME and is_list(value):
            return FUNCTIONS["toset"](value, value)
        is_sequence = form in ("list", "set") and is_list(value)
        return (
            derive(value, items=[deferred(item, inner) for item in value.items])
            if is_sequence
            else value
        )

    def instances(self, block: Node) -> list[Instance]:
        """A block without any still has one, so that its job is listed as switched off."""
        if "for_each" in block.fields:
            return self._each(block.fields["for_each"], "each", self)
        if "count" not in block.fields:
            return [Instance("", self)]
        term = block.fields["count"]
        count = self.hcl.evaluate(term, self)
        number = (
            int(count.text or 0)
            if not count.tag and re.fullmatch(r"[0-9]{1,9}", count.text or "")
            else None
        )
        if not number or number > limits.INSTANCES:
            index = (
                unknown(term, PAST_LIMIT if number else COMPUTED) if number != 0 else made(0, term)
            )
            return [
                Instance(
                    "", with_names({"count": mapped({"index": index}, term)}, self), number != 0
                )
            ]
        return [
            Instance(
                f"[{index}]" * (number > 1),
                with_names({"count": made({"index": index}, term)}, self),
            )
            for index in range(number)
        ]

    def _each(self, term: Node, name: str, outer: Scope) -> list[Instance]:
        collection = self.hcl.evaluate(term, outer)
        is_collection = is_mapping(collection) or is_list(collection)
        if not is_collection or not (collection.fields or collection.items):
            nothing = unknown(term, history(collection).doubt or COMPUTED, [collection])
            return [Instance("", with_names({name: nothing}, outer), is_unknown(collection))]
        mentions = _mentions(f"{name}.value", self._files, r"(?![\w.\[])")
        instances = []
        pairs: Iterable[tuple[str | int, Node]] = collection.fields.items() or enumerate(
            collection.items
        )
        for key, node in pairs:
            value = Deferred(node, partial(self._item, collection, node, mentions))
            label = made(key, term)
            each = mapped({"key": through(label, setting=node), "value": value}, term)
            instances.append(Instance(f"[{json.dumps(key)}]", with_names({name: each}, outer)))
        return instances

    def _item(self, collection: Node, node: Node, mentions: Mentions) -> Node:
        return through(member(collection, node, is_chosen=True), Step(node, mentions))

    def bound(self, block: Node, scope: Scope) -> Node:
        """A block's body in a scope, with its `dynamic` blocks written out."""
        return derive(block, fields=OnDemand(block.fields, partial(self._bound_field, scope)))

    def _bound_field(self, scope: Scope, field: Node) -> Node:
        nested = [*field.items] if field.items and field.items[0].key == field.key else [field]
        if field.tag == terms.DYNAMIC or len(nested) > 1:
            written_out = [each for block in nested for each in self._written_out(block, scope)]
            return derive(field, tag="", fields=Node.fields, items=written_out)
        return self.bound(field, scope) if field.fields else self.hcl.bound(field, scope)

    def _written_out(self, block: Node, scope: Scope) -> list[Node]:
        if block.tag != terms.DYNAMIC:
            return [self.bound(block, scope)]
        if not {"for_each", "content"} <= block.fields.keys():
            return []
        each = self._each(block.fields["for_each"], block.text_at("iterator") or block.key, scope)
        content = block.fields["content"]
        return [derive(self.bound(content, one.scope), key=block.key) for one in each if one.exists]
