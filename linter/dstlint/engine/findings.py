"""What a run reports."""

from collections.abc import Sequence
from typing import NamedTuple

from dstlint.analysis.edits import Edit
from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Event, Proposal
from dstlint.base.paths import Root
from dstlint.base.source import Span
from dstlint.engine.workspace import Workspace
from dstlint.model.level import Level
from dstlint.settings.values import Settings


class Finding(NamedTuple):
    rule: str
    level: Level
    span: Span
    message: str
    advice: tuple[str, ...]
    identity: tuple[str, ...]  # free of path, line, date and wording
    unique: str = ""  # its path, its identity and its number among those alike
    jobs: tuple[Job, ...] = ()  # all that have it
    events: tuple[Event, ...] = ()
    proposal: Proposal | None = None
    accept: str = ""
    is_harmless: bool = False

    @property
    def fingerprint(self) -> str:
        """Baselines store these, so what goes into them must not change."""
        from hashlib import sha256

        return sha256(self.unique.encode(errors="backslashreplace")).hexdigest()[:32]

    @property
    def job(self) -> Job | None:
        """The one that the message speaks of."""
        return self.jobs[0] if self.jobs else None

    @property
    def instances(self) -> list[str]:
        """Of the jobs at its own place."""
        names = (job.schedule.instance for job in self.jobs if job.span == self.span)
        return list(dict.fromkeys(filter(None, names)))

    @property
    def help(self) -> str:
        return "; or ".join(self.advice)

    @property
    def path(self) -> str:
        return self.span.path

    @property
    def paths(self) -> set[str]:
        """Every file that it depends on."""
        return {self.path}.union(*(job.schedule.paths for job in self.jobs))

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column


class Change(NamedTuple):
    """What has changed since the merge base."""

    edits: list[Edit]
    paths: set[str]


class Report(NamedTuple):
    workspace: Workspace
    settings: Settings
    schedules: list[Job]
    findings: list[Finding]  # notes included
    files: list[str]  # those of a kind that dstlint reads
    other_files: Sequence[str]  # named, but of no such kind
    unread_files: list[str]  # not read, or not in full
    errors: Sequence[str]  # paths that could not be checked at all
    not_asked_for: set[str]  # the fingerprints of findings that turned up in other files
    # Findings that exist but do not count: by `ignore`, in the baseline, in the merge base.
    ignored: list[Finding]
    in_baseline: Sequence[Finding] = ()
    in_diff_base: Sequence[Finding] = ()
    stale_entries: Sequence[dict[str, str]] = ()
    change: Change | None = None

    @property
    def root(self) -> Root:
        return self.workspace.root

    @property
    def shown(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level >= self.settings.min_level]

    @property
    def unchecked(self) -> list[Job]:
        """Under --diff-base, only those that the change adds or edits."""
        jobs = [edit.after for edit in self.change.edits] if self.change else self.schedules
        return [job for job in jobs if not job.checked]

    @property
    def unread(self) -> list[str]:
        """Likewise."""
        return [path for path in self.unread_files if not self.change or path in self.change.paths]

    @property
    def exit_status(self) -> int:
        if self.errors:
            return 2
        fail_on = self.settings.fail_on
        fails = fail_on is not None and any(finding.level >= fail_on for finding in self.shown)
        incomplete = self.settings.require_checked and (self.unchecked or self.unread)
        return 1 if fails or incomplete else 0
