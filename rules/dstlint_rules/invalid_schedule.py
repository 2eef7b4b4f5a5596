"""The platform refuses this schedule, or silently drops it.

Dialects differ: Kubernetes refuses weekday 7, GitHub Actions refuses `@daily`, and AWS wants `?`
in one day field. Debian cron ignores a whole file for one bad line, a byte-order mark or a missing
final newline, and for a line in `/etc/cron.d` without its user. It passes over a file there with a
dot in its name. BusyBox runs a job that it could only partly read: weekday 7 means every day to it.
Where a refusal is not known, as for an unknown scheduler or a form that a hosted service does not
document, the schedule counts as not checked.

It is an error. In a crontab whose scheduler is not named, it is an error only if every crontab
scheduler refuses the line, and otherwise a warning that says which do.

Reported:

```yaml
on:
  schedule:
    - cron: "@daily"
```

Fine:

```yaml
on:
  schedule:
    - cron: "0 0 * * *"
```
"""

from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.remedies import valid_spellings
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.model.schedule import Flaw
from dstlint.schedulers.table import CRONTAB_DAEMONS, SCHEDULERS
from dstlint.schedulers.traits import BadLine

COVERS_DISABLED = COVERS_WINDOWS = True


def check_job(job: Job) -> Iterator[Verdict]:
    if job.refusal is None:
        return
    cause, refusing = job.refusal
    schedulers = [SCHEDULERS[name] for name in refusing]
    *others, last = (scheduler.title for scheduler in schedulers)
    is_lenient = any(s.on_bad_line is BadLine.RUNS_WHAT_IT_READ for s in schedulers)
    verb = "cannot read" if is_lenient else "refuse" if others else "refuses"
    who = f"{', '.join(others)} and {last}" if others else last
    is_sure = not job.presumed or refusing == CRONTAB_DAEMONS
    message = f'{who} {verb} "{job.expression}": {cause}'
    for daemon in schedulers if job.schedule.crontab or len(schedulers) == 1 else ():
        if daemon.on_bad_line in (BadLine.IGNORES_FILE, BadLine.RUNS_WHAT_IT_READ):
            message += f"; {daemon.title} then {daemon.on_bad_line.value}"
    if not is_sure:
        message += f" (assuming it runs under {job.title})"
    yield Verdict(
        Level.ERROR if is_sure else Level.WARNING,
        message,
        () if is_sure else ("name another scheduler: # dstlint-file: scheduler=NAME",),
        proposals=valid_spellings(job),
        otherwise=("correct the expression",),
    )


def check_flaw(flaw: Flaw) -> Iterator[Verdict]:
    if flaw.kind == "refused":
        level = Level.WARNING if flaw.is_assumed else Level.ERROR
        assumption = " (assuming that is what runs it)" if flaw.is_assumed else ""
        yield Verdict(level, flaw.cause + assumption, (flaw.remedy,))
