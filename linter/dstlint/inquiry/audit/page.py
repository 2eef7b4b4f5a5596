"""The audit as one self-contained HTML page."""

import os
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from urllib.parse import quote

from dstlint.inquiry.audit import markup, overview
from dstlint.inquiry.audit.markup import counter, text
from dstlint.inquiry.audit.overview import Day
from dstlint.inquiry.audit.records import MEANINGS, RANK, Audit, Effect, State

_LEGEND = """<p class="legend">
<span><svg><circle class="intended" cx="8" cy="8" r="6"/></svg> intended</span>
<span><svg><circle class="actual" cx="8" cy="8" r="4"/></svg> runs</span>
<span><svg><text class="lost" x="8" y="8">&times;</text></svg> lost</span>
<span><svg><text class="unknown" x="8" y="8">?</text></svg> not known</span>
<span><svg><rect class="span" width="16" height="16"/></svg> missing or repeated time</span></p>"""
_TO_TERMS = '<a href="#terms">Terms</a>'
_TERMS = {
    **{effect.value: meaning for effect, meaning in MEANINGS.items()},
    "1st, 2nd": "When clocks go back, an hour happens twice. These are its two passes.",
    "?": "After an effect: it is likely, but the evidence does not settle it.",
    "accepted": "The job declares that this is meant.",
    "assumed": "The repository does not say, and this is the usual default.",
    "not checked": "dstlint could not judge it. It is not known to be fine.",
}


