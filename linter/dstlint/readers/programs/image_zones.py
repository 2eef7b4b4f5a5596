"""The zone of the image that an application runs in, unless its code sets another."""

from dstlint.base import lazy
from dstlint.base.paths import folder_of, name_of
from dstlint.base.source import Source
from dstlint.documents.code.languages import language_of
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.crontab.images import zone_of_application
from dstlint.readers.programs.skipping import is_set_aside
from dstlint.schedulers.clocks import Clock

_STARTING = lazy.regex(
    r"^(?:[mM]ain|[aA]pp|index|server|start|boot|tz)|Application|onfig|ettings|[zZ]one"
)
_OWN_ZONE = lazy.regex(r"""(?:env\.TZ|\[["']TZ["']\]|time\.Local) *=[^=]|TimeZone\.setDefault\(""")


def with_zone_of_image(context: Context, schedule: Schedule) -> Schedule:
    if schedule.zone or schedule.host_zone or schedule.crontab:
        return schedule
    zone = context.derived(zone_of_application, folder_of(schedule.written.path))
    if zone is None:
        return schedule
    from dstlint.schedulers.table import SCHEDULERS

    clock = schedule.runner.clock or SCHEDULERS[schedule.runner.scheduler].clock
    if clock is not Clock.HOST or schedule.written.source.parsed(_sets_zone):
        return schedule
    is_replaced = context.derived(_starts_in_own_zone, folder_of(zone.span.path))
    return schedule if is_replaced else schedule._replace(host_zone=zone)


def _starts_in_own_zone(context: Context, folder: str) -> bool:
    paths = (path for path in context.files_under(folder) if _STARTING.search(name_of(path)))
    sources = (context.source(p) for p in paths if language_of(p).name and not is_set_aside(p))
    return any(map(_sets_zone, filter(None, sources)))


def _sets_zone(source: Source) -> bool:
    is_likely = any(map(source.mentions, ("TZ", "setDefault", "time.Local")))
    return is_likely and _OWN_ZONE.search(source.text) is not None
