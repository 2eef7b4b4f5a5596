"""The names that a file imports."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

ALL = "*"


class Import(NamedTuple):
    name: str  # in the importing file; ALL for each name of the module
    module: str
    member: str = ""


def _aliased(listing: str) -> Iterator[tuple[str, str]]:
    """Each name in the file, with the one that it has in its module."""
    for entry in re.sub(r"(?:#|//).*", "", listing).split(","):
        words = [word for word in re.findall(r"[\w.*$]+", entry) if word != "type"]
        if words:
            yield words[-1], words[0]


def _python(match: re.Match[str]) -> Iterator[Import]:
    for name, original in _aliased(match[2]):
        if match[1]:
            yield Import(name, match[1], original * (original != ALL))
        else:
            yield (
                Import(*[name.partition(".")[0]] * 2)
                if name == original
                else Import(name, original)
            )


def _javascript(match: re.Match[str]) -> Iterator[Import]:
    whole, _, named = match[1].partition("{")
    for name, original in _aliased(whole):
        yield Import(name, match[2], "" if original == ALL else "default")
    for name, original in _aliased(named):
        yield Import(name, match[2], original)


def _qualified(match: re.Match[str]) -> Iterator[Import]:
    module, _, last = match[1].replace("\\", ".").rpartition(".")
    yield Import(match[2] or last, module, last * (last != ALL))


def _go(match: re.Match[str]) -> Iterator[Import]:
    for alias, path in re.findall(r'(?m)(?:([\w.]+)[ \t]+)?"([^"\n]+)"', match[1]):
        yield Import(alias or re.sub(r"[/.]v[0-9]+$", "", path).rpartition("/")[2], path)


_FORMS: dict[str, tuple[str, Callable[[re.Match[str]], Iterator[Import]]]] = {
    "python": (r"^[ \t]*+(?:from +([\w.]+) +)?import +(\([^)]*+\)|(?:\\\r?\n|[^\n;])++)", _python),
    "javascript": (r"""^(?:import|export)\s([^;"'()=]*?)\bfrom\s*["']([^"'\n]+)""", _javascript),
    "jvm": (r"^import +(?:static +)?([\w.*]+)(?: +as +(\w+))?", _qualified),
    "php": (r"^use +([\w\\]+)(?: +as +(\w+))?;", _qualified),
    "go": (r"^import\s*(\([^)]*+\)|.*)", _go),
}


def imports_in(text: str, language: str) -> list[Import]:
    if language not in _FORMS:
        return []
    pattern, read = _FORMS[language]
    return [found for match in re.finditer(pattern, text, re.M) for found in read(match)]
