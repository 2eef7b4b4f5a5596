"""A `# dstlint:` directive is misspelt or does nothing.

A misspelt declaration is a warning. An `ignore` that hides nothing, or a directive that stands
next to no schedule, is a note.

Reported:

```crontab
# dstlint: overlpa=both
0 12 * * * /opt/jobs/report
```

Fine:

```crontab
# dstlint: overlap=first
0 12 * * * /opt/jobs/report
```
"""

from collections.abc import Iterator

from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.model.schedule import Flaw

_WORDS = (
    "a directive takes gap=skip|move, overlap=first|second|both, intent=, timezone=, scheduler=,"
    ' ignore= and reason="..."'
)


def check_flaw(flaw: Flaw) -> Iterator[Verdict]:
    if flaw.kind == "directive":
        yield Verdict(Level.WARNING, flaw.cause, (_WORDS,))
    elif flaw.kind == "idle-directive":
        yield Verdict(Level.NOTE, flaw.cause, ("remove it", "move it above the job that it is for"))
