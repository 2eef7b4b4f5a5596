"""The splice that every fix is made of."""

from typing import NamedTuple

from dstlint.base.source import Span
from dstlint.model.schedule import Value


class LeftAlone(Exception):
    """Its message is the reason."""


class Edit(NamedTuple):
    span: Span  # within one line
    text: str


def line_end(line: Span) -> str:
    text = line.source.text
    nearest = text.find("\n", line.end) if line.end < len(text) else text.rfind("\n")
    return "\r\n" if nearest > 0 and text[nearest - 1] == "\r" else "\n"


def replacements(value: Value, new: str) -> list[Edit]:
    """For a value that is written whole, or field by field."""
    old = value.text or ""
    is_whole = len(value.literal) == 1
    olds, news = ([old], [new]) if is_whole else (old.split(), new.split())
    if not len(olds) == len(news) == len(value.literal):
        raise LeftAlone("its value is put together from other values")
    edits = []
    for span, before, after in zip(value.literal, olds, news, strict=True):
        if before != after:
            if span is None or "\n" in span.text:
                raise LeftAlone(
                    "its value comes from a template or is not written out in one piece"
                )
            edits.append(Edit(span, after))
    return edits
