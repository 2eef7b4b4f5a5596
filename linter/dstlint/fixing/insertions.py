"""Adding a zone or a comment to a file, in the style of what stands around it."""

import json
import re
from itertools import takewhile

from dstlint.base import lazy
from dstlint.base.source import Source, Span
from dstlint.fixing.edits import Edit, LeftAlone, line_end
from dstlint.model.schedule import Placement, ZoneSlot

# A line that `terraform fmt` aligns with its neighbours. One that opens a bracket is not.
_ATTRIBUTE = lazy.regex(r"[ \t]*([\w-]+)( +)= (?!.*[{\[(]\s*$)")


def comment_above(placement: Placement, words: str) -> list[Edit]:
    """Above the expression, or above its job where a line before may have left a string open."""
    entry, job = placement.entry, placement.extent
    assert entry
    comment = entry.source.as_comment(words)
    if comment is None:
        raise LeftAlone("JSON has no comments")
    line = entry.source.line(entry.line)
    if (
        job
        and job.source is entry.source
        and re.search("[\"']", line.text[: entry.start - line.start])
    ):
        line = entry.source.line(min(job.line, entry.line))
    indent = line.text[: len(line.text) - len(line.text.lstrip())]
    edits = [Edit(Span(line.source, line.start, line.start), indent + comment + line_end(line))]
    group = _aligned_group(line)  # which the comment cuts in two
    above, below = (
        [a for a in group if (a.start() < line.start) is side] for side in (True, False)
    )
    return edits + _realigned(line.source, above) + _realigned(line.source, below)


def zone_entry(slot: ZoneSlot, zone: str) -> list[Edit]:
    if slot.blank:
        lead = re.match(r"[^:=\n]*[:=]", slot.blank.text)
        if lead is None or "\n" in slot.blank.text:
            raise LeftAlone("the zone has to be set in another place")
        source = slot.blank.source
        value = f'"{zone}"' if source.is_json or lead[0][-1] == "=" else zone
        return [Edit(Span(source, slot.blank.start + lead.end(), slot.blank.end), f" {value}")]
    if slot.sibling is None:
        raise LeftAlone("the zone has to be set in another place")
    return _entry_after(slot.sibling, slot.key, zone)


def _entry_after(sibling: Span, key: str, value: str) -> list[Edit]:
    source = sibling.source
    first = source.line(sibling.line)
    lead = source.text[max(first.start, sibling.start - 200) : sibling.start]
    is_on_own_line = not lead.strip(" \t-")
    indent = lead.replace("-", " ")
    end = sibling.start + len(sibling.text.rstrip())
    if source.is_json:
        gap = line_end(first) + indent if is_on_own_line else " "
        return [Edit(Span(source, end, end), f",{gap}{json.dumps(key)}: {json.dumps(value)}")]
    separator = re.match(r"""["']?[\w:-]*?["']?( *=|:)""", sibling.text)
    is_hcl = separator is not None and "=" in separator[1]
    entry = f'{key} = "{value}"' if is_hcl else f"{key}: {value}"
    last = source.line(source.line_number(end))
    if not is_on_own_line or source.text[end : last.end].lstrip().startswith((",", "}")):
        return [Edit(Span(source, end, end), f", {entry}")]
    group = []
    if is_hcl:  # the line after a list of several lines starts a group of its own
        following = source.line(min(last.line + 1, len(source.line_starts)))
        group = _aligned_group(first if first == last else following)
        entry = f'{key.ljust(max((len(a[1]) for a in group), default=0))} = "{value}"'
    added = Edit(Span(source, last.end, last.end), line_end(last) + indent + entry)
    return [added, *_realigned(source, group, len(key))]


def _aligned_group(line: Span) -> list[re.Match[str]]:
    """The attributes around the line, if their `=` stand in one column."""
    source = line.source

    def attributes(numbers: range) -> list[re.Match[str]]:
        matches = (_ATTRIBUTE.match(source.text, *source.line(number)[1:]) for number in numbers)
        return list(filter(None, takewhile(bool, matches)))

    below = attributes(range(line.line, len(source.line_starts) + 1))
    group = [*reversed(attributes(range(line.line - 1, 0, -1))), *below] if below else []
    is_spaced = any(len(attribute[2]) == 1 for attribute in group)
    return group if is_spaced and len({a.end() - a.start() for a in group}) == 1 else []


def _realigned(source: Source, group: list[re.Match[str]], at_least: int = 0) -> list[Edit]:
    width = max([at_least, *(len(attribute[1]) for attribute in group)])
    return [
        Edit(Span(source, *attribute.span(2)), blanks)
        for attribute in group
        if (blanks := " " * (width + 1 - len(attribute[1]))) != attribute[2]
    ]
