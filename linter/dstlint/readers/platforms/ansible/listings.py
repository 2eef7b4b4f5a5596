"""A file that lists hosts, in INI or YAML: which groups hold which, and their variables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents.nodes import Node
from dstlint.documents.parsers import objects_in
from dstlint.readers.platforms.ansible.tasks import assignments_in

# Groups and hosts go by the names of their files, since one of each may share a name.
GROUP, HOST = "group_vars/", "host_vars/"
EVERY_HOST = GROUP + "all"
_LINE = lazy.regex(r"(?m)^[ \t]*+([^\s#;](?:[^\r\n]*\S)?)")
_SECTION = lazy.regex(r"\[([^\s:\]]++)(?::(vars|children|hosts))?\]\s*+(?:#.*)?")
_MEMBER = lazy.regex(r"([\w.\[\]:-]+?)(?::[0-9]+)?(?:(\s++\w++=(?:\S|\s++(?!#))*+))?(?:\s++#.*)?")
_VARIABLE = lazy.regex(r"""(\w++)\s*+=\s*+(?:(["'])(.*?)\2\s*+(?:#.*)?|([0-9]++)\s*+#.*|(.*))""")
_NO_STRING = lazy.regex(r"[1-9][0-9]*|0|True|False")
_GROUP_KEYS = frozenset({"hosts", "children", "vars"})


class Listing:
    def __init__(self, *, is_partial: bool = False) -> None:
        self.is_partial = is_partial  # a plugin or a range names more hosts
        self.parents: dict[str, set[str]] = defaultdict(set)
        self.variables: dict[str, list[Node]] = defaultdict(list)

    @cached_property
    def hosts(self) -> dict[str, list[str]]:
        """The groups of each, short of `all`. Those that outrank come later."""
        depths: dict[str, int] = {}
        for _ in range(limits.EVALUATION_DEPTH):  # Ansible refuses a cycle
            before = dict(depths)
            for key, parents in self.parents.items():
                depths[key] = max((depths.get(p, 0) + 1 for p in parents - {EVERY_HOST}), default=0)
            if depths == before:
                break
        return {
            key: sorted(self._above(key), key=lambda group: (depths.get(group, 0), group))
            for key in self.parents
            if key.startswith(HOST)
        }

    def _above(self, key: str) -> set[str]:
        found = [key]
        for each in found:
            found += self.parents.get(each, set()).difference(found)
        return set(found) - {key, EVERY_HOST}

    @cached_property
    def members(self) -> dict[str, set[str]]:
        """The hosts that each group or host stands for."""
        found = defaultdict(set)
        for host, groups in self.hosts.items():
            for key in (EVERY_HOST, host, *groups):
                found[key].add(host)
        return dict(found)

    def matching(self, pattern: str) -> list[str]:
        """Empty unless each part of a play's `hosts` is known here."""
        chosen: set[str] = set()
        parts = re.findall(r"([!&]?)([^\s,:]+)", pattern)
        for sign, name in sorted(parts, key=lambda part: ("", "&", "!").index(part[0])):
            keys = [GROUP + name, HOST + name]
            if "*" in name:
                keys = [key for key in self.members if fnmatchcase(key.partition("/")[2], name)]
            hosts = set().union(*(self.members.get(key, ()) for key in keys))
            if not hosts and sign != "!":
                return []
            chosen = chosen - hosts if sign == "!" else chosen & hosts if sign else chosen | hosts
        return [host for host in self.hosts if host in chosen]


def merged(parts: list[Listing]) -> Listing:
    whole = Listing(is_partial=any(part.is_partial for part in parts))
    for part in parts:
        for key, parents in part.parents.items():
            whole.parents[key] |= parents
            whole.is_partial |= "[" in key
        for key, mappings in part.variables.items():
            whole.variables[key] += mappings
    return whole


def listing_in(source: Source) -> Listing | None:
    """None for a file of any other kind."""
    if re.search(r"(?m)^plugin:", source.text):
        return Listing(is_partial=True)
    if source.path.endswith((".yml", ".yaml")):
        return _from_yaml(source)
    return _from_ini(source) or (_from_yaml(source) if source.mentions("hosts:") else None)


def _from_yaml(source: Source) -> Listing | None:
    listing, seen = Listing(), set()
    pending = [(EVERY_HOST, g) for root in objects_in(source) for g in root.fields.values()]
    for parent, group in pending:
        key = GROUP + group.key
        if group.text or group.items or not _GROUP_KEYS.issuperset(group.fields):
            return None
        listing.parents[key].add(parent)
        if group not in seen:
            seen.add(group)
            listing.variables[key] += (node for node in group.fields.values() if node.key == "vars")
            pending += ((key, child) for child in _entries(group, "children"))
            for host in _entries(group, "hosts"):
                listing.parents[HOST + host.key].add(key)
                listing.variables[HOST + host.key] += [host] * bool(host.fields)
    return listing if pending else None


def _entries(group: Node, key: str) -> Iterator[Node]:
    return iter(group.fields[key].fields.values() if key in group.fields else ())


def _from_ini(source: Source) -> Listing | None:
    listing, group, kind = Listing(), GROUP + "ungrouped", None
    for line in _LINE.finditer(source.text):
        place = source.text, *line.span(1)
        if section := _SECTION.fullmatch(*place):
            group, kind = GROUP + section[1], section[2]
        elif kind == "vars" and (variable := _VARIABLE.fullmatch(*place)):
            value = Node(source, *variable.span(variable.lastindex or 0))
            listing.variables[group].append(
                _mapping(Span(source, *place[1:]), {variable[1]: value})
            )
        elif kind != "vars" and (member := _MEMBER.fullmatch(*place)):
            key = (GROUP if kind == "children" else HOST) + member[1]
            listing.parents[key].add(group)
            if member[2]:
                given = assignments_in(Span(source, *member.span(2)))
                listing.variables[key].append(_mapping(Span(source, *place[1:]), given))
        else:
            return None
    return listing if listing.parents or listing.variables else None


def _mapping(line: Span, values: dict[str, Node]) -> Node:
    mapping = Node(*line)
    mapping.fields = values
    for key, value in values.items():
        value.key, value.key_start, value.parent = key, line.start, mapping
        value.text = value.span.text
        value.is_string = not _NO_STRING.fullmatch(value.text)
    return mapping
