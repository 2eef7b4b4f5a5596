"""`dstlint tzdiff`: the jobs whose runs differ under another copy of tzdata."""

import os
import zoneinfo
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from dstlint.analysis.job import Job
from dstlint.base.errors import UsageError
from dstlint.engine.findings import Report
from dstlint.schedulers.simulation import Plan
from dstlint.times.names import zone_names
from dstlint.times.units import DAY, HOUR, Instant, Wall, Window, instant_of, wall_of
from dstlint.times.zones import TZDATA, Zone, ZoneDatabase


class Period(NamedTuple):
    """A stretch in which the two copies disagree on the offset, and a run that shows it."""

    window: Window
    our_offset: int
    their_offset: int
    wall: Wall
    ours: tuple[Instant, ...]
    theirs: tuple[Instant, ...]


class Difference(NamedTuple):
    job: Job
    zone: str
    periods: list[Period]  # none where the other copy lacks the zone


class TzDiff(NamedTuple):
    report: Report
    other: ZoneDatabase
    differences: list[Difference]
    hashes: dict[str, tuple[str | None, str | None]]  # of each zone in use: ours and theirs


def database(against: str) -> ZoneDatabase:
    folders = zoneinfo.TZPATH if against == "system" else (against,)
    for folder in folders:
        if any(os.path.isfile(os.path.join(folder, name)) for name in zone_names()):
            return ZoneDatabase(folder)
    if against == "system":
        raise UsageError(
            "--against system: this machine has no zoneinfo folder; name a copy of one"
        )
    raise UsageError(
        f"--against {against}: not a zoneinfo folder, such as a copy of /usr/share/zoneinfo"
    )


def tzdiff(report: Report, other: ZoneDatabase) -> TzDiff:
    differences, used = [], set()
    for job in report.schedules:
        plan = job.plan
        if not (plan and job.calendar and job.schedule.enabled):
            continue
        name = plan.zone.name
        if name not in zone_names() or (
            plan.zone.is_utc_in(job.window) and other.get(name) is None
        ):
            continue  # a plain offset, or UTC, needs no zone file
        used.add(name)
        theirs = other.get(name)
        periods = _periods(job, plan, theirs) if theirs else []
        if periods or theirs is None:
            differences.append(Difference(job, name, periods))
    hashes = {name: (_hash(TZDATA, name), _hash(other, name)) for name in sorted(used)}
    return TzDiff(report, other, differences, hashes)


def _hash(zones: ZoneDatabase, name: str) -> str | None:
    if zones.get(name) is None:
        return None
    with open(os.path.join(zones.folder, name), "rb") as file:
        return sha256(file.read()).hexdigest()


def _periods(job: Job, plan: Plan, theirs: Zone) -> list[Period]:
    ours = plan.zone
    if ours.offsets(job.window) == theirs.offsets(job.window):
        return []
    edges = sorted(
        {*job.window, *(t.at for zone in (ours, theirs) for t in zone.transitions(*job.window))}
    )
    stretches = (Window(*pair) for pair in pairwise(edges))
    found = (
        _period(job, plan, theirs, w)
        for w in stretches
        if ours.offset_at(w.start) != theirs.offset_at(w.start)
    )
    return [period for period in found if period]


def _period(job: Job, plan: Plan, theirs: Zone, stretch: Window) -> Period | None:
    """None where the runs coincide all the same, as those of an hourly job may."""
    assert job.calendar
    offsets = plan.zone.offset_at(stretch.start), theirs.offset_at(stretch.start)
    calendar = job.calendar._replace(seconds=job.calendar.seconds[:1])
    first = calendar.first(wall_of(stretch.start, min(offsets)), wall_of(stretch.end, max(offsets)))
    if first is None:
        return None
    plans = [plan._replace(pattern=calendar, zone=zone) for zone in (plan.zone, theirs)]
    is_same_each_hour = not calendar.is_sparse and all(
        map(calendar.days.includes, range(first // DAY, first // DAY + 32))
    )
    reach = 3 * HOUR if is_same_each_hour else DAY + 3 * HOUR
    sample = Window(
        max(instant_of(first, max(offsets)), job.window.start),
        min(instant_of(first, min(offsets)) + reach, job.window.end),
    )
    wide = Window(sample.start - 3 * HOUR, sample.end + 3 * HOUR)
    mine, others = ({slot.wall: slot.instants for slot in each.slots(wide)} for each in plans)
    differing = set(plans[0].runs(sample)) ^ set(plans[1].runs(sample))
    walls = sorted(
        wall for wall in mine.keys() & others.keys() if differing & {*mine[wall], *others[wall]}
    )
    return Period(stretch, *offsets, walls[0], mine[walls[0]], others[walls[0]]) if walls else None
