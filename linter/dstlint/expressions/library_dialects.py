"""The cron dialects of the libraries that applications schedule with."""

from collections.abc import Mapping

from dstlint.base.errors import InvalidSchedule, PlainlyInvalid
from dstlint.expressions.dialects import (
    FIVE,
    MACROS,
    WITH_BOTH,
    WITH_SECONDS,
    WITH_YEAR,
    BackwardRange,
    DayJoin,
    Dialect,
    Layouts,
    QuestionMark,
    Robfig,
)

_FEWER_MACROS = {
    name: text for name, text in MACROS.items() if name not in ("@annually", "@midnight")
}
_STAR_IN_LIST = r"\*,|,\*"


class NodeCron(Dialect):
    layouts: Layouts = (FIVE, WITH_SECONDS)
    macros_in_any_case = True
    full_names = True
    backward_range: BackwardRange = "wraps"
    question_mark = "days"
    day_join = DayJoin.ALWAYS
    specials = frozenset({"L", "L-n", "W", "nL", "#"})
    refuses_impossible_dates = True


class NodeCron42(Dialect):
    layouts = (FIVE, WITH_SECONDS)
    macros: Mapping[str, str] = {}
    full_names = True
    backward_range: BackwardRange = "unknown"
    day_join = DayJoin.ALWAYS
    known_refusals: type[InvalidSchedule] = PlainlyInvalid
    unmodelled = r"-7$"


class NodeCron3(NodeCron42):
    backward_range = "swapped"
    drops_tail = True
    specials = frozenset({"step divides", "7 is 0"})
    known_refusals = InvalidSchedule
    unmodelled = ""


class NpmCron(Dialect):
    layouts = (FIVE, WITH_SECONDS)
    macros = {**_FEWER_MACROS, "@weekdays": "0 0 * * 1-5", "@minutely": "* * * * *"}
    macros_in_any_case = True
    backward_range = "refused"
    open_step = "to-end"
    day_join = DayJoin.ALL_VALUES
    specials = frozenset({"weekday rescues date"})
    refuses_impossible_dates = True


class Croner(Dialect):
    layouts = (FIVE, WITH_SECONDS, WITH_BOTH)
    macros_in_any_case = True
    backward_range = "refused"
    question_mark = "anywhere"
    day_join = DayJoin.ONLY_STAR
    specials = frozenset({"L", "W", "nL", "#", "#L", "ends on SUN", "step of a cycle"})
    oversize_step = False
    unmodelled = _STAR_IN_LIST


class CronParser(Dialect):
    layouts = (FIVE, WITH_SECONDS, FIVE[1:])
    unmodelled = rf"{_STAR_IN_LIST}|#.*,|,.*#"
    macros: Mapping[str, str] = {**_FEWER_MACROS, "@annually": MACROS["@annually"]}
    backward_range = "refused"
    open_step = "to-end"
    question_mark: QuestionMark = "anywhere"
    day_join = DayJoin.ONLY_STAR
    specials = frozenset({"L", "nL", "#", "upper case", "weekday rescues date"})
    picks_minute = "H"
    refuses_impossible_dates = True


class CronParser4(CronParser):
    macros = _FEWER_MACROS
    question_mark = "days"
    specials = CronParser.specials - {"weekday rescues date"}
    unmodelled = rf"{CronParser.unmodelled}|^0-[67]$"
    day_join = DayJoin.ALL_VALUES
    picks_minute = ""


class Laravel(Dialect):
    macros_in_any_case = True
    question_mark = "days"
    day_join = DayJoin.ONLY_STAR
    specials = frozenset({"L", "W", "nL", "#", "upper case"})
    oversize_step = False
    forbidden = ((r"\? \S+ \?", "only one day field may be ?"),)
    # It runs other forms that it takes at other times than they say, or never.
    known_refusals = PlainlyInvalid
    unmodelled = r"sun-|-sun|^7-|,l|(?<!ju)l,"


class Dagster(Dialect):
    macros_in_any_case = True
    backward_range = "wraps"
    open_step = "to-end"
    question_mark = "days"
    day_join = DayJoin.ONLY_STAR
    specials = frozenset({"L", "#"})
    unmodelled = rf"{_STAR_IN_LIST}|^l\d|,.*#|^\d+/|^(\d+)-\1\b|^[2-5]\d-1?\d/|^[hr]\b"
    refuses_impossible_dates = True


class Cronos(Dialect):
    layouts = (FIVE, WITH_SECONDS)
    macros_in_any_case = True
    backward_range = "wraps"
    open_step = "to-end"
    oversize_step = False
    question_mark = "anywhere"
    day_join = DayJoin.ALWAYS
    specials = frozenset({"L", "L-n", "W", "nL", "#", "alone"})
    unmodelled = _STAR_IN_LIST


class NCrontab(Dialect):
    layouts = (FIVE, WITH_SECONDS)
    macros: Mapping[str, str] = {}
    ranges = {"weekday": (0, 6)}
    full_names = True
    backward_range = "swapped"
    open_step = "to-end"
    day_join = DayJoin.ALWAYS


class Oban(Dialect):
    ranges = {"weekday": (0, 6)}
    backward_range = "refused"
    open_step = "to-end"
    day_join = DayJoin.ALWAYS
    specials = frozenset({"names in capitals"})
    refuses_impossible_dates = True


class Temporal(Dialect):
    layouts = (FIVE, WITH_YEAR, WITH_BOTH)
    full_names = True
    backward_range = "refused"
    open_step = "to-end"
    day_join = DayJoin.ALWAYS


class RobfigWithSeconds(Robfig):
    layouts: Layouts = (WITH_SECONDS,)


class Robfig1(Robfig):
    """The weekday is optional, and the second is not."""

    layouts = (WITH_SECONDS, WITH_SECONDS[:-1])
