"""Why a schedule is not checked."""

from enum import Enum
from typing import NamedTuple


class Why(Enum):
    TEMPLATED = "templated"
    COMPUTED = "computed"
    NO_VALUE = "variable without a value"
    PAST_LIMIT = "past a limit"
    HOST_UNKNOWN = "host zone unknown"
    ZONE_ELSEWHERE = "zone set elsewhere"
    NOT_MODELLED = "not modelled"
    NOT_UNDERSTOOD = "not understood"
    UNREADABLE = "file partly unreadable"


class Doubt(NamedTuple):
    why: Why
    detail: str = ""

    def __str__(self) -> str:
        return self.detail or self.why.value


TEMPLATED = Doubt(Why.TEMPLATED)
COMPUTED = Doubt(Why.COMPUTED)
HOST_UNKNOWN = Doubt(Why.HOST_UNKNOWN)
