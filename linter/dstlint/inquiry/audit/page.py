"""The audit as one self-contained HTML page."""

import html
import os
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256

from dstlint.inquiry.audit import cells
from dstlint.inquiry.audit.impacts import Audit, Change, Impact
from dstlint.inquiry.audit.timeline import Timeline
from dstlint.reports.escaping import printable


def render(audit: Audit) -> str:
    style, script = _asset("audit.css"), _asset("audit.js")
    # The policy admits our own style and script by hash, and nothing else: no network either.
    policy = f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}"
    sections = [*map(_change, audit.changes)] or [
        "<p>No clock change in this window affects a checked job.</p>"
    ]
    for title, (header, *rows) in cells.inventory_sections(audit):
        lines = ("".join(f"<td>{_text(cell)}</td>" for cell in row) for row in rows)
        sections.append(
            _section(
                title,
                "".join(f'<th scope="col">{_text(name)}</th>' for name in header),
                lines,
                "list",
            )
        )
    body = "\n".join(sections)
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
<p>{_text(cells.overview(audit))}</p>
<p class="legend"><span class="key intended"></span> intended (for a drift: before the change)
<span class="key actual"></span> actual run
<span class="key span"></span> missing or repeated time</p>
</header>
<div class="controls" role="search">
<label for="filter">Filter</label>
<input id="filter" type="search" placeholder="job, path, zone or effect (press /)">
<span id="count" role="status"></span>
</div>
<main>
{body}
</main>
<script>{script}</script>
</body>
</html>
"""


def _asset(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _text(text: str) -> str:
    return html.escape(printable(text))


def _section(title: str, header: str, rows: Iterable[str], kind: str) -> str:
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f'<details open><summary><h2>{_text(title)}</h2></summary>\n<table class="{kind}">'
        f"<thead><tr>{header}</tr></thead><tbody>\n{body}\n</tbody></table></details>"
    )


def _change(change: Change) -> str:
    timeline = Timeline(change)
    header = "".join(
        f'<th scope="col">{name}</th>' for name in ("effect", "job", "runs", timeline.axis())
    )
    rows = (_impact(impact, change, timeline) for impact in change.impacts)
    return _section(cells.change_title(change), header, rows, "night")


def _impact(impact: Impact, change: Change, timeline: Timeline) -> str:
    name, where, scheduler, expression, _ = map(_text, cells.job_cells(impact.job))
    style = "accepted" if impact.accepted else impact.effect.name.lower()
    return (
        f'<td><span class="effect {style}">{_text(cells.effect_text(impact))}</span></td>'
        f"<td><b>{name}</b> <small>{where}</small></td>"
        f"<td><code>{expression}</code> {scheduler}"
        f" <small>{_text(cells.runs_text(impact, change))}</small></td>"
        f"<td>{timeline.row(impact)}</td>"
    )
