"""A job is a schedule put on its clock: parsed, given a zone, and simulated."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from dstlint.errors import InvalidSchedule, NotModelled
from dstlint.expressions import shapes
from dstlint.expressions.patterns import (
    ALL_MONTH_DAYS,
    ALL_MONTHS,
    ALL_WEEKDAYS,
    Calendar,
    Days,
    Pattern,
)
from dstlint.interpret import read_pattern, read_zone, split_inline_zone
from dstlint.model import Retarget, Schedule, StrayZone, Value
from dstlint.schedulers.table import CRONTAB_DAEMONS, SCHEDULERS
from dstlint.schedulers.traits import Clock, Night, Overlap, Scheduler
from dstlint.simulation import Plan
from dstlint.source import Span
from dstlint.times import Window
from dstlint.zones import TZDATA, UTC, Zone, ZoneDatabase

if TYPE_CHECKING:
    from dstlint.settings import Settings

HOST_UNKNOWN = "host zone unknown"


class Basis(Enum):
    """Where a job's zone comes from."""

    STATED = auto()
    DECLARED = auto()  # by a directive or an override
    HOST = auto()  # by --timezone
    PLATFORM = auto()
    ASSUMED = auto()
    NONE = auto()


class Refusal(NamedTuple):
    cause: str
    by: tuple[str, ...]


class _Clock(NamedTuple):
    basis: Basis
    zone: Zone | None = None
    value: Value | None = None  # the stated zone, valid or not
    unchecked: str = ""


class Job(NamedTuple):
    schedule: Schedule
    scheduler: Scheduler
    presumed: tuple[str, ...]  # the schedulers that it is taken to run under, if none is known
    pattern: Pattern | None
    refusal: Refusal | None
    basis: Basis
    stated_zone: Value | None
    stray_zones: tuple[StrayZone, ...]
    plan: Plan | None
    window: Window  # the horizon, cut to the job's start and end dates
    nights: list[Night]
    reason: str  # why it is not checked
    assumptions: tuple[str, ...]
    neighbours: tuple[Job, ...] = ()

    @property
    def checked(self) -> bool:
        return not self.reason

    @property
    def name(self) -> str:
        return self.schedule.name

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
        if self.stated_zone and self.stated_zone.text is not None:
            return self.stated_zone.text
        return self.plan.zone.name if self.plan else None

    @property
    def calendar(self) -> Calendar | None:
        return self.pattern if isinstance(self.pattern, Calendar) else None

    @property
    def is_guess(self) -> bool:
        return bool(self.presumed) or self.scheduler.name == "unknown"

    @property
    def title(self) -> str:
        return " or ".join(SCHEDULERS[name].title for name in self.presumed) or self.scheduler.title

    def read(self, expression: str) -> Pattern:
        """Another expression, as this job's scheduler would read it."""
        return _read(self.schedule, self.scheduler, expression)


def assess(schedule: Schedule, settings: Settings, zones: ZoneDatabase = TZDATA) -> Job:
    scheduler, presumed = _scheduler(schedule, settings)
    pattern, refusal, unparsed = _pattern(schedule, scheduler, presumed)
    stated, strays = _stated_zone(schedule, scheduler)
    host = _host(schedule, scheduler, presumed, settings, zones)
    clock = _stated_clock(stated, scheduler, zones) if stated else host
    if stated and stated.text is None and host.basis is Basis.DECLARED:
        clock = host

    assumptions = [f"it runs under {' or '.join(SCHEDULERS[n].title for n in presumed)}"] * bool(
        presumed
    )
    cron_tz_host = None
    if stated and schedule.is_crontab and scheduler.name == "cronie":
        cron_tz_host = host.zone or UTC
        assumptions += ["the host is on UTC"] * (host.basis in (Basis.ASSUMED, Basis.NONE))
    elif clock.basis is Basis.ASSUMED:
        assumptions.append("the scheduler's own clock is on UTC")

    window = settings.window
    if (schedule.start or schedule.end) and not (isinstance(pattern, Calendar) and pattern.once):
        start = min(max(window.start, schedule.start or 0), window.end)
        window = Window(start, max(min(window.end, schedule.end or window.end), start))
    reason = schedule.unchecked or unparsed
    plan, nights = None, []
    if clock.zone and not schedule.unchecked:
        plan = Plan(pattern or Calendar(()), scheduler, clock.zone, cron_tz_host, schedule.start)
    if isinstance(pattern, Calendar) and schedule.enabled and not reason:
        nights = _nights(plan, pattern, window) if plan else []
        reason = clock.unchecked or _doubt(nights, pattern)
    elif clock.value and pattern:
        reason = reason or clock.unchecked
    return Job(
        schedule,
        scheduler,
        presumed,
        None if schedule.unchecked else pattern,
        refusal,
        clock.basis,
        clock.value,
        strays,
        plan,
        window,
        nights,
        reason,
        tuple(assumptions),
    )


def _scheduler(schedule: Schedule, settings: Settings) -> tuple[Scheduler, tuple[str, ...]]:
    if schedule.guards_overlap:
        return SCHEDULERS[schedule.scheduler]._replace(overlap=Overlap.UNKNOWN), ()
    named = None
    if schedule.retarget is not Retarget.NOBODY:
        named = schedule.declared.scheduler
    if schedule.retarget is Retarget.OPTION:
        named = named or settings.scheduler
    return (SCHEDULERS[named], ()) if named else (SCHEDULERS[schedule.scheduler], schedule.presumed)


