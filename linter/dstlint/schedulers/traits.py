"""The terms in which a scheduler is described."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple

from dstlint.expressions.grammars import Grammar
from dstlint.expressions.patterns import Calendar
from dstlint.schedulers.clocks import Clock
from dstlint.times.units import HOUR, Instant, Wall
from dstlint.times.zones import Transition, Zone


class Gap(Enum):
    SKIP = "skipped"
    CATCH_UP = "each run is made up when the gap ends"
    END = "one run when the gap ends"
    SHIFT = "late by the length of the gap"
    SHIFT_ALL = "each run is late by the length of the gap"
    SHIFT_BACK = "early by the length of the gap"
    UNKNOWN = "not known"


class Overlap(Enum):
    FIRST = "first pass"
    SECOND = "second pass"
    BOTH = "both passes"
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

    wall: Wall
    outcome: Outcome
    instants: tuple[Instant, ...] = ()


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


class ZoneNames(Enum):
    """The names that a scheduler takes beside those of tzdata."""

    EXACT = auto()  # none
    GO = auto()  # Local, for the machine's own
    SYSTEMD = auto()  # utc, and the abbreviations of the host's own zone
    OFFSETS = auto()  # +09:00, and perhaps more
    POSIX = auto()  # UTC+9, meaning west
    UNSTATED = auto()


class CronTz(Enum):
    """What `CRON_TZ` in a crontab covers."""

    BELOW = auto()  # the lines below it; protection against a change still follows the host
    WHOLE_FILE = auto()


class BadLine(Enum):
    """What a daemon does with a crontab that has a line which it cannot read."""

    IGNORES_FILE = "ignores the whole file"
    DROPS_LINE = "drops that line"
    DOES_NOT_START = "does not start"
    RUNS_WHAT_IT_READ = "logs an error and may run the job at other times"


class Holds(Enum):
    """What a scheduler's expressions stand for."""

    RUNS = auto()
    WINDOWS = auto()  # the minutes in which it may work
    EDGES = auto()  # the start or the end of a window


class InlineZone(NamedTuple):
    """A zone within the expression."""

    split: Callable[[str], tuple[str, str | None]]
    join: Callable[[str, str], str] | None = None  # None where we would not write one
    is_refused: bool = False


class Search(NamedTuple):
    """A model of the scheduler's own search for the next run."""

    night: Callable[[Calendar, Zone, Transition], Night]
    reach: int  # how long after a transition its effect can show
    is_always_needed: bool = False  # otherwise the policies do for an ordinary transition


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
    inline_zone: InlineZone | None = None
    zone_names: ZoneNames = ZoneNames.UNSTATED
    has_zones: bool = True
    zone_setting: str = ""  # what sets the zone of all its jobs, where they have none of their own
    successor: "Scheduler | None" = None  # its vendor's alternative that takes a zone
    cron_tz: CronTz | None = None
    on_bad_line: BadLine | None = None  # set for the daemons that read crontabs
    refusals_known: bool = True  # whether what our grammar refuses is known to be refused
    interval_keeps_hour: bool = False
    is_unknown: bool = False
    holds: Holds = Holds.RUNS
    cuts_at_percent: bool = False  # it ends a command at the first `%`

    unzoned: "Scheduler | None" = None  # how it treats a job on its own process's clock
    upgrade: str = ""  # the release that cures its faults
    flaw: str = ""  # a recorded fault that its policies do not tell
    # Its search for the next run departs from `gap` and `overlap` at these transitions.
    strays: Callable[[Transition], bool] | None = None
    strays_under_negative_dst: bool = False  # and at any in a zone whose standard time is summer's
    stray_reach: int = 26 * HOUR  # how far from such a transition
    search: Search | None = None
    quirk: Callable[[Night, Calendar, Zone], Night] | None = None  # applied on top of the policies

    @property
    def is_utc_only(self) -> bool:
        return self.clock is Clock.UTC and not self.has_zones
