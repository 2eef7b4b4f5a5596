"""What the manifests and lock files above a file say of its libraries."""

import re

from dstlint.base.paths import folders_above, join
from dstlint.base.source import Span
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


def npm_version(context: Context, folder: str, package: str) -> tuple[Version, Span | None]:
    """The locked one, and where. For a range in the manifest, the parts that it holds fixed."""
    name, tops = re.escape(package), list(folders_above(join(folder, "a")))

    def search(file: str, pattern: str) -> list[tuple[re.Match[str], Span]]:
        paths = (join(top, file) for top in tops if file in context.names_in(top))
        for source in filter(None, map(context.source, paths)):
            if found := list(re.finditer(pattern, source.text)):
                return [(match, Span(source, *match.span())) for match in found]
        return []

    asked = search("package.json", rf'"{name}": *"([~^]?)([0-9]{{1,4}}(?:\.[0-9]{{1,4}})*)')
    sign, parts = asked[0][0].groups() if asked else ("", "")
    fixed = tuple(map(int, filter(None, parts.split("."))))[: {"^": 1, "~": 2}.get(sign, 3)]
    for file, pattern in _LOCKS.items():
        for match, span in reversed(search(file, pattern.replace("NAME", name))):
            if (version := tuple(map(int, match.groups())))[: len(fixed)] == fixed:
                return version, span
    return fixed, asked[0][1] if asked else None
