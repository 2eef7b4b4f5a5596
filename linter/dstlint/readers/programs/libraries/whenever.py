"""whenever, which writes a crontab from `config/schedule.rb`."""

import re
from collections.abc import Iterator, Sequence

from dstlint.documents.nodes import Node
from dstlint.expressions.words import clock_time
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Crontab, Schedule, Value
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import scalar
from dstlint.readers.programs.builtins import unit_of
from dstlint.readers.programs.expressions import each, host_cron, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.times.units import DAY, HOUR, MINUTE, WEEKDAY_NAMES

_MACROS = ("yearly", "annually", "monthly", "weekly", "daily", "midnight", "hourly")
_DAYS = {"weekday": "1-5", "weekend": "6,0"} | {
    name[:3].lower(): str(n) for n, name in enumerate(WEEKDAY_NAMES)
}
_NOT_UNDERSTOOD = Doubt(Why.NOT_UNDERSTOOD, "this form of whenever is not understood")


def read(program: Program) -> Iterator[Schedule]:
    is_own = re.search(r"(?:^|/)schedules?(?:[/_.]\w+)*\.rb$", program.source.path)
    return program.at_calls("every", _jobs) if is_own else iter(())


def _jobs(site: Site) -> Iterator[Schedule]:
    period, block = site.get("0"), site.written.fields.get("&")
    if period is None or site.path != "every" or site.text("0") == "reboot":
        return
    commands = site.file.calls("rake|runner|command|script", block.span) if block else ()
    name = next((Site.at(site.folding, call).text("0")[:60] for call in commands), "")
    zone = _cron_tz(site)
    runner, crontab = host_cron(needs_cronie=zone is not None), Crontab(zone is not None)
    for node in each(period):
        times: Sequence[Node | None] = each(site.get("at"))
        for at in times or [None]:
            for when in _expressions(node, at, "hours24" in site.written.source.text):
                yield site.job(runner, when, zone, name=name, crontab=crontab)


def _cron_tz(site: Site) -> Node | None:
    """whenever writes each `env` above all the jobs."""
    calls = site.file.calls("env") if site.written.source.mentions("CRON_TZ") else ()
    variables = (Site.at(site.folding, call) for call in calls)
    return next((each.get("1") for each in variables if each.text("0") == "CRON_TZ"), None)


def _expressions(period: Node, at: Node | None, is_24_hours: bool) -> Iterator[Value]:
    value, time = value_at(period), value_at(at) if at else None
    if value.text is None or len(value.text.split()) > 4:
        yield value
    elif time and time.text is None:
        yield time
    else:
        amount = scalar(value_of(at)) if at else 0
        for word in value.text.split(","):
            for own in amount.split(",") if isinstance(amount, str) else [amount]:
                clock = _clock(own, is_24_hours) if isinstance(own, str) else None
                text = (
                    None
                    if isinstance(own, str) and clock is None
                    else _cron(
                        word.strip().lower(), clock, 0 if isinstance(own, str) else int(own or 0)
                    )
                )
                yield Value(
                    text,
                    (time or value).span,
                    None if text else _NOT_UNDERSTOOD,
                    origins=value.origins,
                )


def _clock(text: str, is_24_hours: bool) -> int | None:
    """Without am or pm, 1:00 to 5:59 are taken for the afternoon."""
    minute = clock_time(text.strip())
    is_afternoon = re.fullmatch(r"[1-5](?::[0-9]{2})?", text.strip()) and not is_24_hours
    return minute + 12 * 60 if minute and is_afternoon else minute


def _cron(word: str, clock: int | None, number: int) -> str | None:
    """`at` is a time of day, or a number that counts in the next smaller unit."""
    hour, minute = divmod(clock or 0, 60)
    seconds = int(word) if word.isdigit() else int(unit_of(word) or 0)
    if word in _MACROS:
        return f"@{word}"
    if not seconds:
        days = next((days for name, days in _DAYS.items() if name in word), None)
        return days and f"{minute} {hour} * * {days}"
    if seconds < HOUR:
        return f"{_steps(seconds // MINUTE, number, 59)} * * * *" if seconds >= MINUTE else None
    if seconds < DAY:
        return f"{minute or number} {_steps(seconds // HOUR, 0, 23)} * * *"
    if seconds < 30 * DAY:
        return f"{minute} {hour or number} {_steps(seconds // DAY, 1, 31)} * *"
    return f"{minute} {hour} {number or 1} {_steps(seconds // (30 * DAY), 1, 12)} *"


def _steps(step: int, first: int, last: int) -> str:
    """It keeps the pauses about even, at the cost of a run."""
    if step == 1 or 2 * step > last + 1:
        return "*" if step == 1 else str(step)
    count = int(last / step + 0.5) + (first == 0)
    start = step if first == 0 and (last + 1) % step else first
    return ",".join(map(str, range(start, last + 1, step)[:count]))
