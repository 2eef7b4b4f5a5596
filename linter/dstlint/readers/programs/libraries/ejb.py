"""The `@Schedule` of Jakarta Enterprise Beans."""

from collections.abc import Iterator

from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Schedule
from dstlint.readers.programs.expressions import cron_of
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site

_DEFAULTS = {"minute": "0", "hour": "0", "dayOfMonth": "*", "month": "*", "dayOfWeek": "*"}


def read(program: Program) -> Iterator[Schedule]:
    return program.at_calls("Schedule", _job)


def _job(site: Site) -> Iterator[Schedule]:
    """Runs within one minute share their fate, so the seconds are left out."""
    if site.is_of(r"^(?:jakarta|javax)\.ejb|^Schedule$"):
        when = cron_of([site.get(key) or value for key, value in _DEFAULTS.items()], site.written)
        is_by_year = site.text("year") not in ("", "*")
        doubt = Doubt(Why.NOT_MODELLED, "its years are not modelled") if is_by_year else None
        yield site.job("ejb", when, site.get("timezone"), "timezone", doubt=doubt)
