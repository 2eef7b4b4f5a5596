"""Crontabs, in user and system layout."""

import re
from contextlib import suppress
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.base.paths import is_stream
from dstlint.base.source import Source, Span
from dstlint.documents import comments, templates
from dstlint.expressions import shapes
from dstlint.model.doubts import TEMPLATED
from dstlint.model.schedule import (
    Crontab,
    Flaw,
    Placement,
    Reading,
    Retarget,
    Runner,
    Schedule,
    StrayZone,
    Value,
    presumed_daemons,
)
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import text_value
from dstlint.readers.platforms.ansible.installed import as_installed
from dstlint.readers.platforms.crontab import flaws
from dstlint.readers.platforms.crontab.images import Image, image_of
from dstlint.readers.platforms.crontab.names import is_plainly_crontab
from dstlint.schedulers.table import SCHEDULERS
from dstlint.schedulers.traits import CronTz

_TIME_FIELD = rf"(?:[0-9*~?H{templates.MASK}]|\$[{{(A-Za-z]|@\w+@|%[sd])\S*+"
_JOB = lazy.regex(
    r"-?(?P<expression>@every[ \t]++\S++|@[a-zA-Z]++(?!\S)"
    rf"|{_TIME_FIELD}[ \t]++{_TIME_FIELD}(?:[ \t]++\S++){{1,3}})"
    r"(?:[ \t]++(?P<command>.*))?"
)
_PLACEHOLDER_JOB = lazy.regex(
    rf"(?P<expression>{templates.MASK}++|\$\{{[^}}]++\}}|\$\w++|@\w++@|%s"
    r"""|__\w+__)["']?[ \t]++(?P<command>[^=\s].*)"""
)
_VARIABLE = lazy.regex(
    r"""(?:export[ \t]++)?["']?(?P<name>[\w.-]++)["']?[ \t]*+=[ \t]*+(?P<value>.*)"""
)
_LINE = lazy.regex(r"[ \t]*+([^\r\n]*)")
_PRINTED_LINE = lazy.regex(r"(?:[ \t]|\\[n\r\n])*+((?:(?!\\n|\\\r?\n)[^\r\n])*)")
_DEFAULT_FIRST = lazy.regex(r"\$\{[^} ]*+ ")
_NAMED_DAEMON = lazy.regex(r"(?im)^[ \t]*#.*?\b(supercronic|cronie|busybox|debian(?:'s)? cron)\b")
_NAME_CHARS = 60


class Line(NamedTuple):
    span: Span
    job: re.Match[str] | None
    variable: re.Match[str] | None


def read(context: Context, source: Source) -> Reading:
    whole = Span(source, 0, len(source.text))
    lines = lines_in(whole)
    if not _is_crontab(whole, source.path, lines):
        return Reading(source, [], _doubts(source, lines))
    image = Image() if is_stream(source.path) else image_of(context, source.path)
    named, presumed = _named_daemon(context, source), _presumed(whole, lines, image.daemon)
    schedules = [s._replace(host_zone=image.zone) for s in _schedules(lines, named, presumed)]
    schedules = as_installed(context, source.path, schedules)
    crontab = _for_flaws(lines, image.place or source.path, named, presumed)
    return Reading(source, schedules, flaws.of_file(context, crontab))


def read_block(context: Context, block: Span, name: str) -> list[Schedule]:
    """The jobs in a part of another file, which is to be saved under `name`."""
    lines = lines_in(block)
    has_job = any(
        shapes.is_unmistakable(line.job["expression"]) and not shapes.is_cron(line.span.text)
        for line in lines
        if line.job
    )
    if not (has_job and _is_crontab(block, name, lines)):
        return []
    block.source.embedded_comments.update(
        block.start + m.start() for m in re.finditer("#", block.text)
    )
    return read_lines(context, block, lines, name)


def read_lines(
    context: Context, block: Span, lines: list[Line], name: str, daemon: str | None = None
) -> list[Schedule]:
    named, presumed = _named_daemon(context, block.source), _presumed(block, lines, daemon)
    found = tuple(flaws.of_part(context, _for_flaws(lines, name, named, presumed)))
    return [schedule._replace(flaws=found) for schedule in _schedules(lines, named, presumed)]


def _for_flaws(
    lines: list[Line], place: str, named: str | None, presumed: tuple[str, ...]
) -> flaws.Table:
    statements = [
        (line.span, "job" if line.job else "variable" if line.variable else "") for line in lines
    ]
    return flaws.Table(statements, place, (named,) if named else presumed, not named)


def _schedules(lines: list[Line], named: str | None, presumed: tuple[str, ...]) -> list[Schedule]:
    cron_tzs = [_zone(line) for line in lines if _sets_cron_tz(line)]
    is_supercronic = SCHEDULERS[named or presumed[0]].cron_tz is CronTz.WHOLE_FILE
    schedules = []
    zones: dict[str, Value | None] = {"CRON_TZ": None, "TZ": None}
    for line in lines:
        if line.variable and line.variable["name"] in zones:
            zones[line.variable["name"]] = _zone(line)
        elif line.job and line.job["expression"] != "@reboot":
            end = _supercronic_end(line.job) if is_supercronic else line.job.end("expression")
            schedule = _schedule(line.span, line.job, end, presumed)._replace(
                # supercronic has one zone for the whole file: the last one set.
                zone=cron_tzs[-1] if is_supercronic and cron_tzs else zones["CRON_TZ"],
                crontab=Crontab(sets_cron_tz=bool(cron_tzs)),
                stray_zones=(StrayZone(tz, "TZ"),) if (tz := zones["TZ"]) and tz.text else (),
            )
            schedules.append(schedule)
    return schedules


