"""What a reader is."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from dstlint.base.source import Source
from dstlint.documents import templates
from dstlint.model.schedule import Reading
from dstlint.readers.core.context import Context

Sieve = Callable[[str, bytes], bool]


class Files(NamedTuple):
    """Paths in lower case: those with one of the endings, and those that the pattern finds."""

    endings: tuple[str, ...] = ()  # a template's own ending may follow
    pattern: str = ""  # for the file's name, with its folder's before it
    words: tuple[str, ...] = ()  # it needs one of them within a name; a quicker first test
    never: frozenset[str] = frozenset()  # endings that the pattern does not count for

    def names(self, tail: str, endings: tuple[str, ...]) -> bool:
        """Whether the pattern finds the file."""
        return endings[0] not in self.never and re.search(self.pattern, tail) is not None


def endings_of(name: str) -> tuple[str, ...]:
    """The ending, and before a template's the one of what it renders."""
    stem, _, ending = name.rpartition(".")
    if ending in templates.EXTENSIONS and "." in stem:
        return stem.rpartition(".")[2], ending
    return (ending if stem else "",)


class Reader(NamedTuple):
    title: str  # in Markdown, for docs/formats.md
    files: Files
    # None for a file that holds no schedule itself, and only bears on those of other files.
    read: Callable[[Context, Source], Reading] | None
    sieve: Sieve = lambda _path, _data: True  # False only where `read` would find nothing
    claims: Callable[[Context, str], bool] | None = None  # else the file goes to a later reader
    users: Callable[[Context, str], Collection[str]] | None = None  # whose jobs may depend on it
    is_code: bool = False  # and so not read among tests or vendored files
    content: str = ""  # a pattern that tells it in a stream, which has no name to go by
    is_sure: Callable[[str], bool] = lambda _: True  # that a file of this name is of its kind
