"""The crontab of Oban's cron plugin."""

from collections.abc import Iterator

from dstlint.model.schedule import Schedule
from dstlint.readers.core.derived import value_of
from dstlint.readers.programs.expressions import each, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site


def read(program: Program) -> Iterator[Schedule]:
    return program.at_keys("crontab", _jobs)


def _jobs(plugin: Site) -> Iterator[Schedule]:
    table = plugin.get("crontab")
    if table and value_of(table).text == "false":
        return
    for node in each(table):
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
