"""Which of many jobs fit a run that was seen, or a day without one."""

from typing import NamedTuple

from dstlint.analysis.job import Job
from dstlint.base.errors import UsageError
from dstlint.inquiry.diagnose.diagnosis import Diagnosis, Question, Verdict, diagnose
from dstlint.inquiry.targets import label
from dstlint.schedulers.traits import Holds

_BEST_FIRST = (
    Verdict.SKIPPED,
    Verdict.TWO_RUNS,
    Verdict.MOVED_FOR_READER,
    Verdict.DRIFTED,
    Verdict.AS_SCHEDULED,
    Verdict.AMBIGUOUS,
    Verdict.OTHER_CLOCK,
    Verdict.DELIVERED_TWICE,
    Verdict.LATE,
)


class Lineup(NamedTuple):
    fits: list[Diagnosis]
    others: int  # that were tested
    untested: list[tuple[Job, str]]


def lineup(jobs: list[Job], question: Question) -> Lineup:
    found, untested = [], []
    for job in jobs:
        if job.schedule.enabled and job.scheduler.holds is Holds.RUNS:
            try:
                found.append(diagnose(job, question))
            except UsageError as error:
                untested.append((job, str(error).removeprefix(f"{label(job)}: ")))
    fits = sorted((each for each in found if _fits(each, question)), key=_rank)
    return Lineup(fits, len(found) - len(fits), untested)


def _fits(found: Diagnosis, question: Question) -> bool:
    if question.is_missed:  # a run was due, and the clock removed it
        is_lost = any(run.instant is None for run in found.scheduled) and not _runs_all_day(found)
        return is_lost or found.verdict is Verdict.OTHER_CLOCK
    if found.verdict is Verdict.AMBIGUOUS:
        calendar = found.job.calendar
        return calendar is not None and any(
            calendar.asks_for(s.wall - s.wall % 60) for s in question.stamps
        )
    return found.verdict is not Verdict.UNEXPLAINED and not (
        found.verdict is Verdict.LATE and _runs_all_day(found)
    )


def _runs_all_day(found: Diagnosis) -> bool:
    return not (found.job.calendar and found.job.calendar.is_sparse)


def _rank(found: Diagnosis) -> tuple[bool, int]:
    """A job that runs all day fits almost any time."""
    return _runs_all_day(found), _BEST_FIRST.index(found.verdict)
