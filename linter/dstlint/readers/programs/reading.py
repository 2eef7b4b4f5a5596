"""A file of code, given to the reader of each library that it may use."""

from dstlint.base import lazy
from dstlint.base.source import Source
from dstlint.model.schedule import Flaw, Reading, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.programs import by_value, table
from dstlint.readers.programs.image_zones import with_zone_of_image
from dstlint.readers.programs.late_zones import with_doubt_of_zone
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.skipping import is_machine_made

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
    jobs = [with_zone_of_image(context, with_doubt_of_zone(program.file, job)) for job in found]
    return Reading(source, jobs, _flaws(program, found))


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
