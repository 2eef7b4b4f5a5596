"""What the manifests and lock files above a file say of its libraries."""

import re

from dstlint.base.paths import folders_above, join
from dstlint.readers.core.context import Context

MANIFESTS = {
    "python": r"requirements[\w.-]*\.(?:txt|in)|pyproject\.toml|Pipfile|setup\.(?:py|cfg)",
    "javascript": r"package\.json",
    "jvm": r"pom\.xml|build\.gradle(?:\.kts)?",
    "go": r"go\.mod",
    "ruby": r"Gemfile",
    "php": r"composer\.json",
    "c#": r".*\.csproj",
    "elixir": r"mix\.exs",
}
Version = tuple[int, ...]
_NUMBER = r"([0-9]{1,4})\.([0-9]{1,4})\.([0-9]{1,4})"
_LOCKS = {
    "package-lock.json": rf'"(?:node_modules/)?NAME": *\{{\s*"version": *"{_NUMBER}',
    "yarn.lock": rf'(?m)^"?NAME@[^\n]*\n\s+version:? "?{_NUMBER}',
    "pnpm-lock.yaml": rf"(?m)^  '?/?NAME[@/]{_NUMBER}",
    "bun.lock": rf'"NAME": *\["NAME@{_NUMBER}',
}


def manifest_text(context: Context, folder: str, language: str) -> str:
    """Of the nearest folder that has any."""
    for top in folders_above(join(folder, "a")):
        names = (
            name
            for name in sorted(context.names_in(top))
            if re.fullmatch(MANIFESTS[language], name)
        )
        if sources := list(filter(None, (context.source(join(top, name)) for name in names))):
            return "\n".join(source.text for source in sources)
    return ""


def npm_version(context: Context, folder: str, package: str) -> Version | None:
    """The locked one. For a range in the manifest, only the parts that it holds fixed."""
    name, tops = re.escape(package), list(folders_above(join(folder, "a")))

    def search(file: str, pattern: str) -> list[re.Match[str]]:
        sources = (context.source(join(top, file)) for top in tops if file in context.names_in(top))
        return next(filter(None, (list(re.finditer(pattern, s.text)) for s in sources if s)), [])

    wanted = search("package.json", rf'"{name}": *"([~^]?)([0-9]{{1,4}}(?:\.[0-9]{{1,4}})*)')
    asked = tuple(map(int, wanted[0][2].split("."))) if wanted else ()
    fixed = asked[: {"^": 1, "~": 2}.get(wanted[0][1], 3)] if wanted else ()
    for file, pattern in _LOCKS.items():
        locked = (tuple(map(int, m.groups())) for m in search(file, pattern.replace("NAME", name)))
        if fitting := [version for version in locked if version[: len(fixed)] == fixed]:
            return max(fitting)
    return fixed or None
