"""Variables in Ansible's order of precedence, for one use of a role on one kind of host."""

from collections.abc import Iterator, Mapping, Sequence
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
from dstlint.readers.core.values import Unresolved, no_references, resolve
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


def kinds_of_hosts(context: Context, project: str, use: Use) -> Iterator[tuple[Hosts, list[Hosts]]]:
    """For each inventory: the play's hosts, and each group or host that may differ from them."""
    inventories = context.derived(layout.inventories, project)
    beside = (project, folder_of(use.play.source.path) if use.play else project)
    shared = [inventories[folder] for folder in dict.fromkeys(beside) if folder in inventories]
    own = f"group_vars/{use.play.text_at('hosts')}" if use.play else ""
    extra = [] if use.role is None else layout.files_in(context, use.role, "vars")
    for folder in [each for each in inventories if each not in beside] or [""]:
        sites = [inventories[folder], *shared] if folder else shared
        groups = {
            key: tuple(path for site in sites for path in site.get(key, ()))
            for key in (_EVERY_HOST, own, *(key for site in sites for key in site))
        }
        base = Hosts(name_of(folder), tuple(dict.fromkeys((*groups[_EVERY_HOST], *groups[own]))))
        others = [
            Hosts(join(base.name, key), (*base.files, *files))
            for key, files in groups.items()
            if key not in (_EVERY_HOST, own)
        ]
        others += (
            Hosts(join(base.name, f"vars/{name_of(path)}"), base.files, (path,))
            for path in extra
            if not _is_main(path)
        )
        yield base, others


def _is_main(path: str) -> bool:
    return name_of(path).startswith("main.") or name_of(folder_of(path)) == "main"


def defined_in(context: Context, path: str, name: str) -> Node | None:
    """Raises Unresolved, so that no job is judged on a default that a broken file may replace."""
    source = context.source(path)
    if source is None or not source.mentions(name):
        return None
    try:
        document = parsers.yaml(source)
    except Unreadable:
        document = None
    if document is None or document.holes:
        raise Unresolved(Doubt(Why.UNREADABLE, f"{path} cannot be read"))
    return document.roots[0].fields.get(name) if document.roots else None


def _facts(context: Context, use: Use) -> set[str]:
    return {key for _, module in layout.tasks_of(context, use, "set_fact") for key in module.fields}


class Variables:
    """A scope. It notes the names that were asked for."""

    def __init__(
        self,
        context: Context,
        use: Use,
        hosts: Hosts,
        asked: set[str],
        nearest: Sequence[Layer] = (),
    ) -> None:
        self.jinja, self._context, self._asked = Jinja(), context, asked
        self._facts = context.derived(_facts, use)
        role, play, entry = use.role, use.play, use.entry
        defaults, own = (
            [] if role is None else list(filter(_is_main, layout.files_in(context, role, part)))
            for part in ("defaults", "vars")
        )
        named = select((play,), "vars_files") if play else ()
        files = (context.locate(folder_of(t[0].source.path), t[-1].text or "") for t in named)
        parameters = {**entry.fields, **variables_of(entry)} if entry else {}
        # Lowest first, each with whether it is one instance's own setting.
        self._layers: list[tuple[Layer, bool]] = [
            *((path, False) for path in defaults),
            *((path, True) for path in hosts.files),
            (variables_of(play) if play else {}, role is not None),
            *((path, True) for path in files if path),
            *((path, False) for path in own),
            *((layer, False) for layer in nearest),
            *((path, True) for path in hosts.included),
            (parameters, True),
        ]
        self.own: dict[str, Node] = {}  # a loop's variable

    def value_of(self, written: Node) -> Value | None:
        return resolve(self.jinja.bound(written, self), no_references)

    def __call__(self, term: Node) -> Node:
        name = term.text or ""
        self._asked.add(name)
        if name in self.own:
            return value_of(self.own[name])
        if name == "omit":
            return made(None, term)
        if name in self._facts:
            return unknown(term, Doubt(Why.COMPUTED, f"{name} is set while the play runs"))
        for layer, is_setting in reversed(self._layers):
            written = (
                defined_in(self._context, layer, name)
                if isinstance(layer, str)
                else layer.get(name)
            )
            if written:
                step = Step(written, shared_by_any(written.source.path))
                value = self.jinja.evaluate(written, self)
                return through(value, step, setting=written if is_setting else None)
        return unknown(term) if _OF_THE_HOST.match(name) else absent(term)


def variables_of(holder: Node) -> Mapping[str, Node]:
    return holder.fields["vars"].fields if "vars" in holder.fields else {}
