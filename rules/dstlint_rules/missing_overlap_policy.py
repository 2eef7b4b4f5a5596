"""A run's local time happens twice, and nothing says which one is meant.

Whether a second run is welcome depends on the job, and only its author knows. Declaring the policy
records the decision, and lets dstlint check it against the scheduler. In a home-made job list, the
job's own key counts, such as `overlap_policy: first`. Jobs that run several times in every hour
are not reported.

It is a warning.

Reported:

```yaml
jobs:
  digest:
    cron: "30 1 * * *"
    timezone: America/New_York
```

Fine:

```yaml
jobs:
  digest:
    cron: "30 1 * * *"
    timezone: America/New_York
    overlap_policy: first
```
"""

from collections.abc import Iterator

from dstlint.analysis.disturbance import COLLATERAL
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.times.showing import show_clock, show_date, show_run
from dstlint.times.units import instant_of
from dstlint_rules.nights import night_verdict

SHARES_ANNOTATION_WITH = "dst-overlap"


def check_job(job: Job) -> Iterator[Verdict]:
    declared = job.schedule.declared
    if (
        not job.nights
        or declared.overlap
        or declared.concurrency
        or (job.calendar and (job.calendar.is_frequent or job.calendar.oddity))
    ):
        return
    nights = [
        night._replace(slots=repeated)
        for night in job.nights
        if not night.transition.is_gap
        and (repeated := tuple(slot for slot in night.slots if slot.outcome not in COLLATERAL))
    ]
    if nights:
        _, before, after = nights[0].transition
        wall = nights[0].slots[0].wall
        message = (
            f"nothing says which {show_clock(wall)} is meant on {show_date(wall)}:"
            f" {show_run(instant_of(wall, before), before)},"
            f" {show_run(instant_of(wall, after), after)} or both"
        )
        yield night_verdict(job, nights, message, level=Level.WARNING)
