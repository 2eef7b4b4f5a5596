"""Keeping what a job's comments and description say of its time true when it moves."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from dstlint.analysis.intent import statements_of, zone_of
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Proposal
from dstlint.base import lazy
from dstlint.base.source import Span
from dstlint.documents import comments
from dstlint.fixing.edits import Edit, LeftAlone
from dstlint.prose.statements import Statement, respelt, statements_in
from dstlint.times.units import MINUTES_A_DAY
from dstlint.times.zones import leads_of

# An hour that is written too barely for `prose` to take it for a time.
_BARE_HOUR = lazy.regex(
    r"\bat ([0-9]{1,2})\b(?![:.]?[0-9]| ?[ap]\.?m\b| ?min)"
    r"|\b([0-9]{1,2}) ?(?:o'clock|uhr|時|点|시)",
    re.I,
)
_DESCRIPTION_KEY = r"""(?i:description|comment|summary)["']?[ \t]*[:=][ \t]*["']?"""


def updated_remarks(job: Job, proposal: Proposal) -> list[Edit]:
    """Raises LeftAlone if the old time would stay in words that cannot be changed."""
    prose = job.schedule.prose
    if not proposal.moves:
        if proposal.zone and proposal.expression and any(s.is_utc for s in statements_of(job)):
            raise LeftAlone("its comment gives the UTC time, which would no longer hold all year")
        return []
    edits = []
    for text in dict.fromkeys(prose):
        changes = list(_changes(job, proposal, text))
        places = _places_of(job, text) if changes else []
        if changes and not places:
            raise LeftAlone(f'"{text[:60]}" states the time, and is not ours to change')
        for lines in places:
            starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
            for start, end, new in changes:
                number = bisect_right(starts, start) - 1
                offset = lines[number].start - starts[number]
                edits.append(Edit(Span(lines[number].source, start + offset, end + offset), new))
    return edits


def _changes(job: Job, proposal: Proposal, text: str) -> Iterator[tuple[int, int, str]]:
    statements = statements_in(text)
    for statement in statements:
        if statement.is_own and (shift := _shift_of(job, proposal, statement)):
            start, end = statement.digits
            yield start, end, respelt(text[start:end], (statement.minute + shift) % MINUTES_A_DAY)
    shifts = {minute // 60: shift // 60 for minute, shift in proposal.moves}
    for bare in _BARE_HOUR.finditer(text):
        group = bare.lastindex or 0
        is_read = any(s.digits[0] <= bare.start(group) < s.digits[1] for s in statements)
        if not is_read and (hour := int(bare[group])) in shifts:
            yield *bare.span(group), str(hour + shifts[hour])


def _shift_of(job: Job, proposal: Proposal, statement: Statement) -> int | None:
    """If it names a run that moves, on any clock. "At 2am" also stands for 02:43."""
    assert job.plan
    places = map(zone_of, statement.places)
    leads = {0}.union(*(leads_of(place, job.plan.zone, job.window) for place in places))
    for minute, shift in proposal.moves:
        times = {(minute + lead) % MINUTES_A_DAY for lead in leads}
        if statement.minute in times or statement.minute in {time - time % 60 for time in times}:
            return shift
    return None


def _places_of(job: Job, text: str) -> list[list[Span]]:
    """Each place where the text stands, line by line."""
    placement = job.schedule.placement
    places = [
        comments.prose_lines(span) for span in placement.comments if comments.prose(span) == text
    ]
    for holder in filter(None, (placement.extent, *job.schedule.expression.origins)):
        for found in (
            ()
            if "\n" in text
            else re.finditer(f"{_DESCRIPTION_KEY}({re.escape(text)})", holder.text)
        ):
            places.append(
                [Span(holder.source, holder.start + found.start(1), holder.start + found.end(1))]
            )
    return places
