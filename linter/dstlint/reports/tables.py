"""Rows of text, as aligned columns, CSV or Markdown."""

import io
from collections.abc import Sequence

from dstlint.reports import escaping

Rows = Sequence[Sequence[str]]
_WIDEST_COLUMN = 60  # a longer cell pushes its own row out, and not every row


def as_text(rows: Rows, indent: str = "") -> list[str]:
    cells = [[escaping.printable(cell) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*cells, strict=True)]
    return [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def as_csv(rows: Rows) -> str:
    import csv

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(escaping.spreadsheet, row) for row in rows)
    return text.getvalue()


def as_markdown(rows: Rows) -> list[str]:
    header, *body = (f"| {' | '.join(map(escaping.markdown, row))} |" for row in rows)
    return [header, "|" + "---|" * len(rows[0]), *body]
