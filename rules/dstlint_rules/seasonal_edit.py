"""A UTC job is moved by an hour, by hand, to follow a clock change.

This rule runs only under `--diff-base`. All of the job's times move by exactly one hour, within
three weeks of a clock change and in the direction that undoes it. The same edit will be due again
in half a year, and the job is wrong whenever it is made late. The zones tried are those that the
comments and commit messages name, or else New York, London, Berlin and Sydney.

It is a warning if the commit messages or comments speak of the clock change, and otherwise a note.

Reported:

```diff
 on:
   schedule:
-    - cron: "0 8 * * 1-5"
+    - cron: "0 7 * * 1-5" # for BST
```

Fine:

```diff
 on:
   schedule:
     - cron: "0 8 * * 1-5"
+      timezone: Europe/London
```
"""

from collections.abc import Iterator

from dstlint.analysis.edits import Edit, seasonal_move
from dstlint.analysis.remedies import on_local_clock, zone_advice
from dstlint.analysis.verdict import Verdict
from dstlint.model.level import Level
from dstlint.times.showing import show_date
from dstlint.times.units import MINUTE
from dstlint_rules.wording import assuming, declaring


def check_edit(edit: Edit) -> Iterator[Verdict]:
    move, job = seasonal_move(edit), edit.after
    if move is None or edit.before is None:
        return
    zone, transition = move.zone.name, move.transition
    message = (
        f'moved an hour {"later" if move.hours > 0 else "earlier"} from "{edit.before.expression}",'
        f" which undoes the clock change of {show_date(transition.span[0])} in {zone}"
        + ", for one" * (not move.is_named)
        + f' ("{move.words}" is mentioned)' * bool(move.words)
    )
    yield Verdict(
        Level.WARNING if move.words else Level.NOTE,
        message + assuming(job),
        (f"keep moving it by hand: {declaring(job, 'ignore=seasonal-edit')}",),
        proposals=on_local_clock(job, zone, transition.after // MINUTE) if move.is_named else (),
        otherwise=(zone_advice(job, zone if move.is_named else "your zone"),),
    )
