"""Documents that talk of schedules and run none: API schemas, and reports such as our own."""

from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import Scene
from dstlint.readers.generic.vocabulary import SCHEMA_KEYS

_REPORT_ENTRIES = {
    "findings": {"rule", "fingerprint"},  # a report or a baseline
    "schedules": {"path", "line", "scheduler", "checked"},
    "differences": {"path", "line", "scheduler", "checked"},
    "not_checked": {"path", "line", "scheduler", "checked"},
    "runs": {"tool", "results"},  # SARIF
}


def read(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    root = top[0]
    keys = root.fields.keys()
    is_schema = not keys.isdisjoint(SCHEMA_KEYS) or {"$schema", "properties"} <= keys
    is_report = (
        any(
            signs <= entry.fields.keys()
            for key, signs in _REPORT_ENTRIES.items()
            if key in keys
            for entry in root.fields[key].items[:1]
        )
        or _REPORT_ENTRIES["schedules"] <= (root.find("schedule") or root).fields.keys()
    )
    return [] if is_schema or is_report else None
