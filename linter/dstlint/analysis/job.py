"""A job is a schedule put on its clock: parsed, given a zone, and simulated."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from dstlint.analysis.clock import Basis, JobClock, clock_of
from dstlint.analysis.disturbance import disturbs, doubt_of, is_safe_anywhere, nights_of
from dstlint.analysis.guards import declared_by, under_guard
from dstlint.analysis.pattern import Refusal, parse_as, read_as
from dstlint.base.source import Source, Span
from dstlint.expressions.patterns import Calendar, Interval, Pattern
from dstlint.model.doubts import UNSEEN, Doubt, Why
from dstlint.model.schedule import Key, Retarget, Runner, Schedule, Value
from dstlint.prose.statements import statements_in
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.table import SCHEDULERS
from dstlint.schedulers.traits import Holds, Night, Scheduler
from dstlint.settings.values import Settings
from dstlint.times.units import Window
from dstlint.times.zones import TZDATA

EXPRESSION = "<expression>"  # the path of a schedule that stands in no file


class Neighbours(Protocol):
    def between(
        self, job: "Job", first: int, last: int, *, in_file: bool = False
    ) -> "Iterator[Job]":
        """The other sparse jobs of its folder that run in these minutes of one of its days."""


class Job(NamedTuple):
    schedule: Schedule
    scheduler: Scheduler
    presumed: tuple[str, ...]  # the schedulers that it is taken to run under, if none is known
    pattern: Pattern | None
    refusal: Refusal | None
    clock: JobClock
    plan: Plan | None  # set where the zone is known
    window: Window  # the horizon, cut to the job's start and end dates
    nights: list[Night]
    doubt: Doubt | None  # why it is not checked
    neighbours: Neighbours | None = None

    @property
    def checked(self) -> bool:
        return self.doubt is None

    @property
    def reason(self) -> str:
        return str(self.doubt or "")

    @property
    def key(self) -> Key:
        return self.schedule.key

    @property
    def name(self) -> str:
        return self.schedule.name

    @property
    def full_name(self) -> str:
        instance = self.schedule.instance.removesuffix(f": {self.name}")
        return self.name if instance in ("", self.name) else f"{self.name} [{instance}]".lstrip()

    @property
    def is_on_utc(self) -> bool:
        return self.plan is not None and self.plan.zone.is_utc_in(self.window)

    @property
    def whole_name(self) -> str:
        return self.full_name.replace(self.name, self.schedule.long_name or self.name, 1)

    @property
    def expression(self) -> str | None:
        return self.schedule.expression.text

    @property
    def span(self) -> Span:
        return self.schedule.expression.span

    @property
    def path(self) -> str:
        return self.span.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def zone(self) -> str | None:
        """The zone in effect, as spelt."""
        if self.clock.stated and self.clock.stated.text is not None:
            return self.clock.stated.text
        return self.plan.zone.name if self.plan and self.clock.basis is not Basis.ANY else None

    @property
    def calendar(self) -> Calendar | None:
        return self.pattern if isinstance(self.pattern, Calendar) else None

    @property
    def elapsed_days(self) -> Interval | None:
        """Its interval, if that is whole days and the scheduler does not keep the local hour."""
        keeps_hour = self.scheduler.interval_keeps_hour and self.clock.stated
        if isinstance(self.pattern, Interval) and self.pattern.is_whole_days and not keeps_hour:
            return self.pattern
        return None

    @property
    def is_guess(self) -> bool:
        assumed = self.presumed or self.schedule.runner.assumption or self.schedule.premise
        return bool(assumed) or self.scheduler.is_unknown

    @property
    def title(self) -> str:
        return " or ".join(SCHEDULERS[name].title for name in self.presumed) or self.scheduler.title

    @property
    def assumptions(self) -> list[str]:
        scheduler = f"it runs under {self.title}" if self.presumed else ""
        own = (self.schedule.runner.assumption, self.schedule.premise)
        return list(filter(None, (scheduler, *own, self.clock.assumption)))

    def read(self, expression: str) -> Pattern:
        """Another expression, as this job's scheduler would read it."""
        return read_as(self.schedule, self.scheduler, expression)


