"""One night as SVG: the missing or repeated span, and intended against actual runs.

A gap is drawn on an axis of wall time, so that the missing hour has a width. An overlap is
drawn on an axis of elapsed time, so that the repeated hour appears twice.
"""

from dstlint.inquiry.audit.cells import zone_of_slots
from dstlint.inquiry.audit.impacts import Change, Effect, Impact
from dstlint.schedulers.traits import Outcome
from dstlint.times.showing import show_clock
from dstlint.times.units import DAY, HOUR, Instant

_MOST_LABELS = 9


class Timeline:
    def __init__(self, change: Change) -> None:
        self._change = change
        at, before, _ = self._transition = change.transition
        # Positions count seconds on the old clock, as if it had not been changed.
        self._span = (
            at + before - (0 if change.transition.is_gap else change.transition.length),
            at + before + change.transition.length,
        )
        marks = [mark for impact in change.impacts for pair in self._marks(impact) for mark in pair]
        near = [
            *self._span,
            *(mark for mark in marks if mark is not None and abs(mark - self._span[0]) < DAY),
        ]
        self._start, self._end = (
            (min(near) // HOUR - 1) * HOUR,
            (max(near) // HOUR + 1) * HOUR + HOUR // 2,
        )

    def _position(self, instant: Instant) -> int:
        at, before, after = self._transition
        return instant + (after if self._transition.is_gap and instant >= at else before)

    def _marks(self, impact: Impact) -> list[tuple[int, int | None]]:
        """Pairs of an intended position and an actual one."""
        zone = zone_of_slots(impact, self._change)
        marks: list[tuple[int, int | None]] = []
        for slot in impact.slots:
            readings = zone.readings(slot.wall)
            intended = self._position(readings[0]) if readings else slot.wall
            # A drift is drawn at its time of day, even if the job next runs days later.
            days = (
                (intended - self._span[0] + HOUR) // DAY * DAY * (slot.outcome is Outcome.DRIFTED)
            )
            runs: list[int | None] = [self._position(run) - days for run in slot.instants]
            marks += [(intended - days, run) for run in runs or [None]]
        return marks

    def _x(self, position: int) -> str:
        return f"{100 * (position - self._start) / (self._end - self._start):.1f}%"

    def _band(self) -> str:
        width = self._x(self._start + self._span[1] - self._span[0])
        return f'<rect x="{self._x(self._span[0])}" width="{width}" height="100%"/>'

    def axis(self) -> str:
        at, before, after = self._transition
        step = -(-(self._end - self._start) // HOUR // _MOST_LABELS) * HOUR
        labels = []
        for position in range(self._start + HOUR, self._end, step):
            is_second_pass = not self._transition.is_gap and position >= at + before
            clock = show_clock(position + (after - before) * is_second_pass)
            labels.append(f'<text x="{self._x(position)}" y="70%">{clock}</text>')
        return (
            '<svg role="img" aria-label="timeline in local'
            f' time">{self._band()}{"".join(labels)}</svg>'
        )

    def row(self, impact: Impact) -> str:
        shapes = [self._band()]
        for intended, actual in self._marks(impact):
            if not self._start < intended < self._end:
                continue
            shapes.append(f'<circle class="intended" cx="{self._x(intended)}" cy="50%" r="7"/>')
            if impact.effect is Effect.UNKNOWN:
                shapes.append(f'<text x="{self._x(intended)}" y="50%" dy="4">?</text>')
            if actual is not None:
                shapes.append(
                    f'<line x1="{self._x(intended)}" x2="{self._x(actual)}" y1="50%" y2="50%"/>'
                )
                shapes.append(f'<circle class="actual" cx="{self._x(actual)}" cy="50%" r="4"/>')
        return f'<svg aria-hidden="true">{"".join(shapes)}</svg>'
