"""The stated time, weekday or frequency is never met.

The usual causes are local digits on a UTC clock, a weekday that rolls over at midnight UTC, and
Unix weekday numbers given to AWS, Cloudflare, Quartz or APScheduler. A time and its place are read
in English, Japanese, Chinese, Korean, German, French, Spanish and Portuguese; weekdays and
frequencies in English.

It is an error if the intent is declared. It is a warning if the comment has the job's own digits in
another zone, or the days that its digits mean to Unix cron. Anything less is a guess, and so a
note.

Reported:

```yaml
on:
  schedule:
    - cron: "0 8 * * 1-5" # 08:00 Paris
```

Fine:

```yaml
on:
  schedule:
    - cron: "0 8 * * 1-5" # 08:00 Paris
      timezone: Europe/Paris
```
"""

from collections.abc import Iterator
from itertools import chain

from dstlint.analysis.intent import Fit, Intent, days_ahead, first_run, intent_of, weekdays_of
from dstlint.analysis.job import Job
from dstlint.analysis.remedies import on_local_clock, zone_advice
from dstlint.analysis.verdict import Event, Verdict
from dstlint.expressions.patterns import Calendar
from dstlint.expressions.words import show_weekdays
from dstlint.model.level import Level
from dstlint.schedulers.traits import Outcome
from dstlint.times.showing import show_clock, show_date, show_run
from dstlint.times.units import MINUTE, wall_of
from dstlint_rules.stated_rhythm import (
    frequency_mismatch,
    is_unix_numbered,
    numbering_of,
    weekday_mismatch,
)
from dstlint_rules.wording import assuming, capped


def check_job(job: Job) -> Iterator[Verdict]:
    intent, calendar = intent_of(job), job.calendar
    verdicts = _on_other_clock(job, calendar, intent) if intent and calendar else ()
    if (
        job.pattern
        and job.schedule.prose
        and job.schedule.declared.intent in (None, "local", "elapsed")
    ):
        days = weekday_mismatch(job, calendar) if calendar else ()
        verdicts = chain(days, verdicts, frequency_mismatch(job, job.pattern))
    yield from sorted(verdicts, key=lambda verdict: -verdict.level)[:1]


def _on_other_clock(job: Job, calendar: Calendar, intent: Intent) -> Iterator[Verdict]:
    # Once a local time is met, the other times in a comment are about something else.
    met = next((fit for fit in intent.fits if fit.met and not fit.statement.is_utc), None)
    missed = [fit for fit in intent.fits if not fit.met]
    if met and not (missed and _has_own_hours(calendar, intent)):
        yield from _weekday_mismatch(job, calendar, intent, met)
    elif missed:
        fit = max(missed, key=lambda fit: fit.statement.minute in calendar.minutes)
        yield from _time_mismatch(job, calendar, intent, fit)


def _has_own_hours(calendar: Calendar, intent: Intent) -> bool:
    """As `9-17` on UTC has for "9am-5pm ET", although it meets 9am by accident."""
    stated = sorted({fit.statement.minute // 60 for fit in intent.fits})
    return len(stated) > 1 and stated == [calendar.hours[0], calendar.hours[-1]]


def _level(job: Job, intent: Intent, fit: Fit, has_own_digits: bool) -> Level:
    is_backed = has_own_digits and fit.is_settled and not intent.gives_utc
    return capped(
        job, Level.ERROR if intent.is_declared else Level.WARNING if is_backed else Level.NOTE
    )


def _time_mismatch(job: Job, calendar: Calendar, intent: Intent, fit: Fit) -> Iterator[Verdict]:
    stated, season = fit.statement, fit.seasons[0]
    has_own_digits = stated.minute in calendar.minutes
    # A job that runs through the day has many digits, so only its first and last hour count.
    is_edge = stated.minute // 60 in (calendar.hours[0], calendar.hours[-1])
    if not (calendar.is_rare or is_edge or intent.is_declared):
        return
    nearest = min(calendar.minutes, key=lambda minute: abs(season.at_place(minute) - stated.minute))
    minute = stated.minute if has_own_digits else nearest
    run = first_run(calendar, minute, season)
    if run is None:
        return
    wall = wall_of(run, season.place_offset)
    message = (
        f'"{stated.words}" is never met: on {show_date(wall)} it runs at'
        f" {show_run(run, season.place_offset)} in {fit.zone.name}"
    )
    if later := next((s for s in fit.seasons if s.shift != season.shift), None):
        clock = show_clock(later.at_place(minute) * MINUTE)
        message += f", and at {clock} from {show_date(wall_of(later.start, later.place_offset))}"
    level = _level(job, intent, fit, has_own_digits)
    can_move = has_own_digits or len(calendar.minutes) == 1
    yield Verdict(
        level,
        message + assuming(job),
        ("correct the stated time",),
        (Event(wall, Outcome.ON_TIME, (run,)),),
        on_local_clock(job, fit.zone.name, stated.minute - minute)
        if can_move and level > Level.NOTE
        else (),
        otherwise=(
            "correct the schedule"
            if job.zone == fit.zone.name
            else zone_advice(job, fit.zone.name),
        ),
    )


def _weekday_mismatch(job: Job, calendar: Calendar, intent: Intent, fit: Fit) -> Iterator[Verdict]:
    stated = fit.statement.weekdays
    if not stated:
        return
    own = weekdays_of(calendar, job.window.start)
    actual = frozenset((day + days_ahead(fit)) % 7 for day in own)
    if stated <= actual or not actual:
        return
    is_digits = is_unix_numbered(calendar, actual, stated)
    level = _level(job, intent, fit, own == stated)
    level = max(level, Level.WARNING) if is_digits and fit.is_settled else level
    message = (
        f'{show_weekdays(stated)} is stated with "{fit.statement.words}", but in {fit.zone.name}'
        f" it runs on {show_weekdays(actual)}{numbering_of(job, calendar) * is_digits}"
    )
    yield Verdict(
        level,
        message + assuming(job),
        ("correct the stated days",),
        proposals=on_local_clock(job, fit.zone.name, fit.met[0].shift, stated)
        if level > Level.NOTE
        else (),
        otherwise=(zone_advice(job, fit.zone.name),),
    )
