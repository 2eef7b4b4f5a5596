"""A UTC job is meant for a local time that it meets for only part of the year.

The local time comes from a declared `intent`, a comment or a description, and counts only where
the schedule's own digits back it. A declared one is checked in any zone: New York and London
change on different dates. An abbreviation with several meanings (IST, CST, BST) counts
only where the arithmetic settles it.

It is a warning, and an error if the intent is declared. It is a note if the author also gives the
UTC time, or both seasons' times. A pair of summer and winter expressions is a warning, unless the
workflow picks between them by `github.event.schedule`.

Reported:

```yaml
on:
  schedule:
    - cron: "0 13 * * 1-5" # 9am ET
```

Fine:

```yaml
on:
  schedule:
    - cron: "0 9 * * 1-5" # 9am ET
      timezone: America/New_York
```
"""

import re
from collections.abc import Iterator
from itertools import islice

from dstlint.analysis.intent import Fit, Intent, Season, first_run, intent_of, statements_of
from dstlint.analysis.job import Job
from dstlint.analysis.remedies import on_local_clock, zone_advice
from dstlint.analysis.verdict import Event, Verdict
from dstlint.base import lazy
from dstlint.expressions.patterns import Calendar
from dstlint.model.level import Level
from dstlint.schedulers.traits import Outcome
from dstlint.times.showing import show_clock, show_date, show_run
from dstlint.times.units import MINUTE, Instant, wall_of
from dstlint_rules.wording import assuming, capped, declaring

_SEASON_WORDS = lazy.regex(
    r"summer|winter|daylight|standard|(?<![a-z])(?:std|gmt|[a-z]{0,2}[ds]t|cet)(?![a-z])", re.I
)
_MOST_LOOKED_AT = 20


def check_job(job: Job) -> Iterator[Verdict]:
    calendar = job.calendar
    if not (calendar and job.plan):
        return
    has_changes = bool(job.plan.zone.transitions(*job.window))
    if has_changes and job.schedule.declared.intent in (None, "local"):
        return
    intent = intent_of(job)
    if intent is None or (fit := intent.drifting) is None:
        return
    off = _next_off_season(fit)
    minute = off.on_own_clock(fit.statement.minute)
    nearby = job.neighbours.between(job, minute, minute, in_file=True) if job.neighbours else ()
    has_twin = any(_is_twin(job, other, fit) for other in islice(nearby, _MOST_LOOKED_AT))
    if has_twin and job.schedule.picks_by_schedule:
        return
    is_known = intent.gives_utc or _gives_both_seasons(intent, fit, off)
    level = (
        Level.ERROR
        if intent.is_declared
        else Level.NOTE
        if is_known and not has_twin
        else Level.WARNING
    )
    run = first_run(calendar, fit.own_minute, off)
    if run is None:
        return
    meant = wall_of(run, fit.met[0].place_offset)
    shift, weekdays = fit.met[0].shift, fit.statement.weekdays or None
    proposals = on_local_clock(job, fit.zone.name, shift, weekdays)
    if has_twin:
        proposals = (
            proposal._replace(wording=f"drop its twin, {proposal.wording}", is_automatic=False)
            for proposal in proposals
        )
    accept = "" if intent.is_declared else "ignore=utc-drift"  # its comment does mean a local time
    yield Verdict(
        capped(job, level),
        _describe(fit, off, run)
        + "; its twin is wrong in the other season" * has_twin
        + assuming(job),
        (f"accept the drift: {declaring(job, accept)}",) if accept else (),
        (Event(meant, Outcome.DRIFTED, (run,)),),
        proposals,
        otherwise=(zone_advice(job, fit.zone.name) + _caution(job, fit),),
        accept=accept,
    )


def _caution(job: Job, fit: Fit) -> str:
    daily = Calendar((fit.statement.minute,))
    is_unsafe = any(daily.first(*change.span) for change in fit.zone.transitions(*job.window))
    return (
        f", but not {show_clock(fit.statement.minute * MINUTE)}, which a clock change disturbs"
        if is_unsafe
        else ""
    )


def _next_off_season(fit: Fit) -> Season:
    return next(season for season in fit.seasons if season not in fit.met)


def _gives_both_seasons(intent: Intent, fit: Fit, off: Season) -> bool:
    return any(s.minute == off.at_place(fit.own_minute) and not s.is_utc for s in intent.statements)


def _is_twin(job: Job, other: Job, fit: Fit) -> bool:
    """The same job once more, set for the other season."""
    names = {re.sub(r"[\W_]", "", _SEASON_WORDS.sub("", each.name)) for each in (job, other)}
    stated = {s.minute for s in statements_of(other) if s.places and not s.is_utc}
    return len(names) == 1 and (not stated or fit.statement.minute in stated)


def _describe(fit: Fit, off: Season, run: Instant) -> str:
    wrong, place = show_run(run, off.place_offset), fit.zone.name
    head = f'"{fit.statement.words}" holds for only part of the year'
    if off is fit.seasons[0]:
        right = show_clock(fit.statement.minute * MINUTE)
        again = next((s for s in fit.seasons[1:] if s not in fit.met), None)
        back = f", and moves away again on {_change_date(again.start, again)}" if again else ""
        return (
            f"{head}: it runs at {wrong} in {place} until {_change_date(off.end, off)}, then at"
            f" {right}{back}"
        )
    change, first = _change_date(off.start, off), show_date(wall_of(run, off.place_offset))
    if change == first:
        return f"{head}: from {change} it runs at {wrong} in {place}"
    if not fit.zone.transitions(off.start, off.start + 1):
        wrong += f" in {place}"
        return f"{head}: its own clock changes on {change}, and from {first} it runs at {wrong}"
    return f"{head}: {place} changes its clocks on {change}, and from {first} it runs at {wrong}"


def _change_date(instant: Instant, season: Season) -> str:
    return show_date(wall_of(instant, season.place_offset))
