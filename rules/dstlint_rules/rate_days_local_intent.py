"""An interval of whole days stands for a local time of day.

`rate(1 day)`, `@every 24h` and `interval: 7d` count elapsed hours. A day with a clock change has
23 or 25 of them, so the job's local time moves, whatever zone is set on it.

Signs of local intent are a declared `intent`, a zone with clock changes on the schedule, and a
clock time or business-hours wording in the job's name, description or comment. "Daily",
"nightly", a UTC time, a start date and `--timezone` are no sign.

It is a warning, an error if the intent is declared, and a note without a sign. The rule is silent
with `intent=elapsed`, and where the platform keeps the local hour (Prefect, fugit).

Reported:

```yaml
Resources:
  Report:
    Type: AWS::Scheduler::Schedule
    Properties:
      Description: Customer report at 9am
      ScheduleExpression: rate(1 day)
      ScheduleExpressionTimezone: America/New_York
```

Fine:

```yaml
Resources:
  Report:
    Type: AWS::Scheduler::Schedule
    Properties:
      Description: Customer report at 9am
      ScheduleExpression: cron(0 9 * * ? *)
      ScheduleExpressionTimezone: America/New_York
```
"""

import re
from collections.abc import Iterator

from dstlint.analysis.clock import Basis
from dstlint.analysis.intent import statements_of, zone_of
from dstlint.analysis.job import Job
from dstlint.analysis.remedies import calendar_for_rate
from dstlint.analysis.verdict import Event, Proposal, Verdict
from dstlint.expressions.patterns import Interval
from dstlint.expressions.shapes import is_call
from dstlint.model.level import Level
from dstlint.prose.statements import Statement, statements_in
from dstlint.schedulers.traits import Outcome
from dstlint.times.showing import show_clock, show_date, show_duration, show_run
from dstlint.times.units import DAY, MINUTE, Window, weekday_of
from dstlint.times.zones import Zone
from dstlint_rules.wording import capped, declaring

_BUSINESS_WORDS = (
    r"(?i)\b(?:(?:business|office|working|trading|opening|market) (?:hours|days?|open|close)"
    r"|(?:start|end|close) of (?:the )?(?:business|work(?:ing)? ?day)|local time|morning|afternoon"
    r"|evening)\b"
)


def check_job(job: Job) -> Iterator[Verdict]:
    interval, declared = job.elapsed_days, job.schedule.declared.intent
    if interval is None or declared == "elapsed":
        return
    name = re.sub(r"[_-]|(?<=[a-z])(?=[A-Z0-9])", " ", job.name)
    statements = [s for s in (*statements_of(job), *statements_in(name)) if s.is_own]
    local = [
        s
        for s in statements
        if not s.is_utc and (s.places or not any(o.is_utc for o in statements))
    ]
    statement = max(local, key=lambda s: len(s.places) == 1, default=None)
    zone = _local_zone(job, statement)
    changes = zone.transitions(*job.window) if zone else ()
    if zone and not changes:
        return  # where the clocks stay put, so does the job
    wording = (
        None if statements else re.search(_BUSINESS_WORDS, " ".join((name, *job.schedule.prose)))
    )

    if declared:
        level, sign = Level.ERROR, f'intent "{declared}" is declared'
    elif statement or wording:
        quoted = statement.words if statement else wording and wording[0]
        level, sign = Level.WARNING, f'"{quoted}" suggests a local time'
    elif zone and job.clock.basis is Basis.STATED:
        level, sign = Level.WARNING, f"the zone {zone.name} suggests a local time"
    else:
        level, sign = Level.NOTE, "nothing says whether a local time is meant"
    event = _first_drift(job, zone) if zone else None
    if event and zone:
        run = event.instants[0]
        effect = (
            f"on {show_date(event.wall)} it runs at {show_run(run, zone.offset_at(run))}, not"
            f" {show_clock(event.wall)}"
        )
    elif zone:
        effect = (
            f"its time in {zone.name} moves by {show_duration(changes[0].length)} on"
            f" {show_date(changes[0].span[0])}"
        )
    else:
        effect = "its local time moves at every clock change"
    yield Verdict(
        capped(job, level),
        f"{sign}, but {job.expression} counts elapsed hours: {effect}",
        () if declared else (f"if any hour will do, say so: {declaring(job, 'intent=elapsed')}",),
        (event,) if event else (),
        _calendars(job, interval, zone, statement) if zone and level > Level.NOTE else (),
        otherwise=(f"write {_calendar_form(job)}",),
        # To declare that no local time is meant must not contradict the job's own words.
        accept=""
        if declared
        else "ignore=rate-days-local-intent"
        if statement or wording
        else "intent=elapsed",
    )


def _calendar_form(job: Job) -> str:
    form = "a cron() schedule" if is_call(job.expression or "") else "a calendar schedule"
    if successor := job.scheduler.successor:
        return f"{form} with a zone in {successor.title}, since {job.title} has none"
    slot = job.schedule.placement.zone_slot
    return f"{form} for the local time, with {slot.key if slot else 'a zone'}"


def _local_zone(job: Job, statement: Statement | None) -> Zone | None:
    """The zone in which the author seems to think, if it is known."""
    if statement and len(statement.places) == 1:
        return zone_of(statement.places[0])
    return None if job.plan is None or job.is_on_utc else job.plan.zone


def _first_drift(job: Job, zone: Zone) -> Event | None:
    """Only a start date reveals a rate's phase."""
    if job.plan is None or job.schedule.start is None:
        return None
    plan = job.plan._replace(zone=zone, scheduler=job.scheduler._replace(interval_keeps_hour=False))
    window = Window(zone.transitions(*job.window)[0].at, job.window.end)
    drifted = (slot for slot in plan.slots(window) if slot.outcome is Outcome.DRIFTED)
    return next((Event(*slot) for slot in drifted), None)


def _calendars(
    job: Job, interval: Interval, zone: Zone, statement: Statement | None
) -> Iterator[Proposal]:
    first = None if job.schedule.start is None else zone.wall_at(job.schedule.start)
    if statement:
        minute, weekdays = statement.minute, set(statement.weekdays)
    elif first is not None:
        minute, weekdays = first % DAY // MINUTE, set()
    else:
        return
    weekdays = weekdays or (set() if first is None else {weekday_of(first // DAY)})
    if interval.seconds == DAY:
        yield from calendar_for_rate(job, zone.name, minute, None)
    elif interval.seconds == 7 * DAY and len(weekdays) == 1:
        yield from calendar_for_rate(job, zone.name, minute, min(weekdays))
