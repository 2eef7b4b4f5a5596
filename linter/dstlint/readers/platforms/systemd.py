"""systemd timers."""

import re

from dstlint.base import lazy
from dstlint.base.source import Source, Span
from dstlint.documents import comments
from dstlint.model.doubts import TEMPLATED
from dstlint.model.schedule import Placement, Reading, Runner, Schedule, StrayZone, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import text_value
from dstlint.times.names import zone_names

_LINE = lazy.regex(r"^[ \t]*+(?:\[(\w+)]|(\w+)[ \t]*+=[ \t]*+((?:\\\r?\n|[^\r\n])*))", re.M)


def read(_: Context, source: Source) -> Reading:
    section, description = "Timer", ""  # a fragment may have no sections
    entries: list[re.Match[str]] = []
    strays: list[StrayZone] = []
    heading: list[Span] = []
    for line in _LINE.finditer(source.text):
        key, text = line[2], (line[3] or "").strip()
        if line[1]:
            section = line[1]
            if section != "Install" and (comment := comments.above(source, line.start())):
                heading.append(comment)
        elif key == "Description":
            description = text
        elif key == "OnCalendar" and section != "Install":
            if text:
                entries.append(line)
            else:  # an empty value resets the list
                entries.clear()
        elif section == "Timer" and (zone := text.strip('"').removeprefix("TZ=")) in zone_names():
            strays.append(StrayZone(Value(zone, Span(source, *line.span(3))), "key", key))
    schedules = []
    for entry in entries:
        span = Span(source, entry.start(3), entry.start(3) + len(entry[3].rstrip()))
        value = text_value(span)
        if "%" in span.text:  # a specifier, such as %i for the instance's name
            value = Value(None, span, TEMPLATED)
        elif value.text and "\\" in value.text:
            value = Value(" ".join(value.text.replace("\\", " ").split()), span)
        spans = (*heading, *filter(None, [comments.above(source, entry.start(2))]))
        schedules.append(
            Schedule(
                description,
                Runner("systemd"),
                value,
                stray_zones=tuple(strays),
                prose=(*map(comments.prose, spans), description),
                placement=Placement(
                    Span(source, entry.start(2), span.end), Span(source, 0, len(source.text)), spans
                ),
            )
        )
    return Reading(source, schedules, [])
