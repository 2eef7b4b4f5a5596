"""The schedule is valid, yet hardly what was meant.

`* 16 * * 4` runs 60 times, not once. Under Debian cron, `22-2` matches nothing. `*/90` does not
mean every 90 minutes, nor `*/45` in the day field every 45 days. `1-7 * 1` runs on seven days and
on every Monday, not on the first Monday. `* * */24 * *` runs in every minute of two days. Some
tools read five fields with seconds first. A timer's drop-in adds to the unit's times.

It is a warning. It is a note for a step that does not divide its range, for a date such as 31
February, which is an idiom for "never", and where the scheduler is unknown, since some tools use
cron syntax for time windows.

Reported:

```yaml
on:
  schedule:
    - cron: "* 16 * * 4"
```

Fine:

```yaml
on:
  schedule:
    - cron: "0 16 * * 4"
```
"""

from collections.abc import Iterator
from itertools import pairwise

from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Proposal, Verdict
from dstlint.expressions.patterns import Calendar, Days
from dstlint.expressions.rewriting import retimed
from dstlint.expressions.words import show_weekdays
from dstlint.model.level import Level
from dstlint.model.schedule import Flaw
from dstlint.times.showing import show_clock
from dstlint.times.units import HOUR, MINUTES_A_DAY
from dstlint_rules.wording import assuming_scheduler


def check_job(job: Job) -> Iterator[Verdict]:
    calendar = job.calendar
    if calendar is None:
        return
    level = Level.NOTE if job.scheduler.is_unknown else Level.WARNING
    days = calendar.days
    if calendar.oddity:
        assumption = assuming_scheduler(job)
        yield Verdict(
            level,
            calendar.oddity + assumption,
            proposals=_with_seconds(job),
            otherwise=("list the values that are meant",),
        )
    elif isinstance(days, Days) and _means_nth_weekday(days):
        weekday, first = show_weekdays(days.weekdays), min(days.month_days)
        yield Verdict(
            level,
            f"runs on each of days {first} to {max(days.month_days)} and also on every {weekday}:"
            f" {job.title} takes a day that matches either field",
            (f"to run on one {weekday} a month, keep one field and test the other in the job",),
        )
    elif isinstance(days, Days) and _fills_lone_days(calendar, days):
        listed = ", ".join(map(str, sorted(days.month_days)))
        yield Verdict(
            level,
            f"runs in every minute of day{'s' * (len(days.month_days) > 1)} {listed} of the month,"
            " and never in between",
            ("choose a minute and an hour",),
        )
    elif len(calendar.seconds) == 60 and len(calendar.minutes) < 60 * len(calendar.hours):
        yield Verdict(
            level,
            "runs in every second of its minutes, 60 times each",
            ("set the seconds field to 0",),
        )
    elif _fills_lone_hours(calendar):
        start = calendar.hours[0] * HOUR
        unit = "second" if len(calendar.seconds) == 60 else "minute"
        message = (
            f"runs in every {unit} from {show_clock(start)} to {show_clock(start + HOUR - 60)}, not"
            " once"
        )
        yield Verdict(
            level, message, proposals=_on_the_hour(job, calendar), otherwise=("choose a minute",)
        )
    elif isinstance(days, Days) and not days.either and days.names_impossible_date:
        yield Verdict(
            Level.NOTE,
            "never runs: that month has no such day",
            ("suspend the job, if that is meant",),
        )
    elif calendar.uneven_step:
        yield Verdict(Level.NOTE, calendar.uneven_step, ("use a step that divides its range",))


def check_flaw(flaw: Flaw) -> Iterator[Verdict]:
    if flaw.kind == "odd":
        yield Verdict(Level.WARNING, flaw.cause, (flaw.remedy,))


def _means_nth_weekday(days: Days) -> bool:
    """A week's worth of dates beside one weekday."""
    dates = days.month_days
    is_week = len(dates) in (7, 8) and max(dates) - min(dates) == len(dates) - 1
    return days.either and is_week and len(days.weekdays) == 1


def _fills_lone_days(calendar: Calendar, days: Days) -> bool:
    is_all_day = len(calendar.minutes) == MINUTES_A_DAY and not days.either
    dates = sorted(days.month_days)
    is_lone = bool(dates) and dates[0] > 0 and all(b - a > 1 for a, b in pairwise(dates))
    return is_all_day and is_lone and not days.names_impossible_date


def _with_seconds(job: Job) -> Iterator[Proposal]:
    """Tried like any proposal, so it is shown only where it cures the oddity."""
    if len((job.expression or "").split()) == 5:
        yield Proposal(f'write "0 {job.expression}"', f"0 {job.expression}", is_automatic=False)


def _fills_lone_hours(calendar: Calendar) -> bool:
    """`* 9-17` is a way to poll in office hours; `* 16` and `* */6` are slips."""
    hours = calendar.hours
    is_full = len(calendar.minutes) == 60 * len(hours) > 0
    return is_full and calendar.starts_with_star and all(b - a > 1 for a, b in pairwise(hours))


def _on_the_hour(job: Job, calendar: Calendar) -> Iterator[Proposal]:
    if len(calendar.seconds) > 1:
        return
    if expression := retimed(
        job.expression or "", job.read, [hour * 60 for hour in calendar.hours]
    ):
        yield Proposal(f'"{expression}" runs once, on the hour', expression, is_automatic=False)
