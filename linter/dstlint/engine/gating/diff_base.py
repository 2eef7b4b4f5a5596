"""What a change does: the jobs that it edits, and the findings that were there before it."""

import os
from collections import defaultdict
from functools import partial

from dstlint.analysis.edits import Edit, paired
from dstlint.base.errors import UsageError
from dstlint.base.paths import is_stream
from dstlint.engine import run
from dstlint.engine.findings import Change, Finding, Report
from dstlint.engine.fingerprints import fingerprinted, shared
from dstlint.engine.gating.matching import Matching, entry_of
from dstlint.engine.judging import Judge
from dstlint.engine.selection import Selection
from dstlint.engine.workspace import Workspace
from dstlint.files import git, log
from dstlint.files.blobs import Blobs
from dstlint.files.commit import Commit


def applied(report: Report, full: Report, selection: Selection, reference: str) -> Report:
    """Both sides are judged with today's settings, date and tzdata, so only files can differ.

    `full` has the findings that a baseline has taken from `report` too.
    """
    base = _merge_base(reference, report.root.folder)
    try:
        past, touched = _at(base, full, selection)
        edits = _edits(base, past, full, touched)
    except git.GitFailed as error:
        raise UsageError(f"--diff-base: {error}") from None
    old = _old_fingerprints(past.findings, full, selection)
    new = [finding for finding in report.findings if finding.fingerprint not in old]
    new += fingerprinted(shared(list(Judge(report.workspace).on_edits(edits)), bool))
    return report._replace(
        findings=sorted(new, key=lambda finding: (finding.path, finding.span.start)),
        in_diff_base=[finding for finding in report.findings if finding.fingerprint in old],
        change=Change(edits, touched),
    )


def _old_fingerprints(past: list[Finding], report: Report, selection: Selection) -> set[str]:
    matching = Matching(report, map(entry_of, past))
    # What has left one file may turn up in another: a renamed file, or a moved job.
    departed = {
        finding.fingerprint: finding.identity
        for finding in past
        if finding.path in selection.files or not os.path.lexists(report.root.on_disk(finding.path))
    }
    matching.by(
        lambda entry: departed.get(entry["fingerprint"]), lambda finding: [finding.identity]
    )
    return matching.old


def _at(base: str, report: Report, selection: Selection) -> tuple[Report, set[str]]:
    """The report on what has changed since, and the files that have."""
    today = selection.workspace
    with Blobs(today.root.folder) as store:
        commit = Commit(base, today.root, today.tree, store)
        past = Workspace(today.root, commit.tree, today.settings, today.home)
        touched = commit.touched | set(filter(is_stream, selection.files))
        jobs = (job.schedule.paths for job in report.schedules)
        paths = set(commit.changed).union(
            *(finding.paths for finding in report.findings),
            *(paths for paths in jobs if paths & touched),
        )
        files = {path for path in paths if not is_stream(path) and past.is_candidate(path)}
        commit.prefetch(sorted(files.intersection(commit.changed)))
        return run.check(Selection(past, files)), touched


def _edits(base: str, past: Report, today: Report, touched: set[str]) -> list[Edit]:
    known = {job.path for job in past.schedules}
    jobs = (job for job in today.schedules if job.path in known or job.schedule.paths & touched)
    pairs = paired(past.schedules, jobs)
    paths = {path for was, job in pairs if was for path in job.schedule.paths & touched}
    by_path = defaultdict(list)
    for revision in log.revisions(today.root.folder, f"{base}..HEAD", sorted(paths)):
        by_path[revision.path].append(revision)
    return [
        Edit(
            was, job, (today.settings.now, *(r.moment for r in own)), tuple(r.message for r in own)
        )
        for was, job in pairs
        for own in [[revision for path in sorted(job.schedule.paths) for revision in by_path[path]]]
    ]


def _merge_base(reference: str, folder: str) -> str:
    ask = partial(git.run, folder=folder)
    try:
        is_shallow = log.is_shallow(folder)
    except git.GitFailed as error:
        raise UsageError(f"--diff-base needs a git checkout: {error}") from None

    try:
        commit = ask("rev-parse", "--verify", "--end-of-options", f"{reference}^{{commit}}")
    except git.GitFailed:
        remedy = "check the name, or fetch it first with `git fetch origin BRANCH`"
        also = f"; also, {log.DEEPEN}" if is_shallow else ""
        raise UsageError(f'--diff-base: unknown ref "{reference}"; {remedy}{also}') from None
    try:
        return ask("merge-base", commit.decode().strip(), "HEAD").decode().strip()
    except git.GitFailed:
        cause = log.DEEPEN if is_shallow else "name the branch that this one was started from"
        raise UsageError(f'--diff-base: no merge base with "{reference}": {cause}') from None
