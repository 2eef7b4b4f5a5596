"""The calls of SQL that a program's strings hold, short of those that undo a migration."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tree_sitter import Node as Syntax

from dstlint.base import lazy
from dstlint.base.source import Source, Span
from dstlint.documents import sql
from dstlint.documents.code import kinds
from dstlint.documents.code.bindings import ancestors
from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node

# Where a statement of SQL can start, as opposed to within a sentence about one.
_STATEMENT = lazy.regex(
    r"""(?im)(?:^|["'`;$]|\\n|\bthen|\bbegin)[ \t]*+(select|perform)\s++[\w"]++\."""
)
_TEXT = lazy.regex(r"string|heredoc|nowdoc|sigil|quoted")
_HEAD = lazy.regex(r"[^({=\n\"'`]{0,80}")
_UNDOING = lazy.regex(
    r"(?i)(?<![a-z])(?:down(?:grade)?|reverse|rollback|backwards?|revert|undo)(?![a-z])"
)


def calls_in(source: Source, names: re.Pattern[str]) -> Iterator[sql.Call]:
    file, done = source.parsed(CodeFile), 0
    for statement in _STATEMENT.finditer(source.text):
        start = statement.start(1)
        string = _string_at(file, start) if start >= done else None
        if string is None:
            continue
        done = string.end_byte
        around = file.around(Node(source, string.start_byte, string.end_byte))
        is_remark = around[-1].text == string.text and "heredoc" not in string.type
        if not (is_remark or any(_undoes(source, outer) for outer in ancestors(string))):
            host = Span(source, around[-1].start_byte, around[-1].end_byte)
            part = Span(source, start, start + len(source.text[start:done].rstrip('"`')))
            yield from (call._replace(host=host) for call in sql.calls_within(part, names))


def _string_at(file: CodeFile, offset: int) -> Syntax | None:
    inner = file.syntax_at(offset)
    layers = takewhile(
        lambda syntax: _TEXT.search(syntax.type) and "concatenated" not in syntax.type,
        (inner, *ancestors(inner)),
    )
    return [None, *layers][-1]


def _undoes(source: Source, syntax: Syntax) -> bool:
    """By the name of a function, a constant or an argument."""
    head = _HEAD.match(source.text, syntax.start_byte, syntax.end_byte)
    is_named = syntax.parent and syntax.type not in kinds.BLOCKS
    return bool(is_named and head and _UNDOING.search(head[0]))
