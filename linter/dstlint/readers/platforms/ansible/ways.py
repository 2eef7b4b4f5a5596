"""How Ansible comes to a task: from a play, through roles and included files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.paths import folder_of, is_within, join, name_of
from dstlint.base.source import Source
from dstlint.documents.nodes import Node, Trail
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.ansible import layout, tasks

OWN_FOLDER = lazy.regex(r"^\{\{ *(?:playbook_dir|role_path) *\}\}/")
_INCLUDES = ("include_tasks", "import_tasks", "include")
_RANKS = {"vars_files": -4, "dependencies": -3, "pre_tasks": -2, "roles": -1}
_RANKS |= {"post_tasks": 1, "handlers": 2}


class Leg(NamedTuple):
    """The part of a way that lies in one file. It ends with a task, or with a role's entry."""

    path: str
    role: str | None
    steps: Trail = ()
    is_linked: bool = True  # the leg before it is sure to lead here


class Way(NamedTuple):
    project: str
    legs: tuple[Leg, ...]
    play: Node | None = None
    imports: tuple[Node, ...] = ()  # of the playbook, outermost first, if they give it variables
    is_cut: bool = False  # a limit hides where it starts

    @property
    def start(self) -> Node | str:
        """The play, or else the role or file that nothing is seen to use."""
        first = self.legs[0]
        return self.play or (first.path if first.role is None else first.role)

    @property
    def steps(self) -> list[Node]:
        return [step for leg in self.legs for step in leg.steps]

    @property
    def task(self) -> Node:
        return self.legs[-1].steps[-1]

    @property
    def order(self) -> list[tuple[int, int]]:
        """Within its play. One that ends in no task comes after its role's tasks."""
        return [*((_RANKS.get(step.key, 0), step.start) for step in self.steps), (3, 0)]

    def is_surely_before(self, other: "Way") -> bool:
        return self.order <= other.order and all(leg.is_linked for leg in self.legs + other.legs)

    def ending(self, steps: Trail) -> "Way":
        return self._replace(legs=(*self.legs[:-1], self.legs[-1]._replace(steps=steps)))


def ways_to(context: Context, project: str, trail: Trail, play: Node | None = None) -> list[Way]:
    """From this play, or from anywhere."""
    path = trail[0].source.path
    if not (own := _play_in(trail)):
        return [way.ending(trail[1:]) for way in context.derived(ways_into, project, path, play)]
    legs = (Leg(path, None, trail[trail.index(own) + 1 :]),)
    imports = context.derived(_imports, project, path) if play in (None, own) else ()
    return [Way(project, legs, own, each) for each in imports]


def _play_in(trail: Trail) -> Node | None:
    return next((node for node in trail if "hosts" in node.fields), None)


def ways_into(context: Context, project: str, path: str, play: Node | None) -> list[Way]:
    """To a file that is no playbook. They are traced backwards, so few other files are parsed."""
    own = Leg(path, layout.role_of(context, path))
    found: list[Way] = []
    pending: list[tuple[Leg, ...]] = [(own,)]
    for first, *rest in pending:
        links, is_linked = _links(context, project, first, play)
        legs = (first._replace(is_linked=is_linked), *rest)
        links = [link for link in links if all(link[0].source.path != leg.path for leg in legs)]
        if not (links or play):
            found.append(Way(project, legs))
        for link in links:
            if _play_in(link):
                ways = ways_to(context, project, link, play)
                found += (way._replace(legs=(*way.legs, *legs)) for way in ways)
            else:
                holder = link[0].source.path
                pending.append((Leg(holder, layout.role_of(context, holder), link[1:]), *legs))
        if len(pending) + len(found) > limits.WAYS or len(legs) > limits.EVALUATION_DEPTH:
            return [Way(project, (own,), play, is_cut=True)]
    return found


def _links(context: Context, project: str, leg: Leg, play: Node | None) -> tuple[list[Trail], bool]:
    """The tasks and entries that lead to a file, and whether they are sure to."""
    if leg.role is None:
        return context.derived(_includes, project, leg.path, None)
    name = name_of(leg.role)
    entries = [
        trail
        for source in context.derived(_naming_role, project, name)
        for is_playbook in [source.parsed(layout.is_playbook)]
        if not (play and is_playbook) or source is play.source
        for trail in source.parsed(_entries).get((name, play if is_playbook else None), ())
    ]
    if not is_within(leg.path, join(leg.role, "tasks")) or (play and not entries):
        return entries, True
    file = layout.stem_of(leg.path.removeprefix(join(leg.role, "tasks/")))
    starting = [each for each in entries if _first_file(each[-1]) == file]
    includes, is_named = context.derived(_includes, project, leg.path, leg.role)
    if starting or (file == "main" and not entries):
        return [*starting, *includes * is_named], True
    return includes or entries, is_named and bool(includes)


def _first_file(entry: Node) -> str:
    return layout.stem_of(tasks.option_of(entry, "tasks_from") or "main")


def _mentioning(context: Context, project: str, word: str) -> list[Source]:
    return [s for s in context.derived(layout.task_files, project) if word in s.text]


