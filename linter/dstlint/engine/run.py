"""The pipeline: files, readers, jobs, rules, report."""

from collections.abc import Callable, Iterable, Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.rule import Rule
from dstlint.engine import sifting
from dstlint.engine.findings import Finding, Report
from dstlint.engine.fingerprints import fingerprinted, without_repeats
from dstlint.engine.judging import Judge
from dstlint.engine.selection import Selection, kind_for
from dstlint.files.disk import Disk
from dstlint.model.schedule import Reading
from dstlint.readers import registry as readers
from dstlint.readers.core.context import Context
from dstlint.readers.core.kinds import Kind, is_values_file
from dstlint.settings.loading import Settings
from dstlint_rules import MODULES

RULES = tuple(map(Rule.of, MODULES))
Progress = Callable[[list[str]], Iterable[str]]


def with_companions(selection: Selection, settings: Settings) -> dict[str, Kind]:
    """The selected files, and those whose schedules may depend on a named one."""
    context = Context(selection.tree, settings)
    files = dict(selection.files)
    expanded = set()
    for path in selection.named:
        unit = (path.rpartition("/")[0], files[path], is_values_file(path))
        if unit not in expanded:
            expanded.add(unit)
            companions = readers.companions(context, path, files[path])
            files.update((p, kind) for p in companions if (kind := kind_for(p, settings)))
    return files


def check(
    selection: Selection, settings: Settings, *, prefilters: bool = True, progress: Progress = iter
) -> Report:
    def is_asked_for(job: Job) -> bool:
        return job.path in selection.files or any(p in selection.files for p in job.schedule.paths)

    def is_reported(finding: Finding) -> bool:
        return is_asked_for(finding.job) if finding.job else finding.path in selection.files

    judge = Judge(RULES, settings)
    jobs: list[Job] = []
    findings: list[Finding] = []
    ignored: list[Finding] = []
    unread = []
    context = Context(selection.tree, settings, prefilters=prefilters)
    for reading in _readings(context, with_companions(selection, settings), progress):
        judgement = judge.judge(reading)
        jobs += judgement.jobs
        findings += judgement.findings
        ignored += judgement.ignored
        if any(flaw.leaves_unread for flaw in reading.flaws):
            unread.append(reading.source.path)
    once_a_file = {rule.name for rule in RULES if rule.once_a_file}
    findings = fingerprinted(without_repeats(findings, once_a_file, is_reported), settings.project)
    return Report(
        settings,
        schedules=list(filter(is_asked_for, jobs)),
        findings=list(filter(is_reported, findings)),
        files=sorted(selection.files),
        other_files=selection.other_files,
        unread_files=[path for path in unread if path in selection.files],
        errors=selection.errors,
        ignored=list(filter(is_reported, ignored)),
    )


def _readings(context: Context, files: dict[str, Kind], progress: Progress) -> Iterator[Reading]:
    paths = sorted(files)
    # Only the disk can be read by several processes at once.
    likely = (
        sifting.verdicts(paths, lambda path: readers.is_worth_reading(context, path, files[path]))
        if context.prefilters and isinstance(context.tree, Disk)
        else (True for _ in paths)
    )
    for path, is_likely in zip(progress(paths), likely, strict=True):
        if is_likely and (reading := readers.read(context, path, files[path])):
            yield reading
