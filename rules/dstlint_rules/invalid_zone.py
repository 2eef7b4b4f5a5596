"""The platform has no such time zone.

Most platforms refuse the job. cronie is worse: it silently runs the job on UTC. Where a platform
does not document which other names it takes (Windows names, offsets), the job counts as not
checked.

It is an error, or a warning where the scheduler is assumed or unknown.

Reported:

```yaml
on:
  schedule:
    - cron: "0 9 * * *"
      timezone: America/New_Yrok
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

from dstlint.analysis.clock import Basis
from dstlint.analysis.job import Job
from dstlint.analysis.remedies import renamed_zone
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.schedulers.traits import CronTz
from dstlint.times.names import nearest_zone_name, proper_case
from dstlint_rules.wording import capped

COVERS_DISABLED = COVERS_WINDOWS = True


def check_job(job: Job) -> Iterator[Verdict]:
    zone = job.clock.stated
    if zone is None or zone.text is None:
        return
    if refusal := job.schedule.zone_refusal:
        advice = ("add `method: scheduler`",)
        yield Verdict(Level.ERROR, f"the deployment is refused: {refusal}", advice, span=zone.span)
    elif job.clock.basis is Basis.STATED and job.plan is None:
        name, _, comment = zone.text.partition(" #")
        nearest = nearest_zone_name(name)
        message = f'"{zone.text}" is not a time zone'
        if comment:
            message += ", because the comment is part of the value"
        if job.schedule.crontab and job.scheduler.cron_tz is CronTz.BELOW:
            message += (
                "; cronie silently uses UTC in its place"
                + " (assuming it runs under cronie)" * job.is_guess
            )
        is_only_spelling = proper_case(zone.text) is not None
        yield Verdict(
            capped(job, Level.ERROR),
            message,
            proposals=renamed_zone(job, nearest, is_automatic=is_only_spelling) if nearest else (),
            otherwise=(
                f"did you mean {nearest}?" if nearest else "use an IANA name such as Europe/Berlin",
            ),
            span=zone.span,
        )
