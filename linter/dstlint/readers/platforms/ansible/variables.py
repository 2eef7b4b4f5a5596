"""Variables in Ansible's order of precedence, for one use of a role on one kind of host."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.errors import Unreadable
from dstlint.base.paths import folder_of, join, name_of
from dstlint.documents import parsers
from dstlint.documents.nodes import Node, select
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Value, shared_by_any
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Step, through, value_of
from dstlint.readers.core.values import no_references, resolve
from dstlint.readers.evaluation.data import absent, made, unknown
from dstlint.readers.platforms.ansible import layout
from dstlint.readers.platforms.ansible.jinja import Jinja
from dstlint.readers.platforms.ansible.layout import Use

_OF_THE_HOST = lazy.regex(r"ansible_|inventory_|(?:groups|group_names|hostvars|item)$")
_EVERY_HOST = "group_vars/all"
Layer = str | Mapping[str, Node]  # a file, or variables that stand in a play


class Hosts(NamedTuple):
    """The hosts that have the same variables."""

    name: str = ""
    files: tuple[str, ...] = ()
    included: tuple[str, ...] = ()  # a role's file that a task may load, such as vars/Debian.yml


class Inventory(NamedTuple):
    """A play's hosts, and the groups and hosts that may differ from them."""

    base: Hosts
    groups: Mapping[str, tuple[str, ...]]  # the files of each
    includable: Sequence[str]

    def kinds(self, is_telling: Callable[[str], bool]) -> Iterator[Hosts]:
        """Those with a file that tells them from the base."""
        name, shared, _ = self.base
        for key, files in self.groups.items():
            if any(map(is_telling, files)):
                yield Hosts(join(name, key), (*shared, *files))
        for path in filter(is_telling, self.includable):
            yield Hosts(join(name, f"vars/{name_of(path)}"), shared, (path,))


def inventories_of(context: Context, project: str, use: Use) -> Iterator[Inventory]:
    own = f"group_vars/{use.play.text_at('hosts')}" if use.play else ""
    of_role = [] if use.role is None else layout.files_in(context, use.role, "vars")
    beside = folder_of(use.play.source.path) if use.play else project
    for name, groups in context.derived(_groups, project, beside):
        others = dict(groups)
        files = dict.fromkeys((*others.pop(_EVERY_HOST, ()), *others.pop(own, ())))
        yield Inventory(Hosts(name, tuple(files)), others, list(filterfalse(_is_main, of_role)))


def _groups(
    context: Context, project: str, playbook_folder: str
) -> list[tuple[str, dict[str, tuple[str, ...]]]]:
    """For each inventory, with the variables that stand beside the playbook."""
    inventories = context.derived(layout.inventories, project)
    beside = dict.fromkeys((project, playbook_folder))
    shared = [inventories[folder] for folder in beside if folder in inventories]
    found = []
    for folder in [each for each in inventories if each not in beside] or [""]:
        sites = [inventories[folder], *shared] if folder else shared
        keys = (key for site in sites for key in site)
        groups = {key: tuple(path for site in sites for path in site.get(key, ())) for key in keys}
        found.append((name_of(folder), groups))
    return found


def _is_main(path: str) -> bool:
    return name_of(path).startswith("main.") or name_of(folder_of(path)) == "main"


def _in_file(context: Context, path: str, name: str) -> Node | Doubt | None:
    """A broken file gives a doubt, so that no job is judged on a default that it may replace."""
    source = context.source(path)
    if source is None or not source.mentions(name):
        return None
    try:
        document = parsers.yaml(source)
    except Unreadable:
        document = None
    if document is None or document.holes:
        return Doubt(Why.UNREADABLE, f"{path} cannot be read")
    return document.roots[0].fields.get(name) if document.roots else None


def _facts(context: Context, use: Use) -> set[str]:
    return {key for _, module in layout.tasks_of(context, use, "set_fact") for key in module.fields}


class Definition(NamedTuple):
    written: Node
    is_setting: bool  # one instance's own


Lookups = dict[str, Definition | Doubt | None]


def _layers(context: Context, use: Use) -> tuple[list[tuple[Layer, bool]], ...]:
    """Those below a host's variables, between them and a task's, and above all."""
    play, role, entry = use
    defaults, own = (
        [] if role is None else list(filter(_is_main, layout.files_in(context, role, part)))
        for part in ("defaults", "vars")
    )
    files = context.derived(_files_of_play, play) if play else ()
    return (
        [(path, False) for path in defaults],
        [
            (variables_of(play) if play else {}, role is not None),
            *((path, True) for path in files),
            *((path, False) for path in own),
        ],
        [({**entry.fields, **variables_of(entry)} if entry else {}, True)],
    )


def _files_of_play(context: Context, play: Node) -> list[str]:
    named = (trail[-1].text or "" for trail in select((play,), "vars_files"))
    return [path for name in named if (path := context.locate(folder_of(play.source.path), name))]


class Variables:
    """A scope. It notes the names that were asked for, and what it found."""

    def __init__(
        self, context: Context, use: Use, hosts: Hosts, nearest: Sequence[Layer] = ()
    ) -> None:
        self.jinja, self._context = Jinja(), context
        self._facts = context.derived(_facts, use)
        lowest, middle, highest = context.derived(_layers, use)
        # Lowest first, each with whether it is one instance's own setting.
        self._layers: list[tuple[Layer, bool]] = [
            *lowest,
            *((path, True) for path in hosts.files),
            *middle,
            *((layer, False) for layer in nearest),
            *((path, True) for path in hosts.included),
            *highest,
        ]
        self.own: dict[str, Node] = {}  # a loop's variable
        self.asked: Lookups = {}

    def value_of(self, written: Node) -> Value | None:
        return resolve(self.jinja.bound(written, self), no_references)

    def agrees_with(self, lookups: Lookups) -> bool:
        return all(self._looked_up(name) == found for name, found in lookups.items())

    def __call__(self, term: Node) -> Node:
        name = term.text or ""
        if name in self.own:
            return value_of(self.own[name])
        if name == "omit":
            return made(None, term)
        found = self._looked_up(name)
        if found is None:
            return unknown(term) if _OF_THE_HOST.match(name) else absent(term)
        if isinstance(found, Doubt):
            return unknown(term, found)
        written, is_setting = found
        step = Step(written, shared_by_any(written.source.path))
        value = self.jinja.evaluate(written, self)
        return through(value, step, setting=written if is_setting else None)

    def _looked_up(self, name: str) -> Definition | Doubt | None:
        if name not in self.asked:
            self.asked[name] = self._definition(name)
        return self.asked[name]

    def _definition(self, name: str) -> Definition | Doubt | None:
        if name in self._facts:
            return Doubt(Why.COMPUTED, f"{name} is set while the play runs")
        for layer, is_setting in reversed(self._layers):
            found = (
                _in_file(self._context, layer, name) if isinstance(layer, str) else layer.get(name)
            )
            if found:
                return found if isinstance(found, Doubt) else Definition(found, is_setting)
        return None


def variables_of(holder: Node) -> Mapping[str, Node]:
    return holder.fields["vars"].fields if "vars" in holder.fields else {}
