"""What stands around an expression in a tree: the job's name, comments and description."""

import re
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.source import Span
from dstlint.documents import comments
from dstlint.documents.nodes import Node, Trail, descendants, trail_of
from dstlint.documents.templates import MASK
from dstlint.model.schedule import Placement, Schedule, Value, ZoneSlot
from dstlint.readers.core.derived import history
from dstlint.readers.core.values import setting_of

_NAME_KEYS = (
    *("name", "Name", "id", "displayName", "RuleName", "rule_name", "ScheduledActionName"),
    *("package-ecosystem", "url", "path"),
)
_DESCRIPTION_KEYS = ("description", "Description", "comment", "displayName", "summary")
_STRUCTURAL_KEY = lazy.regex(
    r":?(?:(?:cron)?jobs?|tasks|schedule[rs]?|crons?|cron(?:tab|job)|on|events|triggers?|spec"
    r"|properties|periodic|metadata|values|data)?",
    re.I,
)
_POLICY_KEY = "dstlint/policy"
_SHARED_COMMENT_KEYS = ("on", "schedule", "schedules")


def job_name(trail: Trail) -> str:
    """The nearest name, or key that is not part of a format's own structure."""
    for node in reversed(trail):
        metadata = node.fields.get("metadata")
        for holder in (metadata, node) if metadata else (node,):
            for key in _NAME_KEYS:
                name = holder.fields.get(key)
                if name and name.text and not name.tag and MASK not in name.text:
                    return name.text
        if not _STRUCTURAL_KEY.fullmatch(node.key) and MASK not in node.key:
            return node.key
    return ""


def descriptions(holders: Trail) -> list[str]:
    found = (holder.fields.get(key) for holder in holders for key in _DESCRIPTION_KEYS)
    return [node.text for node in found if node and node.text]


def placed(
    schedule: Schedule, trail: Trail, job_depth: int, setting: Node | None = None
) -> Schedule:
    """Add the surroundings of the expression at the end of `trail`, in the job at `job_depth`.

    Where an instance sets the time, those of that place are added, and replace what the job's own
    comments say of the time.
    """
    node = trail[-1]
    setting = setting or setting_of(node)
    if setting is None:
        return _surrounded(schedule, trail, job_depth)
    written = history(node).replaced or node
    schedule = _surrounded(schedule, (*trail[:-1], written), job_depth)
    slot, home = schedule.placement.zone_slot, trail_of(setting)
    moved = schedule._replace(defined_at=written.span, prose=()).with_placement(
        zone_slot=slot and ZoneSlot(slot.key)
    )
    return _surrounded(moved, home, max(len(home) - 2, min(len(home) - 1, 1)))


def _surrounded(schedule: Schedule, trail: Trail, job_depth: int) -> Schedule:
    node = trail[-1]
    outer: list[Span] = []
    own: list[Span] = []
    if node.source.takes_comments and (node.source.mentions("#") or node.source.mentions("//")):
        for depth, holder in enumerate(trail):
            is_own = depth >= job_depth or holder.key in _SHARED_COMMENT_KEYS
            is_own = is_own or "on" in holder.fields  # the heading of a workflow file
            (own if is_own else outer).extend(_comments_at(holder, is_leaf=holder is node))
    own = [*_comments_of_origins(schedule.expression), *dict.fromkeys(own)]
    job, earlier = trail[job_depth], schedule.placement
    known = [*earlier.comments, *(span for span in outer if span not in own), *own]
    placement = Placement(
        node.entry,
        job.entry,
        tuple(dict.fromkeys(known)),
        (*earlier.policies, *_policies(job)),
        earlier.zone_slot,
        (job.source is node.source and not job.start <= node.start <= job.end)
        or any(holder.anchor or holder.is_anchor_in_use for holder in trail),
    )
    return schedule._replace(
        name=schedule.name or job_name(trail[: job_depth + 1]),
        prose=(
            *schedule.prose,
            *filter(None, map(comments.prose, own)),
            *descriptions(trail[job_depth:-1]),
            *schedule.expression.descriptions,
        ),
        placement=placement,
    )


def _policies(job: Node) -> Iterator[Value]:
    for node in descendants(job) if job.source.mentions(_POLICY_KEY) else ():
        if node.key == _POLICY_KEY and node.text is not None:
            yield Value(node.text, node.entry)


def _comments_at(node: Node, *, is_leaf: bool) -> list[Span]:
    start = node.entry.start
    is_block = node.key and not is_leaf
    beside = (
        comments.after(node.source, start if is_block else node.end)
        if is_block or is_leaf
        else None
    )
    return [span for span in (comments.above(node.source, start), beside) if span]


def _comments_of_origins(value: Value) -> list[Span]:
    found = (
        (comments.above(origin.source, origin.start), comments.after(origin.source, origin.end))
        for origin in value.origins
    )
    return [span for pair in found for span in pair if span]
