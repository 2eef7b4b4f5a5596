"""The job follows its host's zone, nobody has stated it, and the time is unsafe in common zones.

dstlint never takes the zone from the machine that it runs on. State it once, in the file, in the
settings or with `--timezone`. The zones tried are New York, London, Berlin and Sydney. A job on
an unknown clock counts as not checked, whether or not this rule reports it, unless no zone at all
would disturb it.

It is reported once a file: as a warning, or as a note where the scheduler is unknown too.

Reported:

```crontab
30 2 * * * /opt/jobs/backup
```

Fine:

```crontab
# dstlint-file: timezone=UTC
30 2 * * * /opt/jobs/backup
```
"""

from collections.abc import Iterator

from dstlint.analysis.effects import is_accepted
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Verdict
from dstlint.model.doubts import HOST_UNKNOWN
from dstlint.model.level import Level
from dstlint.schedulers.simulation import Plan
from dstlint.times.showing import show_clock, show_date
from dstlint.times.survey import COMMON_ZONES
from dstlint.times.zones import TZDATA
from dstlint_rules.wording import declaring

ONCE_A_FILE = True
IS_ABOUT_SURROUNDINGS = True


def check_job(job: Job) -> Iterator[Verdict]:
    calendar = job.calendar
    # A stray zone gets `ignored-zone` in place of this.
    if job.doubt != HOST_UNKNOWN or not calendar or not calendar.is_sparse or job.clock.strays:
        return
    for name in COMMON_ZONES:
        for night in Plan(calendar, job.scheduler, TZDATA.require(name)).nights(job.window):
            if night.slots and not is_accepted(job, night):
                wall = night.slots[0].wall
                fate = "does not exist" if night.transition.is_gap else "happens twice"
                yield Verdict(
                    Level.NOTE if job.scheduler.is_unknown else Level.WARNING,
                    "the host's zone is not stated;"
                    f" in {name}, for one, {show_clock(wall)} {fate} on {show_date(wall)}",
                    (
                        f"state the host's zone: {declaring(job, 'timezone=UTC', whole_file=True)}",
                        "pass --timezone",
                    ),
                )
                return
