"""An expression of Bicep, as a term."""

import re

from dstlint.base import lazy, limits
from dstlint.base.source import Source
from dstlint.documents import terms
from dstlint.documents.comments import Ranges
from dstlint.documents.nodes import Node
from dstlint.documents.templates import MASK

COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
STRING = r"'''(?s:.*?)(?:'''|\Z)|'(?:\\.|[^'\\\n])*+'"
_BLANK = lazy.regex(rf"\s*+(?:({COMMENT})|\#[a-z-]+[^\n]*+)?")
_TEXT = lazy.regex(r"(?:\\.|[^'\\$\n]|\$(?!\{))*+")
_MULTILINE = lazy.regex(r"(?s)'''(?:\r?\n)?(.*?)'''")
_WORD = lazy.regex(r"\w++")
_MEMBER = lazy.regex(r"!?(?:\s*+\.\??|::)(\w++)")
_NOT_NULL = lazy.regex(r"!(?![=~])")
_ARGUMENTS = lazy.regex(r"[ \t]*+\(")
_NESTED_RESOURCE = lazy.regex(r"resource[ \t]++(\w++)[ \t]++'[^=\n]*+=")
_LOOP = lazy.regex(r"for\b\s*+\(?\s*+(\w++)(?:\s*+,\s*+(\w++))?\s*+\)?\s*+in\b")
_CONDITION = lazy.regex(r"if\b")
_OPERATOR = lazy.regex(r"\?\?|\|\||&&|[=!][=~]|=>|[<>]=?|[-+*/%]")
_LOOSEST_FIRST = ("=>", "??", "||", "&&", "== != =~ !~", "< <= > >=", "+ -", "* / %")
_STRENGTH = {sign: rank for rank, signs in enumerate(_LOOSEST_FIRST) for sign in signs.split()}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Malformed(Exception):
    pass


