"""The `schedule` package: `every().day.at("02:30")`."""

from collections.abc import Iterator

from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import made
from dstlint.readers.programs.builtins import unit_of
from dstlint.readers.programs.expressions import clock_fields, cron_of, interval_of
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.times.units import DAY, WEEKDAY_NAMES


def read(program: Program) -> Iterator[Schedule]:
    return program.at_calls("every", _job)


def _job(site: Site) -> Iterator[Schedule]:
    if not site.is_of(r"^schedule\."):
        return
    chain = site.chain()
    unit = site.written.parent
    period = (unit.items[-1].text or "").title() if unit else ""
    at = next((call for call in chain if call.name == "at"), None)
    count, time = site.get("0|interval") or made(1, site.written), at and at.get("0|time_str")
    size = unit_of(period) or 7 * DAY
    if at and time and size >= DAY and value_of(count).text == "1":
        weekday = str(WEEKDAY_NAMES.index(period)) if period in WEEKDAY_NAMES else "*"
        when = cron_of([*clock_fields(time), "*", "*", weekday], time)
        yield site.job("python-schedule", when, at.get("1|tz"), "the second argument of at()")
    elif at and time and size >= DAY:
        doubt = Doubt(Why.NOT_MODELLED, "its days depend on when the process starts")
        yield site.job("python-schedule", Value(None, time.span, doubt))
    else:
        yield site.job("python-schedule", interval_of(count, size), is_interval=True)
