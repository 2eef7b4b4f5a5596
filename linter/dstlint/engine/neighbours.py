"""Which jobs run near one another in time, among those of a file or folder."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from dstlint.analysis.job import Job
from dstlint.base.paths import folder_of, is_stream
from dstlint.expressions.patterns import DayRule
from dstlint.times.units import DAY, MINUTES_A_DAY
from dstlint.times.zones import Zone, leads_of

Timetable = dict[Zone | None, list[tuple[int, int, Job]]]  # by minute of the day, then by number


class Timetables:
    """It is the jobs' `Neighbours`. A folder's other files are read only when a job asks."""

    def __init__(self, jobs: list[Job], jobs_in_folder: Callable[[str], list[Job]] | None) -> None:
        self._jobs, self._jobs_in_folder = jobs, jobs_in_folder
        self._timetables: dict[str, Timetable] = {}

    @cached_property
    def _by_place(self) -> dict[str, list[Job]]:
        places = defaultdict(list)
        for job in self._jobs:
            places[job.path].append(job)
            places[folder_of(job.path)].append(job)
        return places

    def between(self, job: Job, first: int, last: int, *, in_file: bool = False) -> Iterator[Job]:
        is_alone = in_file or is_stream(job.path)
        place = job.path if is_alone else folder_of(job.path)
        if place not in self._timetables:
            load = self._by_place.__getitem__ if is_alone else self._jobs_in_folder
            self._timetables[place] = _timetable((load or self._by_place.__getitem__)(place))
        for zone, runs in self._timetables[place].items():
            for lead in leads_of(zone, job.plan and job.plan.zone, job.window):
                for day in range(
                    (first + lead) // MINUTES_A_DAY, (last + lead) // MINUTES_A_DAY + 1
                ):
                    shift = lead - day * MINUTES_A_DAY
                    start, end = (
                        bisect_left(runs, (minute + shift,)) for minute in (first, last + 1)
                    )
                    for other in (runs[index][2] for index in range(start, end)):
                        if other.span.ending != job.span.ending and _share_a_day(job, other, day):
                            yield other


def _timetable(jobs: list[Job]) -> Timetable:
    timetable: Timetable = defaultdict(list)
    for number, job in enumerate(jobs):
        if job.calendar and job.calendar.is_sparse and job.schedule.enabled:
            timetable[job.plan and job.plan.zone] += (
                (m, number, job) for m in job.calendar.minutes
            )
    return {zone: sorted(runs) for zone, runs in timetable.items()}


def _share_a_day(job: Job, other: Job, days_ahead: int) -> bool:
    assert job.calendar and other.calendar
    return _days_meet(job.calendar.days, other.calendar.days, days_ahead, job.window.start // DAY)


@lru_cache(maxsize=4096)
def _days_meet(own: DayRule, other: DayRule, days_ahead: int, today: int) -> bool:
    # Dates that differ this year, such as the 1st and a Sunday, meet within the next few.
    return any(
        own.includes(day) and other.includes(day + days_ahead) for day in range(today, today + 800)
    )
