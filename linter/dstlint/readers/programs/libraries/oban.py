"""The crontab of Oban's cron plugin."""

from collections.abc import Iterator
from functools import partial

from dstlint.model.schedule import Schedule
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import is_unknown
from dstlint.readers.programs.by_value import rows_in
from dstlint.readers.programs.expressions import each, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site


def read(program: Program) -> Iterator[Schedule]:
    return program.at_keys("crontab", partial(_jobs, program))


def _jobs(program: Program, plugin: Site) -> Iterator[Schedule]:
    table = plugin.get("crontab")
    if table and value_of(table).text == "false":
        return
    # A table that is put together at run time is made of the rows that the file has.
    rows = rows_in(program) if table and is_unknown(value_of(table)) else ()
    for node in [plugin.folding.value(row) for row in rows] or each(table):
        entry = Site(plugin.folding, value_of(node), node)
        when = entry.get("0") if not entry.node.tag else node
        if when and value_of(when).text != "@reboot":
            worker = entry.get("1") if not entry.node.tag else None
            zone = (worker and entry.get("2.timezone")) or plugin.get("timezone")
            yield entry.job(
                "oban",
                value_at(when),
                zone,
                "timezone",
                name=worker.span.text if worker else "oban",
            )
