"""The places where a task's variables may be defined, in Ansible's order of precedence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.documents.nodes import Node, select
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.ansible import layout, loading, tasks, ways
from dstlint.readers.platforms.ansible.inventories import Place
from dstlint.readers.platforms.ansible.ways import Way

_REGISTERED = lazy.regex(r"""register: *["']?(\w+)""")
_ASSIGNED = lazy.regex(r"""\b(\w++)["']?(?: *+:|=)""")
_ENTRY = lazy.regex(r"dependencies:\s*+(?:#.*\s*+)*+(?!\[\])[-\[]")


class Varying(Enum):
    """Layers that are not the same for every host, or every name."""

    HOSTS = auto()
    PROMPTS = auto()
    FACTS = auto()
    UNKNOWN = auto()  # a limit hides them


class Written(NamedTuple):
    place: Place
    is_setting: bool  # one instance's own


Layer = Written | Varying | Way  # a way leads to what loads a file


def layers_of(context: Context, way: Way) -> list[Layer]:
    """Highest first."""
    play, order = way.play, way.order
    of_play, of_tasks = loading.of_play(way), loading.of_tasks(context, way)
    if way.is_cut or len(of_play) + len(of_tasks) > limits.REFERENCE_STEPS:
        return [Varying.UNKNOWN]
    entries = _entries_by_role(way)
    exported = context.derived(_roles_of_play, way.project, play) if play else ()
    others = dict.fromkeys([*exported, *_with_dependencies(context, way.project, entries)])
    roles = [*(role for role in others if role not in entries), *entries]
    listed = {role: entry for role, entry in entries.items() if entry and tasks.is_listed(entry)}
    outer = {role: entry for role, entry in listed.items() if role != way.legs[-1].role}

    def files(role: str, part: str) -> Iterator[Layer]:
        entry = entries.get(role)
        name = tasks.option_of(entry, f"{part}_from") if entry else ""
        return (Written(p, False) for p in layout.files_in(context, role, part, name or "main"))

    def written(*mappings: Node | None) -> Iterator[Layer]:
        return (Written(each, each.source.path != way.legs[-1].path) for each in mappings if each)

    def under_vars(*holders: Node | None) -> Iterator[Layer]:
        return written(*(holder.fields.get("vars") for holder in holders if holder))

    def parameters() -> Iterator[Layer]:
        yield from written(*listed.values())
        for leg in way.legs:
            if leg.steps and tasks.is_dynamic(include := leg.steps[-1]):
                yield from under_vars(include)
                if leg.role in listed and tasks.option_of(include, "name"):
                    yield from written(listed[leg.role])  # a role hands its own on to another

    lowest_first: list[Layer] = [
        *(layer for role in roles for layer in files(role, "defaults")),
        Varying.HOSTS,
        *under_vars(play, *reversed(way.imports)),
        Varying.PROMPTS,
        *(each for one in of_play if one.order < order for each in context.derived(_read, one)),
        *(each for role in roles for each in (*under_vars(outer.get(role)), *files(role, "vars"))),
        *under_vars(*(step for step in way.steps if step not in outer.values())),
        *(loader for loader in of_tasks if loader.order < order),
        Varying.FACTS,
        *parameters(),
    ]
    return lowest_first[::-1]


def _entries_by_role(way: Way) -> dict[str, Node | None]:
    """Outermost first. Nothing may be seen to use the first."""
    entries: dict[str, Node | None] = {}
    for before, leg in zip((None, *way.legs), way.legs, strict=False):
        if leg.role is not None:
            entries.setdefault(leg.role, before.steps[-1] if before else None)
    return entries


def _read(context: Context, loader: Way) -> list[Layer]:
    """Most entries of `vars_files` are plain, and so the same for every host."""
    if "{{" in loader.task.span.text:
        return [loader]
    choices = loading.choices_of(context, loader, lambda _: None)
    return [Written(path, True) for files in choices[:1] for path in files]


def _roles_of_play(context: Context, project: str, play: Node) -> list[str]:
    """Their defaults and variables are there for all its tasks."""
    imports = (trail for trail in tasks.tasks_in(play.source, "import_role") if play in trail)
    roles = _roles_at(context, project, (t[-1] for t in (*select((play,), "roles"), *imports)))
    return _with_dependencies(context, project, roles)


def _roles_at(context: Context, project: str, entries: Iterable[Node]) -> list[str]:
    by_name = context.derived(layout.roles_by_name, project)
    names = (layout.role_named(tasks.role_in(entry)) for entry in entries)
    return [by_name[name] for name in names if name in by_name]


def _with_dependencies(context: Context, project: str, roles: Iterable[str]) -> list[str]:
    """Each after those that it depends on."""
    found: dict[str, None] = {}
    pending = list(roles)[::-1]
    for role in pending:  # from the last, each before its dependencies
        if role not in found:
            found[role] = None
            place = pending.index(role) + 1
            pending[place:place] = context.derived(_dependencies, project, role)[::-1]
    return list(found)[::-1]


def _dependencies(context: Context, project: str, role: str) -> list[str]:
    sources = map(context.source, layout.files_in(context, role, "meta"))
    likely = (source for source in sources if source and _ENTRY.search(source.text))
    entries = (trail[-1] for source in likely for trail in tasks.tasks_in(source, tasks.ROLE_ENTRY))
    return _roles_at(context, project, entries)


def is_prompted(way: Way, name: str) -> bool:
    prompts = select((way.play,), "vars_prompt.name") if way.play else ()
    return any(trail[-1].text == name for trail in prompts)


def is_fact(context: Context, way: Way, name: str) -> bool:
    """Whether an earlier task may set or register it."""
    paths = context.derived(_may_set_facts, way.project).get(name, ())
    return any(
        _sets(other.task, keyword, name) and not way.is_surely_before(other)
        for keyword in ("set_fact", "register") * bool(paths)
        for other in ways.among(
            context, way.project, way.start, map(context.source, paths), keyword
        )
    )


def _sets(task: Node, keyword: str, name: str) -> bool:
    module = tasks.module_of(task, keyword)
    return module is not None and name in (module.text, *tasks.arguments_of(task, module))


def _may_set_facts(context: Context, project: str) -> dict[str, list[str]]:
    """By their look, the files for each name."""
    found = defaultdict(list)
    for source in context.derived(layout.task_files, project):
        assigned = _ASSIGNED.findall(source.text) if source.mentions("set_fact") else ()
        for name in {*assigned, *_REGISTERED.findall(source.text)}:
            found[name].append(source.path)
    return found
