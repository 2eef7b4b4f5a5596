"""The part of `intent-mismatch` that needs no second clock: weekdays and frequency."""

from collections.abc import Iterator
from itertools import islice

from dstlint.analysis.intent import statements_of, weekdays_of
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Proposal, Verdict
from dstlint.expressions.patterns import Calendar, Days, Interval, Pattern
from dstlint.expressions.rewriting import retimed
from dstlint.expressions.words import show_weekdays
from dstlint.model.level import Level
from dstlint.prose.rhythms import MONTH, days_in, period_in
from dstlint.times.showing import show_period
from dstlint.times.units import DAY, HOUR, MINUTES_A_DAY
from dstlint_rules.wording import assuming, capped

# From this hour in UTC it is the next day in New Zealand, and before it the day before in Hawaii.
_DATE_LINE_HOUR = 11
_RUNS_SEEN = 200


def is_unix_numbered(calendar: Calendar, own: frozenset[int], stated: frozenset[int]) -> bool:
    shift = calendar.weekday_shift
    return bool(shift) and stated == {(day + shift) % 7 for day in own}


def numbering_of(job: Job, calendar: Calendar) -> str:
    first = "1 is Sunday" if calendar.weekday_shift > 0 else "0 is Monday"
    return f"; the digits fit Unix cron, but to {job.title} {first}"


def weekday_mismatch(job: Job, calendar: Calendar) -> Iterator[Verdict]:
    statements = statements_of(job)
    stated = frozenset().union(*map(days_in, job.schedule.prose))
    if not stated or calendar.rivals or any(s.places and not s.is_utc for s in statements):
        return
    own = weekdays_of(calendar, job.window.start)
    # A workflow's comment may speak of all of its expressions.
    is_digits = is_unix_numbered(calendar, own, stated)
    if not own or stated <= own or (own < stated and not is_digits):
        return
    is_same_clock = any(s.minute in calendar.minutes for s in statements) or bool(
        job.plan and not job.is_on_utc
    )
    ways = {1 if hour >= _DATE_LINE_HOUR else -1 for hour in calendar.hours}
    may_roll_over = not is_same_clock and any(
        {(day + way) % 7 for day in own} == stated for way in ways
    )
    if may_roll_over and not is_digits:
        return
    yield Verdict(
        capped(job, Level.WARNING if is_digits and not may_roll_over else Level.NOTE),
        f"{show_weekdays(stated)} is stated, but it runs on {show_weekdays(own)}"
        + numbering_of(job, calendar) * is_digits
        + assuming(job),
        ("correct the stated days",),
        proposals=_on_days(job, calendar, stated),
        otherwise=("correct the schedule",),
    )


def _on_days(job: Job, calendar: Calendar, weekdays: frozenset[int]) -> Iterator[Proposal]:
    if expression := retimed(job.expression or "", job.read, calendar.minutes, weekdays):
        yield Proposal(f'write "{expression}"', expression, is_automatic=False)


def frequency_mismatch(job: Job, pattern: Pattern) -> Iterator[Verdict]:
    periods = list(filter(None, map(period_in, job.schedule.prose)))
    actual = _period_of(pattern)
    if actual is None or len({period.seconds for period in periods}) != 1:
        return
    stated = periods[0]
    # "Every day" is said of a job that runs a few times in each, and "every 30 days" of a monthly.
    is_loose = stated.seconds >= DAY and (
        HOUR < actual <= DAY == stated.seconds or 0.9 < actual / stated.seconds < 1.1
    )
    if actual != stated.seconds and not is_loose and not _adds_up(job, stated.seconds):
        how_often = "month" if actual == MONTH else show_period(actual)
        yield Verdict(
            Level.NOTE,
            f'"{stated.words}" is stated, but it runs every {how_often}',
            ("correct the schedule or the words",),
        )


def _adds_up(job: Job, period: int) -> bool:
    """With the job's other expressions, as two of every 3 hours make one of every 90 minutes."""
    if job.calendar is None or job.neighbours is None or period >= DAY:
        return False
    others = islice(job.neighbours.between(job, 0, MINUTES_A_DAY - 1, in_file=True), _RUNS_SEEN)
    own = (other.calendar.minutes for other in others if other.calendar and other.name == job.name)
    return len(set(job.calendar.minutes).union(*own)) * period == DAY


def _period_of(pattern: Pattern) -> int | None:
    """None where its runs are not evenly spaced."""
    if isinstance(pattern, Interval):
        return pattern.seconds
    days, pause = pattern.days, pattern.shortest_pause
    if (
        pattern.rivals
        or pattern.oddity
        or pause * pattern.runs_per_day != DAY
        or not isinstance(days, Days)
    ):
        return None

    if days == Days():
        return pause
    if pause == DAY and len(days.weekdays) == 1 and days == Days(weekdays=days.weekdays):
        return 7 * DAY
    is_monthly = len(days.month_days) == 1 and days == Days(days.month_days)
    return MONTH if pause == DAY and is_monthly else None
