"""Why a job ran an hour off: the other clocks that it, or its reader, may have gone by."""

from collections.abc import Iterator
from typing import NamedTuple

from dstlint.analysis.intent import meant_zone
from dstlint.analysis.job import Job
from dstlint.analysis.remedies import zone_advice
from dstlint.schedulers.simulation import Plan
from dstlint.times.showing import show_clock, show_date, show_utc_offset
from dstlint.times.units import DAY, Instant, wall_of
from dstlint.times.zones import TZDATA, UTC, Transition, Zone, ZoneDatabase

_SEASON = 250 * DAY
_LATELY = 35 * DAY  # a monthly job has had its first run since


class Explanation(NamedTuple):
    kind: str
    words: str
    next_step: str


def other_clocks(
    job: Job, plan: Plan, near: Instant, host: str | None, against: ZoneDatabase | None
) -> Iterator[tuple[Zone, Explanation]]:
    """Those that differ from the job's own around that time."""
    offsets = {plan.zone.offset_at(near + days * DAY) for days in (-1, 0, 1)}
    for zone, explanation in _candidates(job, plan.zone, near, host, against):
        if offsets != {zone.offset_at(near)} or zone.transitions(near - DAY, near + DAY):
            yield zone, explanation


def _candidates(
    job: Job, own: Zone, near: Instant, host: str | None, against: ZoneDatabase | None
) -> Iterator[tuple[Zone, Explanation]]:
    check_zone = (
        "check that the deployed job has its zone, and that the scheduler's version reads it"
    )
    yield UTC, Explanation("utc", f"the expression was read in UTC, not in {own.name}", check_zone)
    shown = (job.schedule.host_zone, *(stray.value for stray in job.schedule.stray_zones))
    hosts = (host, job.schedule.declared.timezone, *(value and value.text for value in shown))
    for zone in filter(None, map(TZDATA.get, dict.fromkeys(filter(None, hosts)))):
        if zone.name not in (own.name, "UTC"):
            words = f"the expression was read in the host's zone, {zone.name}"
            yield zone, Explanation("host-zone", words, check_zone)
    if change := _last_change(own, near, _SEASON):
        words = (
            f"it kept the offset from before the change of {show_date(change.span[0])},"
            f" {show_utc_offset(change.before)}"
        )
        step = (
            "look for a fixed offset in its settings, or restart a scheduler that ran"
            " through the change"
        )
        yield Zone.fixed(own.name, change.before), Explanation("old-offset", words, step)
    if (
        against
        and (theirs := against.get(own.name))
        and theirs.offset_at(near) != own.offset_at(near)
    ):
        words = (
            f"it went by tzdata {against.version}, where {own.name} is on"
            f" {show_utc_offset(theirs.offset_at(near))}"
        )
        yield theirs, Explanation("old-tzdata", words, "update tzdata where the scheduler runs")


def moved_for_reader(
    job: Job, plan: Plan, run: Instant, readers: list[Zone]
) -> Iterator[Explanation]:
    """The run is on time, but another clock has changed since."""
    if not (job.calendar and job.calendar.is_sparse):
        return
    for zone in dict.fromkeys(filter(None, (*readers, meant_zone(job)))):
        change = _last_change(zone, run, _LATELY)
        if change and not plan.zone.transitions(change.at - DAY, run + 1):
            was, now = (show_clock(wall_of(run, offset)) for offset in change[1:])
            yield Explanation(
                "readers-clock",
                f"it kept its time in {plan.zone.name}, which in {zone.name} has moved from {was}"
                f" to {now} on {show_date(change.span[0])}",
                zone_advice(job, zone.name),
            )


def _last_change(zone: Zone, before: Instant, reach: int) -> Transition | None:
    return max(zone.transitions(before - reach, before + 1), default=None)
