"""Platforms that are recognised by a whole document, each with its layouts."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from dstlint.documents.nodes import Node, Trail, select
from dstlint.expressions import shapes, words
from dstlint.expressions.patterns import Days
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.values import no_references


class Platform(NamedTuple):
    file: str  # regex for the path, in lower case
    recognises: Callable[[Node], object]
    layouts: tuple[Layout, ...]
    # What the layouts cannot say. It gets the document and a schedule's job.
    adjust: Callable[[Node, Node, Schedule], Schedule] | None = None


def _has(paths: str) -> Callable[[Node], object]:
    first_keys = {path.partition(".")[0] for path in paths.split("|")}
    return lambda root: ("*" in first_keys or first_keys & root.fields.keys()) and root.find(paths)


def _is_app_engine(root: Node) -> bool:
    # Elastic Beanstalk has the same file, with cron expressions in it.
    jobs = root.fields["cron"].items if "cron" in root.fields else ()
    texts = [job.text_at("schedule") for job in jobs]
    return any(texts) and not any(map(shapes.is_cron, texts))


def _is_azure_pipeline(root: Node) -> object:
    keys = "schedules.branches|schedules.always|schedules.displayName|pool|stages|extends|trigger"
    return _has("schedules.cron")(root) and root.find(keys)


def _github(root: Node, _: Node, schedule: Schedule) -> Schedule:
    return schedule._replace(picks_by_schedule=root.source.mentions("github.event.schedule"))


def _dependabot(_: Node, job: Node, schedule: Schedule) -> Schedule:
    interval = job.text_at("schedule.interval").lower()
    if " " in (schedule.expression.text or ""):
        return schedule
    if interval in ("daily", "weekly"):
        day = words.weekdays_in(job.text_at("schedule.day")) or frozenset({1})
        return schedule._replace(days=Days(weekdays=words.WORKDAYS if interval == "daily" else day))
    step = {"monthly": 1, "quarterly": 3, "semiannually": 6, "yearly": 12}.get(interval)
    if step is None:
        return schedule._replace(unchecked="interval not understood")
    return schedule._replace(days=Days(frozenset({1}), months=frozenset(range(1, 13, step))))


def _prefect(_: Node, job: Node, schedule: Schedule) -> Schedule:
    is_and = job.text_at("day_or").lower() == "false"
    return schedule._replace(unchecked="day_or: false is not modelled") if is_and else schedule


_SIDEKIQ_SCHEDULER = Layout(
    "sidekiq-scheduler",
    ":scheduler.:schedule.*|:schedule.*|*.:scheduler.:schedule.*|*.:schedule.*"
    "|scheduler.schedule.*|schedule.*",
    "cron|every|interval",  # of `every: [1d, first_in: 1m]`, only the scalar is a schedule
    off=("enabled=false",),
)
PLATFORMS = (
    Platform(
        r"^(?!.*\.(?:gitea|forgejo)/)",
        _has("on.schedule.cron"),
        (Layout("github-actions", "on.schedule", "cron", "timezone"),),
        _github,
    ),
    Platform(
        r"dependabot[^/]*$|<stdin>",
        _has("updates.package-ecosystem|multi-ecosystem-groups"),
        (
            Layout(
                "dependabot",
                "updates|multi-ecosystem-groups.*",
                "schedule.time|schedule.cronjob",
                "schedule.timezone",
            ),
        ),
        _dependabot,
    ),
    Platform("", _is_azure_pipeline, (Layout("azure-pipelines", "schedules", "cron"),)),
    Platform(
        "",
        _has("workflows.*.triggers.schedule.cron"),
        (Layout("circleci", "workflows.*.triggers", "schedule.cron"),),
    ),
    Platform(
        r"(?:^|/)vercel\.json$",
        _has("crons|schedules"),
        (
            Layout("vercel", "crons", "schedule"),
            Layout("vercel-schedules", "schedules.*", "schedule", "timezone"),
        ),
    ),
    Platform("", _is_app_engine, (Layout("app-engine", "cron", "schedule", "timezone"),)),
    Platform(
        r"prefect[^/]*$",
        _has("deployments"),
        (
            Layout(
                "prefect",
                "deployments.schedules|deployments.schedule",
                "cron|interval|rrule",
                "timezone",
                off=("active=false",),
                start="anchor_date",
            ),
        ),
        _prefect,
    ),
    Platform(
        r"(?:^|/)recurring\.ya?ml|config/.*recurring[^/]*$",
        _has("*.class|*.command|*.*.class|*.*.command"),
        (Layout("solid-queue", "*|*.*", "schedule"),),
    ),
    Platform(r"sidekiq[^/]*$", _has(_SIDEKIQ_SCHEDULER.job), (_SIDEKIQ_SCHEDULER,)),
    Platform(r"sidekiq.scheduler[^/]*$", _has("*.class"), (_SIDEKIQ_SCHEDULER._replace(job="*"),)),
    Platform(
        r"sidekiq[^/]*$|(?:^|/)schedule\.ya?ml",
        _has("*.class|*.klass|production.*.class"),
        (Layout("sidekiq-cron", "*|*.*", "cron", off=("status=disabled",)),),
    ),
)


def platforms_for(path: str) -> list[Platform]:
    return [platform for platform in PLATFORMS if re.search(platform.file, path.lower())]


def read(candidates: Iterable[Platform], root: Node) -> list[Schedule]:
    for platform in candidates:
        if platform.recognises(root) and (schedules := list(_read(platform, (root,)))):
            # Environments that share an anchor share its jobs.
            unique = {(s.expression.span, s.zone, s.enabled): s for s in reversed(schedules)}
            return list(unique.values())
    return []


def _read(platform: Platform, root: Trail) -> Iterator[Schedule]:
    for layout in platform.layouts:
        for job in select(root, layout.job):
            for schedule in layouts.read_job(layout, job, root, no_references):
                yield platform.adjust(root[0], job[-1], schedule) if platform.adjust else schedule
