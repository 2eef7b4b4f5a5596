"""The splices that carry out a finding's remedy, or declare today's behaviour."""

import json
import re
from collections import Counter
from typing import NamedTuple

from dstlint.analysis.job import Job
from dstlint.base.source import Span
from dstlint.engine.findings import Finding
from dstlint.model.schedule import Value

SHARED = "its value is shared with another job"


class LeftAlone(Exception):
    """Its message is the reason."""


class Edit(NamedTuple):
    span: Span  # within one line
    text: str


def _place(span: Span) -> tuple[str, int]:
    return span.path, span.start


class Editor:
    def __init__(self, jobs: list[Job]) -> None:
        self._users = Counter(_place(span) for job in jobs for span in _editable(job) if span)

    def remedy(self, finding: Finding) -> list[Edit]:
        job, proposal = finding.job, finding.proposal
        if job is None or proposal is None or not proposal.is_automatic:
            raise LeftAlone("this takes a decision: " + finding.help)
        schedule = job.schedule
        is_rename = proposal.expression is None  # the same zone for every job that shares it
        edits = []
        if proposal.expression not in (None, job.expression):
            edits += _replacements(schedule.expression, proposal.expression or "")
        if proposal.zone and schedule.zone:
            edits += _replacements(schedule.zone, proposal.zone)
        places = [edit.span for edit in edits]
        if (
            proposal.zone
            and not is_rename
            and schedule.expression.origins
            and not schedule.placement.is_anchored
        ):
            raise LeftAlone("its expression is a parameter, whose other values a zone would move")
        if proposal.zone and not schedule.zone:
            slot = schedule.placement.zone_slot
            if slot is None or slot.sibling is None:
                raise LeftAlone("the zone has to be set in another place")
            edits.append(_new_entry(slot.sibling, slot.key, proposal.zone))
            places.append(slot.sibling)
        is_shared = any(self._users[_place(span)] > 1 for span in places)
        if not is_rename and (is_shared or schedule.placement.is_anchored):
            raise LeftAlone(SHARED)
        return edits

    def acceptance(self, finding: Finding) -> list[Edit]:
        entry = finding.job.schedule.placement.entry if finding.job else None
        if entry is None or not finding.accept:
            raise LeftAlone("there is no known behaviour to declare: " + finding.help)
        comment = entry.source.as_comment(f"dstlint: {finding.accept}")
        if comment is None:
            raise LeftAlone("JSON has no comments: " + finding.help)
        line = entry.source.line(entry.line)
        indent = line.text[: len(line.text) - len(line.text.lstrip())]
        text = f"{indent}{comment}{_line_end(line)}"
        return [Edit(Span(line.source, line.start, line.start), text)]


def _editable(job: Job) -> list[Span | None]:
    schedule = job.schedule
    zone = schedule.zone.literal if schedule.zone else ()
    slot = (
        schedule.placement.zone_slot.sibling
        if schedule.placement.zone_slot and not schedule.zone
        else None
    )
    return list(dict.fromkeys([*schedule.expression.literal, *zone, slot]))


def _replacements(value: Value, new: str) -> list[Edit]:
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


def _line_end(line: Span) -> str:
    text = line.source.text
    nearest = text.find("\n", line.end) if line.end < len(text) else text.rfind("\n")
    return "\r\n" if nearest > 0 and text[nearest - 1] == "\r" else "\n"


def _new_entry(sibling: Span, key: str, value: str) -> Edit:
    """`key: value` after an entry, in that entry's style."""
    source = sibling.source
    first = source.line(sibling.line)
    lead = source.text[max(first.start, sibling.start - 200) : sibling.start]
    is_on_own_line = not lead.strip(" \t-")
    indent = lead.replace("-", " ")
    end = sibling.start + len(sibling.text.rstrip())
    separator = re.match(r"""["']?[\w:-]*?["']?( *=|:)""", sibling.text)
    if source.is_json:
        gap = _line_end(first) + indent if is_on_own_line else " "
        return Edit(Span(source, end, end), f",{gap}{json.dumps(key)}: {json.dumps(value)}")
    entry = f'{key} = "{value}"' if separator and "=" in separator[1] else f"{key}: {value}"
    last = source.line(source.line_number(end))
    if not is_on_own_line or source.text[end : last.end].lstrip().startswith((",", "}")):
        return Edit(Span(source, end, end), f", {entry}")
    return Edit(Span(source, last.end, last.end), _line_end(last) + indent + entry)
