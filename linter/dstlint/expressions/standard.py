"""A calendar as the equal standard cron expression: five fields, with Sunday as 0."""

from itertools import groupby

from dstlint.expressions.patterns import Calendar, Days, minutes_of_day


def standard_cron(calendar: Calendar) -> str | None:
    """None where there is none, or where dialects read the original differently."""
    days, hours = calendar.days, frozenset(calendar.hours)
    minutes = frozenset(minute % 60 for minute in calendar.minutes)
    if not isinstance(days, Days) or days.years is not None or days.workdays or days.nth_weekdays:
        return None
    is_plain = calendar.seconds == (0,) and minutes_of_day(hours, minutes) == calendar.minutes
    if not (
        is_plain
        and not calendar.spread
        and minutes
        and days.weekdays
        and days.months
        and min(days.month_days, default=0) > 0
    ):
        return None
    month_days, weekdays = _field(days.month_days, 1, 31), _field(days.weekdays, 0, 6)
    if "*" not in (month_days, weekdays) and not days.either:
        return None
    if "*" in (month_days, weekdays) and days.either:
        month_days = weekdays = "*"
    clock = f"{_field(minutes, 0, 59)} {_field(hours, 0, 23)}"
    text = f"{clock} {month_days} {_field(days.months, 1, 12)} {weekdays}"
    return text if all(standard_cron(rival) == text for rival in calendar.rivals) else None


def _field(values: frozenset[int], low: int, high: int) -> str:
    numbers = sorted(values)
    if len(numbers) == high - low + 1:
        return "*"
    # A star in a day field would change how the two day fields are joined.
    step = numbers[1] - low if len(numbers) > 2 and high in (23, 59) else 0
    if step and numbers == list(range(low, high + 1, step)):
        return f"*/{step}"
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return ",".join(
        f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(map(str, run)) for run in runs
    )