class Parser:
    def __init__(self, source: Source, comments: Ranges) -> None:
        self._source, self._text, self._comments = source, source.text, comments
        self.position = self._depth = 0
        self._blank = (-1, -1)  # the last one that was passed over

    @property
    def line(self) -> int:
        return self._source.line_number(self.position)

    def value_at(self, position: int) -> Node:
        self.position, self._depth = position, 0
        return self._value()

    def _ahead(self) -> int:
        """Where the next token starts."""
        position = self.position
        if self._blank[0] == position:
            return self._blank[1]
        while (blank := _BLANK.match(self._text, position)) and blank.end() > position:
            if blank[1]:
                self._comments.add(*blank.span(1))
            position = blank.end()
        self._blank = (self.position, position)
        return position

    def _take(self, sign: str) -> bool:
        start = self._ahead()
        if is_next := self._text.startswith(sign, start):
            self.position = start + len(sign)
        return is_next

    def _need(self, sign: str) -> None:
        if not self._take(sign):
            raise Malformed

    def _match(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        if match := pattern.match(self._text, start):
            self.position = match.end()
        return match

    def _since(self, start: int) -> Node:
        return Node(self._source, start, self.position)

    def _value(self) -> Node:
        """`if (condition) body` is a choice without a second result."""
        start = self._ahead()
        if self._match(_CONDITION, start):
            parts = [self._operand(), self._operand()]
            return terms.term(terms.IF, self._since(start), *parts)
        value = self._operation(0)
        if not self._take("?"):
            return value
        chosen = self._nested()
        self._need(":")
        other = self._nested()
        return terms.term(terms.IF, self._since(start), value, chosen, other)

    def _nested(self) -> Node:
        self._depth += 1
        if self._depth > limits.EVALUATION_DEPTH:
            raise Malformed
        value = self._value()
        self._depth -= 1
        return value

    def _operation(self, weakest: int) -> Node:
        left = self._operand()
        while (sign := _OPERATOR.match(self._text, start := self._ahead())) and (
            _STRENGTH[sign[0]] >= weakest
        ):
            if sign[0] == "-" and "\n" in self._text[self.position : start]:
                break  # the next item of a list
            self.position = sign.end()
            right = self._nested() if sign[0] == "=>" else self._operation(_STRENGTH[sign[0]] + 1)
            left = terms.call(sign[0], self._since(left.start), left, right)
        return left

    def _operand(self) -> Node:
        start, signs = self._ahead(), []
        while sign := next(filter(self._take, "!-"), None):
            signs.append(sign)
        value = self._with_members(self._atom())
        for sign in reversed(signs):
            value = terms.call(sign, self._since(start), value)
        return value

    def _with_members(self, value: Node) -> Node:
        while True:
            if member := self._match(_MEMBER, self.position):
                key = terms.string(member[1], self._since(member.start(1)))
            elif self._text.startswith(("[", "!["), self.position):
                self._take("!")
                self._need("[")
                is_from_end = [*filter(self._take, "?^")][-1:] == ["^"]
                key = self._nested()
                key = terms.term(terms.UNKNOWN, key) if is_from_end else key
                self._need("]")
            elif self._match(_ARGUMENTS, self.position):
                name, arguments = value.span.text.removeprefix("sys."), self._items(")")
                value = terms.call(name, self._since(value.start), *arguments)
                continue
            else:
                self.position += bool(_NOT_NULL.match(self._text, self.position))
                return value
            value = terms.term(terms.GET, self._since(value.start), value, key)

    def _atom(self) -> Node:
        start = self._ahead()
        if self._take("{"):
            return self._object(start)
        if self._take("["):
            return self._array(start)
        if self._take("("):
            inner = self._items(")")  # several are a function's parameters
            return inner[0] if len(inner) == 1 else terms.term(terms.UNKNOWN, self._since(start))
        if block := self._match(_MULTILINE, start):
            return terms.string(block[1], self._since(start))
        if self._take("'"):
            return self._string(start)
        word = self._match(_WORD, start)
        if word is None:
            raise Malformed
        is_literal = word[0].isdigit() or word[0] in ("true", "false", "null")
        text = None if word[0] == "null" else word[0]
        return terms.term("" if is_literal else terms.NAME, self._since(start), text=text)

    def _string(self, start: int) -> Node:
        parts = []
        while run := self._match(_TEXT, self.position):
            text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), run[0])
            if not self._text.startswith("${", self.position):
                break
            parts.append(terms.string(text, self._since(run.start())))
            self._need("${")
            parts.append(self._nested())
            self._need("}")
        if not self._text.startswith("'", self.position):
            raise Malformed
        self.position += 1
        last = terms.string(text, self._since(start))
        return terms.term(terms.TEMPLATE, last, *parts, last) if parts else last

    def _items(self, closing: str) -> list[Node]:
        items = []
        while not self._take(closing):
            is_spread, item = self._take("..."), self._nested()
            items.append(terms.term(terms.UNKNOWN, item) if is_spread else item)
            self._take(",")
        return items

    def _array(self, start: int) -> Node:
        if loop := self._match(_LOOP, self._ahead()):
            collection = self._nested()
            self._need(":")
            body = self._nested()
            self._need("]")
            at = self._since(start)
            names = terms.string(f"{loop[2] or ''} {loop[1]}", at)
            is_filtered = body.tag == terms.IF and len(body.items) == 2
            test, body = body.items if is_filtered else (terms.term("", at, text="true"), body)
            return terms.term(terms.FOR, at, names, collection, test, body)
        items, node = self._items("]"), self._since(start)
        node.items = items
        for item in items:
            item.parent = node
        return node

    def _object(self, start: int) -> Node:
        """One that has more keys than are known has the key MASK."""
        node, fields = self._since(start), {}
        while not self._take("}"):
            key_start = self._ahead()
            if self._take("@"):
                self._nested()
                continue
            if self._take("..."):
                key, value = MASK, terms.term(terms.UNKNOWN, self._nested())
            elif resource := self._match(_NESTED_RESOURCE, key_start):
                key, value = resource[1], self._nested()
            else:
                key = self._key()
                value = self._nested()
            value.key, value.key_start, value.parent = key, key_start, node
            fields[key] = value
            self._take(",")
        node.fields, node.end = fields, self.position
        return node

    def _key(self) -> str:
        start = self._ahead()
        word = self._match(_WORD, start)
        if word is None:
            self._need("'")
        name = word[0] if word else self._string(start).text or self._since(start).span.text
        self._need(":")
        return name
