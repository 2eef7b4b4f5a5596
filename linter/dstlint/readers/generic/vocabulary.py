"""The words that readers look for in keys. The prefilter has to know the same ones."""

import re

KEY_ENDING = r"s?(?:[_-]?(?:expression|expr|spec|string|pattern|time|rate|tab|job))?"
INTERVAL_KEYS = ("interval", "every", "frequency", "rate")
JOB_LIST_WORDS = r"jobs?|tasks?|schedules?|crons?|periodics|reports|workflows|pipelines|recurring"
SCHEMA_KEYS = ("openapi", "swagger", "lockfileVersion")  # of documents that run nothing
COMMAND_KEYS = ("command", "cmd", "script", "run", "handler", "exec")


def is_values_file(path: str) -> bool:
    """Helm's, whether or not a chart is near."""
    return "values" in path and bool(
        re.search(r"(?:^|/)(?:values[^/]*|[^/]*[._-]values)\.ya?ml(?:\.gotmpl)?$", path)
    )
