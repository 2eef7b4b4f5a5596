"""A run falls in the hour that a clock change repeats.

When the clocks go back, some local times happen twice. Schedulers run the job in the first pass,
in the second, or in both. A job that runs in every hour is reported only where it is known to sit
out one pass.

It is an error if a job with at most 4 runs a day gains or loses one, and otherwise a warning. The
rule is silent once `overlap=first`, `overlap=second` or `overlap=both` matches what happens.

Reported:

```yaml
apiVersion: batch/v1
kind: CronJob
spec:
  schedule: "30 1 * * *"
  timeZone: America/New_York
  jobTemplate: {}
```

Fine:

```yaml
apiVersion: batch/v1
kind: CronJob
spec:
  # dstlint: overlap=both reason="idempotent per business date"
  schedule: "30 1 * * *"
  timeZone: America/New_York
  jobTemplate: {}
```
"""

from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Verdict
from dstlint.schedulers.traits import Night, Outcome, Slot
from dstlint.times.showing import show_clock, show_date, show_duration, show_run
from dstlint.times.units import instant_of
from dstlint_rules.nights import faults, night_verdict, run_at, times_in, worst


def check_job(job: Job) -> Iterator[Verdict]:
    if job.nights and (nights := faults(job, "overlap")):
        yield night_verdict(job, nights, describe(job, *worst(nights)))


def describe(job: Job, night: Night, slot: Slot) -> str:
    at, before, after = night.transition
    date, times = show_date(slot.wall), times_in(job, night, slot)
    first, second = (
        show_run(instant_of(slot.wall, before), before),
        show_run(instant_of(slot.wall, after), after),
    )
    runs = "runs" if night.certain else "may run"
    match slot.outcome:
        case Outcome.DOUBLED:
            return (
                f"{runs} twice on {date}, at {first} and {second}:"
                f" {job.title} starts {times} in both passes"
            )
        case Outcome.FIRST | Outcome.SECOND if job.calendar and not job.calendar.is_sparse:
            start = run_at(
                job, at if slot.outcome is Outcome.FIRST else at - night.transition.length
            )
            return (
                f"does not run for {show_duration(night.transition.length)} from {start} on {date}:"
                f" {job.title} uses only the {slot.outcome} pass of the repeated hour"
            )
        case Outcome.FIRST | Outcome.SECOND:
            used, unused = (first, second) if slot.outcome is Outcome.FIRST else (second, first)
            return (
                f"{runs} once on {date}, at {used} and not at {unused}:"
                f" {job.title} takes the {slot.outcome} pass"
            )
        case Outcome.LOST if job.plan:
            due = run_at(job, job.plan.zone.instant_near(slot.wall))
            clock = "the host's clock" if job.plan.cron_tz_host else "the clock"
            return (
                f"lost on {date}: {job.title} passes over {due} after {clock} goes back at"
                f" {show_clock(at)}Z"
            )
        case Outcome.EXTRA:
            extra = run_at(job, slot.instants[0])
            return (
                f"also runs on {date} at {extra}, which is not asked for:"
                f" {job.title} loses its place when the clock goes back"
            )
    whose = "its scheduler" if job.scheduler.is_unknown else job.title
    return (
        f"may run once or twice on {date}, at {first} or {second}:"
        f" what {whose} does then is not known"
    )
