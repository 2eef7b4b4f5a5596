"""SQL in a program's strings, as migrations have it."""

from dstlint.model.schedule import Schedule
from dstlint.readers.platforms import pg_cron
from dstlint.readers.programs.program import Program


def pg_cron_jobs(program: Program) -> list[Schedule]:
    return pg_cron.read(program.context, program.source).schedules
