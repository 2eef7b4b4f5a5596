"""What an audit finds, as plain values that pass between processes."""

from enum import Enum
from typing import NamedTuple

from dstlint.times.units import Window
from dstlint.times.zones import Transition

Entry = dict[str, object]  # as in the JSON report


class Effect(Enum):
    """Worst first."""

    STOPPED = "can stop"
    LOST = "lost"
    DOUBLED = "doubled"
    EXTRA = "extra run"
    UNKNOWN = "unknown"
    MOVED = "moved"
    DRIFTING = "drifting"
    ONE_PASS = "one pass"
    OFFICE = "moves on the office clock"


RANK = {effect: rank for rank, effect in enumerate(Effect)}
MEANINGS = {
    Effect.STOPPED: "The scheduler fails to work out its next run, and may never run it again.",
    Effect.LOST: "At least one run does not happen.",
    Effect.DOUBLED: "It runs in both passes of the repeated hour.",
    Effect.EXTRA: "It also runs at a time that it does not ask for.",
    Effect.UNKNOWN: (
        "Its time is missing or repeated, and what the scheduler then does is not known."
    ),
    Effect.MOVED: "Its time is missing, and the scheduler runs it at another time that night.",
    Effect.DRIFTING: "It keeps its UTC time, and so leaves the local time that it is meant for.",
    Effect.ONE_PASS: "Its time happens twice, and it runs at only one of the two. Nothing is lost.",
    Effect.OFFICE: "It keeps its UTC time, which is another hour on the clock of --view-zone.",
}


class State(Enum):
    CHECKED = "checked"
    DISABLED = "disabled"
    INVALID = "invalid"
    NOT_CHECKED = "not checked"


class Listed(NamedTuple):
    """A job, or a file that stands for the jobs that it may hold."""

    repository: str
    name: str
    where: str
    state: State
    reason: str = ""  # why it is invalid or not checked
    remedy: str = ""
    scheduler: str = ""
    expression: str = ""
    zone: str = ""
    assumptions: str = ""
    entry: Entry | None = None  # None for a file
    key: object = None
    is_scheduler_assumed: bool = False
    is_zone_assumed: bool = False

    @property
    def shown_scheduler(self) -> str:
        return self.scheduler + " (assumed)" * self.is_scheduler_assumed

    @property
    def shown_zone(self) -> str:
        return self.zone + " (assumed)" * self.is_zone_assumed


class Mark(NamedTuple):
    """One local time of a job, in seconds on the old clock, as if that had not been changed."""

    intended: int
    runs: tuple[int, ...]
    is_lost: bool


class Impact(NamedTuple):
    job: Listed
    effect: Effect
    runs: str  # in words
    accepted: bool
    certain: bool = True
    remedy: str = ""
    total: int = 0  # of the runs affected; 0 for a drift, which affects all
    marks: tuple[Mark, ...] = ()
    events: tuple[Entry, ...] = ()


class Change(NamedTuple):
    transition: Transition
    zone: str
    impacts: list[Impact]


class HandMoved(NamedTuple):
    job: Listed
    moves: list[Entry]
    remedy: str


class Repository(NamedTuple):
    name: str
    files: int
    options: str


class Audit(NamedTuple):
    window: Window
    repositories: list[Repository]
    changes: list[Change]
    jobs: list[Listed]
    files: list[Listed]  # those that are refused, or not fully read
    hand_moved: list[HandMoved] | None  # None unless --history is given
    errors: list[str]
    exit_status: int

    def listed(self, state: State) -> list[Listed]:
        return [each for each in (*self.jobs, *self.files) if each.state is state]


def merged(parts: list[Audit]) -> Audit:
    changes: dict[tuple[Transition, str], dict[object, Impact]] = {}
    for transition, zone, impacts in (change for part in parts for change in part.changes):
        changes.setdefault((transition, zone), {}).update((i.job.key, i) for i in impacts)
    histories = [part.hand_moved for part in parts if part.hand_moved is not None]
    return Audit(
        parts[0].window,
        [repository for part in parts for repository in part.repositories],
        [
            Change(*key, sorted(changes[key].values(), key=lambda i: (RANK[i.effect], i.accepted)))
            for key in sorted(changes)
        ],
        list({job.key: job for part in parts for job in part.jobs}.values()),
        [file for part in parts for file in part.files],
        [job for history in histories for job in history] if histories else None,
        [error for part in parts for error in part.errors],
        max(part.exit_status for part in parts),
    )
