"""How grave a finding is."""

from enum import IntEnum


class Level(IntEnum):
    NOTE = 0
    WARNING = 1
    ERROR = 2

    def __str__(self) -> str:
        return self.name.lower()
