"""The zone that a play gives its hosts."""

from dstlint.model.schedule import Value
from dstlint.readers.platforms.ansible import tasks, ways
from dstlint.readers.platforms.ansible.variables import Run, Variables
from dstlint.readers.platforms.ansible.ways import Way
from dstlint.times.names import zone_names


def zone_for(run: Run, job: Way) -> Value | None:
    """From its `timezone` tasks, if they agree and one is sure to run whenever the job's does."""
    shared = {*job.steps, *(leg.path for leg in job.legs)}
    names, sure = set(), None
    for way in ways.beside(run.context, job, "timezone"):
        name = tasks.argument_of(way.task, "name", "timezone")
        variables = Variables(run, way)
        if name and (undecided := variables.undecided()) is not None:
            zone = variables.value_of(name)
            names.add(zone and zone.text)
            sure = sure or (zone if undecided <= shared else None)
    return sure if sure and len(names) == 1 and sure.text in zone_names() else None
