"""Choosing edits, and keeping only those that checking the edited files confirms."""

from collections import Counter
from typing import NamedTuple

from dstlint.analysis.job import Job
from dstlint.engine import run
from dstlint.engine.findings import Finding, Report
from dstlint.engine.judging import BESIDE_THE_POINT
from dstlint.engine.selection import Selection, kind_for
from dstlint.files.trees import Overlay
from dstlint.fixing.drafts import Draft
from dstlint.fixing.edits import SHARED, Edit, Editor, LeftAlone
from dstlint.model.level import Level

Key = tuple[str, int]  # a job's file and its number there, which edits do not change
_ROUNDS = 8  # one edit for each job in a round; no job needs this many


class Plan(NamedTuple):
    drafts: dict[str, Draft]
    left: list[tuple[Finding, str]]  # findings that stay, each with the reason


class _State(NamedTuple):
    report: Report
    jobs: dict[Key, Job]
    findings: dict[Key, list[Finding]]


def plan(report: Report, selection: Selection, *, accept: bool) -> Plan:
    """For the findings that the report shows."""
    return _Planner(report, selection, accept).run()


class _Planner:
    def __init__(self, report: Report, selection: Selection, accept: bool) -> None:
        self.report, self.selection, self.accept = report, selection, accept
        settings = report.settings
        paths = {path for finding in report.shown for path in finding.paths}
        files = {
            p: kind for p in paths if (kind := selection.files.get(p) or kind_for(p, settings))
        }
        # Jobs in files that were not asked for must not change either.
        self.files = run.with_companions(
            selection._replace(files=files, named=list(files)), settings
        )
        self.drafts: dict[str, Draft] = {}
        self.reasons: dict[tuple[Key, str], str] = {}

    def run(self) -> Plan:
        state = self._checked(self.drafts)
        asked = {finding.fingerprint for finding in self.report.shown}
        wanted = {
            (key, f.rule)
            for key, found in state.findings.items()
            for f in found
            if f.fingerprint in asked
        }
        for _ in range(_ROUNDS):
            chosen = self._choose(state, wanted)
            if not chosen:
                break
            drafts = self._drafted([edit for _, edits in chosen.values() for edit in edits])
            trial = self._checked(drafts)
            failures = self._failures(state, trial, chosen)
            self.reasons.update(failures)
            if not failures:
                self.drafts, state = drafts, trial
        left = [
            (finding, self.reasons.get((key, finding.rule), finding.help))
            for key, found in state.findings.items()
            for finding in found
            if (key, finding.rule) in wanted
        ]
        return Plan(self.drafts, left)

    def _checked(self, drafts: dict[str, Draft]) -> _State:
        tree = Overlay(self.selection.tree, {path: draft.encoded for path, draft in drafts.items()})
        report = run.check(
            self.selection._replace(tree=tree, files=self.files, named=[]), self.report.settings
        )
        numbers: Counter[str] = Counter()
        jobs: dict[Key, Job] = {}
        for job in report.schedules:
            numbers[job.path] += 1
            jobs[job.path, numbers[job.path]] = job
        keys = {id(job): key for key, job in jobs.items()}
        findings: dict[Key, list[Finding]] = {}
        for finding in report.findings:
            findings.setdefault(keys.get(id(finding.job), (finding.path, 0)), []).append(finding)
        return _State(report, jobs, findings)

    def _choose(
        self, state: _State, wanted: set[tuple[Key, str]]
    ) -> dict[Key, tuple[str, list[Edit]]]:
        editor = Editor(state.report.schedules)
        chosen: dict[Key, tuple[str, list[Edit]]] = {}
        usable: set[str] = set()
        for key, found in state.findings.items():
            for finding in found:
                if (
                    key in chosen
                    or (key, finding.rule) not in wanted
                    or (key, finding.rule) in self.reasons
                ):
                    continue
                try:
                    edits = editor.acceptance(finding) if self.accept else editor.remedy(finding)
                    for path in {edit.span.path for edit in edits} - usable:
                        self._draft(path)
                        usable.add(path)
                    chosen[key] = finding.rule, edits
                except LeftAlone as reason:
                    self.reasons[key, finding.rule] = str(reason)
        return chosen

    def _draft(self, path: str) -> Draft:
        if path not in self.selection.files:
            raise LeftAlone(f"its value is in {path}, which was not among the files to fix")
        return self.drafts.get(path) or Draft.of(path, self.selection.tree.read(path))

    def _drafted(self, edits: list[Edit]) -> dict[str, Draft]:
        by_path: dict[str, list[Edit]] = {}
        for edit in edits:
            by_path.setdefault(edit.span.path, []).append(edit)
        return self.drafts | {
            path: self._draft(path).with_edits(own) for path, own in by_path.items()
        }

    def _failures(
        self, before: _State, after: _State, chosen: dict[Key, tuple[str, list[Edit]]]
    ) -> dict[tuple[Key, str], str]:
        broken = set(after.report.unread_files) - set(before.report.unread_files)
        broken |= {path for path, _ in before.jobs.keys() ^ after.jobs.keys()}
        disturbed = {
            path
            for key, job in before.jobs.items()
            if key not in chosen
            and key in after.jobs
            and _has_moved(job, after.jobs[key], before.report)
            for path in job.schedule.paths
        }
        failures = {}
        for key, (rule, edits) in chosen.items():
            paths = {edit.span.path for edit in edits}
            old, new = (
                {f.rule for f in s.findings.get(key, ()) if f.level > Level.NOTE or f.rule == rule}
                for s in (before, after)
            )
            if paths & broken or rule in new or new - old - BESIDE_THE_POINT:
                failures[key, rule] = "the edit did not cure it when tried"
            elif paths & disturbed:
                failures[key, rule] = SHARED
        return failures


def _has_moved(old: Job, new: Job, report: Report) -> bool:
    if old.schedule.judged_elsewhere or (old.plan is None and old.expression == new.expression):
        return False
    clocks = [job.plan and job.plan.zone.offsets(report.settings.window) for job in (old, new)]
    return old.expression != new.expression or clocks[0] != clocks[1]
