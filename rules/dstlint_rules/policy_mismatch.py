"""A declared policy is not what the scheduler does.

A comment cannot change a scheduler. A declaration is checked where the behaviour is known, and
believed where it is not.

It is an error, or a warning where the scheduler is assumed.

Reported:

```yaml
apiVersion: batch/v1
kind: CronJob
spec:
  # dstlint: gap=move
  schedule: "30 2 * * *"
  timeZone: America/New_York
  jobTemplate: {}
```

Fine:

```yaml
apiVersion: batch/v1
kind: CronJob
spec:
  # dstlint: gap=skip
  schedule: "30 2 * * *"
  timeZone: America/New_York
  jobTemplate: {}
```
"""

from collections.abc import Iterator

from dstlint.analysis.effects import kind_of, policy_of
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.times.showing import show_clock, show_date
from dstlint_rules.nights import night_verdict

_BEHAVIOUR = {
    "skip": "skips",
    "move": "moves",
    "first": "runs only the first",
    "second": "runs only the second",
    "both": "runs both passes of",
}


def check_job(job: Job) -> Iterator[Verdict]:
    broken = [
        (night, declared, actual)
        for night in job.nights
        if (declared := getattr(job.schedule.declared, kind_of(night)))
        and (actual := policy_of(night)) not in (None, declared)
    ]
    if broken:
        night, declared, actual = broken[0]
        wall = night.slots[0].wall
        message = (
            f"{kind_of(night)}={declared} is declared, but {job.title} {_BEHAVIOUR[actual or '']}"
            f" {show_clock(wall)} on {show_date(wall)}"
        )
        # Overwriting what an author declared is not for `fix --accept` to do.
        yield night_verdict(
            job, [night for night, _, _ in broken], message, level=Level.ERROR
        )._replace(accept="")
