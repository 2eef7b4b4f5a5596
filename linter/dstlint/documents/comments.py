"""The comments next to a place in a file. The file's parser confirms each marker."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property, lru_cache

from dstlint.base import lazy, limits
from dstlint.base.source import LINE, Source, Span

_MARKER = lazy.regex(r"[ \t]*(?:#+|//+|;+)")
_C_MARKER = lazy.regex(r"[ \t]*(?://+|/\*+|\*+/?|#+)")
_MARKERS = {"//": _C_MARKER, "--": lazy.regex(r"[ \t]*(?:--+|/\*+|\*+/?)")}
_TRAILING = lazy.regex(r"(?<![^\s,])(?:#|//)")
_SQL_TRAILING = lazy.regex("--")
_FILLER = lazy.regex(r"\s*(?:---\s*|\{[{%].*[%}]\}\s*)?")
_LINES_ABOVE = 50
Finder = Callable[[Source, int], Span | None]


def _markers(source: Source) -> re.Pattern[str]:
    return _MARKERS.get(source.comment_sign, _MARKER)


def _trailing(source: Source) -> re.Pattern[str]:
    return _SQL_TRAILING if source.comment_sign == "--" else _TRAILING


def _remembered(find: Finder) -> Finder:
    """Each instance of a job asks about the same places."""

    def answers(_: Source) -> dict[object, Span | None]:
        return {}

    def found(source: Source, offset: int) -> Span | None:
        known = source.parsed(answers)
        question = offset, source.is_comment, len(source.embedded_comments)
        if question not in known:
            known[question] = find(source, offset)
        return known[question]

    return found


@_remembered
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
        marker = _markers(source).match(text, previous, position)
        if marker and source.has_comment_at(marker.end() - 1):
            start = previous
        elif not _FILLER.fullmatch(text, previous, min(position, previous + 500)):
            break
        position = previous
    return Span(source, start, end) if start < end else None


@_remembered
def after(source: Source, offset: int) -> Span | None:
    """The comment on the rest of the line."""
    limit = offset + limits.COMMENT_CHARS
    line_end = source.text.find("\n", max(offset - 1, 0), limit)
    for marker in _trailing(source).finditer(
        source.text, offset, limit if line_end < 0 else line_end
    ):
        if source.has_comment_at(marker.start()):
            rest = source.text[marker.start() : limit if line_end < 0 else line_end]
            return Span(source, marker.start(), marker.start() + len(rest.rstrip("\r")))
    return None


def around(statement: Span) -> tuple[Span, ...]:
    """The comments above the line on which a statement starts, and after its end."""
    source, line = statement.source, statement.source.line(statement.line)
    indent = re.match(r"[ \t]*", source.text[line.start : line.start + 200])
    first = line.start + (indent.end() if indent else 0)
    return tuple(filter(None, (above(source, first), after(source, statement.end))))


def mark_embedded(block: Span, signs: str = "#") -> None:
    """The comment lines of a file that stands within another, whose parser sees only text."""
    marks = re.finditer(rf"(?m)^[ \t]*([{signs}])", block.text)
    block.source.embedded_comments.update(block.start + mark.start(1) for mark in marks)


class Ranges:
    """Stretches of a text that do not overlap."""

    def __init__(self) -> None:
        self._ends: dict[int, int] = {}

    def add(self, start: int, end: int) -> None:
        self._ends[start] = end

    @cached_property
    def _starts(self) -> list[int]:
        return sorted(self._ends)

    def hold(self, offset: int) -> bool:
        index = bisect_right(self._starts, offset) - 1
        return index >= 0 and offset < self._ends[self._starts[index]]


def covers(source: Source, offset: int) -> bool:
    start = source.line(source.line_number(offset)).start
    markers = _trailing(source).finditer(
        source.text, max(start, offset - limits.COMMENT_CHARS), offset
    )
    return any(source.has_comment_at(marker.start()) for marker in markers)


def is_commented_out(source: Source, offset: int) -> bool:
    """By its look alone, for a file that is not parsed."""
    start = source.line(source.line_number(offset)).start
    return re.match(r"\s*(?:#|//|-- )", source.text[start : start + 200]) is not None


@lru_cache(maxsize=64)  # for the instances of one job
def prose(span: Span) -> str:
    return "\n".join(line.text for line in prose_lines(span))


def prose_lines(span: Span) -> list[Span]:
    """The words of the last paragraph, short of directives and of commented-out schedules."""
    lines: list[Span] = []
    start = max(span.start, span.end - limits.COMMENT_CHARS)
    for line in reversed(list(LINE.finditer(span.source.text, start, span.end))):
        marker = _markers(span.source).match(line[0])
        if marker is None:
            if lines:
                break
            continue
        words = line[0][marker.end() :].strip().removesuffix("*/").rstrip()
        if re.search(
            r"[0-9*] +[*?] +[*?]|(?:cron|rate)\([0-9*]|OnCalendar=|^(?:- )?schedule: every", words
        ):
            break
        if not words.lower().startswith("dstlint"):
            first = line.start() + line[0].index(words, marker.end())
            lines.append(Span(span.source, first, first + len(words)))
    return lines[::-1]


def follows_hash(source: Source, offset: int) -> bool:
    """A quick test for a comment, in a file that is not parsed."""
    return "#" in source.text[max(offset - limits.COMMENT_CHARS, 0) : offset].rpartition("\n")[2]
