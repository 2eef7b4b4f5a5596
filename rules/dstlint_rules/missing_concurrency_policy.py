"""Runs can pile up, and the platform's setting against that is not set.

This is the other overlap. Kubernetes, Argo and Nomad start a run while the last one is still
going, unless told otherwise. Any explicit value satisfies the rule, and so does a deadline that
ends each run before the next.

It is a warning if the job runs hourly or more often, and otherwise a note.

Reported:

```yaml
apiVersion: batch/v1
kind: CronJob
spec:
  schedule: "*/10 * * * *"
  jobTemplate: {}
```

Fine:

```yaml
apiVersion: batch/v1
kind: CronJob
spec:
  schedule: "*/10 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate: {}
```
"""

from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Verdict
from dstlint.expressions.patterns import Interval
from dstlint.model.level import Level
from dstlint.times.showing import show_duration
from dstlint.times.units import HOUR

IS_ABOUT_SURROUNDINGS = True


def check_job(job: Job) -> Iterator[Verdict]:
    unset, pattern = job.schedule.unset_concurrency, job.pattern
    if unset is None or pattern is None or job.schedule.declared.concurrency:
        return
    if isinstance(pattern, Interval):
        pause, is_often = pattern.seconds, pattern.seconds <= HOUR
    else:
        pause, is_often = pattern.shortest_pause, not pattern.is_sparse
    if unset.deadline is None or unset.deadline > pause:
        long = f"longer than {show_duration(pause)}" if is_often else "until the next is due"
        yield Verdict(
            Level.WARNING if is_often else Level.NOTE,
            f"if a run lasts {long}, {job.title} starts the next one beside it",
            (f"set {unset.setting}",),
        )
