"""What the schedulers that may run a schedule make of its expression."""

from typing import NamedTuple

from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import shapes
from dstlint.expressions.patterns import Calendar, DaysLater, Pattern
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Schedule
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.syntax import read_pattern
from dstlint.schedulers.table import CRONTAB_DAEMONS, SCHEDULERS
from dstlint.schedulers.traits import Scheduler


class Refusal(NamedTuple):
    cause: str
    by: tuple[str, ...]


class Parsed(NamedTuple):
    """Exactly one of the three is set."""

    pattern: Pattern | None = None
    refusal: Refusal | None = None
    doubt: Doubt | None = None


def read_as(schedule: Schedule, scheduler: Scheduler, text: str) -> Pattern:
    """Raises InvalidSchedule or NotModelled."""
    if schedule.is_interval and text.startswith("every "):
        return read_pattern(SCHEDULERS["unknown"], text)
    if schedule.has_random_minute and text.startswith("H "):
        pattern = read_pattern(scheduler, f"0{text[1:]}")
        return pattern._replace(spread=59) if isinstance(pattern, Calendar) else pattern
    try:
        pattern = read_pattern(scheduler, text)
    except (InvalidSchedule, NotModelled):
        if not _is_free_form(schedule, text):
            raise
        pattern = read_pattern(SCHEDULERS["unknown"], text)
    if isinstance(pattern, Calendar) and schedule.minutes_allowed is not None:
        return pattern._replace(
            minutes=tuple(sorted(schedule.minutes_allowed & {*pattern.minutes}))
        )
    if isinstance(pattern, Calendar) and schedule.days:
        return pattern._replace(days=schedule.days)
    if isinstance(pattern, Calendar) and schedule.days_later and not pattern.once:
        return pattern._replace(days=DaysLater(pattern.days, schedule.days_later))
    return pattern


def parse_as(schedule: Schedule, scheduler: Scheduler, presumed: tuple[str, ...]) -> Parsed:
    text = schedule.expression.text
    if schedule.doubt or text is None:
        return Parsed(doubt=schedule.doubt or schedule.expression.doubt)
    answers = [_answer(schedule, name, text) for name in presumed or (scheduler.name,)]
    refusal = next((answer.refusal for answer in answers if answer.refusal), None)
    if refusal is None:
        return next((answer for answer in answers if answer.doubt), answers[0])
    is_guess = schedule.is_interval or (
        schedule.is_loose and schedule.runner.clock is Clock.UNKNOWN and presumed
    )
    if is_guess or not scheduler.refusals_known or _is_free_form(schedule, text):
        return Parsed(
            doubt=Doubt(Why.NOT_UNDERSTOOD, f"expression not understood: {refusal.cause}")
        )
    if presumed and schedule.crontab:
        by = tuple(name for name in CRONTAB_DAEMONS if _answer(schedule, name, text).refusal)
        refusal = refusal._replace(by=by)
    return Parsed(refusal=refusal)


def _is_free_form(schedule: Schedule, text: str) -> bool:
    """A job list may spell its times in its own way, whichever scheduler is named for it."""
    return SCHEDULERS[schedule.runner.scheduler].is_unknown and not shapes.is_cron(text)


def _answer(schedule: Schedule, name: str, text: str) -> Parsed:
    try:
        return Parsed(read_as(schedule, SCHEDULERS[name], text))
    except InvalidSchedule as error:
        return Parsed(refusal=Refusal(str(error), (name,)))
    except NotModelled as error:
        return Parsed(doubt=Doubt(Why.NOT_MODELLED, str(error)))
