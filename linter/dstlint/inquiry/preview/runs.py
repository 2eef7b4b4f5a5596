"""`dstlint preview`: the next runs, and the days around each clock change."""

from typing import NamedTuple

from dstlint.analysis import occurrences
from dstlint.analysis.job import EXPRESSION, Job, lifetime
from dstlint.analysis.occurrences import Occurrence
from dstlint.base.errors import UsageError
from dstlint.expressions.patterns import Interval
from dstlint.inquiry import targets
from dstlint.inquiry.targets import Target
from dstlint.schedulers.simulation import Plan
from dstlint.settings.values import Settings
from dstlint.times.units import DAY, Window
from dstlint.times.zones import UTC, Transition

_NEXT_RUNS = 5
_RUNS_EACH_SIDE = 6


class Request(NamedTuple):
    since: str | None = None
    until: str | None = None
    anchor: str | None = None


class Preview(NamedTuple):
    job: Job
    plan: Plan | None = None
    runs: tuple[Occurrence, ...] = ()
    changes: tuple[tuple[Transition, list[Occurrence]], ...] = ()
    remarks: tuple[str, ...] = ()
    certain: bool = False


def previews(target: Target, request: Request) -> list[Preview]:
    """Of several jobs in a file, one that cannot be simulated does not stop the others."""
    jobs, settings = target.jobs, target.settings
    found = []
    for job in jobs:
        try:
            plan, remarks = _anchored(job, request, settings)
        except UsageError as error:
            if len(jobs) == 1:
                raise
            found.append(
                Preview(job, remarks=(str(error).removeprefix(f"{targets.label(job)}: "),))
            )
        else:
            found.append(preview(job, plan, request, settings, remarks))
    return found


def _anchored(job: Job, request: Request, settings: Settings) -> tuple[Plan, tuple[str, ...]]:
    plan = targets.plan_of(job)
    if not isinstance(plan.pattern, Interval):
        return plan, ()
    if request.anchor:
        return plan._replace(
            anchor=targets.option_instant("--anchor", request.anchor, plan.zone)
        ), ()
    if plan.anchor is not None:
        return plan, ()
    if job.path != EXPRESSION:
        cause = (
            "a rate without a start date counts from its creation;"
            " pass --anchor with one run's time"
        )
        raise UsageError(f"{targets.label(job)}: {cause}")
    start = targets.window_of(request.since, None, plan.zone, settings).start
    return plan._replace(anchor=start), (
        "the rate is taken to start when the window does; see --anchor",
    )


def preview(
    job: Job, plan: Plan, request: Request, settings: Settings, remarks: tuple[str, ...] = ()
) -> Preview:
    window = targets.window_of(request.since, request.until, plan.zone, settings)
    if request.until:
        runs = occurrences.in_window(job, plan, window)
    else:
        coming = occurrences.nearest(
            job, plan, lifetime(job.schedule, job.pattern, window).start, _NEXT_RUNS
        )
        runs = (
            occurrences.in_window(job, plan, Window(window.start, coming[-1].due + 1))
            if coming
            else []
        )
    clocks = (plan.zone, plan.cron_tz_host or UTC)
    transitions = {
        t.at: t
        for zone in reversed(clocks)
        for t in zone.transitions(*lifetime(job.schedule, job.pattern, window))
    }
    changes = tuple((t, _around(job, plan, t)) for t in sorted(transitions.values()))
    certain = plan.is_certain(window)
    remarks += tuple(f"assuming {assumption}" for assumption in job.assumptions)
    if not job.schedule.enabled:
        remarks += ("it is disabled; these are the runs that it would have",)
    if not certain:
        advice = "; name one with --scheduler, or try --compare" if job.scheduler.is_unknown else ""
        remarks += (
            f"the evidence does not settle what the scheduler does at every change{advice}",
        )
    return Preview(job, plan, tuple(runs), changes, remarks, certain)


def _around(job: Job, plan: Plan, transition: Transition) -> list[Occurrence]:
    """Two days each side, fewer for a frequent job, and at least the run before and after."""
    at = transition.at
    before = occurrences.nearest(job, plan, at, -_RUNS_EACH_SIDE)
    after = occurrences.nearest(job, plan, at, _RUNS_EACH_SIDE)
    near = [o for o in before + after if abs(o.due - at) < 2 * DAY] + before[-1:] + after[:1]
    dues = [occurrence.due for occurrence in near if abs(occurrence.due - at) < 62 * DAY]
    return occurrences.in_window(job, plan, Window(min(dues), max(dues) + 1)) if dues else []
