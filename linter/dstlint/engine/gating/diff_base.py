"""Which of today's findings the merge base has too."""

import os
from functools import partial

from dstlint.base.errors import UsageError
from dstlint.base.paths import is_stream
from dstlint.engine import run
from dstlint.engine.findings import Finding, Report
from dstlint.engine.gating.matching import Matching, entry_of
from dstlint.engine.selection import Selection
from dstlint.engine.workspace import Workspace
from dstlint.files import git
from dstlint.files.commit import Commit


def old_fingerprints(report: Report, selection: Selection, reference: str) -> set[str]:
    """Both sides are judged with today's settings, date and tzdata, so only files can differ."""
    base = _merge_base(reference, report.root.folder)
    if not report.findings:
        return set()
    try:
        past = _findings_at(base, report, selection)
    except git.GitFailed as error:
        raise UsageError(f"--diff-base: {error}") from None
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


def _findings_at(base: str, report: Report, selection: Selection) -> list[Finding]:
    today = selection.workspace
    with Commit(base, today.root, today.tree) as commit:
        past = Workspace(today.root, commit.tree, today.settings, today.home)
        paths = set(commit.changed).union(*(finding.paths for finding in report.findings))
        files = {path for path in paths if not is_stream(path) and past.is_candidate(path)}
        commit.prefetch(sorted(files.intersection(commit.changed)))
        return run.check(Selection(past, files)).findings


def _merge_base(reference: str, folder: str) -> str:
    ask = partial(git.run, folder=folder)
    try:
        is_shallow = ask("rev-parse", "--is-shallow-repository").strip() == b"true"
    except git.GitFailed as error:
        raise UsageError(f"--diff-base needs a git checkout: {error}") from None
    deepen = (
        "this is a shallow clone; run `git fetch --unshallow`, or set `fetch-depth: 0` (GitHub)"
        " or `GIT_DEPTH: 0` (GitLab)"
    )
    try:
        commit = ask("rev-parse", "--verify", "--end-of-options", f"{reference}^{{commit}}")
    except git.GitFailed:
        remedy = "check the name, or fetch it first with `git fetch origin BRANCH`"
        also = f"; also, {deepen}" if is_shallow else ""
        raise UsageError(f'--diff-base: unknown ref "{reference}"; {remedy}{also}') from None
    try:
        return ask("merge-base", commit.decode().strip(), "HEAD").decode().strip()
    except git.GitFailed:
        cause = deepen if is_shallow else "name the branch that this one was started from"
        raise UsageError(f'--diff-base: no merge base with "{reference}": {cause}') from None
