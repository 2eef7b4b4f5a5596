"""The comments next to a place in a file. Parsers drop them, so they are read from the text."""

import re

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span

_MARKER = lazy.regex(r"[ \t]*(?:#+|//+|;+)")
_TRAILING = lazy.regex(r"(?<![^\s,])(?:#|//)[^\r\n]*")
_FILLER = lazy.regex(r"\s*(?:---\s*|\{[{%].*[%}]\}\s*)?")
_LINES_ABOVE = 50


def above(source: Source, offset: int) -> Span | None:
    """The comments between `offset` and the code before it, if it starts its line."""
    text = source.text
    end = text.rfind("\n", max(offset - 200, 0), offset) + 1
    if end == 0 or text[end:offset].strip(" \t-"):
        return None
    start = position = end
    for _ in range(_LINES_ABOVE):
        if position == 0:
            break
        previous = text.rfind("\n", 0, position - 1) + 1
        if _MARKER.match(text, previous, position):
            start = previous
        elif not _FILLER.fullmatch(text, previous, min(position, previous + 500)):
            break
        position = previous
    return Span(source, start, end) if start < end else None


def after(source: Source, offset: int) -> Span | None:
    """The comment on the rest of the line."""
    limit = offset + limits.COMMENT_CHARS
    line_end = source.text.find("\n", max(offset - 1, 0), limit)
    comment = _TRAILING.search(source.text, offset, limit if line_end < 0 else line_end)
    return Span(source, *comment.span()) if comment else None


def prose(span: Span) -> str:
    """The words of the last paragraph, short of directives and of commented-out schedules."""
    lines: list[str] = []
    for line in reversed(span.text[-limits.COMMENT_CHARS :].splitlines()):
        marker = _MARKER.match(line)
        if marker is None:
            if lines:
                break
            continue
        words = line[marker.end() :].strip()
        if re.search(r"[0-9*] +[*?] +[*?]|(?:cron|rate)\([0-9*]|OnCalendar=", words):
            break
        if not words.lower().startswith("dstlint"):
            lines.append(words)
    return "\n".join(reversed(lines))
