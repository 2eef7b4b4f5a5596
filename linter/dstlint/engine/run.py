"""The pipeline: files, readers, jobs, rules, report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dstlint.engine.inventory import inventory_of
from dstlint.engine.reading import Progress
from dstlint.engine.selection import Selection

if TYPE_CHECKING:
    from dstlint.engine.findings import Report


def check(selection: Selection, *, sieves: bool = True, progress: Progress = iter) -> Report:
    workspace, files = selection.workspace, selection.files
    inventory = inventory_of(
        workspace, files, is_whole="" in selection.folders, sieves=sieves, progress=progress
    )
    # Not before, so that the helpers can start reading while these load.
    from dstlint.analysis.job import Job
    from dstlint.engine.findings import Finding, Report
    from dstlint.engine.fingerprints import fingerprinted, shared
    from dstlint.engine.judging import Judge

    def is_asked_for(job: Job) -> bool:
        return job.path in files or not files.isdisjoint(job.schedule.paths)

    def is_reported(finding: Finding) -> bool:
        return any(map(is_asked_for, finding.jobs)) if finding.jobs else finding.path in files

    jobs, findings, ignored = Judge(workspace).judge(inventory)
    findings = fingerprinted(shared(findings, is_reported))
    unread = {flaw.span.path for flaw in inventory.flaws if flaw.leaves_unread}
    return Report(
        workspace,
        workspace.settings,
        schedules=list(filter(is_asked_for, jobs)),
        findings=list(filter(is_reported, findings)),
        not_asked_for={f.fingerprint for f in findings if not is_reported(f)},
        files=sorted(files),
        other_files=selection.other_files,
        unread_files=sorted(unread & files),
        errors=selection.errors,
        ignored=list(filter(is_reported, ignored)),
    )
