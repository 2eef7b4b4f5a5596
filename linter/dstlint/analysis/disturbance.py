"""Which clock changes disturb a calendar: in its own zone, or in any that tzdata has."""

from functools import lru_cache

from dstlint.expressions.patterns import Calendar, Days
from dstlint.model.doubts import Doubt, Why
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.traits import Holds, Night, Outcome, Scheduler
from dstlint.times.survey import changing_zones
from dstlint.times.units import BOTH_SEASONS, MINUTE, Window
from dstlint.times.zones import Zone

COLLATERAL = (Outcome.STOPPED, Outcome.EXTRA, Outcome.LOST)  # worst first


def nights_of(plan: Plan, calendar: Calendar, window: Window) -> list[Night]:
    # Runs within one minute share their fate, so the first stands for all of them.
    if len(calendar.seconds) > 1:
        first_second = [c._replace(seconds=c.seconds[:1]) for c in (calendar, *calendar.rivals)]
        plan = plan._replace(pattern=first_second[0]._replace(rivals=tuple(first_second[1:])))
    nights = plan.nights(window)
    holds = plan.scheduler.holds
    return nights if holds is Holds.RUNS else [n for n in nights if _spoils(holds, calendar, n)]


def _spoils(holds: Holds, calendar: Calendar, night: Night) -> bool:
    """A window may be an hour longer or shorter. It must not vanish, or lose an edge."""
    start, end = night.transition.span
    if holds is Holds.EDGES or not night.transition.is_gap:
        return night.transition.is_gap and calendar.is_sparse
    return not (calendar.asks_for(start - MINUTE) or calendar.asks_for(end))


def doubt_of(nights: list[Night], calendar: Calendar) -> Doubt | None:
    """An uncertain night without slots gives no finding, and must not pass for fine."""
    if all(night.slots for night in nights):
        return None
    if calendar.rivals:
        return Doubt(Why.NOT_UNDERSTOOD, "cron dialects disagree")
    return Doubt(Why.NOT_MODELLED, "unusual clock change not modelled")


def is_fault(calendar: Calendar | None, night: Night) -> bool:
    """An hourly or frequent job is expected to have no run in a gap and two in an overlap."""
    if calendar and calendar.is_sparse:
        return bool(night.slots)
    misses = (Outcome.FIRST, Outcome.SECOND) if night.certain else ()
    faults = (*COLLATERAL, *misses)
    return any(slot.outcome in faults for slot in night.slots)


def disturbs(zone: Zone, calendar: Calendar, scheduler: Scheduler, window: Window) -> bool:
    nights = nights_of(Plan(calendar, scheduler, zone), calendar, window)
    return any(not night.slots or is_fault(calendar, night) for night in nights)


@lru_cache(maxsize=4096)
def is_safe_anywhere(calendar: Calendar, scheduler: Scheduler, window: Window) -> bool:
    # Under a yearly rule, a job that runs every day meets the same two nights each year.
    is_daily = all(each.days == Days() for each in (calendar, *calendar.rivals))
    first_year = Window(window.start, min(window.end, window.start + BOTH_SEASONS))

    def is_disturbed_in(zone: Zone) -> bool:
        repeats = is_daily and zone.changes.is_yearly_from(window.start)
        return disturbs(zone, calendar, scheduler, first_year if repeats else window)

    is_plain = scheduler.search is None and scheduler.quirk is None  # it goes by its policies alone
    return not any(map(is_disturbed_in, changing_zones(window, by_offset=not is_plain)))
