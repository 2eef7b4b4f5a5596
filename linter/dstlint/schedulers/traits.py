"""The terms in which a scheduler is described."""

from collections.abc import Callable
from enum import Enum, StrEnum
from typing import Literal, NamedTuple

from dstlint.expressions.grammars import Grammar
from dstlint.expressions.patterns import Calendar
from dstlint.times.zones import Transition


class Gap(Enum):
    SKIP = "skipped"
    CATCH_UP = "each run is made up when the gap ends"
    END = "one run when the gap ends"
    SHIFT = "late by the length of the gap"
    SHIFT_BACK = "early by the length of the gap"
    UNKNOWN = "not known"


class Overlap(Enum):
    FIRST = "first pass"
    SECOND = "second pass"
    BOTH = "both passes"
    UNKNOWN = "not known"


class Clock(Enum):
    """Whose clock a schedule follows when it states no zone."""

    HOST = "host"
    CLUSTER = "UTC (assumed)"
    UTC = "UTC"
    UNKNOWN = "not known"


class Outcome(StrEnum):
    ON_TIME = "on-time"
    SKIPPED = "skipped"  # its time does not exist
    MOVED = "moved"
    MERGED = "merged"  # its time does not exist, and another run stands in for it
    FIRST = "first"
    SECOND = "second"
    DOUBLED = "doubled"
    LOST = "lost"  # its time exists, and yet it does not run
    EXTRA = "extra"  # a run that the expression does not ask for
    STOPPED = "stopped"
    UNKNOWN = "unknown"
    DRIFTED = "drifted"


class Slot(NamedTuple):
    """A wall time, and the runs that the scheduler makes for it."""

    wall: int
    outcome: Outcome
    instants: tuple[int, ...] = ()


class Night(NamedTuple):
    """What one transition does to one schedule: the slots that do not simply run on time."""

    transition: Transition
    slots: tuple[Slot, ...]
    certain: bool = True


class Case(NamedTuple):
    """Behaviour that replaces the usual one for some expressions or transitions."""

    when: str
    applies: Callable[[Calendar, Transition], bool]
    gap: Gap
    overlap: Overlap


class Scheduler(NamedTuple):
    name: str
    title: str
    grammar: Grammar
    clock: Clock
    gap: Gap
    overlap: Overlap
    evidence: Literal["recorded", "documented", "unknown"]
    source: str
    cases: tuple[Case, ...] = ()
    split_zone: Callable[[str], tuple[str, str | None]] | None = None
    refuses_inline_zone: bool = False
    # "iana": exact names only. "offsets": also +09:00. "posix": also UTC+9, meaning west.
    # "unstated": IANA names work, and what else does is not documented.
    zone_names: Literal["iana", "offsets", "posix", "unstated"] = "unstated"
    has_zones: bool = True
    refusals_known: bool = True  # whether what our grammar refuses is known to be refused
    interval_keeps_hour: bool = False
    # Its search for the next run departs from `gap` and `overlap` at unusual transitions.
    strays: Callable[[Transition], bool] | None = None
    quirk: Literal["robfig", "systemd", "fugit"] | None = None

    @property
    def is_utc_only(self) -> bool:
        return self.clock is Clock.UTC and not self.has_zones
