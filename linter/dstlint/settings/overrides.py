"""The `[[override]]` tables, filed so that a job is compared only with those that may fit it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from dstlint.model.schedule import Declaration

_WILDCARD = r"[*?\[\\!]|^\s|\s$"


class Override(NamedTuple):
    patterns: tuple[str, ...]
    matches: Callable[[str], bool] | None
    names: tuple[str, ...]
    declaration: Declaration

    def fits(self, path: str, name: str | None) -> bool:
        is_named = not self.names or (
            name is not None and any(fnmatchcase(name, n) for n in self.names)
        )
        return is_named and (self.matches is None or self.matches(path))


class Overrides:
    def __init__(self, tables: Sequence[Override] = ()) -> None:
        self._tables = tables
        self._by_word: dict[str, list[int]] = defaultdict(list)  # "" for those that any job may fit
        uses = Counter(word for table in tables for each in table.patterns for word in _words(each))
        for number, table in enumerate(tables):
            words = {min(_words(each), key=uses.__getitem__, default="") for each in table.patterns}
            if table.names and not any(re.search(_WILDCARD, name) for name in table.names):
                words = set(table.names)
            for word in words or {""}:
                self._by_word[word].append(number)

    def __len__(self) -> int:
        return len(self._tables)

    def declared(self, path: str, name: str | None) -> Declaration:
        """For a job, or without a name for every job of a file. A later table wins."""
        words = ("", name or "", *path.split("/"))
        declaration = Declaration()
        for number in sorted({n for word in words for n in self._by_word.get(word, ())}):
            if self._tables[number].fits(path, name):
                declaration = declaration.then(self._tables[number].declaration)
        return declaration


def _words(pattern: str) -> list[str]:
    """The names that a path must have among its parts, to match."""
    return [
        part for part in pattern.split("/") if part.strip(".") and not re.search(_WILDCARD, part)
    ]
