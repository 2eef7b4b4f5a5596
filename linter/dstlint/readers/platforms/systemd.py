"""systemd timers."""

import re
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import folder_of, join
from dstlint.base.source import Source, Span
from dstlint.documents import comments
from dstlint.model.doubts import TEMPLATED
from dstlint.model.schedule import Flaw, Placement, Reading, Runner, Schedule, StrayZone, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import text_value
from dstlint.readers.platforms.ansible.installed import as_installed
from dstlint.times.names import zone_names

_LINE = lazy.regex(r"^[ \t]*+(?:\[(\w+)]|(\w+)[ \t]*+=[ \t]*+((?:\\\r?\n|[^\r\n])*))", re.M)
_RESET = lazy.regex(
    r"(?m)^[ \t]*+On(?:Calendar|(?:Active|Boot|Startup|Unit(?:Active|Inactive))Sec)"
    r"[ \t]*+=[ \t]*+\r?$"
)
# Packages ship these with an OnCalendar=.
_STOCK_TIMER = lazy.regex(
    r"(?:^|/)(?:apt-daily(?:-upgrade)?|logrotate|fstrim|man-db|certbot|dnf-automatic[\w-]*)\.timer"
)
_UNIT = lazy.regex(r"(.*\.timer)(?:\.d/[^/]+\.conf)?(?:\.\w+)?", re.I)
_TIMER_TEXT = lazy.regex(r"(?ms)(?:\s*+[#;][^\n]*+)*+\s*+\[(?:Timer]|Unit].*^[ \t]*+\[Timer])")


def parts_of_unit(context: Context, path: str) -> list[str]:
    """The unit's file and the drop-ins beside it, in the order in which systemd reads them."""
    unit = _UNIT.fullmatch(path)
    if unit is None:
        return [path]
    folder = folder_of(unit[1])
    beside = (join(folder, name) for name in context.names_in(folder))
    inner = (f"{unit[1]}.d/{name}" for name in context.names_in(f"{unit[1]}.d"))
    own = (p for p in (*beside, *inner) if (m := _UNIT.fullmatch(p)) and m[1] == unit[1])
    return sorted(
        {path, *own} - {f"{unit[1]}.d"}, key=lambda each: (".d/" in each[len(unit[1]) :], each)
    )


def _cleared_by(context: Context, path: str) -> tuple[Span, ...]:
    parts = parts_of_unit(context, path)
    later = filter(None, map(context.source, parts[parts.index(path) + 1 :]))
    return tuple(Span(s, *reset.span()) for s in later if (reset := _RESET.search(s.text)))


def _added_to(context: Context, source: Source, first: Span) -> tuple[Flaw, ...]:
    """A drop-in with one time of its own, for a unit that has one too."""
    if ".timer.d/" not in source.path.lower() or _RESET.search(source.text):
        return ()
    parts = parts_of_unit(context, source.path)
    earlier = filter(None, map(context.source, parts[: parts.index(source.path)]))
    in_force = _RESET.split("\n".join(each.text for each in earlier))[-1]
    is_stock = _STOCK_TIMER.search(source.path) and len(parts) == 1
    says_so = re.search(r"(?im)^\s*[#;].*\b(?:add\w*|also|extra|second|too)\b", source.text)
    if says_so or not (is_stock or re.search(r"(?m)^\s*OnCalendar\s*=", in_force)):
        return ()
    cause = "a drop-in's OnCalendar= adds to the unit's own times, so the job runs at both"
    return (Flaw("odd", first, cause, "to replace them, put an empty OnCalendar= above it"),)


def read(context: Context, source: Source) -> Reading:
    resets = _cleared_by(context, source.path)
    schedules = [
        job._replace(
            enabled=not resets,
            route=resets,
            flaws=() if number or resets else _added_to(context, source, job.expression.span),
        )
        for number, job in enumerate(_jobs(Span(source, 0, len(source.text))))
    ]
    return Reading(source, as_installed(context, source.path, schedules), [])


def read_block(block: Span) -> list[Schedule]:
    """For a part of another file, if it is a timer's text."""
    if not _TIMER_TEXT.match(block.text):
        return []
    comments.mark_embedded(block, "#;")
    return list(_jobs(block))


def read_line(line: Span) -> Schedule:
    """For an `OnCalendar=` that is put into a timer which is not in the repository."""
    when = line._replace(start=line.start + len("OnCalendar="))
    return Schedule("", Runner("systemd"), _value(when))


def _value(span: Span) -> Value:
    value = text_value(span)
    if "%" in span.text:  # a specifier, such as %i for the instance's name
        return Value(None, span, TEMPLATED)
    if value.text and "\\" in value.text:
        return Value(" ".join(value.text.replace("\\", " ").split()), span)
    return value


def _jobs(unit: Span) -> Iterator[Schedule]:
    source = unit.source
    section, description = "Timer", ""  # a fragment may have no sections
    entries: list[re.Match[str]] = []
    strays: list[StrayZone] = []
    heading: list[Span] = []
    for line in _LINE.finditer(source.text, unit.start, unit.end):
        key, text = line[2], (line[3] or "").strip()
        if line[1]:
            section = line[1]
            if section != "Install" and (comment := comments.above(source, line.start())):
                heading.append(comment)
        elif key == "Description":
            description = text
        elif section != "Install" and _RESET.match(source.text, line.start(), unit.end):
            entries.clear()
        elif key == "OnCalendar" and section != "Install":
            entries.append(line)
        elif section == "Timer" and (zone := text.strip('"').removeprefix("TZ=")) in zone_names():
            strays.append(StrayZone(Value(zone, Span(source, *line.span(3))), "key", key))
    for entry in entries:
        span = Span(source, entry.start(3), entry.start(3) + len(entry[3].rstrip()))
        spans = (*heading, *filter(None, [comments.above(source, entry.start(2))]))
        yield Schedule(
            description,
            Runner("systemd"),
            _value(span),
            stray_zones=tuple(strays),
            prose=(*map(comments.prose, spans), description),
            placement=Placement(Span(source, entry.start(2), span.end), unit, spans),
        )
