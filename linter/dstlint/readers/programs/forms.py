"""A library's way to schedule a job as a few paths into a call, and their one reader."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from dstlint.model.schedule import Runner, Schedule
from dstlint.readers.programs.expressions import each, interval_of, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site


class Form(NamedTuple):
    """Paths are as for `Site.get`."""

    scheduler: str | Runner
    calls: str  # a pattern for their names
    library: str  # a pattern for their paths
    when: str = ""
    zone: str = ""
    every: str = ""  # an interval
    unit: float = 1  # of that interval, in seconds
    name: str = ""
    off: tuple[str, ...] = ()  # conditions, each `path=value`, of which one disables the job


def read(program: Program, forms: Iterable[Form]) -> Iterator[Schedule]:
    for form in forms:
        yield from program.at_calls(form.calls, partial(_if_own, form))


def _if_own(form: Form, site: Site) -> Iterable[Schedule]:
    return jobs_of(form, site) if site.may_be_of(form.library) else ()


def jobs_of(form: Form, site: Site) -> Iterator[Schedule]:
    when, every = site.get(form.when), site.get(form.every)
    if when and every:  # options that are not known may hold either
        when, every = (
            (None, every) if value_at(when).text is None and value_at(every).text else (when, None)
        )
    job = partial(
        site.job,
        form.scheduler,
        zone=site.get(form.zone),
        slot=re.sub(r"\|.*|^[^|]*[.~]", "", form.zone),
        name=site.text(form.name),
        enabled=not any(
            site.text(path) == value for path, value in (c.split("=") for c in form.off)
        ),
    )
    yield from (job(value_at(node)) for node in each(when))
    if every:
        yield job(interval_of(every, form.unit), is_interval=True)
