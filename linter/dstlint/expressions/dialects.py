"""The cron dialects, as data for the one parser in `cron`. docs/schedulers.md has the sources."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Literal

from dstlint.base.errors import InvalidSchedule, PlainlyInvalid

Layouts = tuple[tuple[str, ...], ...]
BackwardRange = Literal["empty", "wraps", "swapped", "refused", "unknown"]

QuestionMark = Literal["refused", "anywhere", "days", "one-day"]

FIVE = ("minute", "hour", "day", "month", "weekday")
WITH_SECONDS = ("second", *FIVE)
WITH_YEAR = (*FIVE, "year")
WITH_BOTH = ("second", *FIVE, "year")

MACROS: Mapping[str, str] = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * SUN",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}


class DayJoin(Enum):
    """When a day must satisfy both day fields, and not just one of them."""

    ALWAYS = auto()
    LEADING_STAR = auto()  # either field starts with *
    PLAIN_STAR = auto()  # either field holds a * or ? without a step
    ONLY_STAR = auto()  # either field is just * or ?
    ALL_VALUES = auto()  # either field covers all its values, of which the day has 31
    FULL_FIELD = auto()  # either field covers every value
    FULL_MONTH = auto()  # the day of the month covers every value, or the weekday is *


class Dialect:
    """Each subclass is one dialect. The defaults describe Vixie cron."""

    layouts: Layouts = (FIVE,)
    macros: Mapping[str, str] = MACROS
    macros_in_any_case = False
    unmodelled_macros = False  # the others stand for a time that a hash picks
    ranges: Mapping[str, tuple[int, int]] = {}  # where they differ from the usual ones
    sunday = 0  # the number that SUN stands for
    full_names = False
    backward_range: BackwardRange = "empty"
    open_step: Literal["refused", "to-end", "ignored"] = "refused"  # 5/15
    bare_step = False  # /15
    oversize_step = True  # */90
    question_mark: QuestionMark = "refused"
    day_join = DayJoin.LEADING_STAR
    specials: frozenset[str] = frozenset()
    drops_tail = False  # 5#3 is read as 5
    picks_minute = ""  # the signs, H or ~, that leave the minute to the scheduler
    refuses_impossible_dates = False
    # All that we refuse, where the parser was run or read. Documentation settles only some.
    known_refusals: type[InvalidSchedule] = InvalidSchedule
    unmodelled = ""  # regex for a field that is accepted, with a result that we cannot tell
    forbidden: tuple[tuple[str, str], ...] = ()  # regex for the whole expression, and the reason


_QUARTZ_SPECIALS = frozenset({"L", "L-n", "W", "nL", "#"})


class Debian(Dialect):
    drops_tail = True


class Cronie(Dialect):
    picks_minute = "~"
    unmodelled = r"(^|,)\d*~\d*(,|$)|-(6[0-9]|[7-9][0-9])/"


class BusyBox(Dialect):
    ranges = {"day": (0, 31), "weekday": (0, 6)}
    backward_range = "wraps"
    open_step = "ignored"
    day_join = DayJoin.FULL_FIELD
    unmodelled = r"/0+(,|$)"


class Robfig(Dialect):
    layouts: Layouts = (FIVE,)
    ranges = {"weekday": (0, 6)}
    backward_range = "refused"
    open_step = "to-end"
    question_mark = "anywhere"
    day_join = DayJoin.PLAIN_STAR
    unmodelled = r"^,|,,|,$|\+\d|\*-"


class Quartz(Dialect):
    layouts: Layouts = (WITH_SECONDS, WITH_BOTH)
    macros: Mapping[str, str] = {}
    ranges = {"weekday": (1, 7)}
    sunday = 1
    backward_range = "wraps"
    open_step = "to-end"
    bare_step = True
    oversize_step = False
    question_mark = "one-day"
    day_join = DayJoin.ALWAYS
    specials = _QUARTZ_SPECIALS | {"weekday L", "alone"}
    unmodelled = r"^,|,,|,$|\*-|/0+$|\d~|\d[a-km-vx-z]|\d-\d+-|[a-z]{3}/|[a-z]{3}[a-km-z]|^\d,\d#"


class Aws(Quartz):
    layouts: Layouts = (WITH_YEAR,)
    oversize_step = True
    # Years past the documented 2199 are in use as "never", and are not known to be refused.
    unmodelled = r"^,|,,|/0+$|,l|(?<!ju)l,|[a-z]{3}[a-km-z]|^2[2-9]\d\d$"


class AwsYearOptional(Aws):
    layouts = (WITH_YEAR, FIVE)


class AwsWithSeconds(Aws):
    layouts = (WITH_BOTH,)


class Spring(Dialect):
    layouts = (WITH_SECONDS,)
    macros_in_any_case = True
    sunday = 7
    backward_range = "refused"
    open_step = "to-end"
    question_mark = "days"
    day_join = DayJoin.ALWAYS
    specials = _QUARTZ_SPECIALS | {"upper case", "W runs over"}
    unmodelled = r"\+\d|#[6-9]"


class Fugit(Dialect):
    layouts = (FIVE, WITH_SECONDS)
    macros = {**MACROS, "@noon": "0 12 * * *"}
    ranges = {"hour": (0, 24)}
    backward_range = "wraps"
    open_step = "to-end"
    bare_step = True
    day_join = DayJoin.FULL_MONTH
    specials = frozenset({"L", "-n", "#", "#L", "&", "weekday step ignored"})
    picks_minute = "~"
    refuses_impossible_dates = True
    unmodelled = r"^,|,,|,$|~|%\d|^-\d+-|-l|last"


class Jenkins(Dialect):
    macros: Mapping[str, str] = {"@hourly": "H * * * *"}
    specials = frozenset({"no names"})
    picks_minute = "H"
    backward_range = "refused"
    day_join = DayJoin.ALWAYS
    unmodelled = r"\bh\b"
    unmodelled_macros = True


class Cronexpr(Dialect):
    """The Go library behind Nomad and supercronic."""

    layouts = (FIVE, WITH_YEAR, WITH_BOTH)
    full_names = True
    backward_range = "unknown"
    open_step = "to-end"
    question_mark = "anywhere"
    day_join = DayJoin.PLAIN_STAR
    specials = frozenset({"L", "W", "nL", "#"})
    known_refusals = PlainlyInvalid


class Posix(Dialect):
    """What hosted services document. They do not say what a backward range does."""

    macros: Mapping[str, str] = {}
    ranges: Mapping[str, tuple[int, int]] = {"weekday": (0, 6)}
    backward_range: BackwardRange = "unknown"
    open_step = "to-end"
    day_join = DayJoin.PLAIN_STAR

    known_refusals: type[InvalidSchedule] = PlainlyInvalid


class GitHub(Posix):
    backward_range = "refused"
    known_refusals = InvalidSchedule


class Unix(Posix):
    ranges: Mapping[str, tuple[int, int]] = {}


class AzurePipelines(Posix):
    """NCrontab, which it refers to."""

    full_names = True
    backward_range = "swapped"


class CircleCi(Posix):
    forbidden = (
        (r"/", "steps are not supported"),
        (r"-[^ ]*,|,[^ ]*-", "a list cannot hold a range"),
    )
    unmodelled = r"[a-z]-[a-z]"


class Vercel(Posix):
    forbidden = (
        (r"[A-Za-z]", "names are not supported, only numbers"),
        (r"^\S+ \S+ (?!\* )\S+ \S+ (?!\*$)", "one of the two day fields must be *"),
    )


class WithMacros(Unix):
    macros = MACROS


class Cloudflare(Posix):
    """saffron, the parser that it publishes."""

    ranges = {"weekday": (1, 7)}
    sunday = 1
    backward_range = "wraps"
    specials = _QUARTZ_SPECIALS | {"weekday L", "alone"}


class Keda(Robfig):
    macros: Mapping[str, str] = {}
    known_refusals = PlainlyInvalid


class AzureRecurrence(Unix):
    """The fields of a recurrence, as the reader joins them."""

    specials = frozenset({"L"})


class PgCron(WithMacros):
    """Vixie cron's, once `$` for the last day is replaced."""

    specials = frozenset({"L"})
    day_join = DayJoin.LEADING_STAR


class Celery(Posix):
    full_names = True
    backward_range = "wraps"
    day_join = DayJoin.ALWAYS


class ApScheduler(Posix):
    layouts = (FIVE, WITH_SECONDS, WITH_BOTH)  # `from_crontab` takes five, and keywords give more
    sunday = 6
    backward_range = "refused"
    day_join = DayJoin.ALWAYS
