"""Which clock a schedule follows, and how we know."""

from enum import Enum
from typing import NamedTuple

from dstlint.base.errors import NotModelled
from dstlint.base.source import Span
from dstlint.model.doubts import HOST_UNKNOWN, TEMPLATED, Doubt, Why
from dstlint.model.schedule import Crontab, Retarget, Schedule, StrayZone, Value
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.syntax import read_zone, split_inline_zone
from dstlint.schedulers.traits import CronTz, Scheduler
from dstlint.times.zones import TZDATA, UTC, Zone


class Basis(Enum):
    """Its value is the report's `zone_source`."""

    STATED = "stated"
    PLATFORM = "platform"
    DECLARED = "declared"  # by a directive or an override
    REPOSITORY = "repository"
    OPTION = "option"  # --timezone
    ASSUMED = "assumed"
    ANY = "any"  # it is not known, and none would disturb the job
    NONE = None


class JobClock(NamedTuple):
    basis: Basis
    zone: Zone | None = None  # None if it is unknown, or if the stated one does not exist
    stated: Value | None = None
    strays: tuple[StrayZone, ...] = ()
    cron_tz_host: Zone | None = None
    assumption: str = ""
    doubt: Doubt | None = None
    evidence: Span | None = None  # where the repository shows the zone


_UNSEEN_USER = Doubt(Why.ZONE_ELSEWHERE, "the chart or module that takes it may add a zone")


def clock_of(
    schedule: Schedule, scheduler: Scheduler, is_presumed: bool, host_zone: str | None
) -> JobClock:
    stated, strays = (
        _inline_zone(schedule.expression, scheduler) or schedule.zone,
        schedule.stray_zones,
    )
    if stated and schedule.crontab and not scheduler.has_zones:
        strays = (StrayZone(stated, "CRON_TZ"), *strays)
        stated = None
    default = _default(schedule, scheduler, is_presumed, host_zone)
    if stated is None or (stated.text is None and default.basis is Basis.DECLARED):
        return default._replace(strays=strays)
    if stated.text is None:
        doubt = stated.doubt or TEMPLATED
        return JobClock(Basis.NONE, stated=stated, doubt=doubt._replace(detail=f"zone {doubt}"))
    try:
        clock = JobClock(Basis.STATED, read_zone(scheduler, stated.text, default.zone), stated)
    except NotModelled as error:
        return JobClock(Basis.NONE, stated=stated, doubt=Doubt(Why.NOT_MODELLED, str(error)))
    if not (schedule.crontab and scheduler.cron_tz is CronTz.BELOW):
        return clock
    if default.basis in (Basis.ASSUMED, Basis.NONE):
        return clock._replace(cron_tz_host=UTC, assumption="the host is on UTC")
    return clock._replace(cron_tz_host=default.zone)


def _inline_zone(expression: Value, scheduler: Scheduler) -> Value | None:
    name = split_inline_zone(scheduler, expression.text)[1] if expression.text else None
    whole = expression.literal[0] if len(expression.literal) == 1 else None
    if name is None or whole is None:
        return None if name is None else Value(name, expression.span)
    start = whole.start + whole.text.rindex(name)
    exact = Span(whole.source, start, start + len(name))
    is_here = whole.source is expression.span.source and not expression.origins
    return Value(name, exact if is_here else expression.span, literal=(exact,))


def _default(
    schedule: Schedule, scheduler: Scheduler, is_presumed: bool, host_zone: str | None
) -> JobClock:
    """The clock that the schedule follows if it states none."""
    clock = schedule.runner.clock or scheduler.clock
    is_unresolved = schedule.zone is not None and schedule.zone.text is None
    if clock is Clock.UTC and not is_unresolved:
        return JobClock(Basis.PLATFORM, TZDATA.get(schedule.runner.default_zone) or UTC)
    if schedule.declared.timezone:
        return JobClock(Basis.DECLARED, TZDATA.get(schedule.declared.timezone))
    shown = schedule.host_zone
    if shown and (zone := TZDATA.get(shown.text or "")):
        return JobClock(Basis.REPOSITORY, zone, evidence=(*shown.origins, shown.span)[0])
    if host_zone and (clock is Clock.HOST or schedule.runner.retarget is Retarget.OPTION):
        return JobClock(Basis.OPTION, TZDATA.get(host_zone))
    if shown and clock is not Clock.HOST:
        doubt = Doubt(Why.ZONE_ELSEWHERE, f"the zone at {shown.span.place} is not settled")
        return JobClock(Basis.NONE, doubt=doubt)
    if clock is Clock.CLUSTER:
        assumption = "the scheduler's own clock is on UTC"
        return JobClock(
            Basis.ASSUMED,
            UTC,
            assumption=assumption,
            doubt=_UNSEEN_USER if schedule.runner.is_unseen else None,
        )
    if (
        is_presumed
        and scheduler.cron_tz is CronTz.BELOW
        and schedule.crontab == Crontab(sets_cron_tz=True)
    ):
        return JobClock(Basis.ASSUMED, UTC, assumption="the host is on UTC")
    return JobClock(
        Basis.NONE, doubt=HOST_UNKNOWN if clock is Clock.HOST else Doubt(Why.ZONE_ELSEWHERE)
    )