def _schedule(line: Span, job: re.Match[str], end: int, presumed: tuple[str, ...]) -> Schedule:
    source = line.source
    span = Span(source, job.start("expression"), end)
    is_templated = templates.MASK in job["expression"]
    command = " ".join(source.text[end : min(line.end, end + 10 * _NAME_CHARS)].split())
    above, beside = comments.above(source, line.start), comments.after(source, end)
    return Schedule(
        command[:_NAME_CHARS],
        Runner(presumed[0], Retarget.OPTION, presumed),
        Value(None, span, TEMPLATED) if is_templated else text_value(span),
        prose=tuple(comments.prose(comment) for comment in (above, beside) if comment),
        placement=Placement(line, comments=(above,) if above else ()),
        long_name=command + "\u2026" * (line.end > end + 10 * _NAME_CHARS),
        command=Span(source, end, line.end),
    )


def _masked(source: Source) -> str:
    return templates.mask(source.text).replace("\xa0", " ")  # which is reported as a flaw


def lines_in(crontab: Span, *, is_printed: bool = False) -> list[Line]:
    """Short of comments. In a string that is printed, an escaped `n` ends a line too."""
    source = crontab.source
    text = source.parsed(_masked)
    lines = []
    for statement in (_PRINTED_LINE if is_printed else _LINE).finditer(text, *crontab[1:]):
        start, end = statement.start(1), statement.start(1) + len(statement[1].rstrip())
        if start == end or text[start] == "#":
            continue
        job = None if _DEFAULT_FIRST.match(text, start, end) else _JOB.fullmatch(text, start, end)
        job = job or _PLACEHOLDER_JOB.fullmatch(text, start, end)
        variable = None if job else _VARIABLE.fullmatch(text, start, end)
        lines.append(Line(Span(source, start, end), job, variable))
    return lines


def _is_crontab(content: Span, name: str, lines: list[Line]) -> bool:
    if "\0" in content.text:
        return False
    jobs = [line.job for line in lines if line.job]
    others = sum(not (line.job or line.variable) for line in lines)
    if re.match(r" *#!(?!.*cron)", content.text) and (others or not is_plainly_crontab(name)):
        return False  # to cron that line is a comment, so only the rest can tell a script
    if any(re.search(r"\*|^@[a-z]+(?:ly|night|boot)$", job["expression"]) for job in jobs):
        allowance = 2 * len(jobs) if is_plainly_crontab(name) else (len(lines) - others) // 2
        return others <= allowance
    return bool(jobs) and not others and is_plainly_crontab(name)


def _doubts(source: Source, lines: list[Line]) -> list[Flaw]:
    """A file that is named like a crontab and holds a job must not pass for an empty one."""
    job = next((line for line in lines if line.job and "*" in line.job["expression"]), None)
    is_script = source.text.startswith("#!") and "cron.d" not in source.path.split("/")
    if job is None or is_script or not is_plainly_crontab(source.path):
        return []
    return [Flaw("skipped", job.span, "this line looks like a job, but the rest is not a crontab")]


def _named_daemon(context: Context, source: Source) -> str | None:
    return context.declared(source).scheduler or context.settings.scheduler


def _sets_cron_tz(line: Line) -> bool:
    return line.variable is not None and line.variable["name"] == "CRON_TZ"


def _presumed(crontab: Span, lines: list[Line], of_image: str | None = None) -> tuple[str, ...]:
    if named := _NAMED_DAEMON.search(crontab.text):
        name = named[1].lower()
        return ("debian-cron" if name.startswith("debian") else name,)
    if of_image:
        return (of_image,)
    picks_minute = any("~" in line.job["expression"].split()[0] for line in lines if line.job)
    return presumed_daemons(needs_cronie=picks_minute or any(map(_sets_cron_tz, lines)))


def _zone(line: Line) -> Value | None:
    assert line.variable
    start, end = line.variable.span("value")
    is_quoted = re.fullmatch(r"""(["']).*\1""", line.variable["value"])
    span = Span(line.span.source, start + bool(is_quoted), end - bool(is_quoted))
    return text_value(span) if span.text else None


def _supercronic_end(job: re.Match[str]) -> int:
    """It takes as many fields as will parse: seven, six or five."""
    start = job.start("expression")
    ends = [
        start + word.end()
        for word in re.finditer(r"\S+", job.string[start : min(job.end(), start + 2000)])
    ]
    for end in reversed(ends[:-1][5:7]):
        with suppress(InvalidSchedule, NotModelled):
            SCHEDULERS["supercronic"].grammar(job.string[start:end])
            return end
    return job.end("expression")
