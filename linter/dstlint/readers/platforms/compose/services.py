"""A Compose service: its settings, and the clock of its container."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import folder_of, join
from dstlint.base.source import Span
from dstlint.documents.nodes import Node, Trail, descendants, select
from dstlint.documents.parsers import body_of, objects_in
from dstlint.model.schedule import StrayZone, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.variables import expanded
from dstlint.readers.core.zone_keys import is_zone_key
from dstlint.readers.generic.by_value import is_schedule_key
from dstlint.schedulers.clocks import Clock

_WITHOUT_ZONES = r"(?:docker\.io/)?(?:library/)?(?:alpine|busybox)(?:[:@]|$)"
_BASE_FILE = lazy.regex(r"(?:docker-)?compose\.ya?ml")
_OVERLAY_FILE = lazy.regex(r"(?:docker-)?compose[.-](?!dev|local|test)([\w-]+)\.ya?ml")
_SCHEDULE_SIGN = lazy.regex(r"[*@(]")
_ASSIGNMENT = r"""(?m)^[ \t]*(?:export )?(\w+)=["']?([^"'#\r\n]*[^"'#\s])"""


class Setting(NamedTuple):
    name: str
    value: Value
    trail: Trail


class Service:
    def __init__(self, context: Context, trail: Trail) -> None:
        self._context, self.trail, self.node = context, trail, trail[-1]
        self.image = self.node.text_at("image")

    def settings(self, paths: str, may_matter: Callable[[str, str], bool]) -> Iterator[Setting]:
        """Of `environment` or `labels`, by their names and their texts as written."""
        for name, span, trail in self._entries(paths):
            if may_matter(name, span.text):
                yield Setting(name, self.value(span), trail)

    def _entries(self, paths: str) -> Iterator[tuple[str, Span, Trail]]:
        """Each path leads to a mapping, or to a list of NAME=value."""
        for trail in select(self.trail, paths):
            for node in trail[-1].fields.values():
                if node.text:
                    yield node.key, body_of(node.anchor or node), (*trail, node)
            name, sign, text = (trail[-1].text or "").partition("=")
            if sign and text:
                body = body_of(trail[-1].anchor or trail[-1])
                yield name, body._replace(start=body.start + len(name) + 1), trail

    def may_be_schedule(self, name: str, written: str) -> bool:
        """A quick test. An expression under any other name has a star or a sign of its own."""
        has_variables = "$" in written and self._variables_in(".env")
        return is_schedule_key(name) or bool(has_variables or _SCHEDULE_SIGN.search(written))

    def value(self, span: Span) -> Value:
        if len(span.text) > 2 and span.text[0] == span.text[-1] in "'\"":
            span = Span(span.source, span.start + 1, span.end - 1)
        return expanded(span, lambda name: self._variables_in(".env").get(name))

    def _variables_in(self, name: str) -> dict[str, Span]:
        return self._context.derived(_variables, folder_of(self.node.source.path), name)

    def text_of(self, *keys: str) -> str:
        holders = (self.node.fields[key] for key in keys if key in self.node.fields)
        return " ".join(node.text or "" for holder in holders for node in descendants(holder))

    @cached_property
    def _stated_zone(self) -> Value | None:
        zones = [s.value for s in self.settings("environment", lambda name, _: is_zone_key(name))]
        files = (trail[-1].text or "" for trail in select(self.trail, "env_file"))
        spans = filter(None, (self._variables_in(name).get("TZ") for name in files))
        zones = zones or [self.value(span) for span in spans]
        for name, other in self._overlays():
            if zone := other._stated_zone:
                # Compose reads this one by itself. Any other may be passed or not.
                zones = (
                    [zone] if name == "override" else [zone, *(zones or [Value("UTC", zone.span)])]
                )
        if len({zone.text for zone in zones}) > 1:
            return Value(None, zones[0].span)
        return zones[0] if zones else None

    def _overlays(self) -> Iterator[tuple[str, "Service"]]:
        """The same service in the files that are named after this one."""
        folder, _, own = self.node.source.path.rpartition("/")
        if not _BASE_FILE.fullmatch(own):
            return
        names = sorted(self._context.names_in(folder))
        for overlay in filter(None, map(_OVERLAY_FILE.fullmatch, names)):
            for root in objects_in(self._context.source(join(folder, overlay[0]))):
                for trail in select((root,), "services.*"):
                    if trail[-1].key == self.node.key and not trail[-1].find("image"):
                        yield overlay[1], Service(self._context, trail)

    @cached_property
    def _lacks_zone_files(self) -> bool:
        has_some = re.search(
            "tzdata|zoneinfo|localtime", self.text_of("command", "entrypoint", "volumes")
        )
        return re.match(_WITHOUT_ZONES, self.image) is not None and not has_some

    @property
    def zone(self) -> Value | None:
        return None if self.stray_zones else self._stated_zone

    @property
    def stray_zones(self) -> tuple[StrayZone, ...]:
        zone = self._stated_zone
        if not (zone and "/" in (zone.text or "") and self._lacks_zone_files):
            return ()
        return (StrayZone(zone, "image", self.image),)

    @property
    def clock(self) -> Clock:
        """A container is on UTC, unless something that is not seen here sets another zone."""
        is_open = not self.image or {"build", "env_file", "extends"} & self.node.fields.keys()
        has_hosts = re.search("localtime|/etc/timezone", self.text_of("volumes"))
        return Clock.HOST if is_open or has_hosts else Clock.CLUSTER


def _variables(context: Context, folder: str, name: str) -> dict[str, Span]:
    path = context.locate(folder, name)
    source = context.source(path) if path else None
    if source is None:
        return {}
    return {m[1]: Span(source, *m.span(2)) for m in re.finditer(_ASSIGNMENT, source.text)}


def is_compose(root: Node) -> bool:
    services = root.fields["services"].fields.values()
    is_named = re.search(r"compose|stack", root.source.path.lower())
    return "apiVersion" not in root.fields and any(
        is_named or service.text_at("image") or "build" in service.fields for service in services
    )


def users(context: Context, path: str) -> Collection[str]:
    """Of a `.env` file."""
    folder = folder_of(path)
    return [
        join(folder, name) for name in context.names_in(folder) if name.endswith((".yml", ".yaml"))
    ]
