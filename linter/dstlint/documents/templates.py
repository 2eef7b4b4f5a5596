"""Making templates parseable without rendering them."""

import re
from collections.abc import Iterator

from dstlint.base import lazy

MASK = "\ue000"  # a private-use character, which every parser takes for ordinary text
EXTENSIONS = frozenset(
    {"j2", "jinja", "jinja2", "erb", "epp", "tmpl", "tpl", "tftpl", "gotmpl", "template"}
    | {"in", "dist", "example", "sample"}
)
_CLOSERS = {"{{": "}}", "{%": "%}", "{#": "#}", "<%": "%>"}
_OPENER = lazy.regex(r"(?<!\$)\{[{%#]|<%")
_LONGEST_TAG = 4000
# The end of a block, a comment, or text that starts on a new line.
_PRINTS_NO_VALUE = lazy.regex(r"\{[{%]-?\s*(?:end|/\*)|\{#|<%-?\s*end|.*\bnindent\b")
_LINE_END = lazy.regex(r"[ \t]*+\r?$", re.M)
_PLACEHOLDER = lazy.regex(
    rf"{MASK}|\{{[{{%a-zA-Z]|<%|\$[\w{{(\[]|#\{{|@\w+@|%\w+%|%\(|%s|__\w+__|<[\w -]+>|\[\[|\(\("
    r"|\A(?![A-Z]+LY\Z)[A-Z]{4}[A-Z_]{3,}\Z|\A[A-Z]+_[A-Z_]+\Z"
)


def has_placeholder(text: str) -> bool:
    return _PLACEHOLDER.search(text) is not None


def tags(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each Go, Jinja or ERB tag."""
    position = 0
    while opener := _OPENER.search(text, position):
        start = opener.start()
        is_comment = text[start : start + 6].lstrip("{- ").startswith("/*")
        body = text.find("*/", start, start + _LONGEST_TAG) if is_comment else start
        close = text.find(_CLOSERS[opener[0]], max(body, start) + 2, start + _LONGEST_TAG)
        position = opener.end() if close < 0 else close + 2
        if close >= 0:
            yield start, position


def mask(text: str) -> str:
    """Text of equal length: tags that print no part of a value turn blank, and others MASK."""
    pieces, position = [], 0
    for start, end in tags(text):
        first, newline, rest = text[start:end].partition("\n")
        is_blank = _PRINTS_NO_VALUE.match(first) and _LINE_END.match(text, end)
        filler = " " if is_blank else MASK
        pieces += [text[position:start], filler * len(first), newline, re.sub(r"[^\n]", " ", rest)]
        position = end
    if not pieces:
        return text
    masked = "".join(pieces) + text[position:]
    return re.sub(
        rf"(?m)^[ \t]*+{MASK}[ \t{MASK}]*+(?=\r?$|#)", lambda line: " " * len(line[0]), masked
    )
