"""A tokeniser for the languages that have no good grammar to be had."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dstlint.base import lazy
from dstlint.base.source import Source, Span
from dstlint.documents.comments import Ranges

_REST = (
    r"""|(?P<string>'{3}.*?(?:'{3}|\Z)|"{3}.*?(?:"{3}|\Z)|'(?:\\.|[^'\\])*+'?|"(?:\\.|[^"\\])*+"?)"""
    r"|\$?(?:\w|::)++|=>|\S"
)
_TOKENS = {
    sign: lazy.regex(rf"(?s)(?P<comment>{sign}[^\n]*|/\*.*?(?:\*/|\Z)){_REST}")
    for sign in ("//", "#")
}


class Token(NamedTuple):
    span: Span  # of a string, without its quotes
    is_string: bool

    @property
    def word(self) -> str:
        return "" if self.is_string else self.span.text


def tokens_of(source: Source, sign: Literal["//", "#"]) -> list[Token]:
    found, comments = [], Ranges()
    for match in _TOKENS[sign].finditer(source.text):
        quote = 0 if not match["string"] else 3 if match[0][:3] in ("'''", '"""') else 1
        if match["comment"]:
            comments.add(*match.span())
        else:
            found.append(
                Token(Span(source, match.start() + quote, match.end() - quote), bool(quote))
            )
    source.is_comment, source.comment_sign = comments.hold, sign
    return found


def enclosed(tokens: list[Token], opening: int) -> Iterator[Token]:
    """Those up to the bracket that closes the one at this index."""
    depth = 0
    for index in range(opening, len(tokens)):
        word = tokens[index].word
        depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
        if depth <= 0:
            return
        if index > opening:
            yield tokens[index]
