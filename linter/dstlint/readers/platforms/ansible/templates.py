"""The crontabs and timers among a role's files, with its variables filled in."""

from collections.abc import Iterator
from functools import partial

from dstlint.base.paths import join, name_of
from dstlint.documents.nodes import Node, descendants
from dstlint.expressions.shapes import is_cron
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.ansible import layout, tasks, ways
from dstlint.readers.platforms.ansible.deployments import deployed
from dstlint.readers.platforms.ansible.variables import Variables
from dstlint.readers.platforms.ansible.ways import Way


def installed(context: Context, role: str, path: str, schedules: list[Schedule]) -> list[Schedule]:
    project = layout.project_of(context, path)
    to_job = list(_by_tasks(context, project, role, path))
    to_job = to_job or ways.ways_into(context, project, path, None)
    return list(deployed(context, to_job, partial(_filled_in, schedules)))


def _by_tasks(context: Context, project: str, role: str, path: str) -> Iterator[Way]:
    """Through those that install the file, and name it plainly."""
    name = name_of(path)
    for source in map(context.source, context.files_under(join(role, "tasks"))):
        is_likely = source is not None and source.mentions(name)
        for trail in tasks.tasks_in(source, "template", "copy") if source and is_likely else ():
            words = (word for node in descendants(trail[-1]) for word in (node.text or "").split())
            if any(name_of(word.removeprefix("src=")) == name for word in words):
                for way in ways.ways_to(context, project, trail):
                    yield way._replace(legs=(*way.legs, ways.Leg(path, role)))


def _filled_in(schedules: list[Schedule], variables: Variables) -> Iterator[Schedule]:
    for schedule in schedules:
        span = schedule.expression.span
        if schedule.expression.text is None and "{{" in span.text:
            written = Node(*span)
            written.text = span.text
            value = variables.value_of(written)
            # A variable may stand for more of the line than we take it to.
            is_whole = value and value.text and (not schedule.crontab or is_cron(value.text))
            if value and is_whole:
                schedule = schedule._replace(expression=value._replace(span=span, literal=()))
        yield schedule
