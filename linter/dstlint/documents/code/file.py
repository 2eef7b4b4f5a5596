"""A parsed file of code, and the places in it where a word stands."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from tree_sitter import Node as Syntax

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents import terms
from dstlint.documents.code import kinds
from dstlint.documents.code.bindings import Binding, ancestors, binding_at, in_effect
from dstlint.documents.code.imports import Import, imports_in
from dstlint.documents.code.languages import language_of
from dstlint.documents.code.lowering import Lowering
from dstlint.documents.nodes import Node
from dstlint.documents.syntax import syntax_of

_SEARCHES_BEFORE_INDEX = 40


class CodeFile:
    def __init__(self, source: Source) -> None:
        limits.refuse_long_code(source.text)
        self.source, self.language = source, language_of(source.path)
        text = source.text
        if source.path.endswith(".kt"):  # its grammar does not know this prefix
            text = re.sub(r'\$\$"[^"\n]*"', lambda string: string[0].replace("$", " "), text)
        self.root = syntax_of(text, lazy.Function(self.language.grammar).target)
        self._lowering = Lowering(source)
        self.term = self._lowering.term
        self._bindings: dict[str, dict[int, list[Binding]]] = {}
        self._found: dict[str, list[Syntax]] = {}
        source.is_comment = lambda offset: "comment" in self.syntax_at(offset).type
        source.comment_sign = self.language.comment_sign

    def syntax_at(self, start: int, end: int | None = None) -> Syntax:
        return self.root.descendant_for_byte_range(start, end or start + 1) or self.root

    @cached_property
    def imports(self) -> list[Import]:
        return imports_in(self.source.text, self.language.name)

    def _words(self, pattern: str, within: Span | None = None) -> Iterable[Syntax]:
        if within:
            return self._search(pattern, within.start, within.end)
        if pattern not in self._found:
            self._found[pattern] = list(self._search(pattern, 0, len(self.source.text)))
        return self._found[pattern]

    def _search(self, pattern: str, start: int, end: int) -> Iterator[Syntax]:
        text = self.source.text
        if len(self._found) > _SEARCHES_BEFORE_INDEX and pattern.isidentifier():
            places = (span for span in self._index.get(pattern, ()) if start <= span[0] < end)
        else:
            matches = re.compile(rf"(?:{pattern})\b").finditer(text, start, end)
            places = (
                m.span() for m in matches if not re.match(r"\w", text[m.start() - 1 : m.start()])
            )
        for first, last in places:
            syntax = self.syntax_at(first, last)
            if syntax.end_byte - syntax.start_byte <= last - first + 3:  # with its quotes
                yield syntax

    @cached_property
    def _index(self) -> dict[str, list[tuple[int, int]]]:
        places = defaultdict(list)
        for word in re.finditer(r"\w+", self.source.text):
            places[word[0]].append(word.span())
        return places

    def bindings(self, name: str) -> list[Binding]:
        return [binding for own in self._by_scope(name).values() for binding in own]

    def _by_scope(self, name: str) -> dict[int, list[Binding]]:
        if name not in self._bindings:
            found = self._bindings[name] = defaultdict(list)
            names = (word for word in self._words(re.escape(name)) if word.type in kinds.NAMES)
            for binding in filter(None, map(binding_at, names)):
                found[binding.scope.id].append(binding)
        return self._bindings[name]

    def binding_of(self, name: str, offset: int) -> Binding | None:
        """The one in effect there, from the innermost scope that has any."""
        by_scope = self._by_scope(name)
        scopes = (*ancestors(self.syntax_at(offset)), self.root) if by_scope else ()
        found = (in_effect(by_scope[s.id], offset) for s in scopes if s.id in by_scope)
        return next(filter(None, found), None)

    def in_place(self, syntax: Syntax) -> Node:
        """Its term, with those of the expression around it as its parents."""
        around = takewhile(lambda outer: outer.type in kinds.WITHIN_EXPRESSION, ancestors(syntax))
        self.term([syntax, *around][-1])
        return self.term(syntax)

    def calls(self, names: str, within: Span | None = None) -> Iterator[Node]:
        """Those of a function, method, class or annotation whose name the pattern matches."""
        for word in self._words(names, within):
            call = next(filter(kinds.is_call, ancestors(word)), None)
            node = self.in_place(call) if call and word.type in kinds.NAMES else None
            if node and node.tag == terms.INVOKE:
                callee = node.items[0]
                name = callee.items[1] if callee.tag == terms.GET else callee
                if name.start <= word.start_byte < name.end:
                    yield node

    def entries(self, keys: str, within: Span | None = None) -> Iterator[Node]:
        """The values under these keys, in a mapping or among a call's arguments."""
        for word in self._words(keys, within):
            entries = (s for s in (word, *ancestors(word)) if _is_entry(s))
            entry = next(entries, None)
            if entry and word.start_byte - entry.start_byte <= 1:
                self.in_place(entry.parent or entry)
                node = self.term([entry, *kinds.parts_of(entry)][-1])
                if node.key and node.parent:
                    yield node

    def assignments(self, targets: str) -> Iterator[Node]:
        """The values that are given to a name, or to an attribute such as `app.conf.timezone`."""
        for word in self._words(targets):
            holder = next((s for s in ancestors(word) if s.type in kinds.ASSIGNMENTS), None)
            rest = self.source.text[word.end_byte : word.end_byte + 80]
            if holder and re.match(r"""["']?\]?(?::[^=\n]+)? *=(?!=)""", rest):
                parts = kinds.parts_of(holder)
                if parts[0].end_byte >= word.end_byte:
                    yield self.term(parts[-1])

    def strings(self, pattern: re.Pattern[str]) -> Iterator[Node]:
        """The literals whose opening quote the pattern matches at."""
        for match in pattern.finditer(self.source.text):
            syntax = self.syntax_at(*match.span())
            if syntax.type in kinds.STRINGS and syntax.end_byte == match.end():
                yield self.in_place(syntax)

    def broken(self) -> Iterator[Span]:
        """What the grammar refuses, and what was asked for and nests too deep."""
        yield from self._lowering.too_deep
        pending = [self.root]
        for syntax in pending:
            if syntax.is_error:
                yield Span(self.source, syntax.start_byte, syntax.end_byte)
            else:
                pending += (child for child in syntax.children if child.has_error)

    def around(self, node: Node) -> list[Syntax]:
        """From the node's own syntax out to its statement."""
        own = self.syntax_at(node.entry.start, node.end)
        inner = takewhile(lambda s: s.parent and s.type not in kinds.BLOCKS, ancestors(own))
        return [own, *inner]

    def name_of(self, syntax: Syntax) -> str:
        """What a function or class is declared as, or a value is assigned to."""
        holder = (
            syntax.parent if syntax.parent and syntax.parent.type in kinds.ASSIGNMENTS else None
        )
        is_declared = kinds.is_function(syntax) or syntax.type in kinds.CLASSES
        name = syntax.child_by_field_name("name") if is_declared else None
        if name is None and holder:
            before = self.source.text[holder.start_byte : syntax.start_byte][-200:]
            found = re.search(r"(\w+)\s*(?::[^=]+?)?(?::|\|\|)?=>?\s*$", before)
            return found[1] if found else ""
        return self._lowering.text(name) if name else ""

    def functions_around(self, offset: int) -> Iterator[Syntax]:
        return filter(kinds.is_function, ancestors(self.syntax_at(offset)))

    def result_of(self, function: Node) -> Node | None:
        """What it returns, if it does so in one place."""
        syntax = self._lowering.functions[function.end]
        body = syntax.child_by_field_name("body") or kinds.parts_of(syntax)[-1]

        span = Span(self.source, body.start_byte, body.end_byte)
        returns = (word.parent for word in self._words("return", span))
        own = [r for r in returns if r and next(self.functions_around(r.start_byte)) == syntax]
        results = kinds.parts_of(own[0]) if len(own) == 1 else []
        if not own and body.type not in kinds.BLOCKS:
            results = [body]
        elif not own and self.language.name == "ruby":
            results = kinds.parts_of(body)[-1:]
        return self.term(results[0]) if results else None


def _is_entry(syntax: Syntax) -> bool:
    return syntax.type in (*kinds.ENTRIES, "shorthand_property_identifier", "assignment_expression")
