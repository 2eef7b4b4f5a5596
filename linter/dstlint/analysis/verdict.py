"""What a rule says."""

from collections.abc import Iterable
from typing import NamedTuple

from dstlint.base.source import Span
from dstlint.model.level import Level
from dstlint.schedulers.traits import Outcome
from dstlint.times.units import Instant, Wall


class Event(NamedTuple):
    """A local time, and the runs that the scheduler makes for it."""

    wall: Wall
    outcome: Outcome
    instants: tuple[Instant, ...] = ()
    certain: bool = True


class Proposal(NamedTuple):
    """A change that may cure a finding. It is shown only after it has been simulated."""

    wording: str
    expression: str | None = None
    zone: str | None = None
    scheduler: str | None = None
    is_automatic: bool = True  # `fix` may apply it
    moves: tuple[tuple[int, int], ...] = ()  # each minute of the day that moves, and by how much


class Verdict(NamedTuple):
    """A rule's word on one job or flaw."""

    level: Level
    message: str
    advice: tuple[str, ...] = ()  # alternatives
    events: tuple[Event, ...] = ()
    proposals: Iterable[Proposal] = ()  # best first; drawn only until one holds
    otherwise: Iterable[str] = ()  # advice for when no proposal holds
    accept: str = ""  # the declaration of today's behaviour
    is_harmless: bool = False  # the scheduler copes, so the declaration is the remedy
    span: Span | None = None  # where the fault is in a zone, and not in the expression
