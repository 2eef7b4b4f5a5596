"""Go's text templates, as Helm's charts use them: statements, with their pipelines as terms."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.source import Source
from dstlint.documents import terms
from dstlint.documents.nodes import Node

_ACTION = lazy.regex(
    r"""\{\{ (-\s)? \s*+
        (/\*.*?\*/ | (?:"(?:\\.|[^"\\\n])*+" | `[^`]*+` | [^"`}\s]++ | \s++(?!-\}\}) | \}(?!\}))*+)
        (\s*-)? \s*\}\}""",
    re.S | re.X,
)
_TOKEN = lazy.regex(
    r"""\s*+(?:(?P<string>"(?:\\.|[^"\\])*+"|`[^`]*+`)|(?P<sign>:=|[=|(),])
      | (?P<path>\$\w*(?:\.\w+)*|(?:\.\w+)+|\.)|(?P<word>[^\s|()"`,]+))""",
    re.X,
)
_KEYWORD = lazy.regex(
    r"(?:(else)\b\s*)?(if|with|range|define|block|template|end|break|continue)?\b"
)
DOT = "."


class Malformed(Exception):
    pass


class Statement(NamedTuple):
    keyword: str  # or "text", or "print" for a bare pipeline
    at: Node  # the text, or the action
    value: Node | None = None
    variables: tuple[str, ...] = ()
    declares: bool = True  # := as opposed to =
    body: Sequence["Statement"] = ()
    otherwise: Sequence["Statement"] = ()


class Template(NamedTuple):
    body: list[Statement]
    defines: dict[str, Sequence[Statement]]


def parse(source: Source) -> Template | None:
    """None where Go would refuse it."""
    parser = _Parser(source)
    try:
        body, closing = parser.statements(0)
    except (Malformed, RecursionError):
        return None
    return None if closing else Template(body, parser.defines)


def _pieces(source: Source) -> Iterator[tuple[Node, bool]]:
    """Each stretch of text and each action, and whether it is an action."""
    text, position, trims_next = source.text, 0, False
    while position <= len(text):
        opening = text.find("{{", position)
        action = _ACTION.match(text, opening) if opening >= 0 else None
        if opening >= 0 and action is None:
            raise Malformed
        between = text[position : opening if action else None]
        start = position + (len(between) - len(between.lstrip()) if trims_next else 0)
        end = position + len(between.rstrip() if action and action[1] else between)
        if start < end:
            node = Node(source, start, end)
            node.text = text[start:end]
            yield node, False
        if action is None:
            return
        if not action[2].startswith("/*"):
            node = Node(source, *action.span())
            node.text, node.key_start = action[2], action.start(2)
            yield node, True
        position, trims_next = action.end(), bool(action[3])


class _Parser:
    def __init__(self, source: Source) -> None:
        self._pieces = _pieces(source)
        self.defines: dict[str, Sequence[Statement]] = {}

    def statements(self, depth: int) -> tuple[list[Statement], Node | None]:
        """Up to an `else` or `end`, which is returned too."""
        if depth > limits.NESTING_DEPTH:
            raise Malformed
        found = []
        for node, is_action in self._pieces:
            words = _KEYWORD.match(node.text or "") if is_action else None
            if not is_action:
                found.append(Statement("text", node))
            elif words and (words[1] or words[2] == "end"):
                return found, node
            elif statement := self._action(node, words, depth):
                found.append(statement)
        return found, None

    def _action(self, node: Node, words: re.Match[str] | None, depth: int) -> Statement | None:
        keyword = words[2] if words and words[2] else "print"
        if keyword in ("break", "continue"):
            return Statement(keyword, node)
        tokens = _Tokens(node, words.end() if words and words[2] else 0)
        if keyword in ("define", "block", "template"):
            arguments = tokens.operands()
            if not arguments:
                raise Malformed
            if keyword != "template":
                self.defines[arguments[0].text or ""] = self._closed(depth)[0]
            included = terms.call("include", node, *arguments)
            return None if keyword == "define" else Statement("print", node, included)
        variables, declares = tokens.variables()
        statement = Statement(keyword, node, tokens.pipeline(), variables, declares)
        if keyword == "print":
            return statement
        body, otherwise = self._closed(depth)
        return statement._replace(body=body, otherwise=otherwise)

    def _closed(self, depth: int) -> tuple[list[Statement], list[Statement]]:
        body, closing = self.statements(depth + 1)
        words = _KEYWORD.match(closing.text or "") if closing else None
        if closing is None or words is None:
            raise Malformed
        if not words[1]:
            return body, []
        if words[2]:  # else if
            return body, list(filter(None, [self._action(closing, words, depth + 1)]))
        return body, self._closed(depth)[0]


class _Tokens:
    def __init__(self, action: Node, start: int) -> None:
        self._action = action
        self._left = list(_TOKEN.finditer(action.text or "", start))[::-1]

    def _node(self, token: re.Match[str]) -> Node:
        start, end = token.span(token.lastgroup or 0)
        return Node(
            self._action.source, self._action.key_start + start, self._action.key_start + end
        )

    def _take(self, sign: str) -> bool:
        is_next = bool(self._left) and self._left[-1]["sign"] == sign
        if is_next:
            self._left.pop()
        return is_next

    def variables(self) -> tuple[tuple[str, ...], bool]:
        ahead = [token[0].strip() for token in self._left[:-5:-1]]
        for count in (1, 3):
            if ahead[count : count + 1] in ([":="], ["="]) and ahead[0][0] == "$":
                del self._left[-count - 1 :]
                return tuple(ahead[:count:2]), ahead[count] == ":="
        return (), True

    def pipeline(self) -> Node:
        value = self._command([])
        while self._take("|"):
            value = self._command([value])
        return value

    def _command(self, piped: list[Node]) -> Node:
        if not self._left:
            raise Malformed
        word = self._left[-1]["word"]
        if word and word[0].isalpha() and word not in ("true", "false", "nil"):
            at = self._node(self._left.pop())
            return terms.call(word, at, *self.operands(), *piped)
        first, *arguments = self.operands() or [terms.term(terms.UNKNOWN, self._action)]
        if not (arguments or piped):
            return first
        method = (first.items[1].text or "") if first.tag == terms.GET else ""
        return terms.call(f".{method}", first, *arguments, *piped)

    def operands(self) -> list[Node]:
        found = []
        while self._left and self._left[-1]["sign"] in (None, "("):
            found.append(self._operand(self._left.pop()))
        return found

    def _operand(self, token: re.Match[str]) -> Node:
        at = self._node(token)
        if text := token["string"]:
            unescaped = re.sub(
                r"\\(.)", lambda m: {"n": "\n", "t": "\t"}.get(m[1], m[1]), text[1:-1]
            )
            return terms.string(text[1:-1] if text[0] == "`" else unescaped, at)
        if path := token["path"]:
            return _fields_of(
                terms.term(terms.NAME, at, text=path.partition(".")[0] or DOT), path, at
            )
        if word := token["word"]:
            if word[0].isalpha() and word not in ("true", "false", "nil"):
                return terms.call(word, at)
            return terms.term("", at, text=None if word == "nil" else word)
        inner = self.pipeline()
        if not self._take(")"):
            raise Malformed
        following = self._left[-1] if self._left else None
        if following and following[0][0] == ".":
            return _fields_of(inner, following[0], self._node(self._left.pop()))
        return inner


def _fields_of(node: Node, path: str, at: Node) -> Node:
    for name in filter(None, path.split(".")[1:]):
        node = terms.term(terms.GET, at, node, terms.string(name, at))
    return node
