"""A zone that a repository sets for a whole server or application, wherever it does so."""

import re

from dstlint.base.source import Span
from dstlint.documents import comments
from dstlint.model.schedule import Value
from dstlint.readers.core.context import Context
from dstlint.times.names import iana_name

_ASSIGNED = r"""["']?(?:\s*,?\s*["']?value["']?)?\s*(?:[:=]|(?i:to)\b)\s*["']?([^"'\n,;#]*)"""
_ENDINGS = (".json", ".tf", ".tfvars", ".bicep", ".yml", ".yaml")


def function_app_zone(context: Context) -> Value | None:
    return context.derived(_setting, "WEBSITE_TIME_ZONE", _ENDINGS)


def pg_cron_zone(context: Context) -> Value | None:
    return context.derived(_setting, "cron.timezone", (*_ENDINGS[1:], ".sql", ".conf", ".sh"))


def _setting(context: Context, name: str, endings: tuple[str, ...]) -> Value | None:
    """A repository seldom ties the setting to one app, so it counts if all that it has agree."""
    sources = filter(None, map(context.source, context.files_holding(endings, (name.encode(),))))
    found = {
        iana_name(re.sub(r"\s+-.*", "", match[1]).strip()): Span(source, *match.span(1))
        for source in sources
        for match in re.finditer(re.escape(name) + _ASSIGNED, source.text)
        if not comments.is_commented_out(source, match.start())
    }
    return next(
        (Value(zone if len(found) == 1 else None, span) for zone, span in found.items()), None
    )
