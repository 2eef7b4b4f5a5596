"""A `%` cuts a crontab's command short.

Debian cron and cronie end the command at the first `%`, even within quotes, and pass the rest as
standard input. `$(date +%F)` is the usual victim. The rule reports a `%` that leaves a quote or a
substitution open, or that stands in a date format or an address. One that starts standard input
on purpose is fine. BusyBox and supercronic give `%` no meaning.

It is a warning.

Reported:

```crontab
# dstlint-file: timezone=UTC
15 6 * * * pg_dump shop > /backups/shop-$(date +%F).sql
```

Fine:

```crontab
# dstlint-file: timezone=UTC
15 6 * * * pg_dump shop > /backups/shop-$(date +\\%F).sql
```
"""

import re
from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Verdict
from dstlint.base import lazy
from dstlint.base.source import Span
from dstlint.model.level import Level
from dstlint_rules.wording import assuming_scheduler

IS_ABOUT_SURROUNDINGS = True

# What cron or a template takes before the shell sees it, and then what the shell pairs.
_PIECE = lazy.regex(
    r"\\.|<%.*?%>|\{%.*?%\}|\{\{.*?\}\}|%\(\w+\)s|%%\w+%%|%[A-Z_]{3,}%|(?<=\s)#|\$[({]|[\"'`)}%]"
)
_CLOSERS = {"$(": ")", "${": "}", '"': '"', "'": "'", "`": "`"}


def check_job(job: Job) -> Iterator[Verdict]:
    command = job.schedule.command
    if not (command and job.scheduler.cuts_at_percent and "%" in command.text):
        return
    if (cut := _cut(command.text)) is not None:
        word = re.match(r"""%[^\s"'`)]*""", command.text[cut:])
        start = command.start + cut
        assumption = assuming_scheduler(job)
        yield Verdict(
            Level.WARNING,
            f"cron ends the command at this %, after"
            f' "{command.text[:cut].strip()[-40:]}"{assumption}',
            ("write each % as \\%", "move the command into a script"),
            span=Span(command.source, start, start + (word.end() if word else 1)),
        )


def _cut(command: str) -> int | None:
    awaited: list[str] = []
    for piece in _PIECE.finditer(command):
        sign = piece[0]
        if sign == "%":
            word = command[: piece.start()].rpartition(" ")[2]
            return piece.start() if awaited or word.startswith("+") or "://" in word else None
        if sign == "#" and not awaited:
            break
        if awaited[-1:] == [sign]:
            awaited.pop()
        elif sign in _CLOSERS and awaited[-1:] != ["'"] and (sign, awaited[-1:]) != ("'", ['"']):
            awaited.append(_CLOSERS[sign])
    return None
