"""A file that seems to hold schedules cannot be read in full.

It is broken, cannot be opened, or passes a limit. The schedules that can be read are still
checked, and the summary counts the file as not fully read.

It is a warning. A template is not a broken file: where its tags hide a schedule, that is a note.
So is a link that points out of the checked tree, which is not followed.

Reported:

```yaml
jobs:
  poll:
    cron: */5 * * * *
```

Fine:

```yaml
jobs:
  poll:
    cron: "*/5 * * * *"
```
"""

from collections.abc import Iterator

from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.model.schedule import Flaw

_EXCLUDE = "add the file to `exclude` in dstlint.toml"


def check_flaw(flaw: Flaw) -> Iterator[Verdict]:
    if flaw.kind == "unreadable":
        yield Verdict(Level.WARNING, f"not fully read: {flaw.cause}", ("correct it", _EXCLUDE))
    elif flaw.kind == "skipped":
        advice = ("pipe the file, or its rendered form, to `dstlint check -`", _EXCLUDE)
        yield Verdict(Level.NOTE, f"not fully read: {flaw.cause}", advice)
