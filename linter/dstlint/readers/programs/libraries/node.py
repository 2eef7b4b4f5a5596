"""node-cron, cron, croner, node-schedule, BullMQ, pg-boss and Agenda."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from dstlint.base.paths import folder_of
from dstlint.documents.nodes import Node
from dstlint.expressions import shapes
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Runner, Schedule, StrayZone
from dstlint.readers.core.derived import value_of
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import cron_of, interval_of, value_at
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.manifests import Version, npm_version
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.schedulers.table import SCHEDULERS
from dstlint.times.names import zone_names

# For each package, the first version that each scheduler stands for; oldest first.
_VERSIONS: Mapping[str, Mapping[Version, str]] = {
    "node-cron": {
        (3,): "node-cron-3",
        (4,): "node-cron-4.2",
        (4, 3): "node-cron-4.3",
        (4, 6, 2): "node-cron",
    },
    "cron": {(4, 4): "nestjs", (4, 4, 2): "npm-cron"},
    "@nestjs/schedule": {(12,): "nestjs"},
    "croner": {(11,): "croner"},
    "node-schedule": {(2,): "node-schedule"},
    "bull": {(4,): "bullmq-5"},
    "bullmq": {(5,): "bullmq-5", (6,): "bullmq"},
    "pg-boss": {(12,): "pg-boss"},
}
_RULE_KEYS = ("minute", "hour", "date", "month", "dayOfWeek")
_MISPLACED = "the zone is the fifth argument of CronJob, and stands in another place here"


def runner_of(program: Program, package: str) -> Runner:
    versions = _VERSIONS[package]
    version, place = program.context.derived(npm_version, folder_of(program.source.path), package)

    def scheduler_of(release: Version) -> str | None:
        return next(
            (name for first, name in reversed([*versions.items()]) if release >= first), None
        )

    name = scheduler_of((*version, 999, 999, 999))  # a range stands for the newest release in it
    if name is None:
        name, own = next(iter(versions.values())), ".".join(map(str, version))
        assumption = f"{package} {own} behaves like {SCHEDULERS[name].source}"
    else:
        is_open = len(versions) > 1 and name != scheduler_of(version)
        assumption = f"the newest {package} is installed" * is_open
    return Runner(name, assumption=assumption, version_at=place)


def node_cron(program: Program) -> Iterator[Schedule]:
    runner = runner_of(program, "node-cron")
    return forms.read(
        program,
        [Form(runner, "schedule|createTask", "^node-cron", "0", "2.timezone", name="2.name")],
    )


def cron(program: Program) -> Iterator[Schedule]:
    form = Form(runner_of(program, "cron"), "", "", "0.cronTime|0", "0.timeZone|4", name="0.name")

    def jobs(site: Site) -> Iterator[Schedule]:
        if (
            not site.is_of(r"^cron\.(?:CronJob|job)")
            or "Date" in (site.inner(site.get("0")) or site).name
        ):
            return
        others = (value_at(node) for node in site.node.items[2:5])
        strays = tuple(
            StrayZone(zone, "code", _MISPLACED) for zone in others if zone.text in zone_names()
        )
        is_positional = len(site.node.items) > 2
        own = (
            form._replace(when="0", zone="4")
            if is_positional
            else form._replace(when="0.cronTime", zone="0.timeZone")
        )
        for job in forms.jobs_of(own, site):
            yield with_offset(job, site, "0.utcOffset|7")._replace(stray_zones=strays)

    return program.at_calls("CronJob|from|job", jobs)


def with_offset(schedule: Schedule, site: Site, paths: str) -> Schedule:
    if not site.text(paths):
        return schedule
    return schedule._replace(doubt=Doubt(Why.NOT_MODELLED, "utcOffset is not modelled"))


def croner(program: Program) -> Iterator[Schedule]:
    form = Form(
        runner_of(program, "croner"), "Cron", "^croner", "0", "1.timezone|2.timezone", name="1.name"
    )
    return (job for job in forms.read(program, [form]) if ":" not in (job.expression.text or ""))


def node_schedule(program: Program) -> Iterator[Schedule]:
    runner = runner_of(program, "node-schedule")

    def jobs(site: Site) -> Iterator[Schedule]:
        at = (
            "1"
            if len(site.node.items) > 3 and value_of(site.node.items[2]).tag != "function"
            else "0"
        )
        when, rule = site.get(at), site.inner(site.get(at))
        if not (when and site.is_of("^node-schedule")) or (rule and rule.name == "Date"):
            return
        if rule and rule.name == "RecurrenceRule":
            given = _assigned_fields(program, site, when.span.text)
        else:
            given = {
                key: node for key in (*_RULE_KEYS, "rule", "tz") if rule and (node := rule.get(key))
            }
        if "rule" in given or given.keys().isdisjoint(_RULE_KEYS):
            yield site.job(runner, value_at(given.get("rule", when)), given.get("tz"), "tz")
            return
        doubt = (
            Doubt(Why.NOT_MODELLED, "a rule's months are not modelled")
            if "month" in given
            else None
        )
        found = cron_of([given.get(key, "*") for key in _RULE_KEYS], when)
        yield site.job(runner, found._replace(span=when.span), given.get("tz"), "tz", doubt=doubt)

    return program.at_calls("scheduleJob", jobs)


def _assigned_fields(program: Program, site: Site, name: str) -> dict[str, Node]:
    """As in `rule.hour = 2`."""
    return {
        key: site.folding.bound(node, site.folding.scope)
        for key in (*_RULE_KEYS, "tz")
        for node in program.file.assignments(rf"(?<={re.escape(name)}\.){key}")
        if node.start < site.written.start
    }


def bullmq(program: Program) -> Iterator[Schedule]:
    folder = folder_of(program.source.path)
    imported = {entry.module for entry in program.file.imports}
    versions = {p: program.context.derived(npm_version, folder, p) for p in ("bullmq", "bull")}
    named = (p for p in versions if imported & {p, f"@nestjs/{p}"} or versions[p][0])
    package = next(named, "bullmq" if re.search("JobScheduler|bull", program.source.text) else None)
    if package is None:
        return
    runner = runner_of(program, package)
    scheduler = Form(runner, "upsertJobScheduler", "", "1.pattern", "1.tz", "1.every", 0.001, "0")
    repeat = Form(
        runner, "", "", "repeat.pattern|repeat.cron", "repeat.tz", "repeat.every", 0.001, "jobId"
    )
    yield from forms.read(program, [scheduler])
    yield from program.at_keys("repeat", partial(forms.jobs_of, repeat))


def pg_boss(program: Program) -> Iterator[Schedule]:
    form = Form(
        runner_of(program, "pg-boss"),
        "schedule",
        r"(?i)boss[^.]*\.schedule$|^pg-boss",
        "1",
        "3.tz",
        name="0",
    )
    return forms.read(program, [form])


def agenda(program: Program) -> Iterator[Schedule]:
    def job(site: Site) -> Iterator[Schedule]:
        is_every, when = site.name == "every", site.get("0")
        if when is None or (is_every and not (site.get("1") and site.is_of("(?i)agenda"))):
            return
        value, name = value_at(when), site.text("1") * is_every
        if value.text and not shapes.is_cron(value.text):
            yield site.job("agenda", interval_of(when, 0.001), is_interval=True, name=name)
        else:
            zone = site.get("3.timezone" if is_every else "1.timezone")
            yield site.job("agenda", value, zone, "timezone", name=name)

    return program.at_calls("every|repeatEvery", job)
