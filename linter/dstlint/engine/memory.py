"""Results that are kept for as long as nothing that they were worked out from changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

Result = TypeVar("Result")
_MISSING: Any = object()


class Memory:
    def __init__(self) -> None:
        self.kept: dict[Hashable, Any] = {}
        self._users: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._needs: dict[Hashable, list[Hashable]] = defaultdict(list)
        self._in_progress: list[Hashable] = []

    def result(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        self.depend_on(key)
        result: Result = self.kept.get(key, _MISSING)
        if result is _MISSING:
            self._in_progress.append(key)
            try:
                result = self.kept[key] = compute()
            finally:
                self._in_progress.pop()
        return result

    def depend_on(self, key: Hashable) -> None:
        if self._in_progress and (user := self._in_progress[-1]) not in self._users[key]:
            self._users[key].add(user)
            self._needs[user].append(key)

    def forget(self, keys: Iterable[Hashable]) -> None:
        """These, and all that was worked out from them."""
        outdated = list(keys)
        for key in outdated:
            self.kept.pop(key, None)
            outdated += self._users.pop(key, ())
            for need in self._needs.pop(key, ()):
                self._users.get(need, set()).discard(key)
