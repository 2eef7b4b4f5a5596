"""The schedules in a Compose file: in variables, in ofelia's labels and in commands."""

import re
from collections.abc import Iterator

from dstlint.base.source import Span
from dstlint.documents.nodes import Trail, select
from dstlint.documents.parsers import body_of
from dstlint.expressions import shapes
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Retarget, Runner, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed
from dstlint.readers.generic.by_value import is_schedule_key
from dstlint.readers.generic.walk import walk
from dstlint.readers.platforms.compose.services import Service, Setting, is_compose
from dstlint.readers.platforms.crontab.images import Image, daemon_in
from dstlint.schedulers.clocks import Clock

_OFELIA_LABEL = r"ofelia\.job-[\w-]+\.(.+)\.schedule"
_SCHEDULE_FLAG = (
    r"""--schedule["']?(?:[ =,]|\s+-)\s*["']?((?:[0-9*@]|\$\{)[^"'\n]*?)\s*(?:["'\n]| --|$)"""
)
_OFELIA_UNPINNED = Doubt(
    Why.NO_VALUE, "ofelia reads five fields with seconds first before 0.4; write six, or pin it"
)


def read(context: Context, top: Trail, _: Scene) -> list[Schedule] | None:
    if not is_compose(top[0]):
        return None
    services = [Service(context, trail) for trail in select(top, "services.*")]
    ofelia = next((service for service in services if "ofelia" in service.image), None)
    found = [
        job
        for service in services
        for job in (*_settings(service), *_labels(service, ofelia), *_commands(context, service))
    ]
    lines = {job.expression.span.line for job in found}
    others = [job for job in walk(context, top, Scene()) if not _is_settled(job, lines)]
    return [*found, *others]


def _is_settled(job: Schedule, lines: set[int]) -> bool:
    """Also where it stands on an alias of a value that is listed."""
    spans = (job.expression.span, *job.expression.origins)
    return any(span.line in lines for span in spans)


def _in_container(service: Service | None, job: Schedule) -> Schedule:
    if service is None:
        return job.with_runner(clock=Clock.HOST)
    job = job._replace(host_zone=service.zone, stray_zones=job.stray_zones or service.stray_zones)
    return job.with_runner(clock=service.clock)


def _job(name: str, runner: Runner, setting: Setting, host: Service | None) -> Schedule:
    job = _in_container(host, Schedule(name, runner, setting.value))
    return placed(job, setting.trail, len(setting.trail) - 1)


def _settings(service: Service) -> Iterator[Schedule]:
    command = service.node.fields.get("command")
    flag = re.search(_SCHEDULE_FLAG, command.span.text) if command else None
    flags = []
    if command and flag:
        span = Span(command.source, *(command.start + at for at in flag.span(1)))
        flags = [Setting("--schedule", service.value(span), (*service.trail, command))]
    for setting in (*service.settings("environment", service.may_be_schedule), *flags):
        text = setting.value.text
        is_named = is_schedule_key(setting.name)
        if text == "" or (text is None and not is_named):
            continue
        if text and not (shapes.is_cron(text) if is_named else shapes.is_unmistakable(text)):
            continue
        if text is None and re.search(r"(?i)enable|disable|use_|run_|skip", setting.name):
            continue
        runner = Runner("unknown", Retarget.OPTION)
        if "containrrr/watchtower" in service.image:
            runner = Runner("robfig-1")
        elif "watchtower" in service.image and len((text or "").split()) == 6:  # a fork
            runner = Runner("robfig-seconds", presumed=("robfig-seconds",))
        yield _job(service.node.key if setting in flags else setting.name, runner, setting, service)


def _labels(service: Service, ofelia: Service | None) -> Iterator[Schedule]:
    for setting in service.settings("labels|deploy.labels", service.may_be_schedule):
        text = setting.value.text or ""
        if label := re.fullmatch(_OFELIA_LABEL, setting.name):
            version = re.search(r":v?([0-9]+)\.([0-9]+)", ofelia.image) if ofelia else None
            is_old = version is not None and (int(version[1]), int(version[2])) < (0, 4)
            fields = len(shapes.split_zone_prefix(text)[0].split())
            name = "robfig-1" if is_old else "robfig-seconds" if fields == 6 else "robfig"
            job = _job(label[1], Runner(name), setting, ofelia)
            yield job._replace(doubt=_OFELIA_UNPINNED) if fields == 5 and not version else job
        elif shapes.is_unmistakable(text):  # for a scheduler in another container
            yield _job(setting.name, Runner("unknown", Retarget.OPTION), setting, None)


def _commands(context: Context, service: Service) -> Iterator[Schedule]:
    commands = service.text_of("entrypoint", "command")
    if "cron" not in commands:
        return
    from dstlint.readers.platforms.crontab.scripts import written_by

    image = Image(daemon=daemon_in(f"{service.image}\n{commands}"))
    for trail in select(service.trail, "entrypoint|command"):
        for job in written_by(context, body_of(trail[-1]), image) if trail[-1].text else ():
            yield placed(_in_container(service, job), trail, len(trail) - 1)
