"""The scheduled triggers of CI services."""

import re

from dstlint.documents.nodes import Node, Trail, select
from dstlint.expressions import words
from dstlint.expressions.patterns import Days
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.values import no_references

_GITHUB = Layout("github-actions", "on.schedule", "cron", "timezone")
_DEPENDABOT = Layout(
    "dependabot",
    "updates|multi-ecosystem-groups.*",
    "schedule.time|schedule.cronjob",
    "schedule.timezone",
)
_AZURE = Layout("azure-pipelines", "schedules", "cron")
_AZURE_SIGNS = (
    "schedules.branches|schedules.always|schedules.displayName|pool|stages|extends|trigger"
)
_CIRCLECI = Layout("circleci", "workflows.*.triggers", "schedule.cron")


def github_actions(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    source = top[0].source
    if re.search(r"\.(?:gitea|forgejo)/", source.path):
        return None
    picks = source.mentions("github.event.schedule")
    found = layouts.read((_GITHUB,), top, no_references)
    return [schedule._replace(picks_by_schedule=picks) for schedule in found] or None


def azure_pipelines(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    return layouts.read_document(_AZURE, top=top) if top[0].find(_AZURE_SIGNS) else None


def circleci(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    return layouts.read_document(_CIRCLECI, top=top)


def dependabot(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    if not top[0].find("updates.package-ecosystem|multi-ecosystem-groups"):
        return None
    return [
        _on_its_days(job[-1], schedule)
        for job in select(top, _DEPENDABOT.job)
        for schedule in layouts.read_job(_DEPENDABOT, job, top, no_references)
    ] or None


def _on_its_days(job: Node, schedule: Schedule) -> Schedule:
    interval = job.text_at("schedule.interval").lower()
    if " " in (schedule.expression.text or ""):
        return schedule
    if interval in ("daily", "weekly"):
        day = words.weekdays_in(job.text_at("schedule.day")) or frozenset({1})
        return schedule._replace(days=Days(weekdays=words.WORKDAYS if interval == "daily" else day))
    step = {"monthly": 1, "quarterly": 3, "semiannually": 6, "yearly": 12}.get(interval)
    if step is None:
        return schedule._replace(doubt=Doubt(Why.NOT_UNDERSTOOD, "interval not understood"))
    return schedule._replace(days=Days(frozenset({1}), months=frozenset(range(1, 13, step))))