def _read(schedule: Schedule, scheduler: Scheduler, text: str) -> Pattern:
    try:
        pattern = read_pattern(scheduler, text)
    except (InvalidSchedule, NotModelled):
        # A job list may spell its times in its own way, whichever scheduler is named for it.
        if schedule.scheduler != "unknown" or shapes.is_cron(text):
            raise
        pattern = read_pattern(SCHEDULERS["unknown"], text)
    if isinstance(pattern, Calendar) and (schedule.weekdays or schedule.month_days):
        return pattern._replace(
            days=Days(
                schedule.month_days or ALL_MONTH_DAYS,
                schedule.weekdays or ALL_WEEKDAYS,
                schedule.months or ALL_MONTHS,
            )
        )
    return pattern


def _pattern(
    schedule: Schedule, scheduler: Scheduler, presumed: tuple[str, ...]
) -> tuple[Pattern | None, Refusal | None, str]:
    """The pattern; or the refusal; or the reason why there is neither."""
    text = schedule.expression.text
    if text is None:
        return None, None, schedule.expression.reason
    attempts = {name: _attempt(schedule, name, text) for name in presumed or (scheduler.name,)}
    failures = [result for result in attempts.values() if isinstance(result, Exception)]
    if not failures:
        pattern = attempts[scheduler.name]
        assert not isinstance(pattern, Exception)
        return pattern, None, ""
    refused = next((failure for failure in failures if isinstance(failure, InvalidSchedule)), None)
    if refused is None:
        return None, None, str(failures[0])
    if not scheduler.refusals_known or (
        schedule.scheduler == "unknown" and not shapes.is_cron(text)
    ):
        return None, None, f"expression not understood: {refused}"
    if presumed and schedule.is_crontab:
        attempts = {name: _attempt(schedule, name, text) for name in CRONTAB_DAEMONS}
    by = tuple(name for name, result in attempts.items() if isinstance(result, InvalidSchedule))
    return None, Refusal(str(refused), by), ""


def _attempt(schedule: Schedule, name: str, text: str) -> Pattern | Exception:
    try:
        return _read(schedule, SCHEDULERS[name], text)
    except (InvalidSchedule, NotModelled) as error:
        return error.with_traceback(None)


def _stated_zone(
    schedule: Schedule, scheduler: Scheduler
) -> tuple[Value | None, tuple[StrayZone, ...]]:
    expression = schedule.expression
    inline = split_inline_zone(scheduler, expression.text)[1] if expression.text else None
    if inline is not None:
        whole = expression.literal[0] if len(expression.literal) == 1 else None
        if whole is None:
            return Value(inline, expression.span), ()
        start = whole.start + whole.text.rindex(inline)
        exact = Span(whole.source, start, start + len(inline))
        is_here = whole.source is expression.span.source and not expression.origins
        return Value(inline, exact if is_here else expression.span, literal=(exact,)), ()
    if schedule.zone and schedule.is_crontab and not scheduler.has_zones:
        return None, (StrayZone(schedule.zone, "CRON_TZ"), *schedule.stray_zones)
    return schedule.zone, schedule.stray_zones


def _stated_clock(stated: Value, scheduler: Scheduler, zones: ZoneDatabase) -> _Clock:
    if stated.text is None:
        return _Clock(Basis.NONE, None, stated, f"zone {stated.reason}")
    try:
        return _Clock(Basis.STATED, read_zone(scheduler, stated.text, zones), stated)
    except NotModelled as error:
        return _Clock(Basis.NONE, None, stated, str(error))


def _host(
    schedule: Schedule,
    scheduler: Scheduler,
    presumed: tuple[str, ...],
    settings: Settings,
    zones: ZoneDatabase,
) -> _Clock:
    """The clock that the schedule follows if it states none."""
    clock = schedule.clock or scheduler.clock
    is_unresolved = schedule.zone is not None and schedule.zone.text is None
    if clock is Clock.UTC and not is_unresolved:
        return _Clock(Basis.PLATFORM, UTC)
    if schedule.declared.timezone:
        return _Clock(Basis.DECLARED, zones.get(schedule.declared.timezone))
    follows_host = clock is Clock.HOST or schedule.retarget is Retarget.OPTION
    if follows_host and settings.timezone:
        return _Clock(Basis.HOST, zones.get(settings.timezone))
    if clock is Clock.CLUSTER or (
        schedule.is_crontab and presumed == ("cronie",) and schedule.sets_cron_tz
    ):
        return _Clock(Basis.ASSUMED, UTC)
    return _Clock(
        Basis.NONE, unchecked=HOST_UNKNOWN if clock is Clock.HOST else "zone set elsewhere"
    )


def _nights(plan: Plan, calendar: Calendar, window: Window) -> list[Night]:
    # Runs within one minute share their fate, so the first stands for all of them.
    if len(calendar.seconds) > 1:
        first_second = [c._replace(seconds=c.seconds[:1]) for c in (calendar, *calendar.rivals)]
        plan = plan._replace(pattern=first_second[0]._replace(rivals=tuple(first_second[1:])))
    return plan.nights(window)


def _doubt(nights: list[Night], calendar: Calendar) -> str:
    """An uncertain night without slots gives no finding, and must not pass for fine."""
    if all(night.slots for night in nights):
        return ""
    return "cron dialects disagree" if calendar.rivals else "unusual clock change not modelled"
