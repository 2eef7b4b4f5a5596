"""The `# dstlint:` comments of one file."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.model.schedule import Declaration

_DIRECTIVE = lazy.regex(
    r"(?<![^\s#/;{,])(?:#|//|;|--|/?\*+)[ \t]*dstlint(?P<file>[-_]file)?[ \t]*:"
    r"(?P<words>(?:(?!\*/)[^\r\n])*)",
    re.I,
)


class Directive(NamedTuple):
    span: Span
    covers_file: bool
    declaration: Declaration
    problems: list[str]

    @staticmethod
    def of(words: str, span: Span, rules: Sequence[str], covers_file: bool = False) -> "Directive":
        from dstlint.model.declarations import parse_words

        return Directive(
            span, covers_file, *parse_words(words[: limits.COMMENT_CHARS], rules, span)
        )


def combined(directives: Iterable[Directive]) -> Declaration:
    return reduce(Declaration.then, (d.declaration for d in directives), Declaration())


class Directives:
    def __init__(self, source: Source, rules: Sequence[str]) -> None:
        matches = _DIRECTIVE.finditer(source.text) if source.may_hold_directives else ()
        self._source = source
        self._marked = [
            Directive.of(match["words"], Span(source, *match.span()), rules, bool(match["file"]))
            for match in matches
        ]
        self._starts = [directive.span.start for directive in self._marked]
        self._for_file = [directive for directive in self._marked if directive.covers_file]

    def _in_comments(self, marked: Iterable[Directive]) -> list[Directive]:
        # Asked each time, because a crontab within the file may have been found meanwhile.
        return [d for d in marked if self._source.has_comment_at(d.span.start)]

    @property
    def all(self) -> list[Directive]:
        return self._in_comments(self._marked)

    @property
    def for_file(self) -> Declaration:
        return combined(self._in_comments(self._for_file))

    def inside(self, span: Span) -> list[Directive]:
        first, last = bisect_left(self._starts, span.start), bisect_left(self._starts, span.end)
        return self._in_comments(d for d in self._marked[first:last] if not d.covers_file)
