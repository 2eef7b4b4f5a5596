"""Conditions that the repository leaves open. Each way of answering them is a world."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from dstlint.base import limits
from dstlint.base.source import Span
from dstlint.model.schedule import Schedule

Decisions = dict[tuple[str, str], bool]  # whether a subject has a value, in the order of asking


class World:
    def __init__(self, answers: Sequence[bool] | None = None) -> None:
        """It gives these answers first, and then yes. Without any list, it decides nothing."""
        self.decides, self._answers = answers is not None, answers or ()
        self.decided: Decisions = {}

    def holds(self, subject: str, value: str) -> bool | None:
        """Whether the unknown `subject` has this value."""
        if not self.decides:
            return None
        if (subject, value) not in self.decided:
            if any(answer and asked[0] == subject for asked, answer in self.decided.items()):
                return False
            self.decided[subject, value] = self._answer(len(self.decided))
        return self.decided[subject, value]

    def adopts(self, decided: Decisions) -> bool:
        """Takes these for its first decisions, if it would have made them."""
        agrees = self.decides and all(
            yes == self._answer(number) for number, yes in enumerate(decided.values())
        )
        if agrees:
            self.decided = dict(decided)
        return agrees

    def _answer(self, number: int) -> bool:
        return number >= len(self._answers) or self._answers[number]

    def label(self, others: Iterable["World"]) -> str:
        """By the answers that tell it from the others."""
        given = {pair for other in others for pair in other.decided.items()}
        own = {asked: yes for asked, yes in self.decided.items() if (asked, not yes) in given}
        chosen = {subject: f"{subject} is {value}" for (subject, value), yes in own.items() if yes}
        rest = {subject: f"{subject} is not {value}" for subject, value in own}
        return ", ".join({**rest, **chosen}.values())


def in_every_world(schedules_in: Callable[[World], Iterable[Schedule]]) -> list[Schedule]:
    """A job that may be switched off is judged as it is when it runs."""
    outcomes: dict[tuple[Span, str], dict[object, tuple[World, Schedule]]] = defaultdict(dict)
    for world, schedules in _worlds(schedules_in):
        for schedule in schedules:
            values = (schedule.expression, schedule.zone, schedule.host_zone)
            outcome = (schedule.enabled, *(value and (value.text, value.span) for value in values))
            outcomes[schedule.written, schedule.instance].setdefault(outcome, (world, schedule))
    running = {
        written
        for (written, _), ways in outcomes.items()
        if any(s.enabled for _, s in ways.values())
    }
    found = []
    for (written, _), ways in outcomes.items():
        kept = [
            (w, s) for w, s in ways.values() if s.enabled or not (w.decided and written in running)
        ]
        for world, schedule in kept:
            label = world.label(other for other, _ in kept)
            named = schedule._replace(instance=f"{schedule.instance} if {label}".strip())
            found.append(named if label else schedule)
    return found


def _worlds(run: Callable[[World], Iterable[Schedule]]) -> Iterator[tuple[World, list[Schedule]]]:
    pending: list[list[bool]] = [[]]
    for given in islice(pending, limits.UNDECIDED_OUTCOMES):
        world = World(given)
        yield world, list(run(world))
        answers = list(world.decided.values())
        pending += ([*answers[:number], False] for number in range(len(given), len(answers)))
    if len(pending) > limits.UNDECIDED_OUTCOMES:
        yield World(), list(run(World()))
