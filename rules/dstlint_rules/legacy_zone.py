"""The zone has an old name that slim images leave out.

Names such as `US/Eastern`, `CET` and `Asia/Calcutta` are links that tzdata keeps for backward
compatibility. Some distributions package them separately, so the job can break when its image is
updated.

It is a note.

Reported:

```yaml
on:
  schedule:
    - cron: "0 9 * * *"
      timezone: US/Eastern
```

Fine:

```yaml
on:
  schedule:
    - cron: "0 9 * * *"
      timezone: America/New_York
```
"""

from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.remedies import renamed_zone
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.times.names import UTC_NAMES, current_names, link_targets
from dstlint_rules.fixed_offset_zone import LOOKALIKES


def check_job(job: Job) -> Iterator[Verdict]:
    if not (job.clock.stated and job.plan):
        return
    name = job.plan.zone.name
    if name in UTC_NAMES or name in LOOKALIKES or name in current_names():
        return
    is_translated = " " in job.clock.stated.span.text and name not in job.clock.stated.span.text
    if not is_translated and (current := link_targets().get(name)):
        yield Verdict(
            Level.NOTE,
            f"{name} is an old name for {current}, and is missing from some slim images",
            proposals=renamed_zone(job, current, is_automatic=True),
            otherwise=(f"use {current}",),
            span=job.clock.stated.span,
        )
