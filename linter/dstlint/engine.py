"""The pipeline: files, readers, jobs, rules, report."""

from collections.abc import Callable, Iterable

from dstlint import readers, sifting
from dstlint.findings import Report
from dstlint.jobs import Job
from dstlint.judging import Judge
from dstlint.readers.context import Context
from dstlint.readers.kinds import Kind, is_values_file
from dstlint.rule import Rule
from dstlint.selection import Selection, kind_for
from dstlint.settings import Settings
from dstlint.trees.disk import Disk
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
    judge = Judge(RULES, settings)
    report = Report(
        settings,
        [],
        [],
        sorted(selection.files),
        selection.other_files,
        [],
        selection.errors,
        [],
        [],
        [],
        [],
    )

    def is_asked_for(job: Job | None, path: str) -> bool:
        return path in selection.files or bool(
            job and any(p in selection.files for p in job.schedule.paths)
        )

    context = Context(selection.tree, settings, prefilters=prefilters)
    files = with_companions(selection, settings)
    paths = sorted(files)
    # Only the disk can be read by several processes at once.
    is_siftable = prefilters and isinstance(selection.tree, Disk)
    likely = (
        sifting.verdicts(paths, lambda path: readers.is_worth_reading(context, path, files[path]))
        if is_siftable
        else (True for _ in paths)
    )
    for path, is_likely in zip(progress(paths), likely, strict=True):
        reading = readers.read(context, path, files[path]) if is_likely else None
        if reading is None:
            continue
        jobs, findings, ignored = judge.judge(reading)
        report.schedules.extend(job for job in jobs if is_asked_for(job, path))
        report.findings.extend(f for f in findings if is_asked_for(f.job, path))
        report.ignored.extend(f for f in ignored if is_asked_for(f.job, path))
        if path in selection.files and any(
            f.kind in ("unreadable", "skipped") for f in reading.flaws
        ):
            report.unread_files.append(path)
    # A zone or a map of jobs in a shared file is reached from each file that uses it.
    unique = {(f.path, f.span.start, f.fingerprint): f for f in report.findings}
    return report._replace(findings=sorted(unique.values(), key=lambda f: (f.path, f.span.start)))
