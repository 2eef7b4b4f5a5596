"""The audit page's tables of jobs. The filters read their rows' attributes."""

import html
import re
from collections.abc import Iterable, Sequence

from dstlint.inquiry.audit.overview import effect_text, moves_text
from dstlint.inquiry.audit.records import Effect, HandMoved, Impact, Listed
from dstlint.inquiry.audit.timeline import Timeline
from dstlint.reports.escaping import printable
from dstlint.times.zones import Transition

_LONG_NAME = 30
_ROWS_IN_A_BLOCK = 50  # a browser lays out only the blocks that are in view


def text(words: str) -> str:
    return html.escape(printable(words))


def counter(number: int, scope: str, kind: str = "") -> str:
    """Of the rows of this kind within that element. It follows the filters."""
    return f'<span class="count" data-in="{scope}" data-of="{text(kind)}">{number}</span>'


def impacts_table(transition: Transition, impacts: Sequence[Impact]) -> str:
    timeline = Timeline(transition)
    has_axis = any(impact.marks for impact in impacts)
    rows = (
        _row(
            impact.job,
            impact.effect.value,
            _label(effect_text(impact), "muted" if impact.accepted else impact.effect.name.lower()),
            impact.runs,
            "" if impact.effect is Effect.OFFICE else impact.remedy,
            *[timeline.row(impact)] * has_axis,
        )
        for impact in impacts
    )
    return _table(rows, "what happens, and what to write", *[timeline.axis()] * has_axis)


def states_table(jobs: Iterable[Listed], heading: str, *, is_brief: bool = False) -> str:
    return _table(
        (
            _row(
                job,
                job.state.value,
                _label(job.state.value, job.state.name.lower()),
                (job.assumptions and f"assuming {job.assumptions}") if is_brief else job.reason,
                "" if is_brief else job.remedy,
            )
            for job in jobs
        ),
        heading,
    )


def hand_moved_table(jobs: Iterable[HandMoved]) -> str:
    label = _label("moved by hand", "drifting")
    rows = (_row(each.job, "moved by hand", label, moves_text(each), each.remedy) for each in jobs)
    return _table(rows, "past moves, and what ends them")


def _breakable(name: str) -> str:
    return re.sub(r"[/_]+", r"\g<0><wbr>", text(name)) if len(name) > _LONG_NAME else text(name)


def _label(words: str, style: str) -> str:
    return f'<b class="effect {style}">{text(words)}</b>'


def _row(job: Listed, kind: str, label: str, fact: str, remedy: str, *drawings: str) -> str:
    clock = ", ".join(filter(None, (job.shown_scheduler, job.shown_zone)))
    return (
        f'<tr data-repo="{text(job.repository)}" data-kind="{kind}"><td>{label}'
        f"<td><b>{_breakable(job.name)}</b> <small>{_breakable(job.where)}</small>"
        f" <code>{text(job.expression)}</code> <span>{text(clock)}</span>"
        f"<td>{text(fact)}"
        + f" <em>{text(remedy)}</em>" * bool(remedy)
        + "".join(f"<td>{drawing}" for drawing in drawings)
    )


def _table(rows: Iterable[str], *headings: str) -> str:
    listed = list(rows)
    header = "".join(f'<th scope="col">{name}' for name in ("state", "job", *headings))
    blocks = (
        "<tbody>" + "\n".join(listed[start : start + _ROWS_IN_A_BLOCK])
        for start in range(0, len(listed), _ROWS_IN_A_BLOCK)
    )
    style = "jobs night" if len(headings) > 1 else "jobs"
    return f'<table class="{style}"><thead><tr>{header}</thead>{"".join(blocks)}</table>'
