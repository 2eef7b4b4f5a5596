"""What `dstlint audit` prints as text, Markdown, JSON and CSV."""

from collections.abc import Iterator

from dstlint.inquiry.audit import calendar_file, overview, page
from dstlint.inquiry.audit.overview import change_title, effect_text
from dstlint.inquiry.audit.records import MEANINGS, Audit, Change, Effect, Impact, Listed, State
from dstlint.reports import escaping, tables
from dstlint.reports.json_report import document
from dstlint.reports.moments import change_entry
from dstlint.times.showing import iso_instant
from dstlint.times.zones import TZDATA

_JOB_COLUMNS = ("job", "where", "scheduler", "expression", "zone")
Section = tuple[str, list[tuple[str, ...]]]


def render(audit: Audit, form: str, command: str) -> str:
    if form == "html":
        return page.render(audit, command)
    if writer := {"json": _json, "csv": _csv, "ics": calendar_file.render}.get(form):
        return writer(audit)
    day = overview.next_day(overview.days_of(audit))
    headline = overview.headline(audit, day)
    points = [
        *([overview.tally(day.impacts)] if day else []),
        *(caveat.words for caveat in overview.caveats(audit)),
    ]
    closing = f"{command}: {overview.scope(audit)}"
    sections = [(title, rows) for title, rows in _sections(audit) if len(rows) > 1]
    if form == "markdown":
        lines = ["# Clock-change audit", "", f"**{escaping.markdown(headline)}**", ""]
        lines += (f"- {escaping.markdown(point)}" for point in points)
        for title, rows in sections:
            lines += ["", f"## {escaping.markdown(title)}", "", *tables.as_markdown(rows)]
        return "\n".join([*lines, "", escaping.markdown(closing), ""])
    lines = list(map(escaping.printable, (headline, *(f"  {point}" for point in points))))
    for title, rows in sections:
        lines += ["", escaping.printable(title), *tables.as_text(rows, "  ")]
    return "\n".join([*lines, "", escaping.printable(closing), ""])


def _cells(job: Listed) -> tuple[str, ...]:
    return job.name, job.where, job.shown_scheduler, job.expression, job.shown_zone


def _sections(audit: Audit) -> Iterator[Section]:
    days = overview.days_of(audit)
    yield (
        "Changes",
        [("date", "jobs", "zones"), *((d.date, overview.tally(d.impacts), d.zones) for d in days)],
    )
    yield "Scanned", overview.repository_rows(audit)
    yield from (_change(change, on_office_clock=False) for change in audit.changes)
    for title, state in (("Invalid", State.INVALID), ("Not checked", State.NOT_CHECKED)):
        rows = ((job.name, job.where, job.reason, job.remedy) for job in audit.listed(state))
        yield title, [("job", "where", "reason", "what to do"), *rows]
    moved = ((*_cells(j.job)[:2], overview.moves_text(j), j.remedy) for j in audit.hand_moved or ())
    yield "Moved by hand", [("job", "where", "moves", "what to do"), *moved]
    yield from (_change(change, on_office_clock=True) for change in audit.changes)
    yield (
        "Inventory",
        [(*_JOB_COLUMNS, "state"), *((*_cells(j), j.state.value) for j in audit.jobs)],
    )
    used = {effect for day in days for effect in day.counts}
    yield "Terms", [("effect", "meaning"), *((e.value, MEANINGS[e]) for e in Effect if e in used)]


def _change(change: Change, *, on_office_clock: bool) -> Section:
    rows = [
        (effect_text(i), *_cells(i.job), i.runs, i.remedy)
        for i in change.impacts
        if (i.effect is Effect.OFFICE) == on_office_clock
    ]
    title = "On the office clock: " * on_office_clock + change_title(change)
    return title, [("effect", *_JOB_COLUMNS, "runs", "what to do"), *rows]


def _json(audit: Audit) -> str:
    changes = [
        {"zone": zone, **change_entry(transition), "jobs": list(map(_impact_entry, impacts))}
        for transition, zone, impacts in audit.changes
    ]
    moved = [
        {**(job.entry or {}), "moves": moves, "help": help_}
        for job, moves, help_ in audit.hand_moved or ()
    ]
    return document(
        {
            "from": iso_instant(audit.window.start),
            "to": iso_instant(audit.window.end),
            "changes": changes,
            "schedules": [
                {**(job.entry or {}), "repository": job.repository} for job in audit.jobs
            ],
            "invalid": [
                {"where": j.where, "message": j.reason, "help": j.remedy}
                for j in audit.listed(State.INVALID)
            ],
            **({} if audit.hand_moved is None else {"moved_by_hand": moved}),
            "unread_files": [file.where for file in audit.files if file.state is State.NOT_CHECKED],
            "errors": audit.errors,
        }
    )


def _impact_entry(impact: Impact) -> dict[str, object]:
    return {
        **(impact.job.entry or {}),
        "effect": impact.effect.value,
        "accepted": impact.accepted,
        "events": impact.events,
        "runs_affected": impact.total or None,
        "help": impact.remedy,
    }


def _csv(audit: Audit) -> str:
    """One table: a row for each job at each change, and one for each job that none affects."""

    def row(job: Listed, at_change: tuple[str, ...], remedy: str) -> tuple[str, ...]:
        return (
            *(job.name, job.where, job.scheduler, job.expression, job.zone),
            job.state.value,
            job.reason,
            *at_change,
            TZDATA.version,
            job.assumptions,
            remedy,
        )

    header = (*_JOB_COLUMNS, "state", "reason", "change_zone", "change", "effect", "runs", "tzdata")
    rows: list[tuple[str, ...]] = [(*header, "assumptions", "help")]
    rows += (
        row(i.job, (zone, iso_instant(transition.at), effect_text(i), i.runs), i.remedy)
        for transition, zone, impacts in audit.changes
        for i in impacts
    )
    affected = {impact.job.key for change in audit.changes for impact in change.impacts}
    others = (job for job in (*audit.jobs, *audit.files) if job.key not in affected)
    return tables.as_csv([*rows, *(row(job, ("",) * 4, job.remedy) for job in others)])
