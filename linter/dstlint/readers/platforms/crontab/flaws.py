"""What makes a cron daemon drop a line or a whole file, apart from a bad expression."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import name_of
from dstlint.base.source import Source, Span
from dstlint.documents.templates import EXTENSIONS, has_placeholder
from dstlint.model.schedule import Flaw
from dstlint.readers.core.context import Context
from dstlint.schedulers.table import CRONTAB_DAEMONS, SCHEDULERS

_VIXIE = ("debian-cron", "cronie")
_DEBIAN = ("debian-cron",)

_FIELDS_AND_USER = lazy.regex(
    r"(?:@\w+|(?:\S+[ \t]+){4}(?:[\d*]\S*|[A-Za-z]{3}\b\S*))[ \t]+(\S+)[ \t]*(.*)"
)


_SYSTEM_PLACE = lazy.regex(
    rf"(?:^|/)etc/(?:crontab|cron\.d/([^/$]+?))(?:\.(?:{'|'.join(sorted(EXTENSIONS))}))?$"
)
_COMMAND = lazy.regex(
    r".*[/=(\[].*|\.|cd|(?:ba)?sh|echo|curl|wget|php|python[0-9.]*|flock|test|find|sleep|docker"
)
_LOADING = lazy.regex(
    r"(?m)^(?:COPY|ADD) .*|(?:(?<=bin/)|(?<![\w/.-]))(?:crontab|supercronic|go-crond)\b(.{1,200})"
)
_SCRIPT_ENDINGS = ("erfile", ".sh", ".bash", ".yml", ".yaml", ".conf", "entrypoint")


class _Defect(NamedTuple):
    span: Span
    cause: str
    remedy: str
    daemons: tuple[str, ...] = _VIXIE


class Table(NamedTuple):
    # The lines that are not comments, each a "job", a "variable" or neither.
    statements: list[tuple[Span, str]]
    place: str  # the path that it has, or is installed at
    daemons: tuple[str, ...]
    is_assumed: bool

    @property
    def jobs(self) -> dict[Span, re.Match[str]]:
        """Each with what stands where a system crontab has its user, and the rest."""
        return {
            span: match
            for span, kind in self.statements
            if kind == "job" and (match := _FIELDS_AND_USER.fullmatch(span.text))
        }


def of_file(context: Context, table: Table) -> list[Flaw]:
    source = table.statements[0][0].source
    defects = [*_in_file(source, table.statements), *_in_lines(table)]
    return [*_flaws(table, defects), *of_part(context, table)]


def of_part(context: Context, table: Table) -> list[Flaw]:
    """Those that do not depend on how the text is saved."""
    jobs = table.jobs
    system = _SYSTEM_PLACE.search(table.place)
    has_user_column = system or any(match[1] == "root" for match in jobs.values())
    userless = [span for span, match in jobs.items() if has_user_column and _is_command(match)]
    is_debian = table.daemons == _DEBIAN or any(match[1] == "www-data" for match in jobs.values())
    name = system[1] if system and system[1] else ""
    is_passed_over = "." in name and "debian-cron" in table.daemons and is_debian and jobs
    if not (userless or is_passed_over) or (system and _is_loaded_by_name(context, table, name)):
        return []
    if is_passed_over:
        cause = f'Debian cron does not read a file in cron.d with a dot in its name, as in "{name}"'
        remedy = "use only letters, digits, - and _ in the name"
        return [Flaw("refused", next(iter(jobs)), cause, remedy, table.is_assumed)]
    cause = "a system crontab names a user before the command, and this line does not"
    remedy = "put a user name, such as root, before the command"
    return _flaws(table, [_Defect(span, cause, remedy, _DEBIAN) for span in userless])


def _is_command(job: re.Match[str]) -> bool:
    return not has_placeholder(job.string[: job.end(1)]) and bool(_COMMAND.fullmatch(job[1]))


def _is_loaded_by_name(context: Context, table: Table, name: str) -> bool:
    """Images often keep a user's crontab in cron.d, and hand it to `crontab` from there."""
    source = table.statements[0][0].source
    signs = (name or "/etc/crontab", name_of(source.path), "cron.d/*", "cron.d/$")
    commands = (*source.parsed(_loading_commands), *context.derived(_all_loading_commands))
    return any(sign in command for command in commands for sign in signs)


def _all_loading_commands(context: Context) -> set[str]:
    paths = context.files_holding(_SCRIPT_ENDINGS, (b"crontab", b"supercronic", b"go-crond"))
    sources = filter(None, map(context.source, paths))
    return {command for source in sources for command in source.parsed(_loading_commands)}


def _loading_commands(source: Source) -> set[str]:
    """The arguments of each."""
    return {found[1] for found in _LOADING.finditer(source.text) if found[1]}


def _flaws(table: Table, defects: list[_Defect]) -> list[Flaw]:
    flaws = []
    for defect in defects:
        if refusing := [name for name in table.daemons if name in defect.daemons]:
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
                    table.is_assumed,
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


def _in_lines(table: Table) -> Iterator[_Defect]:
    jobs = table.jobs
    for span, kind in table.statements:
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

        elif span in jobs and len(jobs[span][2]) >= 1000 and not has_placeholder(text):
            yield _Defect(
                span, "the command has 1,000 characters or more", "move it into a script", _DEBIAN
            )
