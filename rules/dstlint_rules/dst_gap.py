"""A run falls in the hour that a clock change removes.

When the clocks go forward, some local times never happen. Depending on the scheduler, the run is
skipped, made up late or even started early. At a gap that removes midnight, some schedulers also
lose another run, add one on the wrong day, or stop.

It is an error if a job with at most 4 runs a day loses one, gains one or stops, and otherwise a
warning. The missing hour of a job that runs in every hour is no fault. The rule is silent once
`gap=skip` or `gap=move` matches what happens. A window of Renovate or KEDA gets a warning only
where the gap removes all of it, or one of its edges.

Reported:

```yaml
apiVersion: batch/v1
kind: CronJob
spec:
  schedule: "30 2 * * *"
  timeZone: America/New_York
  jobTemplate: {}
```

Fine:

```yaml
apiVersion: batch/v1
kind: CronJob
spec:
  schedule: "30 3 * * *"
  timeZone: America/New_York
  jobTemplate: {}
```
"""

from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.schedulers.traits import Holds, Night, Outcome, Slot
from dstlint.times.showing import show_clock, show_date, show_local
from dstlint_rules.nights import faults, night_verdict, run_at, times_in, worst

COVERS_WINDOWS = True


def check_job(job: Job) -> Iterator[Verdict]:
    if job.nights and (nights := faults(job, "gap")):
        level = None if job.scheduler.holds is Holds.RUNS else Level.WARNING
        yield night_verdict(job, nights, describe(job, *worst(nights)), level=level)


def describe(job: Job, night: Night, slot: Slot) -> str:
    at, before, after = night.transition
    date, times = show_date(slot.wall), times_in(job, night, slot)
    jump = f"{show_local(at, before)} becomes {show_local(at, after)} at {show_clock(at)}Z"
    missing = f"{times} {'do' if ' ' in times else 'does'} not exist that night ({jump})"
    if job.scheduler.holds is Holds.WINDOWS:
        return f"the window is empty on {date}: {missing}"
    if job.scheduler.holds is Holds.EDGES:
        return (
            f"the window is inverted or empty around {date}: {missing}, and {job.title} goes by"
            " which edge comes next"
        )
    may = "" if night.certain else "may be "
    match slot.outcome:
        case Outcome.SKIPPED:
            return f"{may}skipped on {date}: {missing}, and {job.title} does not make it up"
        case Outcome.MOVED:
            landing = run_at(job, slot.instants[0])
            way = "early" if slot.instants[0] < at else "late"
            runs = "runs" if night.certain else "may run"
            return (
                f"{runs} {way} on {date}:"
                f" {missing}, so {job.title} starts it at {landing}{_others(night)}"
            )
        case Outcome.MERGED:
            return (
                f"{may}one run short on {date}:"
                f" {missing}, and {job.title} merges it into another run"
            )
        case Outcome.LOST:
            return (
                f"{may}lost on {date}: {times} exists, but {job.title} passes over it after {jump}"
            )
        case Outcome.EXTRA:
            extra = run_at(job, slot.instants[0])
            return (
                f"also runs on {date} at {extra}, which is not asked for:"
                f" {job.title} loses its place when {jump}"
            )
        case Outcome.STOPPED:
            return (
                f"the timer can stop on {date}:"
                f" {job.title} fails to compute the next run when {jump}"
            )
    whose = "its scheduler" if job.scheduler.is_unknown else job.title
    return f"may be skipped or moved on {date}: {missing}, and what {whose} does then is not known"


def _others(night: Night) -> str:
    merged = sum(slot.outcome is Outcome.MERGED for slot in night.slots)
    if merged:
        return f", once in place of {merged + 1} runs"
    return f", the first of {len(night.slots)} in a row" if len(night.slots) > 1 else ""
