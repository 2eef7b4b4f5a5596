"""What a reader may consult besides its own file."""

from collections.abc import Callable
from typing import Any, TypeVar

from dstlint.base.errors import Unreadable
from dstlint.base.paths import join
from dstlint.base.source import Source
from dstlint.files.trees import Tree
from dstlint.settings.loading import Settings

T = TypeVar("T")
_REMEMBERED = 64  # files are read in path order, so a module or chart is soon done with


class Context:
    def __init__(self, tree: Tree, settings: Settings, *, prefilters: bool = True) -> None:
        self.tree = tree
        self.settings = settings
        self.prefilters = prefilters
        self._memo: dict[tuple[str, str], Any] = {}

    def remember(self, what: str, path: str, compute: Callable[[], T]) -> T:
        key = (what, path)
        value: T = self._memo.pop(key) if key in self._memo else compute()
        self._memo[key] = value
        if len(self._memo) > _REMEMBERED:
            del self._memo[next(iter(self._memo))]
        return value

    def names_in(self, folder: str) -> frozenset[str]:
        return self.remember("names", folder, lambda: frozenset(self.tree.names_in(folder)))

    def source(self, path: str) -> Source | None:
        """Another file. If it cannot be read, that is reported when its own turn comes."""
        try:
            return Source(path, self.tree.read(path))
        except (FileNotFoundError, Unreadable):
            return None

    def module_files(self, folder: str) -> list[str]:
        """The files of a Terraform module."""
        endings = (".tf", ".tofu", ".tf.json", ".tfvars")
        return [
            join(folder, name) for name in sorted(self.names_in(folder)) if name.endswith(endings)
        ]
