"""The audit as iCalendar (RFC 5545): one event for each clock change that affects a job."""

import re
from collections.abc import Iterator

from dstlint.base.version import __version__
from dstlint.inquiry.audit import overview
from dstlint.inquiry.audit.records import Audit, Change
from dstlint.reports.escaping import printable
from dstlint.times.showing import iso_stamp

_JOBS_NAMED = 50
_LINE = re.compile(rb"(?s).{1,74}(?![\x80-\xbf])")  # of 75 bytes once folded, and whole characters


def render(audit: Audit) -> str:
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        f"PRODID:-//dstlint//{__version__}//EN",
        *(line for change in audit.changes for line in _event(audit, change)),
        "END:VCALENDAR",
    ]
    return "".join(b"\r\n ".join(_LINE.findall(line.encode())).decode() + "\r\n" for line in lines)


def _event(audit: Audit, change: Change) -> Iterator[str]:
    transition, zone, impacts = change
    details = [
        overview.change_title(change),
        *(
            f"{overview.effect_text(i)}: {i.job.name} ({i.job.where}): {i.runs}. {i.remedy}"
            for i in impacts[:_JOBS_NAMED]
        ),
        *[f"and {len(impacts) - _JOBS_NAMED} more"] * (len(impacts) > _JOBS_NAMED),
        *(caveat.words for caveat in overview.caveats(audit)),
    ]
    yield "BEGIN:VEVENT"
    yield f"UID:dstlint-{zone}-{iso_stamp(transition.at)}"  # a later import replaces the event
    yield f"DTSTAMP:{iso_stamp(audit.window.start)}"
    yield f"DTSTART:{iso_stamp(transition.at)}"
    yield f"DTEND:{iso_stamp(transition.at + transition.length)}"
    yield f"SUMMARY:{_text(f'Clock change in {zone}: {overview.tally(impacts)}')}"
    yield "DESCRIPTION:" + "\\n".join(map(_text, details))
    yield "TRANSP:TRANSPARENT"
    yield "END:VEVENT"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", printable(text))
