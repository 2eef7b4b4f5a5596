"""Where the roles, plays and variables of an Ansible project are."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import folder_of, is_within, join, name_of
from dstlint.base.source import Source
from dstlint.documents.nodes import Node, descendants, select
from dstlint.documents.parsers import objects_in
from dstlint.readers.core.context import Context

YAML = (".yml", ".yaml")
_ROLE_PART = lazy.regex(r"(?<![^/])(?:tasks|handlers|defaults|vars|templates|files)/")
_INVENTORY_FILE = r"(?:group|host)_vars/[^/]+(?:/[^/]+)?"
_PLAY = lazy.regex(r"(?m)^(?:- +|  )hosts:")
_PROJECT_PART = lazy.regex(r"(?<![^/])(?:roles|playbooks?|inventor(?:y|ies)|(?:group|host)_vars)/")


class Use(NamedTuple):
    """A role in a play, or the play's own tasks."""

    play: Node | None
    role: str | None
    entry: Node | None = None  # which may give the role parameters


def role_of(context: Context, path: str) -> str | None:
    for part in reversed(list(_ROLE_PART.finditer(path))):
        folder = path[: part.start()].rstrip("/")
        tasks = context.names_in(join(folder, "tasks"))
        if tasks and (name_of(folder_of(folder)) == "roles" or tasks & {"main.yml", "main.yaml"}):
            return folder
    return None


def project_of(context: Context, path: str) -> str:
    part, role = _PROJECT_PART.search(path), role_of(context, path)
    return path[: part.start()].rstrip("/") if part else folder_of(path) if role is None else role


def files_in(context: Context, role: str, part: str) -> list[str]:
    return context.derived(_yaml_under, join(role, part))


def _yaml_under(context: Context, folder: str) -> list[str]:
    return [path for path in context.files_under(folder) if path.endswith(YAML)]


def inventories(context: Context, project: str) -> dict[str, dict[str, list[str]]]:
    """For each folder that has `group_vars` or `host_vars`, the files of each group and host."""
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path in context.files_named(_INVENTORY_FILE):
        if is_within(path, project) and "/molecule/" not in f"/{path}":
            folder, kind, rest = re.split(r"(?<![^/])((?:group|host)_vars/)", path, maxsplit=1)
            name = re.sub(r"\.(?:ya?ml|json)$", "", rest.partition("/")[0])
            found[folder.rstrip("/")][kind + name].append(path)
    return found


def _playbooks(context: Context, project: str) -> list[Source]:
    paths = (p for p in context.files_holding(YAML, (b"hosts:",)) if is_within(p, project))
    return [
        source
        for source in map(context.source, paths)
        if source and _PLAY.search(source.text)
        if not re.search(r"(?<![^/])(?:molecule|tests?)/", source.path.removeprefix(project))
    ]


def _roles(context: Context, project: str) -> dict[str, str]:
    tasks = context.files_named(r"roles/[^/]+/tasks/[^/]+")
    roles = (folder_of(folder_of(path)) for path in tasks if is_within(path, project))
    return {name_of(role): role for role in roles}


def uses_in(context: Context, project: str, play: Node) -> list[Use]:
    """Of the roles that are in the repository, with those that they depend on or include."""
    roles = context.derived(_roles, project)
    found, seen = [Use(play, None)], set()
    for use in found:
        for entry, name in _role_entries(context, use):
            role = roles.get(name_of(name))
            if role is not None and entry not in seen:
                seen.add(entry)
                found.append(Use(play, role, entry))
    return found


def _role_entries(context: Context, use: Use) -> Iterator[tuple[Node, str]]:
    if use.role is None:
        listing = [use.play] if use.play else []
    else:
        metas = map(context.source, files_in(context, use.role, "meta"))
        listing = [root for source in metas for root in objects_in(source)]
    for root in listing:
        for *_, entry in select((root,), "roles|dependencies"):
            yield entry, entry.text or entry.text_at("role|name")
    for task, module in tasks_of(context, use, "_role"):
        yield task, module.text_at("name")


def tasks_of(context: Context, use: Use, ending: str) -> list[tuple[Node, Node]]:
    """Each task whose module's name has this ending, and that module's arguments."""
    if use.role is not None:
        return context.derived(_tasks_of_role, use.role, ending)
    is_likely = use.play and use.play.source.mentions(ending)
    return list(_tasks_in([use.play] if use.play and is_likely else [], ending))


def _tasks_of_role(context: Context, role: str, ending: str) -> list[tuple[Node, Node]]:
    sources = filter(None, map(context.source, files_in(context, role, "tasks")))
    roots = [root for s in sources if s.mentions(f"{ending}:") for root in objects_in(s)]
    return list(_tasks_in(roots, ending))


def _tasks_in(roots: list[Node], ending: str) -> Iterator[tuple[Node, Node]]:
    for node in (node for root in roots for node in descendants(root)):
        task = node.parent
        is_task = task and task.parent and task.parent.items and "hosts" not in task.fields
        if task and is_task and node.key.endswith(ending):
            yield task, node


def uses_of(context: Context, project: str, role: str) -> list[Use]:
    return context.derived(_uses_of, project, role) or [Use(None, role)]


def _uses_of(context: Context, project: str, role: str) -> list[Use]:
    """Only the playbooks that name it, or a role that leads to it, are parsed."""
    names, leading_to = [name_of(role)], context.derived(_leading_to, project)
    for name in names:
        names += leading_to.get(name, set()).difference(names)
    return [
        use
        for source in context.derived(_playbooks, project)
        if any(map(source.mentions, names))
        for root in objects_in(source)
        for play in root.items
        if "hosts" in play.fields
        for use in context.derived(uses_in, project, play)
        if use.role == role
    ]


def _leading_to(context: Context, project: str) -> dict[str, set[str]]:
    """By name, the roles that depend on a role or include it."""
    found = defaultdict(set)
    for name, role in context.derived(_roles, project).items():
        for _, inner in _role_entries(context, Use(None, role)):
            found[name_of(inner)].add(name)
    return found


def users(context: Context, path: str) -> Collection[str]:
    """A play, a role or an inventory's variables may bear on any job of the project."""
    if role_of(context, path) is None and not re.search(rf"(?:^|/){_INVENTORY_FILE}$", path):
        source = context.source(path)
        if not (source and "hosts:" in source.text and _PLAY.search(source.text)):
            return ()
    return context.derived(_with_jobs, project_of(context, path))


def _with_jobs(context: Context, project: str) -> list[str]:
    installed = context.files_named(r"(?:files|templates)/.*(?:cron|\.timer).*")
    tasks = context.files_holding(YAML, (b"cron:",))
    return [path for path in (*tasks, *installed) if is_within(path, project)]
