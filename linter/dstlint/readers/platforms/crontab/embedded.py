"""Crontabs that YAML carries as a literal block: in a ConfigMap, cloud-init or a `copy` task."""

from dstlint.base.source import Span
from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import Scene
from dstlint.readers.platforms.crontab.names import is_crontab_name
from dstlint.times.names import zone_names


def read(context: Context, trail: Trail, scene: Scene) -> list[Schedule] | None:
    """For the block at the end of the trail, whose name and content decide as a file's do."""
    source, name = trail[-1].source, _file_name(trail)
    if not is_crontab_name(name):
        return None
    from dstlint.readers.platforms.crontab.lines import read_block

    body = Span(source, source.text.index("\n", trail[-1].start) + 1, trail[-1].end)
    host = trail[0].fields.get("timezone") if trail[1].key == "write_files" else None
    host_zone = Value(host.text, host.span) if host and host.text in zone_names() else None
    return [
        schedule.with_runner(clock=scene.clock)._replace(host_zone=host_zone)
        for schedule in read_block(context, body, name)
    ]


def _file_name(trail: Trail) -> str:
    holder, node = trail[-2:]
    if node.key == "content":
        return holder.text_at("path|dest") or holder.key
    return f"{holder.key}/{node.key}"
