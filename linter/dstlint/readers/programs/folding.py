"""The value of a term in a program, through constants, imports and simple functions.

What a library provides has no value, only a path such as `celery.Celery().conf`. The path of an
object whose origin is not known starts with a question mark.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice

from dstlint.base import limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source
from dstlint.documents import terms
from dstlint.documents.code.bindings import SELF, Binding, Role, holds, is_class
from dstlint.documents.code.file import CodeFile
from dstlint.documents.code.imports import ALL, Import
from dstlint.documents.code.lowering import MORE
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Step, derive, history, through, value_of
from dstlint.readers.evaluation.data import is_list, made, member, scalar, unknown
from dstlint.readers.evaluation.evaluator import Evaluator, Scope
from dstlint.readers.evaluation.worlds import World
from dstlint.readers.programs import builtins, modules, settings

NAMESPACE = "namespace"  # a class, or a module whose files are its items
Calls = Mapping[tuple[str, int], Node]  # the functions being run, by their end, with their calls
_MOST_ITEMS = limits.UNDECIDED_OUTCOMES - 1
_LOOPING = ("forEach", "each", "map", "flatMap", "ForEach")


def path_of(value: Node) -> str:
    return (value.text or "?") if value.tag in (terms.NAME, terms.INVOKE) else "?"


def _external(path: str, at: Node, *owner: Node) -> Node:
    return builtins.constant(path, at) or terms.term(terms.NAME, at, *owner, text=path[-300:])


class Folding(Evaluator):
    def __init__(self, context: Context, world: World | None = None) -> None:
        super().__init__(builtins.OPERATORS, world)
        self.context = context
        self.scope: Scope = partial(self._named, {})

    def value(self, term: Node) -> Node:
        return self.evaluate(term, self.scope)

    def is_true(self, value: Node) -> bool:
        return bool(value.fields or value.items or scalar(value))

    def truth(self, value: Node) -> bool | None:
        return (
            self.decides(derive(value, is_absent=False), "true")
            if value.tag
            else self.is_true(value)
        )

    def other(self, term: Node, scope: Scope) -> Node:
        if term.tag == terms.FUNCTION:
            return term
        if term.tag != terms.INVOKE:
            return super().other(term, scope)
        call = self.invocation(term, scope)
        callee = call.items[0]
        if callee.tag == terms.FUNCTION:
            return self.returned(callee, call)
        if callee.items and not callee.items[0].tag:
            owner, name = callee.items[0], path_of(callee).rpartition(".")[2]
            if name in ("get", "fetch") and owner.fields:
                found = self.get(owner, value_of(call.items[1]), term)
                return value_of(call.items[2]) if history(found).is_absent else found
            return builtins.method_of(owner, name, call) or call
        if path_of(callee) == "require" and (module := value_of(call.items[1]).text):
            return self._imported(term.source, Import("", module), term)
        return builtins.result_of(call) if callee.tag else callee

    def invocation(self, term: Node, scope: Scope) -> Node:
        """The call itself, with its callee's path as its text and its arguments bound."""
        callee = self.evaluate(term.items[0], scope)
        return derive(
            term,
            text=f"{path_of(callee)}()",
            items=(callee, *(self.bound(item, scope) for item in term.items[1:])),
            fields={key: self.bound(field, scope) for key, field in term.fields.items()},
        )

    def returned(self, function: Node, call: Node) -> Node:
        result = function.source.parsed(CodeFile).result_of(function)
        if result is None:
            return unknown(call, AT_RUN_TIME)
        value = self.evaluate(result, partial(self._named, {function.span.ending: call}))
        return through(value, Step(result))

    def get(self, collection: Node, key: Node, at: Node) -> Node:
        name = key.text or "?" if not key.tag else "?"
        if collection.tag == NAMESPACE:
            return self._member(collection, name, at)
        if collection.tag == terms.INVOKE and name in collection.fields and is_record(collection):
            return member(collection, collection.fields[name])
        if collection.tag:
            if history(collection).is_absent:
                return collection
            if path_of(collection) == "django.conf.settings":
                return self.setting(at.source.path, name) or unknown(at, AT_RUN_TIME)
            path = f"{path_of(collection)}.{name}".removesuffix(".default")
            return _external(path, at, collection)
        if not (key.tag or name in collection.fields or name.isdigit()):
            for more in (
                v for k, v in reversed([*collection.fields.items()]) if k.startswith(MORE)
            ):
                if not history(found := self.get(value_of(more), key, at)).is_absent:
                    return found
            if (
                collection.text is not None
                or is_list(collection)
                or name in ("get", "fetch", "freeze", "copy")
            ):
                return builtins.method_of(collection, name, None) or _external(
                    f"?.{name}", at, collection
                )
        return super().get(collection, key, at)

    def setting(self, path: str, name: str) -> Node | None:
        """Of the Python application that holds the path."""
        return self.agreed(self.context.derived(settings.assigned, path, name))

    def agreed(self, written: list[Node]) -> Node | None:
        values = [through(self.value(node), Step(node)) for node in written]
        if len({(value.tag, value.text) for value in values}) > 1:
            return unknown(values[0], AT_RUN_TIME)
        return next(iter(values), None)

    def _named(self, calls: Calls, term: Node) -> Node:
        name, file = term.text or "", term.source.parsed(CodeFile)
        if name in SELF:
            return terms.term(NAMESPACE, term, text="self")
        binding = file.binding_of(name, term.start)
        if binding and not (
            binding.start > term.start and any(i.name == name for i in file.imports)
        ):
            return self._bound_by(binding, name, file, calls)
        return self._outside(file, name, term) or _external(name, term)

    def _outside(self, file: CodeFile, name: str, at: Node) -> Node | None:
        """A name that the file does not define."""
        source = file.source
        for entry in file.imports:
            if entry.name == name:
                return self._imported(source, entry, at)
        paths = [
            path
            for entry in file.imports
            if entry.name == ALL
            for path in self.context.derived(modules.files_of, source.path, entry.module)
        ]
        if file.language.name == "go" or source.path.endswith(".kt"):
            paths += self.context.derived(modules.beside, source.path)
        if file.language.name not in ("python", "javascript", "go"):
            paths += self.context.derived(modules.class_files, source.path, name)
        return self._defined_in(paths, name, at)

    def _imported(self, source: Source, entry: Import, at: Node) -> Node:
        _, module, name = entry
        dotted = f"{module}{'.' * (not module.endswith('.'))}{name}"
        paths = self.context.derived(modules.files_of, source.path, module)
        if paths and not name:
            files = (Node(each, 0, 0) for each in filter(None, map(self.context.source, paths)))
            return terms.term(NAMESPACE, at, *files, text=module)
        if found := self._defined_in(paths, name, at):
            return found
        if (
            name
            and not source.path.endswith("s")
            and (inner := self.context.derived(modules.files_of, source.path, dotted))
        ):
            own = None if source.path.endswith(".py") else self._defined_in(inner, name, at)
            return own or self._imported(source, Import("", dotted), at)
        if paths or module.startswith("."):
            return _external(f"?.{name}", at)
        return _external(dotted.removesuffix(".").removesuffix(".default"), at)

    def _defined_in(self, paths: Iterable[str], name: str, at: Node) -> Node | None:
        for source in filter(None, map(self.context.source, paths)):
            exported = re.search(r"(?m)^(?:export default|module\.exports =) +(\S)", source.text)
            if not (source.mentions(name) or source.mentions("*") or exported):
                continue
            try:
                file = source.parsed(CodeFile)
            except Unreadable:
                return unknown(at)
            statics = file.bindings(name) if file.language.name == "jvm" else ()
            members = (binding for binding in statics if is_class(binding.scope))
            if binding := file.binding_of(name, len(source.text)) or next(members, None):
                return self._bound_by(binding, name, file, {})
            if exported:
                syntax = file.around(Node(source, *exported.span(1)))
                whole = self.value(
                    file.term([s for s in syntax if s.start_byte == exported.start(1)][-1])
                )
                return whole if name == "default" else self.get(whole, made(name, at), at)
            if (
                any(entry.name in (name, ALL) for entry in file.imports)
                and self.depth < limits.EVALUATION_DEPTH // 2
            ):
                self.depth += 5
                try:
                    if found := self._outside(file, name, at):
                        return found
                finally:
                    self.depth -= 5
        return None

    def _member(self, space: Node, name: str, at: Node) -> Node:
        if space.items:
            found = self._defined_in((each.source.path for each in space.items), name, at)
            inner = Import("", space.text or "", name)
            return found or self._imported(space.source, inner, at)
        file = space.source.parsed(CodeFile)
        own = [
            binding._replace(is_declaration=False)
            for binding in file.bindings(name)
            if binding.scope.parent
            and holds(binding.scope, space.start)
            and is_class(binding.scope)
        ]
        if binding := own[0] if len(own) == 1 else None:
            return self._bound_by(binding, name, file, {})
        return _external(f"?.{name}", at)

    def _bound_by(self, binding: Binding, name: str, file: CodeFile, calls: Calls) -> Node:
        at = Node(file.source, binding.start, binding.start + len(name))
        if binding.value is None:
            return unknown(at, AT_RUN_TIME)
        if binding.role is Role.CLASS:
            return terms.term(NAMESPACE, at, text=name)
        scope, keys = partial(self._named, calls), binding.keys
        written = file.term(binding.value)
        if binding.role is Role.PARAMETER:
            position, *keys_within = keys
            keys = tuple(keys_within)
            value = self._argument(file, written, name, int(position), calls) or _external(
                f"?.{name}", at
            )
        elif binding.role is Role.EACH:
            value = self._item_of(self.evaluate(written, scope), at)
        else:
            holder = derive(written, key=name, key_start=min(binding.start, written.start))
            value = through(self.evaluate(written, scope), Step(holder))
        for key in keys:
            value = self.get(value, made(key, at), at)
        return value

    def _argument(
        self, file: CodeFile, function: Node, name: str, position: int, calls: Calls
    ) -> Node | None:
        """From the call that is being run, or else from each call in the file."""
        syntax = file.syntax_at(function.start, function.end)
        given = file.in_place(syntax).parent
        if given and given.tag == terms.INVOKE and given.items[0].tag == terms.GET:
            owner, method = given.items[0].items
            is_item = method.text in _LOOPING and position == 0
            return self._item_of(self.value(owner), function) if is_item else None
        call = calls.get(function.span.ending)
        if call is None and (own := file.name_of(syntax)):
            outer = (
                c
                for c in file.calls(re.escape(own))
                if not function.start <= c.start < function.end
            )
            sites = [
                c
                for c in islice(outer, _MOST_ITEMS + 1)
                if self.value(c.items[0]).span == function.span
            ]
            site = self._chosen_from(sites, f"the call of {own}")
            call = site and self.invocation(site, self.scope)
        if call is None:
            return None
        position -= bool(re.match(r"[^(]*\(\s*(?:self|cls)\b", function.span.text[:200]))
        found = call.fields.get(name) or next(iter(call.items[1 + position :]), None)
        is_own = function.span.ending in calls
        return found and through(value_of(found), Step(found), setting=None if is_own else found)

    def _item_of(self, collection: Node, at: Node) -> Node:
        items = collection.items if is_list(collection) else ()
        item = self._chosen_from(items, f"the item of line {collection.span.line}")
        return member(collection, item, is_chosen=True) if item else _external("?", at)

    def _chosen_from(self, options: Sequence[Node], subject: str) -> Node | None:
        """Each world has its own."""
        for number, option in enumerate(options if len(options) <= _MOST_ITEMS else (), 1):
            answer = number == len(options) or self.world.holds(subject, str(number))
            if answer is not False:
                return option if answer else None
        return None


def is_record(call: Node) -> bool:
    """As opposed to a function's result, which may hold anything."""
    return path_of(call).rpartition(".")[2][:1].isupper() or path_of(call) in ("?()", "dict()")
