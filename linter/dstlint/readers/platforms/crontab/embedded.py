"""Crontabs that YAML carries as a literal block: in a ConfigMap, cloud-init or a `copy` task."""

from dstlint.base import lazy
from dstlint.base.source import Span
from dstlint.documents.nodes import Node, Trail
from dstlint.model.schedule import Declaration, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.kinds import Kind, kind_of
from dstlint.schedulers.traits import Clock
from dstlint.times.zones import TZDATA

_BLOCK_HEADER = lazy.regex(r"(?:[!&]\S++ ++)*+\|[^\n]*+\n")


def is_block(node: Node) -> bool:
    return _BLOCK_HEADER.match(node.source.text, node.start, node.end) is not None


def crontab_at(context: Context, trail: Trail, clock: Clock | None) -> list[Schedule]:
    """For the block at the end of the trail, whose name and content decide as a file's do."""
    source, name = trail[-1].source, _file_name(trail)
    if kind_of(name) is not Kind.CRONTAB:
        return []
    from dstlint.readers.platforms.crontab import lines as crontab

    body = Span(source, source.text.index("\n", trail[-1].start) + 1, trail[-1].end)
    schedules = crontab.read_block(context, body, name)
    host_zone = TZDATA.get(trail[0].text_at("timezone")) if trail[1].key == "write_files" else None
    declared = Declaration(timezone=host_zone.name if host_zone else None)
    return [schedule._replace(clock=clock, declared=declared) for schedule in schedules]


def _file_name(trail: Trail) -> str:
    holder, node = trail[-2:]
    if node.key == "content":
        return holder.text_at("path|dest") or holder.key
    return f"{holder.key}/{node.key}"
