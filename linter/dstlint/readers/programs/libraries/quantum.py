"""The jobs in the configuration of Elixir's Quantum."""

from collections.abc import Iterator

from dstlint.expressions.shapes import is_cron
from dstlint.model.schedule import Schedule
from dstlint.readers.core.derived import value_of
from dstlint.readers.programs.expressions import each, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site


def read(program: Program) -> Iterator[Schedule]:
    return program.at_keys("jobs", _jobs)


def _jobs(config: Site) -> Iterator[Schedule]:
    """A list of expressions with their tasks, or of names with their options."""
    table = config.get("jobs") if config.name == "config" else None
    named = value_of(table).fields.values() if table else ()
    for node in named or each(table):
        entry = Site(config.folding, value_of(node), node)
        when = None if entry.node.tag else entry.get("schedule|0")
        text = (value_of(when).text or "") if when else ""
        is_job = is_cron(text) or (entry.get("schedule") and entry.get("task"))
        if when and is_job and text != "@reboot":
            zone = entry.get("timezone") or config.get("timezone")
            is_utc = zone is not None and value_of(zone).text == "utc"
            yield entry.job(
                "quantum",
                value_at(when),
                None if is_utc else zone,
                "timezone",
                name=node.key or (entry.get("1") or node).span.text[:60],
                enabled=entry.text("state") != "inactive",
            )
