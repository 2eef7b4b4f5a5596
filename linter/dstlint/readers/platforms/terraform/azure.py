"""The triggers of Data Factory and Logic Apps, as the azurerm provider spells them."""

from collections.abc import Iterator, Mapping

from dstlint.documents.nodes import Node, Trail
from dstlint.model.schedule import Schedule
from dstlint.readers.core.derived import derive, value_of
from dstlint.readers.core.values import keyword_of, no_references
from dstlint.readers.evaluation.data import is_null, made

_FACTORY = "azurerm_data_factory_trigger_schedule"
TRIGGERS = (_FACTORY, "azurerm_logic_app_trigger_recurrence")
_KEYS = {"frequency": "frequency", "interval": "interval"}
_KEYS |= {"start_time": "startTime", "time_zone": "timeZone"}
_SCHEDULE_KEYS = {
    **dict.fromkeys(("hours", "at_these_hours"), "hours"),
    **dict.fromkeys(("minutes", "at_these_minutes"), "minutes"),
    **dict.fromkeys(("days_of_week", "on_these_days"), "weekDays"),
    "days_of_month": "monthDays",
    "monthly": "monthlyOccurrences",
}


def read(kind: str, trail: Trail) -> Iterator[Schedule]:
    from dstlint.readers.platforms.azure.recurrences import job_of

    block = trail[-1]
    fields = {
        "frequency": made("Minute", block),
        "interval": made(1, block),
        **_renamed(block, _KEYS),
    }
    if schedule := block.find("schedule"):
        fields["schedule"] = derive(schedule, fields=_renamed(schedule, _SCHEDULE_KEYS), items=())
    switch = block.fields.get("activated")
    job = job_of(
        (*trail, derive(block, fields=fields)), len(trail) - 1, is_factory=kind == _FACTORY
    )
    yield job._replace(enabled=not (switch and keyword_of(switch, no_references) == "false"))


def _renamed(block: Node, keys: Mapping[str, str]) -> dict[str, Node]:
    given = ((new, block.fields[old]) for old, new in keys.items() if old in block.fields)
    return {key: node for key, node in given if not is_null(value_of(node))}
