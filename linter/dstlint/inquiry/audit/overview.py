"""The words that every format of the audit shares: the answer first, and then its limits."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from dstlint.inquiry.audit.records import Audit, Change, Effect, HandMoved, Impact, State
from dstlint.reports.moments import show_change
from dstlint.reports.summary import count
from dstlint.times.showing import iso_wall, show_date
from dstlint.times.units import DAY, wall_of
from dstlint.times.zones import TZDATA

MAIN_EFFECTS = (Effect.LOST, Effect.DOUBLED, Effect.MOVED, Effect.DRIFTING)


class Day(NamedTuple):
    """The changes of one date, which come at other instants in other zones."""

    changes: list[Change]

    @property
    def anchor(self) -> str:
        return f"on-{iso_wall(self.changes[0].transition.span[0])[:10]}"

    @property
    def date(self) -> str:
        return show_date(self.changes[0].transition.span[0])

    @property
    def zones(self) -> str:
        return ", ".join(change.zone for change in self.changes)

    @property
    def counts(self) -> Counter[Effect]:
        return Counter(impact.effect for impact in self.impacts)

    @property
    def impacts(self) -> list[Impact]:
        return [impact for change in self.changes for impact in change.impacts]


class Caveat(NamedTuple):
    anchor: str
    words: str


def days_of(audit: Audit) -> list[Day]:
    def date(change: Change) -> int:
        return change.transition.span[0] // DAY

    return [Day(list(changes)) for _, changes in groupby(sorted(audit.changes, key=date), date)]


def next_day(days: list[Day]) -> Day | None:
    return next((day for day in days if set(day.counts) != {Effect.OFFICE}), None)


def headline(audit: Audit, day: Day | None) -> str:
    if day:
        wait = day.changes[0].transition.span[0] // DAY - audit.window.start // DAY
        when = f"in {count(wait, 'day')}" if wait > 0 else "today"
        return f"Next change that affects a job: {day.date}, {when} ({day.zones})"
    checked = len(audit.listed(State.CHECKED))
    if not checked:
        return "No job was checked" if audit.jobs else "No schedules were found"
    return f"No clock change in this window affects the {count(checked, 'checked job')}"


def shown_effects(counts: Counter[Effect]) -> list[Effect]:
    others = (e for e in Effect if e not in MAIN_EFFECTS and e is not Effect.OFFICE and counts[e])
    return [*MAIN_EFFECTS, *others]


def tally(impacts: Iterable[Impact]) -> str:
    listed = list(impacts)
    counts = Counter(impact.effect for impact in listed)
    parts = [f"{counts[effect]} {effect.value}" for effect in shown_effects(counts)]
    accepted = sum(impact.accepted and impact.effect is not Effect.OFFICE for impact in listed)
    office = [f"{counts[Effect.OFFICE]} moved on the office clock"] * bool(counts[Effect.OFFICE])
    return (
        ", ".join(parts)
        + f" ({accepted} of them accepted)" * bool(accepted)
        + "".join(f"; {o}" for o in office)
    )


def caveats(audit: Audit) -> list[Caveat]:
    """Why the counts may not be the whole story."""
    invalid, unchecked = audit.listed(State.INVALID), audit.listed(State.NOT_CHECKED)
    unread = sum(each.entry is None for each in unchecked)
    assuming = sum(bool(job.assumptions) for job in audit.listed(State.CHECKED))
    counted = (
        ("invalid", len(invalid), "schedule", "invalid, which may never run"),
        (
            "not-checked",
            len(unchecked) - unread,
            "schedule",
            "not checked, which may be affected too",
        ),
        ("not-checked", unread, "file", "not fully read"),
        ("moved-by-hand", len(audit.hand_moved or ()), "job", "moved by hand at past changes"),
        ("inventory", assuming, "job", "judged on an assumed zone or scheduler"),
    )
    return [
        *(Caveat("scanned", f"Not scanned: {error}") for error in audit.errors),
        *(Caveat(to, f"{count(n, noun)} {words}") for to, n, noun, words in counted if n),
    ]


def scope(audit: Audit) -> str:
    files = sum(repository.files for repository in audit.repositories)
    start, end = (
        show_date(wall_of(edge, 0)) for edge in (audit.window.start, audit.window.end - 1)
    )
    return (
        f"{count(len(audit.jobs), 'schedule')} in {count(files, 'file')}, from {start} to {end},"
        f" with tzdata {TZDATA.version}"
    )


def repository_rows(audit: Audit) -> list[tuple[str, ...]]:
    """After a header."""
    impacts = (
        i for change in audit.changes for i in change.impacts if i.effect is not Effect.OFFICE
    )
    groups = (
        audit.jobs,
        {impact.job.key: impact.job for impact in impacts}.values(),
        audit.listed(State.INVALID),
        audit.listed(State.NOT_CHECKED),
    )
    counts = [Counter(job.repository for job in group) for group in groups]
    rows = (
        (name, str(files), *(str(each[name]) for each in counts), options or "defaults")
        for name, files, options in audit.repositories
    )
    return [
        ("repository", "files", "schedules", "affected", "invalid", "not checked", "options"),
        *rows,
    ]


def change_title(change: Change) -> str:
    return f"{change.zone}, {show_change(change.transition)}"


def effect_text(impact: Impact) -> str:
    is_doubtful = not impact.certain and impact.effect not in (Effect.UNKNOWN, Effect.STOPPED)
    return f"{impact.effect.value}{'?' * is_doubtful}{' (accepted)' * impact.accepted}"


def moves_text(job: HandMoved) -> str:
    return ", ".join(f"{m['hours']:+} h on {m['date']} ({str(m['commit'])[:8]})" for m in job.moves)