def _naming_role(context: Context, project: str, name: str) -> list[Source]:
    """By their look, since a role's name is often a common word."""
    value = (
        rf"""{re.escape(name)}(?<![\w-]{re.escape(name)})/?["']?(?:[ \t]*+"""
        rf"""(?:[,\]}}#\r\n]|\Z)| +\w+=)"""
    )
    sources = (*context.derived(_mentioning, project, "role"), *context.derived(_metas, project))
    likely = (source for source in dict.fromkeys(sources) if name and name in source.text)
    return [source for source in likely if re.search(value, source.text)]


def _metas(context: Context, project: str) -> list[Source]:
    return [s for s in context.derived(layout.task_files, project) if layout.is_meta(s.path)]


def _entries(source: Source) -> dict[tuple[str, Node | None], list[Trail]]:
    """By the role's name, in all the file and in each play."""
    found = defaultdict(list)
    for trail in tasks.tasks_in(source, tasks.ROLE_ENTRY, "include_role", "import_role"):
        for play in {None, _play_in(trail)}:
            found[layout.role_named(tasks.role_in(trail[-1])), play].append(trail)
    return found


def _includes(
    context: Context, project: str, path: str, role: str | None
) -> tuple[list[Trail], bool]:
    """Those that name the file, or else those whose template may. Also which of the two."""

    def naming(word: str) -> Iterator[tuple[Trail, str]]:
        for source in context.derived(_including, project, role or ""):
            if source.path != path and source.mentions(word):
                yield from _included_by(source)

    def leads_here(trail: Trail, name: str) -> bool:
        if "{{" not in name and name_of(name) != name_of(path):
            return False
        folders = (folder_of(trail[0].source.path), *([project] if role is None else [role]))
        places = (context.locate(f, name) for top in folders for f in (top, join(top, "tasks")))
        return any(place and fnmatchcase(path, tasks.pattern_of(place)) for place in places)

    named = [t for t, name in naming(name_of(path)) if "{{" not in name and leads_here(t, name)]
    if named or role is None or layout.stem_of(name_of(path)) == "main":
        return named, True
    return [
        trail for trail, name in naming("{{") if "{{" in name and leads_here(trail, name)
    ], False


def _including(context: Context, project: str, folder: str) -> list[Source]:
    sources = context.derived(layout.task_files, project)
    own = (source for source in sources if source.path.startswith(join(folder, "")))
    return [source for source in own if source.mentions("_tasks:") or source.mentions("include:")]


def _included_by(source: Source) -> Iterator[tuple[Trail, str]]:
    for trail in tasks.tasks_in(source, *_INCLUDES):
        module = tasks.module_of(trail[-1], *_INCLUDES)
        if file := module and tasks.file_of(trail[-1], module):
            yield trail, OWN_FOLDER.sub("", re.sub(r" \w+=.*", "", file.text or ""))


def _imports(context: Context, project: str, path: str) -> list[tuple[Node, ...]]:
    """A playbook may also be run by itself."""
    pending: list[tuple[str, tuple[Node, ...]]] = [(path, ())]
    seen = {*pending}
    for inner, above in pending:
        for source in context.derived(_mentioning, project, "import_playbook"):
            is_likely = source.mentions(name_of(inner))
            for *_, entry in tasks.tasks_in(source, "import_playbook") if is_likely else ():
                module = tasks.module_of(entry, "import_playbook")
                name = OWN_FOLDER.sub("", (module and module.text) or "")
                outer = source.path, (*[entry] * ("vars" in entry.fields), *above)
                is_new = entry not in above and outer not in seen and len(seen) < limits.WAYS
                if is_new and context.locate(folder_of(source.path), name) == inner:
                    seen.add(outer)
                    pending.append(outer)
    return list(dict.fromkeys(imports for _, imports in pending))


def beside(context: Context, way: Way, module: str) -> list[Way]:
    """To the tasks of the same play that have this module."""
    ways = context.derived(_from_start, way.project, way.start, way.legs[0].path, module)
    return [each for each in ways if each.imports == way.imports]


def _from_start(
    context: Context, project: str, start: Node | str, first_file: str, module: str
) -> list[Way]:
    own = start.source if isinstance(start, Node) else context.source(first_file)
    sources = context.derived(_mentioning, project, f"{module}:")
    return list(among(context, project, start, dict.fromkeys([*sources, own]), module))


def among(
    context: Context, project: str, start: Node | str, sources: Iterable[Source | None], module: str
) -> Iterator[Way]:
    """From one start to the tasks of these files that have the module."""
    play = start if isinstance(start, Node) else None
    for source in sources:
        if not (source and source.mentions(module)):
            continue
        if source.parsed(layout.is_playbook):
            is_reached = play is not None and source is play.source
        else:
            is_reached = bool(context.derived(ways_into, project, source.path, play))
        for trail in tasks.tasks_in(source, module) if is_reached else ():
            yield from (w for w in ways_to(context, project, trail, play) if w.start == start)
