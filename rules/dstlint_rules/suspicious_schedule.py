"""The schedule is valid, yet hardly what was meant.

`* 16 * * 4` runs 60 times, not once. Under Debian cron, `22-2` matches nothing. `*/90` does not
mean every 90 minutes.

It is a warning. It is a note for a date such as 31 February, which is an idiom for "never", and
where the scheduler is unknown, since some tools use cron syntax for time windows.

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
from dstlint.model.level import Level
from dstlint.times.showing import show_clock
from dstlint.times.units import HOUR


def check_job(job: Job) -> Iterator[Verdict]:
    calendar = job.calendar
    if calendar is None:
        return
    level = Level.NOTE if job.scheduler.is_unknown else Level.WARNING
    days = calendar.days
    if calendar.oddity:
        assumption = f" (assuming it runs under {job.title})" if job.presumed else ""
        yield Verdict(level, calendar.oddity + assumption, ("list the values that are meant",))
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
