"""Choosing edits, and keeping only those that checking the edited files confirms."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from dstlint.analysis.job import Job
from dstlint.base.errors import Unreadable
from dstlint.engine import run
from dstlint.engine.findings import Finding, Report
from dstlint.engine.reading import users_of
from dstlint.engine.rules import RULE
from dstlint.engine.selection import Selection
from dstlint.files.trees import holding
from dstlint.fixing.drafts import Draft
from dstlint.fixing.editor import SHARED, Editor
from dstlint.fixing.edits import Edit, LeftAlone
from dstlint.fixing.writing import protection_of
from dstlint.model.level import Level

Number = tuple[
    str, int
]  # a job's file and its number there, which unlike its offset no edit changes
_ROUNDS = 8  # one edit for each job in a round; no job needs this many


class FixPlan(NamedTuple):
    groups: list[list[Draft]]  # the files of a group share a fix
    left: list[tuple[Finding, str]]  # findings that stay, each with the reason


class _State(NamedTuple):
    report: Report
    jobs: dict[Number, Job]
    findings: dict[Number, list[Finding]]


def plan(report: Report, selection: Selection, *, accept: bool) -> FixPlan:
    """For the findings that the report shows."""
    return _Planner(report, selection, accept).run()


class _Planner:
    def __init__(self, report: Report, selection: Selection, accept: bool) -> None:
        self.report, self.selection, self.accept = report, selection, accept
        self.workspace, self.disk = selection.workspace, selection.workspace.tree
        paths = {path for finding in report.shown for path in finding.paths}
        # Jobs in files that were not asked for must not change either.
        self.files = {*filter(self.workspace.is_candidate, paths), *users_of(self.workspace, paths)}
        self.tried: Collection[str] = ()
        self.drafts: dict[str, Draft] = {}
        self.group_of: dict[str, frozenset[str]] = {}
        self.reasons: dict[tuple[Number, str], str] = {}

    def run(self) -> FixPlan:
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
                self._join(edits for _, edits in chosen.values())
        left = {
            finding.fingerprint: (finding, self.reasons.get((key, finding.rule), finding.help))
            for key, found in state.findings.items()
            for finding in found
            if (key, finding.rule) in wanted
        }
        self.workspace.change(self.disk, self.tried)
        groups = sorted(map(sorted, set(self.group_of.values())))
        return FixPlan(
            [[self.drafts[path] for path in group] for group in groups], list(left.values())
        )

    def _join(self, fixes: Iterable[list[Edit]]) -> None:
        for edits in fixes:
            paths = {edit.span.path for edit in edits}
            group = frozenset(paths.union(*(self.group_of.get(path, ()) for path in paths)))
            self.group_of.update(dict.fromkeys(group, group))

    def _checked(self, drafts: dict[str, Draft]) -> _State:
        tree = holding(self.disk, {path: draft.encoded for path, draft in drafts.items()})
        self.workspace.change(tree, {*self.tried, *drafts})
        self.tried = drafts.keys()
        report = run.check(Selection(self.workspace, self.files))
        numbers: Counter[str] = Counter()
        jobs: dict[Number, Job] = {}
        for job in report.schedules:
            numbers[job.path] += 1
            jobs[job.path, numbers[job.path]] = job
        keys = {job.key: key for key, job in jobs.items()}
        findings: dict[Number, list[Finding]] = {}
        for finding in report.findings:
            for key in [keys[job.key] for job in finding.jobs if job.key in keys] or [
                (finding.path, 0)
            ]:
                findings.setdefault(key, []).append(finding)
        return _State(report, jobs, findings)

    def _choose(
        self, state: _State, wanted: set[tuple[Number, str]]
    ) -> dict[Number, tuple[str, list[Edit]]]:
        editor = Editor(state.report)
        chosen: dict[Number, tuple[str, list[Edit]]] = {}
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
        root = self.workspace.root
        if protection := protection_of(root.on_disk(path)):
            raise LeftAlone(protection)
        try:
            return self.drafts.get(path) or Draft.of(path, self.disk.read(path), root.label(path))
        except (FileNotFoundError, Unreadable):
            raise LeftAlone("the file changed while dstlint ran") from None

    def _drafted(self, edits: list[Edit]) -> dict[str, Draft]:
        by_path: dict[str, list[Edit]] = {}
        for edit in edits:
            by_path.setdefault(edit.span.path, []).append(edit)
        return self.drafts | {
            path: self._draft(path).with_edits(own) for path, own in by_path.items()
        }

    def _failures(
        self, before: _State, after: _State, chosen: dict[Number, tuple[str, list[Edit]]]
    ) -> dict[tuple[Number, str], str]:
        broken = set(after.report.unread_files) - set(before.report.unread_files)
        broken |= {path for path, _ in before.jobs.keys() ^ after.jobs.keys()}
        disturbed = {
            path
            for key, job in before.jobs.items()
            if key not in chosen
            and key in after.jobs
            and (_has_moved(job, after.jobs[key], before.report) or _gained(before, after, key))
            for path in job.schedule.paths
        }
        failures = {}
        for key, (rule, edits) in chosen.items():
            paths = {edit.span.path for edit in edits}
            is_left = any(finding.rule == rule for finding in after.findings.get(key, ()))
            if paths & broken or is_left or _gained(before, after, key):
                failures[key, rule] = "the edit did not cure it when tried"
            elif paths & disturbed:
                failures[key, rule] = SHARED
        return failures


def _gained(before: _State, after: _State, key: Number) -> bool:
    old, new = (
        {f.rule for f in state.findings.get(key, ()) if f.level > Level.NOTE}
        for state in (before, after)
    )
    return any(not RULE[name].is_about_surroundings for name in new - old)


def _has_moved(old: Job, new: Job, report: Report) -> bool:
    if old.plan is None and old.expression == new.expression:
        return False
    clocks = [job.plan and job.plan.zone.offsets(report.settings.window) for job in (old, new)]
    return old.expression != new.expression or clocks[0] != clocks[1]
