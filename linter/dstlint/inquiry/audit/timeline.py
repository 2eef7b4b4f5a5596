"""One night as SVG: the missing or repeated span, and intended against actual runs.

Every hour has its label, so the axis shows only the hours next to the change.
"""

from collections.abc import Iterator

from dstlint.inquiry.audit.nights import position_of
from dstlint.inquiry.audit.records import Effect, Impact, Mark
from dstlint.times.showing import show_clock
from dstlint.times.units import HOUR, MINUTE, Instant
from dstlint.times.zones import Transition

_MOST_MARKS = 12  # more are drawn as a bar
_MARGIN = HOUR + HOUR // 2


class Timeline:
    def __init__(self, transition: Transition) -> None:
        self._transition = transition
        edge = transition.at + transition.before
        self._span = (edge - transition.length * (not transition.is_gap), edge + transition.length)
        self._start, self._end = self._span[0] - _MARGIN, self._span[1] + _MARGIN
        width = self._x(self._start + self._span[1] - self._span[0])
        self._band = (
            f'<rect class="span" x="{self._x(self._span[0])}" width="{width}" height="100%"/>'
        )

    def _x(self, position: int) -> str:
        return f"{100 * (position - self._start) / (self._end - self._start):.1f}%"

    def _ticks(self) -> Iterator[tuple[int, int, str, str]]:
        """Each as its position, its wall time, which pass it is in, and its time in UTC."""
        at, before, after = transition = self._transition
        for instant in map(Instant, range(at - 4 * HOUR, at + 4 * HOUR, 15 * MINUTE)):
            wall: int = instant + (before if instant < at else after)
            is_repeated = not transition.is_gap and transition.span[0] <= wall < transition.span[1]
            if wall % HOUR == 0:
                which = ("1st" if instant < at else "2nd") * is_repeated
                yield position_of(instant, transition), wall, which, f"{show_clock(instant)}Z"
        for wall in range(*transition.span, 15 * MINUTE) if transition.is_gap else ():
            if wall % HOUR == 0:
                yield wall, wall, "", "missing"

    def axis(self) -> str:
        labels = (
            f'<text x="{self._x(position)}" y="14">{f"{show_clock(wall)} {which}".strip()}</text>'
            f'<text class="utc" x="{self._x(position)}" y="29">{utc}</text>'
            for position, wall, which, utc in sorted(self._ticks())
            if self._start + HOUR // 4 < position < self._end - HOUR // 4
        )
        return (
            f'<svg class="axis" role="img" aria-label="local time and'
            f' UTC">{self._band}{"".join(labels)}</svg>'
        )

    def row(self, impact: Impact) -> str:
        marks = [mark for mark in impact.marks if self._start < mark.intended < self._end]
        if not marks:
            return ""
        many = len(marks) > _MOST_MARKS
        shapes = self._bars(marks) if many else (self._mark(mark, impact.effect) for mark in marks)
        return f'<svg aria-hidden="true">{self._band}{"".join(shapes)}</svg>'

    def _mark(self, mark: Mark, effect: Effect) -> str:
        x = self._x(mark.intended)
        if mark.is_lost or effect is Effect.UNKNOWN:
            kind, sign = ("lost", "\u00d7") if mark.is_lost else ("unknown", "?")
            return f'<text class="{kind}" x="{x}" y="50%">{sign}</text>'
        runs = (
            f'<line x1="{x}" x2="{self._x(run)}" y1="50%" y2="50%"/>' * (run != mark.intended)
            + f'<circle class="actual" cx="{self._x(run)}" cy="50%" r="4"/>'
            for run in mark.runs
        )
        return f'<circle class="intended" cx="{x}" cy="50%" r="7"/>{"".join(runs)}'

    def _bars(self, marks: list[Mark]) -> Iterator[str]:
        places = {
            "intended": [mark.intended for mark in marks if not mark.is_lost],
            "lost": [mark.intended for mark in marks if mark.is_lost],
            "actual": [run for mark in marks for run in mark.runs],
        }
        for kind, positions in places.items():
            if positions:
                width = self._x(self._start + max(max(positions) - min(positions), 5 * MINUTE))
                place = f'x="{self._x(min(positions))}" width="{width}"'
                yield f'<rect class="{kind}" {place} y="35%" height="30%"/>'
