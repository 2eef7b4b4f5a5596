"""What makes a cron daemon drop a line or a whole file, apart from a bad expression."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.source import Source, Span
from dstlint.documents.templates import has_placeholder
from dstlint.model.schedule import Flaw
from dstlint.schedulers.table import CRONTAB_DAEMONS, SCHEDULERS

_VIXIE = ("debian-cron", "cronie")
_DEBIAN = ("debian-cron",)

_FIELDS_AND_USER = lazy.regex(
    r"(?:@\w+|(?:\S+[ \t]+){4}(?:[\d*]\S*|[A-Za-z]{3}\b\S*))[ \t]+(\S+)[ \t]*(.*)"
)


class _Defect(NamedTuple):
    span: Span
    cause: str
    remedy: str
    daemons: tuple[str, ...] = _VIXIE


def find(
    source: Source, statements: list[tuple[Span, str]], daemons: tuple[str, ...], is_assumed: bool
) -> list[Flaw]:
    """`statements` are the lines that are not comments, each a "job", a "variable" or neither."""
    flaws = []
    for defect in (*_in_file(source, statements), *_in_lines(statements)):
        if refusing := [name for name in daemons if name in defect.daemons]:
            effects = " and ".join(
                f"{daemon.title} {daemon.on_bad_line.value}"
                for daemon in map(SCHEDULERS.__getitem__, refusing)
                if daemon.on_bad_line
            )
            flaws.append(
                Flaw(
                    "refused",
                    defect.span,
                    f"{defect.cause}, so {effects}",
                    defect.remedy,
                    is_assumed,
                )
            )
    return flaws


def _in_file(source: Source, statements: list[tuple[Span, str]]) -> Iterator[_Defect]:
    first = Span(source, 0, 0)
    if source.encoding == "utf-8-sig":
        yield _Defect(
            first, "the file starts with a byte-order mark", "save it as UTF-8 without one"
        )
    elif source.encoding != "utf-8":
        cause = f"the file is {source.encoding.upper()}, which spoils every line"
        yield _Defect(first, cause, "save it as UTF-8", CRONTAB_DAEMONS)
    elif blank := re.search(r"(?m)^[ \t]*\r$", source.text):
        cause = "with CRLF line ends, a blank line is a bad line"
        yield _Defect(
            Span(source, blank.start(), blank.start()), cause, "save it with LF line ends"
        )
    last = statements[-1][0]
    is_template = re.search(r"\{[{%]|<%", source.text)
    if "\n" not in source.text[last.end :] and not is_template:
        yield _Defect(last, "the last line has no line end", "add a newline after it")


def _in_lines(statements: list[tuple[Span, str]]) -> Iterator[_Defect]:
    jobs = {
        span: match
        for span, kind in statements
        if kind == "job" and (match := _FIELDS_AND_USER.fullmatch(span.text))
    }
    has_user_column = any(match[1] == "root" for match in jobs.values())
    for span, kind in statements:
        text = span.text
        if kind == "variable":
            value = text.partition("=")[2].strip()
            if text.startswith("export "):
                yield _Defect(span, "a crontab has no export", "write NAME=value")
            elif not value:
                yield _Defect(span, "an empty value needs quotes", f'write {text}""', _DEBIAN)
            elif (
                value[0] in "\"'"
                and value.find(value[0], 1) != len(value) - 1
                and not has_placeholder(value)
            ):
                yield _Defect(
                    span,
                    "a quoted value must end with its closing quote",
                    "put any comment on a line of its own",
                )
        elif kind == "job" and re.match(r"(?:[^\s]+[ \t]+){0,4}[^\s]*\xa0", text):
            yield _Defect(
                span,
                "a no-break space stands between the fields",
                "use a plain space",
                CRONTAB_DAEMONS,
            )
        elif not kind and not has_placeholder(text):
            cause = "this line is neither a job, a variable nor a comment"
            yield _Defect(
                span,
                cause,
                "a job is five fields and a command, all on one line",
                (*_VIXIE, "supercronic"),
            )
        elif span in jobs and has_user_column and jobs[span][1].startswith("/"):
            cause = "the other jobs name a user, and this one has a command in that place"
            yield _Defect(span, cause, "put a user name before the command", _DEBIAN)
        elif span in jobs and len(jobs[span][2]) >= 1000 and not has_placeholder(text):
            yield _Defect(
                span, "the command has 1,000 characters or more", "move it into a script", _DEBIAN
            )
