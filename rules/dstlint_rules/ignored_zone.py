"""A zone is written where the scheduler does not read it.

`TZ=` in a crontab, and `TZ` on a CronJob's container, reach only the command. Debian cron and
BusyBox do not know `CRON_TZ`. A misspelt or misplaced zone key does nothing, or gets the file
refused. In a plain Alpine container, `TZ` names a file that is not there. The rule is silent where
the zone is known to equal the one in use.

It is a warning.

Reported:

```crontab
TZ=America/New_York
0 9 * * * /opt/jobs/report
```

Fine:

```crontab
# dstlint-file: timezone=America/New_York
TZ=America/New_York
0 9 * * * /opt/jobs/report
```
"""

from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.remedies import zone_advice
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.model.schedule import StrayZone
from dstlint.times.zones import TZDATA
from dstlint_rules.wording import assuming, declaring

IS_ABOUT_SURROUNDINGS = True


def check_job(job: Job) -> Iterator[Verdict]:
    if not job.clock.strays or job.clock.stated or job.pattern is None:
        return
    is_sparse = job.calendar is not None and job.calendar.is_sparse
    for stray in job.clock.strays:
        name = stray.value.text
        if name and (is_sparse or stray.kind == "key") and not _equals_clock(job, name):
            yield _verdict(job, stray, name)
            return


def _equals_clock(job: Job, name: str) -> bool:
    zone = TZDATA.get(name)
    return bool(zone and job.plan and zone.offsets(job.window) == job.plan.zone.offsets(job.window))


def _verdict(job: Job, stray: StrayZone, name: str) -> Verdict:
    cause = {
        "TZ": f"TZ={name} reaches only the commands",
        "CRON_TZ": f"{job.title} does not read CRON_TZ={name}",
        "container": f"TZ={name} reaches only the container",
        "key": f"{job.title} does not read {stray.key} here",
        "image": f"{stray.key} has no zone files, so TZ={name} does nothing",
        "code": stray.key,
    }[stray.kind]
    advice = [
        "install tzdata in the container" if stray.kind == "image" else zone_advice(job, name)
    ]
    if job.plan is None:
        advice.append(
            f"if the host is on {name}, say so:"
            f" {declaring(job, f'timezone={name}', whole_file=True)}"
        )
    elif stray.kind == "container" and job.schedule.placement.zone_slot:
        advice.append(f"set {job.schedule.placement.zone_slot.key} to {job.zone} if that is meant")
    message = f"{cause}; the schedule follows {job.zone or 'the zone of its host'}{assuming(job)}"
    return Verdict(Level.WARNING, message, tuple(advice), span=stray.value.span)