def assess(schedule: Schedule, settings: Settings, *, simulates: bool = True) -> Job:
    scheduler, presumed = _scheduler(schedule, settings)
    pattern, refusal, doubt = parse_as(schedule, scheduler, presumed)
    clock = clock_of(schedule, scheduler, bool(presumed), settings.timezone)
    if scheduler.unzoned and (clock.stated is None or schedule.runner.shares_zone):
        scheduler = scheduler.unzoned
    window = lifetime(schedule, pattern, settings.window)
    plan, nights = None, []
    if clock.zone and not schedule.doubt:
        plan = Plan(
            pattern or Calendar(()), scheduler, clock.zone, clock.cron_tz_host, schedule.start
        )
    if isinstance(pattern, Calendar) and schedule.enabled and simulates:
        if _needs_no_zone(schedule, clock, pattern, scheduler, window):
            clock = clock._replace(basis=Basis.ANY, doubt=None)
        nights = nights_of(plan, pattern, window) if plan else []
        doubt = clock.doubt or doubt_of(nights, pattern)
        doubt = doubt or _rivalled(schedule, pattern, scheduler, window)
        if schedule.guard:
            implied = declared_by(schedule.guard, scheduler, nights)
            schedule = schedule._replace(declared=implied.then(schedule.declared))
    elif not schedule.enabled and not schedule.doubt:  # what it lacks matters once it is on
        doubt = None if doubt and doubt.why in UNSEEN else doubt
    elif pattern and clock.stated:  # an interval needs no clock, only a valid one
        doubt = clock.doubt
    return Job(schedule, scheduler, presumed, pattern, refusal, clock, plan, window, nights, doubt)


def bare_schedule(expression: str, scheduler: Scheduler, zone: str | None) -> Schedule:
    """One that stands in no file. The zone is its own, wherever the scheduler can have one."""
    span = Source(EXPRESSION, b"").top
    stated = Value(zone, span) if zone and not scheduler.is_utc_only else None
    return Schedule("", Runner(scheduler.name), Value(expression.strip(), span), stated)


def lifetime(schedule: Schedule, pattern: Pattern | None, window: Window) -> Window:
    """The part of the window between the start and end dates, which `at()` ignores."""
    if isinstance(pattern, Calendar) and pattern.once:
        return window
    start = min(max(window.start, schedule.start or window.start), window.end)
    return Window(start, max(min(window.end, schedule.end or window.end), start))


def _scheduler(schedule: Schedule, settings: Settings) -> tuple[Scheduler, tuple[str, ...]]:
    if schedule.guard:
        return under_guard(SCHEDULERS[schedule.runner.scheduler], schedule.guard), ()
    named = None
    if schedule.runner.retarget is not Retarget.NOBODY:
        named = schedule.declared.scheduler
    if schedule.runner.retarget is Retarget.OPTION:
        named = named or settings.scheduler
    return (
        (SCHEDULERS[named], ())
        if named
        else (SCHEDULERS[schedule.runner.scheduler], schedule.runner.presumed)
    )


def _needs_no_zone(
    schedule: Schedule, clock: JobClock, calendar: Calendar, scheduler: Scheduler, window: Window
) -> bool:
    if clock.doubt is None or clock.doubt.why not in UNSEEN:
        return False
    if not is_safe_anywhere(calendar, scheduler, window):
        return False
    if scheduler.holds is not Holds.RUNS:
        return True
    return not (calendar.is_sparse and (clock.strays or _states_local_time(schedule)))


def _states_local_time(schedule: Schedule) -> bool:
    if intent := schedule.declared.intent:
        return intent != "elapsed"
    statements = (found for prose in schedule.prose for found in statements_in(prose))
    return any(found.places and not found.is_utc for found in statements)


def _rivalled(
    schedule: Schedule, calendar: Calendar, scheduler: Scheduler, window: Window
) -> Doubt | None:
    rival = TZDATA.get(schedule.rival_zone.text or "") if schedule.rival_zone else None
    if rival and disturbs(rival, calendar, scheduler, window):
        return Doubt(Why.ZONE_ELSEWHERE, f"the cluster may replace its zone with {rival.name}")
    return None
