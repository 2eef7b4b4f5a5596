"""What a change did to a job, and whether it only undoes a clock change."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from dstlint.analysis.intent import statements_of
from dstlint.analysis.job import Job
from dstlint.base import lazy
from dstlint.expressions.patterns import Calendar, DaysLater
from dstlint.prose.places import place_at
from dstlint.times.survey import COMMON_ZONES
from dstlint.times.units import DAY, HOUR, MINUTES_A_DAY, Instant
from dstlint.times.zones import TZDATA, Transition, Zone

SEASON = 21 * DAY  # how far from a clock change an edit may be, and still be for it
_CLOCK_CHANGE = lazy.regex(
    r"(?i:\b(?:dst|daylight|(?:summer|winter|standard)[ _-]?time|(?:clock|time) ?changes?"
    r"|clocks? (?:go|went|going|mov\w+)|spring forward|sommerzeit|winterzeit|zeitumstellung"
    r"|heure d.(?:été|hiver)|hor[aá]rio de (?:verano|verão|invierno|inverno)|bst)\b)"
    r"|(?<![A-Za-z])(?:[ECMP][DS]T|CES?T|EES?T|AE[DS]T|NZ[DS]T|(?<=(?i:to) )GMT|(?<=(?i:for)"
    r" )GMT)\b"
    r"|サマータイム|[夏冬]時間|[夏冬]令时|서머타임"
)


class Edit(NamedTuple):
    before: Job | None  # None for a new job
    after: Job
    moments: tuple[Instant, ...] = ()  # when it was made
    messages: tuple[str, ...] = ()  # of its commits


class SeasonalMove(NamedTuple):
    hours: int  # 1 or -1
    zone: Zone
    transition: Transition
    is_named: bool  # the author names the zone; otherwise it is one that fits
    words: str  # that speak of the clock change


def paired(before: Iterable[Job], after: Iterable[Job]) -> list[tuple[Job | None, Job]]:
    """The jobs that are new or run otherwise, each with what it was."""
    old, new = dict(enumerate(before)), dict(enumerate(after))
    pairs: dict[int, tuple[Job | None, Job]] = {}
    keys: tuple[Callable[[Job], Hashable], ...] = (
        lambda job: (job.path, job.full_name, _timing(job)),
        lambda job: (job.path, job.full_name),
        lambda job: (job.path, _timing(job)),  # it is renamed
        lambda job: (job.full_name, _timing(job)),  # it is in another file
        lambda job: (job.schedule.written.path, job.name, job.schedule.instance),
        lambda job: (job.path, job.line),
    )
    for key in keys:
        pool = defaultdict(list)
        for number in reversed(old):
            pool[key(old[number])].append(number)
        for number, job in list(new.items()):
            if pool[key(job)]:
                pairs[number] = old.pop(pool[key(job)].pop()), new.pop(number)
    pairs.update((number, (None, job)) for number, job in new.items())
    ordered = (pairs[number] for number in sorted(pairs))
    return [(was, job) for was, job in ordered if was is None or _timing(was) != _timing(job)]


def _timing(job: Job) -> Hashable:
    """What is not resolved counts as it is written."""
    schedule = job.schedule
    values = (schedule.expression, schedule.zone, schedule.host_zone)
    texts = (value and " ".join((value.text or value.span.text).split()) for value in values)
    return (*texts, job.scheduler.name, schedule.enabled, schedule.days)


def seasonal_move(edit: Edit) -> SeasonalMove | None:
    before, after = edit.before, edit.after
    if not (before and before.calendar and after.calendar and before.is_on_utc and after.is_on_utc):
        return None
    ways = [hours for hours in (1, -1) if _is_moved(before.calendar, after.calendar, hours)]
    if len(ways) != 1:
        return None
    texts = (*edit.messages, *after.schedule.prose, *before.schedule.prose)
    spoken = [match for text in texts for match in _CLOCK_CHANGE.finditer(text)]
    places = [
        *(s.places for job in (after, before) for s in statements_of(job)),
        *(place[0] for word in spoken if (place := place_at(word[0], 0, after_am_pm=False))),
        # Elsewhere it stands for UTC, but one moves "to GMT" from British summer time.
        *(("Europe/London",) for word in spoken if word[0] == "GMT"),
    ]
    named = [name for names in places for name in names if "/" in name]
    fitting = [
        (abs(transition.at - moment), zone.name, zone, transition)
        for zone in map(TZDATA.require, dict.fromkeys(named or COMMON_ZONES))
        for moment in edit.moments
        for transition in zone.transitions(moment - SEASON, moment + SEASON)
        if transition.before - transition.after == ways[0] * HOUR
    ]
    if not fitting:
        return None
    *_, zone, transition = min(fitting, key=lambda fit: fit[:2])
    return SeasonalMove(ways[0], zone, transition, bool(named), spoken[0][0] if spoken else "")


def _is_moved(old: Calendar, new: Calendar, hours: int) -> bool:
    moved = sorted((minute + 60 * hours) % MINUTES_A_DAY for minute in old.minutes)
    if not old.is_sparse or moved != list(new.minutes):
        return False
    rolled = DaysLater(old.days, hours)
    return new.days == old.days or all(
        new.days.includes(d) == rolled.includes(d) for d in range(400)
    )
