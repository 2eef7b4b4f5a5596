"""The hosts that a play may run on, each with the places that give it variables."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import folder_of, is_within, join, name_of
from dstlint.documents.nodes import Node, select
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.ansible import layout
from dstlint.readers.platforms.ansible.listings import (
    EVERY_HOST,
    GROUP,
    HOST,
    Listing,
    listing_in,
    merged,
)

_SETTING = lazy.regex(r"(?m)^inventory *[=:] *([^;#\r\n]+)")
_FOLDER_OF_FILES = lazy.regex(r"((?:.*/)?inventor(?:y|ies)/[^/]+)/")
Place = str | Node  # a file of variables, or a mapping of them
Site = Mapping[str, Sequence[Place]]  # for each group and host
Hosts = tuple[tuple[str, Place], ...]  # lowest first, each with its group or host


class Inventory(NamedTuple):
    name: str
    listing: Listing
    sites: Sequence[Site]  # its own `group_vars` and `host_vars`, then the playbook's

    def hosts(self, groups: Sequence[str], host: str = "") -> Hosts:
        groups, in_file = [group for group in groups if group != EVERY_HOST], self.listing.variables
        levels = (
            ((in_file,), (EVERY_HOST, *groups)),
            (self.sites, (EVERY_HOST,)),
            (self.sites, groups),
            ((in_file, *self.sites), (host,)),
        )
        return tuple(
            (key, place)
            for sites, keys in levels
            for site in sites
            for key in keys
            for place in site.get(key, ())
        )

    @property
    def all_sites(self) -> tuple[Site, ...]:
        return self.listing.variables, *self.sites


class Target(NamedTuple):
    """A play's hosts in one inventory."""

    inventory: Inventory
    group: str  # that the play names
    known: list[Hosts]
    possible: list[str]  # the groups and hosts that nothing shows to be in the play, or out of it

    def possible_hosts(self, is_telling: Callable[[Place], bool]) -> Iterator[Hosts]:
        sites = self.inventory.all_sites
        for key in self.possible:
            if any(is_telling(place) for site in sites for place in site.get(key, ())):
                groups, host = ([], key) if key.startswith(HOST) else ([key], "")
                yield self.inventory.hosts([self.group, *groups], host)

    def name_of(self, hosts: Hosts) -> str:
        keys = dict.fromkeys(key for key, _ in hosts if key not in (EVERY_HOST, self.group))
        return ": ".join(filter(None, (self.inventory.name, " + ".join(keys))))


def targets_of(context: Context, project: str, play: Node | None) -> list[Target]:
    """Variables for a group that no file lists are a sign of more hosts, as a plugin is."""
    pattern = ",".join(t[-1].text or "" for t in select((play,), "hosts")) if play else "all"
    folder = folder_of(play.source.path) if play else project
    inventories = context.derived(_inventories, project, folder)
    matches = [inventory.listing.matching(pattern) for inventory in inventories]
    found, group = [], GROUP + pattern
    for inventory, matching in zip(inventories, matches, strict=True):
        listed = inventory.listing.hosts
        if listed and any(matches) and not matching:
            continue
        keys = set[str]().union(*inventory.all_sites) - {EVERY_HOST, group}
        is_open = inventory.listing.is_partial or not matching
        if matching:
            keys.difference_update(*(each.listing.members for each in inventories))
        if not is_open:
            keys = {key for key in keys if key.startswith(GROUP) and HOST + pattern not in listed}
        known = [inventory.hosts([group])] if keys or is_open else []
        known += (inventory.hosts(listed[host], host) for host in matching)
        found.append(Target(inventory, group, list(dict.fromkeys(known)), sorted(keys)))
    if len(found) == 1:  # so its name tells nothing
        return [found[0]._replace(inventory=found[0].inventory._replace(name=""))]
    return found


def _inventories(context: Context, project: str, playbook_folder: str) -> list[Inventory]:
    sites, listed = context.derived(_sites, project), context.derived(_listed, project)
    shared = (project, playbook_folder)
    taken = {*shared, *(folder for folder, _ in listed.values())}
    unlisted = {folder: (folder, Listing()) for folder in sites if folder not in taken}
    found = listed | unlisted or {project: (project, Listing())}
    return [
        Inventory(
            _name(path),
            listing,
            [sites[each] for each in dict.fromkeys((folder, *shared)) if each in sites],
        )
        for path, (folder, listing) in found.items()
    ]


def _name(path: str) -> str:
    is_plain = name_of(path).partition(".")[0] in ("hosts", "inventory") and "/" in path
    return name_of(folder_of(path) if is_plain else path)


def _sites(context: Context, project: str) -> dict[str, Site]:
    """By the folder that holds `group_vars` or `host_vars`."""
    found: dict[str, dict[str, list[Place]]] = defaultdict(lambda: defaultdict(list))
    for path in context.files_named(layout.VARIABLES_FILE):
        if layout.is_of_project(path, project):
            folder, kind, rest = re.split(r"(?<![^/])((?:group|host)_vars/)", path, maxsplit=1)
            name = re.sub(r"\.(?:ya?ml|json)$", "", rest.partition("/")[0])
            found[folder.rstrip("/")][kind + name].append(path)
    return dict(found)


def _listed(context: Context, project: str) -> dict[str, tuple[str, Listing]]:
    """For each file or folder that is an inventory, where its `group_vars` are, and its hosts."""
    configured = _configured(context, project)
    parts = defaultdict(list)
    for source in filter(None, map(context.source, _likely_files(context, project, configured))):
        if listing := source.parsed(listing_in):
            below = _FOLDER_OF_FILES.match(source.path)
            tops = (top for top in configured if is_within(source.path, top))
            parts[next(tops, below[1] if below else source.path)].append(listing)
    return {
        top: (folder_of(top) if context.source(top) else top, merged(listings))
        for top, listings in parts.items()
    }


def _likely_files(context: Context, project: str, configured: list[str]) -> list[str]:
    sites = context.derived(_sites, project)
    bare = (path for path in context.files_named(r"[a-z][\w-]*") if folder_of(path) in sites)
    paths = {*context.files_named(layout.HOSTS_FILE), *bare, *configured}
    paths.update(*map(context.files_under, configured))
    own = (path for path in paths if layout.is_of_project(path, project) and "_vars/" not in path)
    return sorted(path for path in own if "roles/" not in path.removeprefix(project))


def _configured(context: Context, project: str) -> list[str]:
    settings = context.source(join(project, "ansible.cfg"))
    line = _SETTING.search(settings.text) if settings else None
    places = (context.locate(project, name.strip()) for name in line[1].split(",")) if line else ()
    return list(filter(None, places))
