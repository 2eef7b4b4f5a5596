"""Telling which of today's findings were there before."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from dstlint.analysis.job import Job
from dstlint.engine.findings import Finding, Report

Entry = dict[str, str]
FIELDS = ("path", "rule", "job", "expression", "zone", "fingerprint")


def entry_of(finding: Finding) -> Entry:
    details = _details(finding.job) if finding.job else ("", "", "")
    values = (finding.path, finding.rule, *details, finding.fingerprint)
    return dict(zip(FIELDS, values, strict=True))


def _details(job: Job) -> tuple[str, str, str]:
    return job.name, job.expression or "", job.zone or ""


class Matching:
    """Each old entry excuses one finding at most, so a second identical job is new."""

    def __init__(self, report: Report, entries: Iterable[Entry]) -> None:
        self.old: set[str] = set()  # the fingerprints of today's findings that an entry excuses
        self._report = report
        self._left = {entry["fingerprint"]: entry for entry in entries}
        for fingerprint in report.not_asked_for:
            self._left.pop(fingerprint, None)
        self.by(lambda entry: entry["fingerprint"], lambda finding: [finding.fingerprint])
        # The job's time may have come to be listed in another of its files.
        self.by(
            lambda entry: (entry["path"], entry["job"], *_timing(entry)),
            lambda finding: [(path, *key) for key in _job_keys(finding) for path in finding.paths],
            one_for_each_job=True,
        )
        # A job that is renamed, as a crontab's is by any edit of its command, is not new.
        self.by(
            lambda entry: (entry["path"], *_timing(entry)),
            lambda finding: [
                (path, *key[1:]) for key in _job_keys(finding) for path in sorted(finding.paths)
            ],
        )

    @property
    def left(self) -> list[Entry]:
        return list(self._left.values())

    def by(
        self,
        key_of: Callable[[Entry], Hashable],
        keys_for: Callable[[Finding], Iterable[Hashable]],
        *,
        one_for_each_job: bool = False,
    ) -> None:
        pool: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in reversed(self._left.values()):
            pool[key_of(entry)].append(entry)
        for finding in self._report.findings if pool else ():
            due = (len(finding.jobs) if one_for_each_job else 1) - (finding.fingerprint in self.old)
            for key in keys_for(finding) if due > 0 else ():
                if due > 0 and pool.get(key):
                    del self._left[pool[key].pop()["fingerprint"]]
                    self.old.add(finding.fingerprint)
                    due -= 1


def _timing(entry: Entry) -> tuple[str, ...]:
    return entry["rule"], " ".join(entry["expression"].split()), entry["zone"]


def _job_keys(finding: Finding) -> list[tuple[str, ...]]:
    return [
        (name, finding.rule, " ".join(expression.split()), zone)
        for name, expression, zone in map(_details, finding.jobs)
    ]
