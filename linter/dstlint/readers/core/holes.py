"""What the unparsed parts of a file mean for the schedules in the rest."""

import re
from bisect import bisect_right

from dstlint.base import lazy
from dstlint.base.source import Source
from dstlint.documents.nodes import Hole
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Flaw, Reading, Schedule

_MATTERS_IN_TEMPLATE = lazy.regex(r"schedule|cron|zone|suspend|concurrency", re.I)
_MAY_BE_ZONE = lazy.regex(r"zone|tz|[a-z]/[A-Z]")


def reading_with_holes(source: Source, schedules: list[Schedule], holes: list[Hole]) -> Reading:
    """A job that a hole reaches into may have lost its zone there, so it is not judged."""
    holes = [h for h in holes if not h.in_template or _MATTERS_IN_TEMPLATE.search(_line_of(h))]
    schedules.sort(key=lambda schedule: schedule.expression.span.start)
    if not holes:
        return Reading(source, schedules, [])
    damaged = sorted((hole.span.start, hole.span.end) for hole in holes)
    hides_zone = any(_MAY_BE_ZONE.search(_line_of(hole)) for hole in holes)
    for index, schedule in enumerate(schedules):
        job = schedule.placement.extent or schedule.expression.span
        # A job's end is unknown if its last lines are the broken ones.
        reach = source.line(min(source.line_number(job.end) + 1, len(source.line_starts))).end
        nearest = bisect_right(damaged, (reach, len(source.text))) - 1
        may_inherit = schedule.is_loose and schedule.zone is None
        if (nearest >= 0 and damaged[nearest][1] > job.start) or (hides_zone and may_inherit):
            schedules[index] = schedule._replace(doubt=Doubt(Why.UNREADABLE))
    first = min(holes, key=lambda hole: (hole.in_template, hole.span.start))
    flaw = Flaw("skipped" if first.in_template else "unreadable", first.span, first.cause)
    return Reading(source, schedules, [flaw])


def _line_of(hole: Hole) -> str:
    source = hole.span.source
    return source.text[source.line(hole.span.line).start : hole.span.end]