def render(audit: Audit, command: str) -> str:
    style, script = _asset("audit.css"), _asset("audit.js")
    # The policy admits our own style and script by hash, and nothing else: no network either.
    policy = f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}"
    days = overview.days_of(audit)
    first = overview.next_day(days)
    lists = list(_lists(audit))
    terms = "".join(f"<dt>{text(term)}<dd>{text(meaning)}" for term, meaning in _TERMS.items())
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>Clock-change audit</title>
<style>{style}</style>
</head>
<body>
<header>
<h1>Clock-change audit</h1>
{_answer(audit, first)}
<p class="muted">{text(overview.scope(audit))}. <a href="#scanned">What was scanned</a></p>
</header>
<nav aria-label="Contents">
{_contents(audit, days, lists)}
</nav>
{_controls(audit, days)}
<main id="jobs">
{"".join(_day(day, is_open=day is first) for day in days)}
{"".join(_fold(*each, is_open=each[0] == "invalid") for each in lists)}
<p id="nothing" hidden>No row matches the filters.</p>
</main>
<footer>
<h2 id="scanned">What was scanned</h2>
<p><code>{text(command)}</code></p>
{"".join(f'<p class="lost">Not scanned: {text(error)}</p>' for error in audit.errors)}
{_repositories(audit)}
<h2 id="terms">Terms</h2>
<dl>{terms}</dl>
</footer>
<script>{script}</script>
</body>
</html>
"""


def _asset(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _answer(audit: Audit, day: Day | None) -> str:
    counts = day.counts if day else None
    tiles = (
        f'<a class="tile {effect.name.lower() if counts[effect] else "muted"}"'
        f' href="?effect={quote(effect.value)}#{day.anchor}" title="{text(MEANINGS[effect])}">'
        f"{counter(counts[effect], day.anchor, effect.value)} {effect.value}</a>"
        for effect in (overview.shown_effects(counts) if counts else ())
        if day and counts
    )
    caveats = (f'<li><a href="#{c.anchor}">{text(c.words)}</a>' for c in overview.caveats(audit))
    return (
        f'<h2 id="answer">{text(overview.headline(audit, day))}</h2>'
        f'<p class="tiles">{"".join(tiles)}</p><ul class="caveats">{"".join(caveats)}</ul>'
    )


def _contents(audit: Audit, days: list[Day], lists: list[tuple[str, str, int, str]]) -> str:
    def counts(day: Day) -> str:
        found = day.counts
        parts = (
            f"{counter(found[e], day.anchor, e.value)}&nbsp;{e.value}" for e in Effect if found[e]
        )
        return ", ".join(parts)

    changes = (
        f'<li><a href="#{day.anchor}">{day.date}</a>: {counts(day)}'
        f" <small>{text(day.zones)}</small>"
        for day in days
    )
    repositories = (
        f'<a href="?repo={quote(name, errors="replace")}#filters">{text(name)}</a>&nbsp;'
        f"({affected})"
        for name, _, _, affected, *_ in overview.repository_rows(audit)[1:]
    )
    others = (
        f'<a href="#{to}">{title}</a>&nbsp;({counter(size, to)})' for to, title, size, _ in lists
    )
    return (
        "<div><h3>Changes</h3>"
        f"<ul>{''.join(changes) or '<li>None affects a checked job.'}</ul></div>"
        f"<div><h3>Repositories (jobs affected at any change)</h3><p>{', '.join(repositories)}</p>"
        f"<h3>Lists</h3><p>{', '.join([*others, _TO_TERMS])}</p></div>"
    )


def _controls(audit: Audit, days: list[Day]) -> str:
    def choice(name: str, label: str, values: Iterable[str]) -> str:
        options = "".join(f'<option value="{text(v)}">{text(v)}' for v in dict.fromkeys(values))
        return (
            f'<label>{label} <select name="{name}"><option value="">all{options}</select></label>'
        )

    effects = {*overview.MAIN_EFFECTS, *(effect for day in days for effect in day.counts)}
    kinds = [*(e.value for e in Effect if e in effects), *(state.value for state in State)]
    return (
        '<form id="filters" role="search" autocomplete="off">'
        + choice("repo", "Repository", (repository.name for repository in audit.repositories))
        + choice("effect", "Effect", kinds + ["moved by hand"] * bool(audit.hand_moved))
        + '<label>Text <input name="q" type="search"'
        ' placeholder="name or path (press /)"></label>'
        '<span id="count" role="status"></span></form>'
    )


def _fold(anchor: str, title: str, size: int, body: str, *, is_open: bool) -> str:
    return (
        f'<details id="{anchor}"{" open" * is_open}><summary><h2>{text(title)}</h2>'
        f" ({counter(size, anchor)})</summary>{body}</details>\n"
    )


def _day(day: Day, *, is_open: bool) -> str:
    parts: list[str] = []
    on_office_clock: list[str] = []
    for change in sorted(day.changes, key=lambda change: RANK[change.impacts[0].effect]):
        for group, is_office in ((parts, False), (on_office_clock, True)):
            if impacts := [i for i in change.impacts if (i.effect is Effect.OFFICE) == is_office]:
                table = markup.impacts_table(change.transition, impacts)
                group.append(
                    f"<section><h3>{text(overview.change_title(change))}</h3>{table}</section>"
                )
    body = _LEGEND * any(impact.marks for impact in day.impacts) + "".join(parts)
    if on_office_clock:
        size, title = day.counts[Effect.OFFICE], "UTC jobs that move on the office clock"
        body += _fold(f"{day.anchor}-office", title, size, "".join(on_office_clock), is_open=False)
    return _fold(day.anchor, day.date, len(day.impacts), body, is_open=is_open)


def _lists(audit: Audit) -> Iterator[tuple[str, str, int, str]]:
    """Each as its anchor, title, size and table."""
    if jobs := audit.listed(State.INVALID):
        yield "invalid", "Invalid", len(jobs), markup.states_table(jobs, "why, and what to write")
    if jobs := audit.listed(State.NOT_CHECKED):
        table = markup.states_table(jobs, "why, and what would settle it")
        yield "not-checked", "Not checked", len(jobs), table
    if moved := audit.hand_moved:
        yield "moved-by-hand", "Moved by hand", len(moved), markup.hand_moved_table(moved)
    if jobs := audit.jobs:
        yield (
            "inventory",
            "Inventory",
            len(jobs),
            markup.states_table(jobs, "assumptions", is_brief=True),
        )


def _repositories(audit: Audit) -> str:
    header, *rows = overview.repository_rows(audit)
    items = (
        f"<li><b>{text(name)}</b>: "
        + ", ".join(f"{what} {number}" for what, number in zip(header[1:], numbers, strict=False))
        + f"; {text(options)}"
        for name, *numbers, options in rows
    )
    return f"<ul>{''.join(items)}</ul>"
