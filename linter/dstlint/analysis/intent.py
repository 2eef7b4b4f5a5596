"""How well a job's runs meet the times that its author states."""

from itertools import pairwise
from typing import NamedTuple

from dstlint.analysis.job import Job
from dstlint.expressions.patterns import Calendar
from dstlint.prose.statements import Statement, statements_in
from dstlint.times.names import offset_in_name
from dstlint.times.units import (
    BOTH_SEASONS,
    DAY,
    HOUR,
    MINUTE,
    MINUTES_A_DAY,
    Instant,
    Window,
    instant_of,
    wall_of,
    weekday_of,
)
from dstlint.times.zones import TZDATA, Zone


class Season(NamedTuple):
    """A stretch in which neither clock changes and the job runs."""

    start: Instant
    end: Instant
    own_offset: int
    place_offset: int

    @property
    def shift(self) -> int:
        """Minutes from the job's clock to the place's."""
        return (self.place_offset - self.own_offset) // MINUTE

    def on_own_clock(self, minute: int) -> int:
        return (minute - self.shift) % MINUTES_A_DAY

    def at_place(self, minute: int) -> int:
        return (minute + self.shift) % MINUTES_A_DAY


class Fit(NamedTuple):
    statement: Statement
    zone: Zone
    seasons: tuple[Season, ...]
    met: tuple[Season, ...]
    is_settled: bool = True  # False where the place could be any of several

    @property
    def is_partial(self) -> bool:
        return 0 < len(self.met) < len(self.seasons)

    @property
    def own_minute(self) -> int:
        """The job's run that meets the time."""
        return self.met[0].on_own_clock(self.statement.minute)


class Intent(NamedTuple):
    is_declared: bool
    statements: tuple[Statement, ...]
    fits: tuple[Fit, ...]  # of the statements that are the job's own and name a place
    gives_utc: bool  # the author states the job's UTC time, and so knows its clock

    @property
    def drifting(self) -> Fit | None:
        """The first time, of a known place, that is met for only part of the year."""
        return next((fit for fit in self.fits if fit.is_partial and fit.is_settled), None)


def statements_of(job: Job) -> tuple[Statement, ...]:
    """A declared intent replaces whatever the comments say."""
    declared = job.schedule.declared.intent
    if declared and declared != "local":
        return tuple(s._replace(is_own=True) for s in statements_in(declared))
    return tuple(s for prose in job.schedule.prose for s in statements_in(prose))


def zone_of(place: str) -> Zone:
    return TZDATA.get(place) or Zone.fixed(place, offset_in_name(place) or 0)


def intent_of(job: Job) -> Intent | None:
    """None where there is nothing to compare."""
    statements = statements_of(job)
    calendar = job.calendar
    if calendar and calendar.spread:  # only its hour is known
        statements = tuple(s for s in statements if s.minute % 60 == calendar.minutes[0] % 60)
    if not (statements and calendar and job.plan and calendar.is_sparse):
        return None
    is_declared = job.schedule.declared.intent not in (None, "local")
    own = job.plan.zone
    window = job.window
    if job.schedule.end is None:  # a shorter horizon would mistake a drift for a constant error
        window = Window(window.start, max(window.end, window.start + BOTH_SEASONS))
    fits = [_best_fit(s, calendar, own, window) for s in statements if s.places]
    # In "15:10 (8:10am PST)" the bare time is the UTC one.
    gives_utc = any(fit.statement.is_utc and fit.met for fit in fits) or (
        own.is_utc_in(window)
        and any(
            not s.places
            and s.minute in calendar.minutes
            and all(f.statement.minute != s.minute for f in fits)
            for s in statements
        )
    )
    own_fits = tuple(fit for fit in fits if fit.statement.is_own and fit.seasons)
    return Intent(is_declared, statements, own_fits, gives_utc and not is_declared)


def meant_zone(job: Job) -> Zone | None:
    """The local clock that a job on a steady one drifts against, by its own words or zone."""
    if job.calendar:
        intent = intent_of(job)
        fit = intent.drifting if intent else None
        return fit.zone if fit else None
    place = next(
        (s.places[0] for s in statements_of(job) if len(s.places) == 1 and not s.is_utc), None
    )
    return zone_of(place) if place else job.plan.zone if job.plan else None


def _best_fit(statement: Statement, calendar: Calendar, own: Zone, window: Window) -> Fit:
    fits = [_fit(statement, zone_of(place), calendar, own, window) for place in statement.places]
    meeting = [fit for fit in fits if fit.met and _could_be_meant(fit)]
    if len(fits) == 1 or len(meeting) == 1:
        return (meeting or fits)[0]
    return max(meeting or fits[:1], key=lambda fit: len(fit.met) == len(fit.seasons))._replace(
        is_settled=False
    )


def _could_be_meant(fit: Fit) -> bool:
    """IST is Ireland's summer time only, and Israel's winter time only."""
    offset = {"Europe/Dublin": HOUR, "Asia/Jerusalem": 2 * HOUR}.get(fit.zone.name)
    return offset is None or any(season.place_offset == offset for season in fit.met)


def _fit(statement: Statement, place: Zone, calendar: Calendar, own: Zone, window: Window) -> Fit:
    changes = {t.at for zone in (place, own) for t in zone.transitions(*window)}
    seasons = []
    for start, end in pairwise(sorted({*window, *changes})):
        offset = own.offset_at(start)
        if calendar.first(wall_of(start, offset), wall_of(end, offset)) is not None:
            seasons.append(Season(start, end, offset, place.offset_at(start)))
    met = (s for s in seasons if s.on_own_clock(statement.minute) in calendar.minutes)
    return Fit(statement, place, tuple(seasons), tuple(met))


def first_run(calendar: Calendar, minute: int, season: Season) -> Instant | None:
    """The instant of the season's first run at this minute of the job's own day."""
    only = calendar._replace(minutes=(minute,))
    offset = season.own_offset
    wall = only.first(wall_of(season.start, offset), wall_of(season.end, offset))
    return None if wall is None else instant_of(wall, offset)


def weekdays_of(calendar: Calendar, start: int) -> frozenset[int]:
    """On the job's own clock, over a year."""
    days = range(start // DAY, start // DAY + 371)
    return frozenset(
        weekday_of(first)
        for first in days[:7]
        if any(map(calendar.days.includes, days[first - days[0] :: 7]))
    )


def days_ahead(fit: Fit) -> int:
    """How far the place's date is ahead of the job's, at the run that meets the time."""
    return (fit.own_minute + fit.met[0].shift) // MINUTES_A_DAY
