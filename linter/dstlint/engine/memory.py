"""Results that are kept for as long as nothing that they were worked out from changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

Result = TypeVar("Result")
MISSING: Any = object()


class Memory:
    def __init__(self) -> None:
        self.kept: dict[Hashable, Any] = {}
        self._needs: dict[Hashable, set[Hashable]] = {}
        # Most runs forget nothing, so who needs a key is worked out only when that is asked.
        self._users: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._not_filed: list[tuple[Hashable, set[Hashable]]] = []
        self._needed_now: set[Hashable] | None = None

    def recalled(self, key: Hashable) -> Any:
        """MISSING if it has to be worked out."""
        if self._needed_now is not None:
            self._needed_now.add(key)
        return self.kept.get(key, MISSING)

    def worked_out(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        needs: set[Hashable] = set()
        outer, self._needed_now = self._needed_now, needs
        try:
            result = self.kept[key] = compute()
        finally:  # after an error too, since whoever catches it depends on its causes
            self._needed_now = outer
            self._not_filed.append((key, needs))
        return result

    def depend_on(self, key: Hashable) -> None:
        if self._needed_now is not None:
            self._needed_now.add(key)

    def forget(self, keys: Iterable[Hashable]) -> None:
        """These, and all that was worked out from them."""
        while self._not_filed:
            user, needs = self._not_filed.pop()
            self._needs.setdefault(user, set()).update(needs)
            for need in needs:
                self._users[need].add(user)
        outdated = list(keys)
        for key in outdated:
            self.kept.pop(key, None)
            outdated += self._users.pop(key, ())
            for need in self._needs.pop(key, ()):
                self._users.get(need, set()).discard(key)
