"""The text of a scanned file, and places in it."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from dstlint.base import lazy

LINE = lazy.regex(r"[^\n]*\n|[^\n]+")  # with its end; `splitlines` also breaks at other signs


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def as_utf8(data: bytes) -> bytes:
    """For searching bytes, of a file that may be UTF-16 or UTF-32."""
    return decode(data).encode(errors="replace") if b"\0" in data[:4] else data


Parsed = TypeVar("Parsed")


class Source:
    """A file's text, without its byte-order mark. Offsets count characters."""

    def __init__(self, path: str, data: bytes, label: str = "") -> None:
        self.path = path
        self.label = label or path  # for reports, which start at the working folder
        self.encoding = json.detect_encoding(data)
        self.text = decode(data)
        # Its parser tells a marker that starts a comment from one that stands in a value.
        self.is_comment: Callable[[int], bool] = lambda _: True
        self.comment_sign = "#"
        self.embedded_comments: set[int] = set()  # the markers in a crontab that is a value
        self._mentions: dict[str, bool] = {}
        self._parsed: dict[object, Any] = {}

    def parsed(self, parser: Callable[["Source"], Parsed]) -> Parsed:
        """Each parser sees a source once, so all who read it share its nodes."""
        if parser not in self._parsed:
            self._parsed[parser] = parser(self)
        return cast(Parsed, self._parsed[parser])

    def has_comment_at(self, offset: int) -> bool:
        return offset in self.embedded_comments or self.is_comment(offset)

    def as_comment(self, text: str) -> str | None:
        """None where the format has no comments."""
        return f"{self.comment_sign} {text}" if self.takes_comments else None

    @property
    def takes_comments(self) -> bool:
        return not self.is_json or self.path.endswith((".jsonc", ".json5"))

    @property
    def top(self) -> "Span":
        """Stands for the file as a whole."""
        return Span(self, 0, 0)

    def mentions(self, word: str) -> bool:
        """Remembered, because each of a file's jobs may ask."""
        if word not in self._mentions:
            self._mentions[word] = word in self.text
        return self._mentions[word]

    @cached_property
    def may_hold_directives(self) -> bool:
        return "dstlint" in self.text.lower()

    @cached_property
    def is_json(self) -> bool:
        return re.match(r'\s*(?:\[\s*)?\{\s*"', self.text) is not None or self.path.endswith(
            (".json", ".jsonc", ".json5")
        )

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def line(self, number: int) -> "Span":
        """Line `number`, counted from 1, without its line end."""
        starts = self.line_starts
        end = starts[number] - 1 if number < len(starts) else len(self.text)
        start = starts[number - 1]
        return Span(self, start, end - 1 if end > start and self.text[end - 1] == "\r" else end)


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def ending(self) -> tuple[str, int]:
        """The same for a value, and for that value with its key."""
        return self.source.path, self.end

    @property
    def label(self) -> str:
        return self.source.label

    @property
    def place(self) -> str:
        return f"{self.label}:{self.line}"

    @property
    def line(self) -> int:
        return self.source.line_number(self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def end_column(self) -> int:
        """The column after the span, or after its first line where it has several."""
        return self.column + max(min(self.end, self.source.line(self.line).end) - self.start, 1)
