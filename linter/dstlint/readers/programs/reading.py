"""A file of code, given to the reader of each library that it may use."""

from dstlint.base import lazy
from dstlint.base.paths import folder_of
from dstlint.base.source import Source
from dstlint.model.schedule import Flaw, Reading, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.crontab.images import zone_of_application
from dstlint.readers.programs import by_value, table
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.skipping import is_machine_made, is_set_aside
from dstlint.schedulers.table import SCHEDULERS
from dstlint.schedulers.traits import Clock


def read(context: Context, source: Source) -> Reading:
    data = source.text.encode(errors="replace")
    if is_set_aside(source.path) or is_machine_made(data):
        return Reading(source, [], [])
    program = Program(context, source)
    found: list[Schedule] = []
    for library in table.libraries_in(source.path, data):
        found += lazy.Function(f"dstlint.readers.programs.libraries.{library.reader}")(program)
    found += by_value.read(program, found) if table.has_schedule_literal(data) else ()
    return Reading(source, [_in_image(context, schedule) for schedule in found], _flaws(program))


def _in_image(context: Context, schedule: Schedule) -> Schedule:
    clock = schedule.runner.clock or SCHEDULERS[schedule.runner.scheduler].clock
    if clock is not Clock.HOST or schedule.zone or schedule.host_zone or schedule.crontab:
        return schedule
    return schedule._replace(
        host_zone=context.derived(zone_of_application, folder_of(schedule.written.path))
    )


def _flaws(program: Program) -> list[Flaw]:
    """A grammar may lack the newest syntax, so only a broken part that may hide a job counts."""
    broken = (
        span
        for span in program.file.broken()
        if table.has_schedule_literal(span.text.encode(errors="replace"))
    )
    return [Flaw("skipped", span, "this code could not be parsed") for span in broken][:1]
