"""Crontabs and timers in the strings of YAML and JSON: whole, by line, or written by a command."""

import re

from dstlint.base import lazy
from dstlint.base.paths import name_of
from dstlint.base.source import Span
from dstlint.documents.nodes import Trail
from dstlint.documents.parsers import BLOCK_HEADER, body_of
from dstlint.expressions import shapes
from dstlint.model.schedule import Retarget, Runner, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import text_value
from dstlint.readers.generic.by_value import is_documentation_key
from dstlint.readers.platforms.crontab.images import Image
from dstlint.readers.platforms.crontab.names import is_crontab_name
from dstlint.times.names import zone_names

_JOB_LINE = lazy.regex(
    r"((?:\S++[ \t]++){4}\S++|@[a-z]++)[ \t]++((?![A-Z][a-z]+/)[A-Za-z/$.(\[].{3,})"
)
_CLOUD_INIT_KEYS = ("write_files", "runcmd")


def read(context: Context, trail: Trail, scene: Scene) -> list[Schedule] | None:
    """For the string at the end of the trail."""
    text = trail[-1].text or ""
    found = (
        _block(context, trail)
        if "\n" in text.strip() or BLOCK_HEADER.match(trail[-1].span.text)
        else _line(trail)
    )
    if not found and re.search("cron|OnCalendar", text) and re.search(r"echo|printf|<<", text):
        from dstlint.readers.platforms.crontab.scripts import written_by

        found = written_by(context, body_of(trail[-1]), Image())
    host = trail[0].fields.get("timezone") if trail[1].key in _CLOUD_INIT_KEYS else None
    host_zone = Value(host.text, host.span) if host and host.text in zone_names() else None
    return [
        schedule.with_runner(clock=scene.clock)._replace(host_zone=host_zone) for schedule in found
    ] or None


def _block(context: Context, trail: Trail) -> list[Schedule]:
    """Its name and content decide, as a file's do."""
    node, name = trail[-1], _file_name(trail)
    if not BLOCK_HEADER.match(node.span.text):
        return []
    if "OnCalendar" in node.span.text and not is_documentation_key(node.key):
        from dstlint.readers.platforms import systemd

        if timers := systemd.read_block(body_of(node)):
            return timers
    if not is_crontab_name(name):
        return []
    from dstlint.readers.platforms.crontab.lines import read_block

    return read_block(context, body_of(node), name)


def _line(trail: Trail) -> list[Schedule]:
    node = trail[-1]
    path, body = node.source.path.lower(), body_of(node)
    edited = trail[-2].text_at("path|dest") if node.key == "line" else ""  # Ansible's lineinfile
    if edited and (trail[-2].text_at("state") == "absent" or "backrefs" in trail[-2].fields):
        return []
    if ".timer" in edited and re.match(r"OnCalendar=\S", body.text):
        from dstlint.readers.platforms import systemd

        return [placed(systemd.read_line(body), trail, max(len(trail) - 3, 0))]
    line = _JOB_LINE.match(node.source.text, body.start, body.end)
    names = (name_of(path), edited, *(holder.key.lower() for holder in trail[-3:]))
    is_about_cron = any("cron" in name for name in names) and not is_documentation_key(node.key)
    if not (line and is_about_cron and shapes.is_unmistakable(line[1])):
        return []
    host = "clever-cloud" if path.endswith("clevercloud/cron.json") else ""
    if name_of(path) == "cron.json" and (trail[1].key, node.key) == ("jobs", "command"):
        host = "scalingo"
    schedule = Schedule(
        line[2][:60],
        Runner(host) if host else Runner("unknown", Retarget.OPTION),
        text_value(Span(node.source, *line.span(1))),
        long_name=line[2],
    )
    return [placed(schedule, trail, len(trail) - 1)]


def _file_name(trail: Trail) -> str:
    holder, node = trail[-2:]
    if node.key == "content":
        return holder.text_at("path|dest") or holder.key
    return f"{holder.key}/{node.key}"
