"""A file of code, given to the reader of each library that it may use."""

from dstlint.base import lazy
from dstlint.base.paths import folder_of, name_of
from dstlint.base.source import Source
from dstlint.documents.code.languages import language_of
from dstlint.model.schedule import Flaw, Reading, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.crontab.images import zone_of_application
from dstlint.readers.programs import by_value, table
from dstlint.readers.programs.late_zones import with_doubt_of_zone
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.skipping import is_machine_made, is_set_aside
from dstlint.schedulers.clocks import Clock

_STARTING = lazy.regex(
    r"^(?:[mM]ain|[aA]pp|index|server|start|boot|tz)|Application|onfig|ettings|[zZ]one"
)
_OWN_ZONE = lazy.regex(r"""(?:env\.TZ|\[["']TZ["']\]|time\.Local) *=[^=]|TimeZone\.setDefault\(""")
_MAY_BE_JOB = lazy.regex(rf"{table.SCHEDULE_LITERAL}|@Scheduled\(|@Cron\(|\bcrontab\(|dailyAt\(")


def read(context: Context, source: Source) -> Reading:
    data = source.text.encode(errors="replace")
    if is_machine_made(data):
        return Reading(source, [], [])
    program = Program(context, source)
    lower = data.lower()
    found: list[Schedule] = []
    for library in table.libraries_in(source.path, data, lower):
        found += lazy.Function(f"dstlint.readers.programs.libraries.{library.reader}")(program)
    found += by_value.read(program, found) if table.has_schedule_literal(data, lower) else ()
    jobs = [_in_image(context, with_doubt_of_zone(program.file, job)) for job in found]
    return Reading(source, jobs, _flaws(program, found))


def _in_image(context: Context, schedule: Schedule) -> Schedule:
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


def _flaws(program: Program, found: list[Schedule]) -> list[Flaw]:
    """A grammar may lack the newest syntax, so only a broken part that may hide a job counts."""
    places = [span for job in found for span in (job.written, *job.origins)]
    for broken in program.file.broken():
        for sign in _MAY_BE_JOB.finditer(program.source.text, broken.start, broken.end):
            line = program.source.line_number(sign.start())
            is_found = any(span.source is program.source and span.line == line for span in places)
            if not (is_found or program.source.has_comment_at(sign.start())):
                return [Flaw("skipped", program.source.line(line), "this code could not be parsed")]
    return []
