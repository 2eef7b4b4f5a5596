"""What a reader may consult besides its own file, the platforms within documents included."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from dstlint.base.source import Source
from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Declaration, Schedule
from dstlint.readers.core.scene import Scene
from dstlint.settings.values import Settings

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Context(Protocol):
    @property
    def settings(self) -> Settings: ...

    @property
    def recognisers(self) -> Sequence["Recogniser"]: ...

    def source(self, path: str, /) -> Source | None:
        """Another file. If it cannot be read, that is reported when its own turn comes."""

    def names_in(self, folder: str, /) -> frozenset[str]: ...

    def files_under(self, folder: str, /) -> list[str]:
        """The repository's files below a folder, short of the excluded ones."""

    def excludes(self, path: str, /) -> bool: ...

    def files_named(self, pattern: str, /) -> list[str]:
        """Those of the repository's files whose whole name, with any folders before it, matches."""

    def files_holding(self, endings: tuple[str, ...], words: tuple[bytes, ...], /) -> list[str]:
        """Those of the repository's files with one of the endings that hold one of the words."""

    def locate(self, folder: str, reference: str, /) -> str | None:
        """Where a relative path leads from a folder; None if that is out of the checkout."""

    def declared(self, source: Source, /) -> Declaration:
        """What holds for every job of a file."""

    def derived(
        self, compute: Callable[["Context", *Arguments], Result], /, *arguments: *Arguments
    ) -> Result:
        """`compute(self, *arguments)`, kept for as long as no file that it read changes."""


class Place(Enum):
    DOCUMENT = auto()
    MAPPING = auto()
    TEXT = auto()  # a block, or a string that may hold a crontab's line


class Recogniser(NamedTuple):
    """A platform within YAML or JSON. `read` gives None for a node that is not its own."""

    title: str  # empty for a kind of document that holds no job
    place: Place
    keys: tuple[str, ...]  # one of which the node has; none for any node
    read: Callable[[Context, Trail, Scene], Iterable[Schedule] | None]
    file: str = ""  # a pattern for the path, in lower case
    words: tuple[bytes, ...] = ()  # which let such a file through, whatever its values look like
