"""Changes that may cure a finding, in the terms of the job's own platform."""

from collections.abc import Iterator

from dstlint.analysis.job import Job
from dstlint.analysis.verdict import Proposal
from dstlint.expressions import shapes
from dstlint.expressions.patterns import Days
from dstlint.expressions.respelling import foreign_weekdays, respellings
from dstlint.expressions.rewriting import retimed
from dstlint.schedulers.syntax import split_inline_zone
from dstlint.schedulers.traits import Holds
from dstlint.times.showing import show_clock
from dstlint.times.units import MINUTE, MINUTES_A_DAY, WEEKDAY_NAMES


def valid_spellings(job: Job) -> Iterator[Proposal]:
    text = job.expression or ""
    body, zone = shapes.split_zone_prefix(text)
    if zone and job.schedule.zone is None:
        yield from _in_zone(job, body, zone)
    if job.scheduler.holds is Holds.WINDOWS:
        window = " ".join(("*", *text.split()[1:]))
        yield Proposal(f'write "{window}"', window, is_automatic=False)
        return
    days = foreign_weekdays(body)
    for spelling in dict.fromkeys(respellings(body)):
        if spelling != text and not zone:
            wording = f'write "{spelling}"' + ", if those are the days that are meant" * days
            yield Proposal(wording, spelling, is_automatic=not days)


def on_local_clock(
    job: Job, zone: str, shift: int, weekdays: frozenset[int] | None = None
) -> Iterator[Proposal]:
    """The job in `zone`, with its times `shift` minutes later and its weekdays following."""
    calendar, text = job.calendar, job.expression
    if not (calendar and text):
        return
    days_ahead = {(minute + shift) // MINUTES_A_DAY for minute in calendar.minutes}
    days = calendar.days
    if days_ahead != {0} and days != Days():
        goes_by_weekday = isinstance(days, Days) and days == Days(weekdays=days.weekdays)
        if len(days_ahead) > 1 or not goes_by_weekday or not isinstance(days, Days):
            return
        weekdays = weekdays or frozenset((day + min(days_ahead)) % 7 for day in days.weekdays)
    if isinstance(days, Days) and weekdays == days.weekdays:
        weekdays = None
    minutes = [(minute + shift) % MINUTES_A_DAY for minute in calendar.minutes]
    if expression := retimed(text, job.read, minutes, weekdays):
        yield from _in_zone(job, expression, zone)


def calendar_for_rate(job: Job, zone: str, minute: int, weekday: int | None) -> Iterator[Proposal]:
    """A daily or weekly calendar expression in place of an interval."""
    if job.schedule.is_interval:  # its calendar form is another call, or other keys
        return
    text = job.expression or ""
    hour, past = divmod(minute, 60)
    name = None if weekday is None else WEEKDAY_NAMES[weekday]
    day = name[:3].upper() if name else "*"
    if shapes.is_call(text):
        expression = f"cron({past} {hour} {f'? * {day}' if name else '* * ?'} *)"
    elif text.startswith("every "):
        expression = f"every {(name or 'day').lower()} {show_clock(minute * MINUTE)}"
    else:
        expression = f"{past} {hour} * * {day}"
    # A key such as `interval` would have to be renamed too.
    fits_its_key = text.startswith(("rate(", "@every", "every "))
    for proposal in _in_zone(job, expression, zone):
        yield proposal._replace(is_automatic=proposal.is_automatic and fits_its_key)


def renamed_zone(job: Job, zone: str, *, is_automatic: bool) -> Iterator[Proposal]:
    old, text = job.zone or "", job.expression or ""
    if job.schedule.zone is job.clock.stated:
        yield Proposal(f"write {zone}", zone=zone, is_automatic=is_automatic)
    else:
        yield Proposal(f"write {zone}", text.replace(old, zone), is_automatic=is_automatic)


def zone_advice(job: Job, zone: str) -> str:
    """How this platform is put on a local clock, where no exact expression can be given."""
    if successor := job.scheduler.successor:
        return f"{job.title} has no zone: use {successor.title} with local hours and {zone}"
    if job.schedule.crontab and job.scheduler.cron_tz:
        return f"set CRON_TZ to {zone} and write local hours"
    if job.schedule.crontab:
        return (
            f"{job.title} follows the host's clock:"
            f" set the host to {zone}, or use a systemd timer, which takes a zone"
        )
    if setting := job.scheduler.zone_setting:
        return f"set {setting} to {zone}, and write local hours for all its jobs"
    if not job.scheduler.has_zones:
        return (
            f"{job.title} has no zone setting:"
            f" start the job at both seasons' hours and let it check the time in {zone}"
        )
    slot = job.schedule.placement.zone_slot
    return (
        f"set {slot.key} to {zone} and write local hours"
        if slot
        else f"give the schedule {zone} and write local hours"
    )


def _in_zone(job: Job, expression: str, zone: str) -> Iterator[Proposal]:
    schedule, scheduler = job.schedule, job.scheduler
    body, inline = split_inline_zone(scheduler, expression)
    if job.zone == zone and schedule.zone:
        yield Proposal(f'write "{expression}"', expression)
    elif inline:
        zoned = expression.replace(inline, zone)
        yield Proposal(f'write "{zoned}"', zoned)
    elif schedule.crontab:
        if scheduler.cron_tz:  # by hand, because it moves the other jobs too
            yield Proposal(
                f'write "{expression}" under CRON_TZ={zone}', expression, zone, is_automatic=False
            )
    elif schedule.placement.zone_slot:
        yield Proposal(
            f'write "{expression}" and set {schedule.placement.zone_slot.key} to {zone}',
            expression,
            zone,
        )
    elif successor := scheduler.successor:
        wording = f'{job.title} has no zone: use {successor.title} with "{expression}" in {zone}'
        yield Proposal(wording, expression, zone, successor.name, is_automatic=False)
    elif scheduler.inline_zone and scheduler.inline_zone.join:
        zoned = scheduler.inline_zone.join(body, zone)
        yield Proposal(f'write "{zoned}"', zoned)
