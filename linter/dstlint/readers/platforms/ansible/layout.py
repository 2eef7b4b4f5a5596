"""Where the roles, plays and variables of an Ansible project are."""

import re
from collections.abc import Collection

from dstlint.base import lazy
from dstlint.base.paths import folder_of, is_within, join, name_of
from dstlint.base.source import Source
from dstlint.readers.core.context import Context

YAML = (".yml", ".yaml")
VARIABLES_FILE = r"(?:group|host)_vars/[^/]+(?:/[^/]+)?"
# These may list hosts, as may any file without an ending that stands beside `group_vars`.
HOSTS_FILE = (
    r"(?:(?:[^/]*[._-])?(?:hosts|inventory)(?:[_-][^/.]*)?|production|staging"
    r"|inventor(?:y|ies)/(?:[^/]+/)?[^/.]+(?:\.\w+(?=\.))?)(?:\.(?:ya?ml|ini))?|[^/]+\.ini"
)
_ROLE_PART = lazy.regex(r"(?<![^/])(?:tasks|handlers|defaults|vars|templates|files|meta)/")
_PLAY = lazy.regex(r"(?m)^(?:- +|  )hosts:")
_PROJECT_PART = lazy.regex(r"(?<![^/])(?:roles|playbooks?|inventor(?:y|ies)|(?:group|host)_vars)/")
_LIST = lazy.regex(r"(?:\s*+(?:#[^\n]*+|---))*+\s*+[-\[]")
_TESTS = lazy.regex(r"(?<![^/])(?:molecule|tests?|\.\w+)/")
_SIGNS = frozenset(
    "ansible.cfg group_vars host_vars inventories inventory playbook.yml playbooks roles"
    " site.yml".split()
)
_BEARING_WORDS = (
    *(b"hosts:", b"import_", b"include", b"dependencies:"),
    *(b"timezone:", b"set_fact:", b"register:"),
)


def role_of(context: Context, path: str) -> str | None:
    for part in reversed(list(_ROLE_PART.finditer(path))):
        folder = path[: part.start()].rstrip("/")
        tasks = context.names_in(join(folder, "tasks"))
        if name_of(folder_of(folder)) == "roles" or tasks & {"main.yml", "main.yaml"}:
            return folder
    return None


def project_of(context: Context, path: str) -> str:
    if part := _PROJECT_PART.search(path):
        return path[: part.start()].rstrip("/")
    role, part = role_of(context, path), _ROLE_PART.search(path)
    return (
        role if role is not None else path[: part.start()].rstrip("/") if part else folder_of(path)
    )


def files_in(context: Context, role: str, part: str, name: str = "main") -> list[str]:
    """Such as `vars/main.yml`, or the files of `vars/main/`."""
    return context.derived(_files_called, join(role, part), name)


def _files_called(context: Context, folder: str, name: str) -> list[str]:
    starts = (f"{folder}/{stem_of(name)}.", f"{folder}/{name}/")
    return [p for p in context.files_under(folder) if p.startswith(starts) and p.endswith(YAML)]


def stem_of(name: str) -> str:
    return name.removesuffix(".yml").removesuffix(".yaml")


def role_named(written: str) -> str:
    """A role may be named by its path, or with its collection."""
    name = name_of(written.rstrip("/"))
    return name.rpartition(".")[2] if name.count(".") == 2 else name


def roles_by_name(context: Context, project: str) -> dict[str, str]:
    paths = context.files_named(r"roles/[^/]+/(?:defaults|vars|meta)/main[^/]*(?:/[^/]+)?")
    roles = (re.sub(r"/(?:defaults|vars|meta)/main.*", "", path) for path in paths)
    return {name_of(role): role for role in roles if is_within(role, project)}


def is_playbook(source: Source) -> bool:
    return source.mentions("hosts:") and _PLAY.search(source.text) is not None


def is_list(source: Source) -> bool:
    """Of plays or tasks, and so no file of variables."""
    return _LIST.match(source.text) is not None


def is_meta(path: str) -> bool:
    return name_of(folder_of(path)) == "meta"


def is_of_project(path: str, project: str) -> bool:
    return is_within(path, project) and not _TESTS.search(path, len(project))


def task_files(context: Context, project: str) -> list[Source]:
    """Those that may lead to other tasks, or set something for them."""
    paths = (p for p in context.files_holding(YAML, _BEARING_WORDS) if is_of_project(p, project))
    sources = filter(None, map(context.source, paths))
    return [source for source in sources if is_list(source) or is_meta(source.path)]


def users(context: Context, path: str) -> Collection[str]:
    project = project_of(context, path)
    return context.derived(_with_jobs, project) if _is_used(context, project, path) else ()


def _is_used(context: Context, project: str, path: str) -> bool:
    source = context.source(path)
    if role_of(context, path) is not None or (source and source.parsed(is_playbook)):
        return True
    if _SIGNS.isdisjoint(context.names_in(project)):
        return False
    if folder_of(path) != project or re.fullmatch(rf"{HOSTS_FILE}|ansible\.cfg", name_of(path)):
        return True
    return any(each.mentions(name_of(path)) for each in context.derived(task_files, project))


def _with_jobs(context: Context, project: str) -> list[str]:
    installed = context.files_named(r"(?:files|templates)/.*(?:cron|\.timer).*")
    tasks = context.files_holding(YAML, (b"cron:",))
    return [path for path in (*tasks, *installed) if is_within(path, project)]
