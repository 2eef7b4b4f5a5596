"""From schedules to its findings: rules, remedies and suppression."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dstlint.analysis.edits import Edit
from dstlint.analysis.job import Job, assess
from dstlint.analysis.rule import Rule
from dstlint.analysis.verdict import Proposal, Verdict
from dstlint.base.paths import folder_of
from dstlint.engine.findings import Finding
from dstlint.engine.inventory import Inventory, inventory_of
from dstlint.engine.neighbours import Timetables
from dstlint.engine.rules import RULES
from dstlint.engine.workspace import Workspace
from dstlint.model.doubts import UNSEEN
from dstlint.model.level import Level
from dstlint.model.schedule import Flaw, Value
from dstlint.schedulers.traits import Holds
from dstlint.settings.values import Settings


class Judgement(NamedTuple):
    jobs: list[Job]
    findings: list[Finding]
    ignored: list[Finding]


class Judge:
    def __init__(self, workspace: Workspace, settings: Settings | None = None) -> None:
        self._workspace, self._settings = workspace, settings or workspace.settings
        self._rules = [rule for rule in RULES if self._settings.runs_rule(rule.name)]

    def judge(self, inventory: Inventory) -> Judgement:
        assessed = [assess(schedule, self._settings) for schedule in inventory.schedules]
        neighbours = Timetables(assessed, None if inventory.is_whole else self._jobs_in_folder)
        jobs = [job._replace(neighbours=neighbours) for job in assessed]
        findings: list[Finding] = []
        ignored: list[Finding] = []
        used: set[object] = set()
        for job in jobs:
            for finding in self._on_job(job):
                hiding = [
                    entry for entry in job.schedule.declared.ignore if entry[0] == finding.rule
                ]
                used.update(hiding)
                (ignored if hiding else findings).append(finding)
        for flaw in (*inventory.flaws, *self._idle_ignores(jobs, used)):
            declared = self._workspace.declared(flaw.span.source)
            for finding in self._on_flaw(flaw):
                hiding = [entry for entry in declared.ignore if entry[0] == finding.rule]
                (ignored if hiding else findings).append(finding)
        return Judgement(jobs, findings, ignored)

    def on_edits(self, edits: Iterable[Edit]) -> Iterator[Finding]:
        for edit in edits:
            ignored = {rule for rule, _ in edit.after.schedule.declared.ignore}
            for rule in self._rules:
                if rule.check_edit and rule.name not in ignored:
                    for verdict in rule.check_edit(edit):
                        sound = (p for p in verdict.proposals if self._holds(edit.after, p))
                        yield _finding(rule, verdict, edit.after, next(sound, None))

    def _jobs_in_folder(self, folder: str) -> list[Job]:
        """A remedy must not depend on which of a folder's files were asked for."""
        workspace = self._workspace
        paths = (path for path in workspace.files_under(folder) if folder_of(path) == folder)
        schedules = inventory_of(workspace, workspace.candidates_among(paths)).schedules
        own = (schedule for schedule in schedules if folder_of(schedule.key.path) == folder)
        return [assess(schedule, self._settings, simulates=False) for schedule in own]

    def _on_job(self, job: Job) -> Iterator[Finding]:
        tried: dict[Proposal, bool] = {}
        for rule, verdict in _verdicts(self._rules, job):
            proposal = None
            for candidate in verdict.proposals:
                if candidate not in tried:
                    tried[candidate] = self._holds(job, candidate)
                if tried[candidate]:
                    proposal = candidate
                    break
            yield _finding(rule, verdict, job, proposal)

    def _holds(self, job: Job, proposal: Proposal) -> bool:
        """Whether the changed job is valid and has no finding of its own."""
        schedule = job.schedule
        changed = schedule._replace(
            expression=Value(proposal.expression or job.expression, job.span),
            zone=Value(proposal.zone, job.span) if proposal.zone else schedule.zone,
        ).with_runner(scheduler=proposal.scheduler or schedule.runner.scheduler)
        trial = assess(changed, self._settings)
        if trial.pattern is None or (trial.doubt and trial.doubt.why not in UNSEEN):
            return False
        return not any(
            verdict.level > Level.NOTE
            and not rule.is_about_surroundings
            and not (verdict.span and proposal.zone is None and trial.zone == job.zone)
            for rule, verdict in _verdicts(RULES, trial)
        )

    def _on_flaw(self, flaw: Flaw) -> Iterator[Finding]:
        for rule in self._rules:
            for verdict in rule.check_flaw(flaw) if rule.check_flaw else ():
                identity = (
                    rule.name,
                    "" if flaw.leaves_unread else " ".join(flaw.span.text.split()),
                )
                yield Finding(
                    rule.name, verdict.level, flaw.span, verdict.message, verdict.advice, identity
                )

    def _idle_ignores(self, jobs: list[Job], used: set[object]) -> Iterator[Flaw]:
        """An `ignore` can be called idle only if all that it covers was really checked."""
        flaw_rules = {rule.name for rule in RULES if rule.check_flaw or rule.check_edit}
        excused = {
            entry
            for job in jobs
            if not job.checked or not job.schedule.enabled
            for entry in job.schedule.declared.ignore
        }
        entries = dict.fromkeys(
            entry
            for job in jobs
            for entry in job.schedule.declared.ignore
            if entry[1] and entry[1].path == job.path
        )
        for rule, span in entries:
            is_idle = (rule, span) not in used and (rule, span) not in excused
            if span and is_idle and rule not in flaw_rules and self._settings.runs_rule(rule):
                yield Flaw("idle-directive", span, f"ignore={rule} hides nothing")


def _verdicts(rules: Sequence[Rule], job: Job) -> Iterator[tuple[Rule, Verdict]]:
    schedule = job.schedule
    if schedule.doubt:
        return
    is_run = job.scheduler.holds is Holds.RUNS
    for rule in rules:
        is_covered = (schedule.enabled or rule.covers_disabled) and (is_run or rule.covers_windows)
        if rule.check_job and is_covered:
            for verdict in rule.check_job(job):
                yield rule, verdict


def _finding(rule: Rule, verdict: Verdict, job: Job, proposal: Proposal | None) -> Finding:
    if rule.once_a_file:
        identity: tuple[str, ...] = (rule.name,)
    elif verdict.span and verdict.span != job.span:
        identity = (rule.name, "", "", verdict.span.text.strip("\"'"))
    else:
        identity = (rule.name, job.name, " ".join((job.expression or "").split()), job.zone or "")
    advice = (
        (proposal.wording, *verdict.advice) if proposal else (*verdict.otherwise, *verdict.advice)
    )
    span = verdict.span or job.span
    return Finding(
        rule.name,
        verdict.level,
        span,
        verdict.message,
        advice,
        identity,
        "",
        (job,),
        verdict.events,
        proposal,
        verdict.accept,
        verdict.is_harmless,
    )
