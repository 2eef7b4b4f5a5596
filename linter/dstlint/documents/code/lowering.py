"""A syntax node of any of the languages as a term."""

import re
from collections.abc import Iterator

from tree_sitter import Node as Syntax

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents import terms
from dstlint.documents.code import kinds
from dstlint.documents.code.kinds import parts_of
from dstlint.documents.nodes import Node

BLOCK = "&"  # the keyword under which a call has its trailing block
MORE = "**"  # starts the keyword of a mapping that is spread into a call or another mapping
_OPENING = lazy.regex(r"""[A-Za-z$@]*("{3}|'{3}|["'`])""")
_KOTLIN_NAME = lazy.regex(r"(?<!\\)\$([^\W\d]\w*)")
_CONSTANTS = {
    "true": "true",
    "false": "false",
    **dict.fromkeys(("none", "null", "nil", "undefined")),
}
_SIGNS = {"===": "==", "!==": "!=", "is": "==", "is not": "!=", "<>": "+", ".": "~", "and": "&&"}
_SIGNS |= dict.fromkeys(("or", "||", "??", "?:"), "or")


class Lowering:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.functions: dict[int, Syntax] = {}  # by where their terms end
        self._terms: dict[int, Node] = {}
        self._depth = 0
        self.too_deep: dict[Span, None] = {}

    def text(self, syntax: Syntax) -> str:
        return self.source.text[syntax.start_byte : syntax.end_byte]

    def term(self, syntax: Syntax) -> Node:
        if syntax.id not in self._terms:
            at = Node(self.source, syntax.start_byte, syntax.end_byte)
            if self._depth > limits.EVALUATION_DEPTH:
                self.too_deep[at.span] = None
                return terms.term(terms.UNKNOWN, at)
            self._depth += 1
            try:
                node = self._terms[syntax.id] = self._lowered(syntax, at)
            except (IndexError, ValueError):  # a construct that is half written
                node = terms.term(terms.UNKNOWN, at)
            finally:
                self._depth -= 1
            for child in (*node.items, *node.fields.values()):
                child.parent = child.parent or node
            return node
        return self._terms[syntax.id]

    def _lowered(self, syntax: Syntax, at: Node) -> Node:
        kind, parts = syntax.type, parts_of(syntax)
        word = self.text(syntax) if at.end - at.start < 200 else ""
        if kind in kinds.STRINGS:
            return self._string(syntax, at)
        if kind in kinds.WORDS:
            return terms.string(word.strip(":"), at)
        if word.lower() in _CONSTANTS:
            return terms.term("", at, text=_CONSTANTS[word.lower()])
        if kind in kinds.NUMBERS:
            return terms.term("", at, text=re.sub(r"_|[LlFfDd]$|^0+(?=[0-9])", "", word))
        if kind in kinds.NAMES:
            return terms.term(terms.NAME, at, text=word.lstrip("$@"))
        if kinds.is_function(syntax):
            self.functions[syntax.end_byte] = syntax
            return terms.term(terms.FUNCTION, at)
        if kinds.is_call(syntax):
            return self._call(syntax, parts, at)
        if kind in kinds.MEMBERS:
            return self._member(parts[:-1], parts[-1], at)
        if kind in kinds.INDEXES:
            return terms.term(terms.GET, at, self.term(parts[0]), self.term(parts[1]))
        if kind in kinds.MAPPINGS or kind in kinds.LISTS:
            return self._collection(parts, at, is_mapping=kind in kinds.MAPPINGS)
        if kind in kinds.AROUND_FIRST or kind in kinds.AROUND_LAST:
            return self.term(parts[-(kind in kinds.AROUND_LAST)])
        return self._operation(syntax, parts, at)

    def _operation(self, syntax: Syntax, parts: list[Syntax], at: Node) -> Node:
        kind = syntax.type
        sign = " ".join(child.type for child in syntax.children if not child.is_named)
        if kind == "concatenated_string":
            return terms.term(terms.TEMPLATE, at, *map(self.term, parts))
        if kind in kinds.CONDITIONALS and len(parts) == 3:
            order = (1, 0, 2) if sign == "if else" else (0, 1, 2)  # Python has the test between
            return terms.term(terms.IF, at, *(self.term(parts[index]) for index in order))
        if (kind in kinds.OPERATIONS or sign == "? :") and len(parts) == 2:
            sign = sign.replace("? :", "or")
            return terms.call(_SIGNS.get(sign, sign), at, *map(self.term, parts))
        if kind in kinds.NEGATIONS and sign in ("&", "*", "@", "+"):
            return self.term(parts[0])
        if kind in kinds.NEGATIONS:
            return terms.call(sign.replace("not", "!"), at, self.term(parts[0]))
        return terms.term(terms.UNKNOWN, at)

    def _member(self, owners: list[Syntax], name: Syntax, at: Node) -> Node:
        key = self.text(name).partition("<")[0].lstrip("$")
        if not owners or owners[0].type == "namespace_name":
            return terms.term(terms.NAME, at, text=key)
        own = Node(self.source, name.start_byte, name.end_byte)
        member = terms.term(terms.GET, at, self.term(owners[0]), terms.string(key, own))
        member.items[0].parent = member
        return member

    def _call(self, syntax: Syntax, parts: list[Syntax], at: Node) -> Node:
        lists = [part for part in parts if part.type in kinds.ARGUMENT_LISTS]
        blocks = [part for part in parts if part.type in kinds.TRAILING_BLOCKS]
        head = [part for part in parts if part not in lists and part not in blocks]
        if head and head[0].type in ("slice_type", "map_type", "array_type"):
            return self._collection(parts_of(lists[0]), at, is_mapping=False)
        if len(head) == 2:
            callee = self._member(head[:1], head[1], Node(self.source, at.start, head[1].end_byte))
            if syntax.type == "call" and not (lists or blocks):  # Ruby's, which may be an attribute
                return callee
        else:
            callee = self.term(head[0]) if head else terms.term(terms.NAME, at, text="New")
        items, fields = self._entries([part for each in lists for part in parts_of(each)])
        call = terms.term(terms.INVOKE, at, callee, *items)
        call.fields = {**fields, BLOCK: self.term(blocks[0])} if blocks else fields
        return call

    def _collection(self, parts: list[Syntax], at: Node, *, is_mapping: bool) -> Node:
        items, fields = self._entries(parts)
        if fields or is_mapping:
            mapping = Node(self.source, at.start, at.end)
            mapping.fields = fields
            if is_mapping or not items:
                return mapping
            for field in fields.values():
                field.parent = mapping
            items.append(mapping)
        at.items = items
        return at

    def _entries(self, parts: list[Syntax]) -> tuple[list[Node], dict[str, Node]]:
        items, fields = [], {}
        for entry in self._ungrouped(parts):
            is_entry = entry.type in kinds.ENTRIES or entry.type == "assignment_expression"
            parts_within = parts_of(entry) if is_entry or entry.type in kinds.SPREADS else []
            inner = parts_within or [entry]  # to C#'s grammar, `this` is no part
            node = self.term(inner[-1])
            if entry.type in kinds.SPREADS:
                fields[f"{MORE}{entry.start_byte}"] = node
            elif len(inner) > 1 or entry.type in (
                "shorthand_property_identifier",
                "method_definition",
            ):
                name = entry.child_by_field_name("name") if len(inner) == 1 else None
                node.key = self.text(name or inner[0]).strip("\"'`: \t\r\n")
                node.key_start = entry.start_byte
                fields[node.key] = node
            else:
                items.append(node)
        return items, fields

    def _ungrouped(self, parts: list[Syntax]) -> Iterator[Syntax]:
        for part in parts:
            yield from self._ungrouped(parts_of(part)) if part.type in kinds.GROUPS else [part]

    def _string(self, syntax: Syntax, at: Node) -> Node:
        text = self.source.text
        opening = _OPENING.match(text, at.start, at.end)
        if opening is None:
            return terms.term(terms.UNKNOWN, at)
        is_kotlin = self.source.path.endswith(".kt")
        is_verbatim = is_kotlin and text.endswith("$$", 0, at.start)
        parts: list[Node] = []
        position = opening.end()
        for child in () if is_verbatim else syntax.named_children:
            if child.type in kinds.INTERPOLATIONS:
                inner = child if child.type in kinds.NAMES | kinds.MEMBERS else parts_of(child)[0]
                before = text[position : child.start_byte]
                parts += [*self._pieces(before, at, is_kotlin), self.term(inner)]
                position = child.end_byte
        rest = text[position : at.end - len(opening[1])]
        parts += self._pieces(rest, at, is_kotlin and not is_verbatim)
        if len(parts) == 1 and not parts[0].tag:
            return parts[0]
        return terms.term(terms.TEMPLATE, at, terms.string("", at), *parts)

    def _pieces(self, text: str, at: Node, has_names: bool) -> list[Node]:
        return [
            terms.term(terms.NAME, at, text=piece)
            if number % 2
            else terms.string(re.sub(r"""\\([$"'/\\])""", r"\1", piece), at)
            for number, piece in enumerate(_KOTLIN_NAME.split(text) if has_names else [text])
        ]
