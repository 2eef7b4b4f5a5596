"""Where an import leads within the repository."""

import re
from collections.abc import Iterator

from dstlint.base.paths import folder_of, folders_above, join, name_of, nearest
from dstlint.documents.code.languages import language_of
from dstlint.readers.core.context import Context
from dstlint.readers.programs.skipping import is_set_aside

_SCRIPT_ENDINGS = ("", ".ts", ".js", ".mjs", ".cjs", ".tsx", "/index.ts", "/index.js")
# A copy of one of these in the repository is still the library.
_LIBRARIES = (
    r"(?:airflow|apscheduler|celery|dagster|prefect|huey|schedule|django|pytz|datetime|os)\b"
)


def files_of(context: Context, importer: str, module: str) -> list[str]:
    """None for a library. A package of Go has several."""
    language = language_of(importer).name
    if language == "go":
        return _go_package(context, importer, module)
    if language == "python":
        candidates = _python(importer, module)
    elif language == "javascript":
        candidates = _javascript(importer, module)
    else:
        return class_files(context, importer, module)
    located = filter(None, (context.locate("", path) for path in candidates))
    found = (
        p for p in located if language_of(p).name and name_of(p) in context.names_in(folder_of(p))
    )
    return next(([path] for path in found if path != importer), [])


def _python(importer: str, module: str) -> Iterator[str]:
    name = module.lstrip(".")
    if dots := len(module) - len(name):
        tops = list(folders_above(importer))[dots - 1 : dots]
    else:
        tops = [] if re.match(_LIBRARIES, name) else _tops(importer)
    for base in (join(top, name.replace(".", "/")).rstrip("/") for top in tops):
        yield from (f"{base}.py", join(base, "__init__.py"))


def _javascript(importer: str, module: str) -> Iterator[str]:
    stem = re.sub(r"\.[cm]?js$", "", module)
    if module.startswith("."):
        bases = [join(folder_of(importer), stem)]
    elif alias := re.match(r"[@~#]/|(?=src/)", stem):
        bases = [join(top, stem[alias.end() :]) for top in _tops(importer)]
    else:
        bases = []
    return (base + ending for base in bases for ending in _SCRIPT_ENDINGS)


def _tops(importer: str) -> list[str]:
    return [top for folder in folders_above(importer) for top in (folder, join(folder, "src"))]


def _go_package(context: Context, importer: str, module: str) -> list[str]:
    for folder in folders_above(importer):
        manifest = context.source(join(folder, "go.mod"))
        if own := manifest and re.search(r"(?m)^module\s+(\S+)", manifest.text):
            inner = module.removeprefix(f"{own[1]}/")
            return [] if inner == module else beside(context, join(folder, f"{inner}/a.go"))
    return []


def beside(context: Context, path: str) -> list[str]:
    """The other files of its package."""
    folder, ending = folder_of(path), f".{path.rpartition('.')[2]}"
    paths = (
        join(folder, name) for name in sorted(context.names_in(folder)) if name.endswith(ending)
    )
    return [other for other in paths if other != path and not is_set_aside(other)]


def class_files(context: Context, user: str, qualified: str) -> list[str]:
    """The file of a class's own name that its package, or else nearness, tells."""
    name = qualified.rpartition(".")[2]
    endings = "java|kt" if language_of(user).name == "jvm" else user.rpartition(".")[2]
    paths = context.derived(_by_stem, endings).get(name.lower(), []) if name[:1].isupper() else []
    if "." in qualified:
        tail = "/".join(qualified.lower().split(".")[-2:])
        paths = [path for path in paths if path.lower().rpartition(".")[0].endswith(tail)]
    closest = nearest((path for path in paths if path != user), user)
    return closest if len(closest) == 1 else []


def _by_stem(context: Context, endings: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in context.files_named(rf"\w+\.(?:{endings})"):
        if not is_set_aside(path):
            found.setdefault(name_of(path).partition(".")[0].lower().replace("_", ""), []).append(
                path
            )
    return found
