"""`dstlint preview --compare`: one schedule on every scheduler that can run it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dstlint.analysis import occurrences
from dstlint.analysis.job import Job
from dstlint.analysis.occurrences import Occurrence
from dstlint.base.errors import UsageError
from dstlint.expressions.patterns import ALL_MONTH_DAYS, ALL_MONTHS, ALL_WEEKDAYS, Calendar, Days
from dstlint.inquiry import targets
from dstlint.inquiry.preview.runs import Request
from dstlint.inquiry.targets import Target
from dstlint.schedulers.syntax import split_inline_zone
from dstlint.schedulers.table import SCHEDULERS
from dstlint.schedulers.traits import Outcome
from dstlint.settings.values import Settings
from dstlint.times.units import DAY, HOUR, WEEKDAY_NAMES, Window
from dstlint.times.zones import Transition, Zone


class Column(NamedTuple):
    """One scheduler's answer."""

    scheduler: str
    expression: str | None  # in its own dialect; None where it cannot run this schedule
    remark: str = ""
    nights: tuple[list[Occurrence], ...] = ()  # for each change, what is not simply on time
    certain: tuple[bool, ...] = ()


class Comparison(NamedTuple):
    job: Job
    zone: Zone
    transitions: tuple[Transition, ...]
    columns: list[Column]


def compare(target: Target, request: Request) -> Comparison:
    text, (job, *others), settings, _ = target
    if others:
        raise UsageError(f"{text} has several schedules; --compare needs FILE:LINE")
    zone = targets.plan_of(job).zone
    if job.calendar is None:
        raise UsageError(
            f"{targets.label(job)}: --compare needs a calendar expression, not an interval"
        )
    window = targets.window_of(request.since, request.until, zone, settings)
    transitions = zone.transitions(*window)[: None if request.until else 2]
    settings = settings._replace(timezone=zone.name, now=window.start, until=window.end)
    written = split_inline_zone(job.scheduler, job.expression or "")[0]
    spellings = [written, *_spellings(job.calendar)]
    names = [name for name, scheduler in SCHEDULERS.items() if not scheduler.is_unknown]
    return Comparison(
        job,
        zone,
        transitions,
        [_column(n, job.calendar, spellings, transitions, settings) for n in names],
    )


def _column(
    name: str,
    wanted: Calendar,
    spellings: list[str],
    transitions: Iterable[Transition],
    settings: Settings,
) -> Column:
    model = SCHEDULERS[name]
    if model.is_utc_only and transitions:
        return Column(name, None, "runs on UTC only")
    trials = (targets.job_for_expression(spelling, settings, name) for spelling in spellings)
    job = next(
        (j for j in trials if j.calendar and _is_same(j.calendar, wanted, settings.now)), None
    )
    if job is None or job.plan is None:
        return Column(name, None, "no equivalent expression found")
    nights, certain = [], []
    for transition in transitions:
        window = Window(transition.at - 3 * HOUR, transition.at + DAY)
        nights.append(
            [o for o in occurrences.bare(job, job.plan, window) if o.outcome is not Outcome.ON_TIME]
        )
        certain.append(job.plan.is_certain(window))
    return Column(name, job.expression, "", tuple(nights), tuple(certain))


def _is_same(one: Calendar, other: Calendar, start: int) -> bool:
    days = range(start // DAY, start // DAY + 370)
    return (one.minutes, one.seconds) == (other.minutes, other.seconds) and all(
        one.days.includes(day) == other.days.includes(day) for day in days
    )


def _spellings(calendar: Calendar) -> Iterator[str]:
    """The calendar in each family of syntax. The caller keeps only those that mean the same."""
    days = calendar.days if isinstance(calendar.days, Days) else Days()

    def listed(values: Iterable[int], everything: Iterable[int], width: int = 1) -> str:
        return (
            "*"
            if set(values) == set(everything)
            else ",".join(f"{v:0{width}}" for v in sorted(set(values)))
        )

    past = [minute % 60 for minute in calendar.minutes]
    second, minute, hour = (
        listed(calendar.seconds, range(60)),
        listed(past, range(60)),
        listed(calendar.hours, range(24)),
    )
    day, month = listed(days.month_days, ALL_MONTH_DAYS), listed(days.months, ALL_MONTHS)
    names = (
        ""
        if days.weekdays == ALL_WEEKDAYS
        else ",".join(WEEKDAY_NAMES[d][:3] for d in sorted(days.weekdays))
    )
    marked = f"{minute} {hour} " + (f"? {month} {names.upper()}" if names else f"{day} {month} ?")
    for weekday in (listed(days.weekdays, ALL_WEEKDAYS), names.upper() or "*"):
        yield f"{minute} {hour} {day} {month} {weekday}"
        yield f"{second} {minute} {hour} {day} {month} {weekday}"
    yield from (f"{second} {marked}", f"cron({marked} *)")
    clock = f"{listed(calendar.hours, range(24), 2)}:{listed(past, range(60), 2)}"
    yield f"{names} *-{month}-{day} {clock}:{listed(calendar.seconds, range(60), 2)}".strip()
    yield f"every {names.lower() or 'day'} {clock}"
