"""The zone is a fixed offset that is easily taken for something else.

`EST` and `MST` never go to summer time, unlike New York and Denver. The sign of `Etc/GMT-3` is
reversed: it is three hours east of UTC. cronie reads `UTC+9` the same way, as nine hours west.

It is a warning.

Reported:

```yaml
on:
  schedule:
    - cron: "0 9 * * *"
      timezone: EST
```

Fine:

```yaml
on:
  schedule:
    - cron: "0 9 * * *"
      timezone: America/New_York
```
"""

import re
from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.remedies import renamed_zone
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.times.showing import show_utc_offset

# Each name, the place that people usually mean, and one that does stay on this offset.
LOOKALIKES = {
    "EST": ("America/New_York", "America/Panama"),
    "MST": ("America/Denver", "America/Phoenix"),
}


def check_job(job: Job) -> Iterator[Verdict]:
    stated, calendar = job.clock.stated, job.calendar
    if not (stated and job.plan and calendar and calendar.is_sparse):
        return
    name, offset = job.plan.zone.name, job.plan.zone.offset_at(job.window.start)
    is_written = any(name in span.text for span in (stated.span, *stated.origins))  # not computed
    if name in LOOKALIKES:
        usual, fixed = LOOKALIKES[name]
        yield Verdict(
            Level.WARNING,
            f"{name} stays on {show_utc_offset(offset)} all year, so in summer the job runs an hour"
            f" late in {usual}",
            (f"write {fixed} if no summer time is meant",),
            proposals=renamed_zone(job, usual, is_automatic=False),
            otherwise=(f"use {usual}, at an hour that is clear of its changes",),
            span=stated.span,
        )
    elif (
        is_written
        and offset
        and (sign := re.search(r"([+-])[0-9]", name))
        and (sign[1] == "+") != (offset > 0)
    ):
        yield Verdict(
            Level.WARNING,
            f"{name} is {show_utc_offset(offset)}: its sign is reversed, and it has no summer time",
            ("name a place, such as America/Sao_Paulo or Europe/Istanbul",),
            span=stated.span,
        )
