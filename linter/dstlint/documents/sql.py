"""The calls in an SQL file, those in the bodies of `DO` blocks and functions included."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents.comments import Ranges

_TOKEN = lazy.regex(
    r"""(?sx) (?P<comment>--[^\n]*+|/\*.*?(?:\*/|\Z))
      | '(?P<string>(?:[^']++|'')*+)'?
      | \$(?P<tag>(?:[A-Za-z_]\w*+)?)\$(?P<body>.*?)(?:\$(?P=tag)\$|\Z)
      | [\w."]++ | => | := | :: | \S"""
)
_DEEPEST = 3


class Token(NamedTuple):
    span: Span  # of a string, without its quotes
    word: str  # in lower case and without quotes; empty for a string


class Call(NamedTuple):
    name: str
    whole: Span
    arguments: dict[str | int, list[Token]]  # by name or position
    statement: list[Token]
    is_closed: bool = True
    host: Span | None = None  # the statement of a program, in whose string it stands


def calls_within(part: Span, names: re.Pattern[str]) -> Iterator[Call]:
    return _calls(part, names, Ranges(), 0)


def calls_in(source: Source, names: re.Pattern[str]) -> list[Call]:
    comments = Ranges()
    found = list(_calls(Span(source, 0, len(source.text)), names, comments, 0))
    source.is_comment, source.comment_sign = comments.hold, "--"
    return sorted(found, key=lambda call: call.whole.start)


def _calls(part: Span, names: re.Pattern[str], comments: Ranges, depth: int) -> Iterator[Call]:
    source = part.source
    statement: list[Token] = []
    for match in _TOKEN.finditer(source.text, part.start, part.end):
        kind = match.lastgroup
        span = Span(source, *match.span(kind or 0))
        if kind == "comment":
            comments.add(span.start, span.end)
        elif match[0] == ";":
            yield from _in_statement(statement, names)
            statement = []
        else:
            statement.append(Token(span, "" if kind else match[0].lower().replace('"', "")))
        if kind == "body" and depth < _DEEPEST and names.search(span.text.lower()):
            yield from _calls(span, names, comments, depth + 1)
    yield from _in_statement(statement, names)


def _in_statement(tokens: list[Token], names: re.Pattern[str]) -> Iterator[Call]:
    for index, token in enumerate(tokens[:-1]):
        is_named = index > 0 and tokens[index - 1].word in ("function", "exists")
        if tokens[index + 1].word == "(" and names.fullmatch(token.word) and not is_named:
            yield _call(tokens, index)


def _call(tokens: list[Token], index: int) -> Call:
    arguments: list[list[Token]] = [[]]
    depth, last = 1, tokens[index]
    for last in islice(tokens, index + 2, index + limits.REFERENCE_STEPS):
        depth += (last.word == "(") - (last.word == ")")
        if depth == 0:
            break
        if depth == 1 and last.word == ",":
            arguments.append([])
        else:
            arguments[-1].append(last)
    named: dict[str | int, list[Token]] = {}
    for position, argument in enumerate(arguments):
        is_named = len(argument) > 2 and argument[1].word in ("=>", ":=")
        named[argument[0].word if is_named else position] = argument[2 * is_named :]
    whole = tokens[index].span._replace(end=last.span.end)
    return Call(tokens[index].word, whole, named, tokens, is_closed=depth == 0)
