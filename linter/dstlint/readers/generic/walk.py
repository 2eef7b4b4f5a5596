"""Walking a parsed document: known platforms first, then values that look like schedules."""

import re
from collections.abc import Iterable, Iterator

from dstlint.base import lazy, limits
from dstlint.base.errors import Unreadable
from dstlint.base.source import Source
from dstlint.documents import parsers, terms
from dstlint.documents.nodes import TOO_MANY, Document, Node, Trail
from dstlint.documents.parsers import BLOCK_HEADER
from dstlint.expressions import shapes
from dstlint.model.schedule import Reading, Schedule
from dstlint.readers.core.context import Context, Place, Recogniser
from dstlint.readers.core.holes import reading_with_holes
from dstlint.readers.core.scene import Scene
from dstlint.readers.generic.by_value import Finder, is_clock, is_schedule_key

_MAY_BE_SCHEDULE = lazy.regex(r"\s*(?:[0-9*@H]|PT?[0-9]|cron[( ]|rate\(|at\(|(?:CRON_)?TZ=)")


_JOB_START = lazy.regex(r"[0-9*]\S* +[0-9*]|@[a-z]+ ")
_WITH_LITERALS = ("", terms.CALL, terms.IF)


def read_yaml(context: Context, source: Source) -> Reading:
    return read_document(context, source, parsers.yaml(source))


def read_json(context: Context, source: Source) -> Reading:
    return read_document(context, source, parsers.json(source))


def read_toml(context: Context, source: Source) -> Reading:
    return read_document(context, source, parsers.toml(source))


def read_yaml_or_json(context: Context, source: Source) -> Reading:
    """CloudFormation uses this ending, and so does a template of anything else."""
    reading = (read_json if source.is_json else read_yaml)(context, source)
    if reading.schedules or source.mentions("Resources") or source.mentions("apiVersion"):
        return reading
    return reading._replace(flaws=[flaw._replace(kind="skipped") for flaw in reading.flaws])


def read_properties(context: Context, source: Source) -> Reading:
    return read_document(context, source, parsers.properties(source))


def read_document(context: Context, source: Source, document: Document) -> Reading:
    path = source.path.lower()
    keys = {key for root in document.roots for key in root.fields}
    platforms = [
        row
        for row in context.recognisers
        if row.place is Place.DOCUMENT
        and not (row.keys and keys.isdisjoint(row.keys))
        and (not row.file or re.search(row.file, path))
    ]
    schedules: list[Schedule] = []
    for root in document.roots:
        known = _recognised(context, platforms, (root,), Scene())
        schedules += walk(context, (root,), Scene()) if known is None else known
    return reading_with_holes(source, schedules, document.holes)


def _recognised(
    context: Context, platforms: Iterable[Recogniser], trail: Trail, scene: Scene
) -> Iterable[Schedule] | None:
    keys = trail[-1].fields.keys()
    for platform in platforms:
        if not platform.keys or not keys.isdisjoint(platform.keys):
            found = platform.read(context, trail, scene)
            if found is not None:
                return found
    return None


def _inner_platforms(context: Context) -> tuple[list[Recogniser], set[str], list[Recogniser]]:
    mappings, blocks = (
        [row for row in context.recognisers if row.place is place]
        for place in (Place.MAPPING, Place.TEXT)
    )
    return mappings, {key for row in mappings for key in row.keys}, blocks


def walk(context: Context, start: Trail, scene: Scene) -> Iterator[Schedule]:
    mappings, telling_keys, blocks = context.derived(_inner_platforms)
    finder = Finder(scene)
    pending = [start]
    visited: set[int] = set()
    holding: dict[int, bool] = {}
    budget = limits.NODES_PER_FILE
    while pending:
        trail = pending.pop()
        node = trail[-1]
        if not telling_keys.isdisjoint(node.fields):
            known = _recognised(context, mappings, trail, scene)
            if known is not None:
                yield from known
                continue
        children = node.items or node.fields.values()
        budget -= len(children)
        if budget < 0:
            raise Unreadable(TOO_MANY)
        inner = []
        for child in children:
            collection = child.text is None and (child.fields or child.items)
            has_key = is_schedule_key(child.key or node.key)
            may_be = has_key or (not collection and _MAY_BE_SCHEDULE.match(child.text or ""))
            if may_be and (schedule := finder.schedule_at((*trail, child))):
                yield schedule
            elif child.text and _may_embed(child.text, child):
                yield from _recognised(context, blocks, (*trail, child), scene) or ()
            elif collection and child.tag in _WITH_LITERALS:
                # An alias deploys its jobs once more, but most hold none.
                is_new = id(collection) not in visited
                if is_new or has_key or _may_hold_schedules(child, holding):
                    visited.add(id(collection))
                    inner.append((*trail, child))
        pending += reversed(inner)


def _may_embed(text: str, node: Node) -> bool:
    if text.startswith("OnCalendar="):
        return True
    return " " in text and bool(
        BLOCK_HEADER.match(node.source.text, node.start, node.end)
        or _JOB_START.match(text)
        or ("cron" in text and ("|" in text or ">" in text))
    )


def _may_hold_schedules(node: Node, known: dict[int, bool]) -> bool:
    collection = node.items or node.fields
    if not collection:
        text = node.text or ""
        return is_schedule_key(node.key) or shapes.is_unmistakable(text) or is_clock(text)
    if id(collection) not in known:
        children = node.items or node.fields.values()
        known[id(collection)] = any(_may_hold_schedules(child, known) for child in children)
    return known[id(collection)]
