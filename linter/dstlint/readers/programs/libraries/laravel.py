"""Laravel's scheduler. Each method of a chain sets some of the five fields."""

import re
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import folders_above, join
from dstlint.base.source import Source
from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.expressions.words import clock_time
from dstlint.model.doubts import AT_RUN_TIME, Doubt, Why
from dstlint.model.schedule import Runner, Schedule
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import is_null, listed, made, unknown
from dstlint.readers.programs.expressions import (
    clock_fields,
    cron_of,
    each,
    value_at,
    weekday_number,
)
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.times.names import UTC_NAMES
from dstlint.times.units import MINUTES_A_DAY, WEEKDAY_NAMES

_COUNTS = {
    "Two": 2,
    "Three": 3,
    "Four": 4,
    "Five": 5,
    "Six": 6,
    "Ten": 10,
    "Fifteen": 15,
    "Twenty": 20,
    "Thirty": 30,
}
# Minute, hour, day, month and weekday. `.` leaves a field alone, `$0=1` is an argument with its
# default, and `T1` is the minute or hour of an argument that is a time.
_METHODS = {
    **{f"every{word}Minutes": f"*/{count} . . . ." for word, count in _COUNTS.items()},
    **{f"every{word}Hours": f"$0=0 */{count} . . ." for word, count in _COUNTS.items()},
    **{f"every{word}Seconds": "* . . . ." for word in _COUNTS},
    **{f"{name.lower()}s": f". . . . {number}" for number, name in enumerate(WEEKDAY_NAMES)},
    "everySecond": "* . . . .",
    "everyMinute": "* . . . .",
    "hourly": "0 . . . .",
    "hourlyAt": "$0=0 * . . .",
    "everyOddHour": "$0=0 1-23/2 . . .",
    "everyEvenHour": "$0=0 0-22/2 . . .",
    "daily": "0 0 . . .",
    "at": "T0 T0 . . .",
    "dailyAt": "T0 T0 . . .",
    "twiceDaily": "0 $0=1,$1=13 . . .",
    "twiceDailyAt": "$2=0 $0=1,$1=13 . . .",
    "weekdays": ". . . . 1-5",
    "weekends": ". . . . 6,0",
    "days": ". . . . $0=,$1=,$2=,$3=,$4=,$5=,$6=",
    "weekly": "0 0 . . 0",
    "weeklyOn": "T1 T1 . . $0=0",
    "monthly": "0 0 1 . .",
    "monthlyOn": "T1 T1 $0=1 . .",
    "twiceMonthly": "T2 T2 $0=1,$1=16 . .",
    "lastDayOfMonth": "T0 T0 L . .",
    "quarterly": "0 0 1 1-12/3 .",
    "quarterlyOn": "T1 T1 $0=1 1-12/3 .",
    "yearly": "0 0 1 1 .",
    "yearlyOn": "T2 T2 $1=1 $0=1 .",
}
_OWNER = r"(?i)(?:^|\.)schedule(?:\.|$)|Artisan\.command$"
_CLASS = r"Illuminate\Console\Scheduling\Schedule"
_FROM_CONTAINER = (
    r"[\w$>:()-]{1,40}?(?:\(|\[)(?:\\?Illuminate\\Console\\Scheduling\\)?Schedule::class[)\]]"
)
_RECEIVER = lazy.regex(rf"(?:{_FROM_CONTAINER}|\$(?:this\s*->\s*)?(?P<name>\w+))\s*->")
_TWO_ZONES = Doubt(
    Why.NOT_MODELLED,
    "a task's zone that differs from its application's changing one is not modelled",
)
Field = Node | str


def read(program: Program) -> Iterator[Schedule]:
    return program.at_calls("command|call|job|exec", _task)


def _task(site: Site) -> Iterator[Schedule]:
    if not (site.is_of(_OWNER) or _is_on_a_holder(site)):
        return
    chain = [*_of_groups(site), *site.chain()]
    fields, whole = _fields(chain)
    if fields == ["*"] * 5 and whole is None and not any(call.name in _METHODS for call in chain):
        if "Artisan" in site.path:
            return
        if site.file.name_of(site.file.syntax_at(chain[-1].written.start, chain[-1].written.end)):
            whole = unknown(site.written, AT_RUN_TIME)  # it gets its times in later statements
    when = value_at(whole) if whole else cron_of(fields, site.written)
    if not any(isinstance(field, Node) for field in (*fields, whole)):
        own = (
            call.written.items[0].items[-1].span for call in site.chain() if call.name in _METHODS
        )
        when = when._replace(span=next(own, when.span))
    zones = [zone for call in chain if call.name == "timezone" and (zone := call.get("0"))]
    application, default = _settings(site)
    zone = zones[-1] if zones else default
    names = [value_at(node).text if node else "UTC" for node in (zone or application, application)]
    is_apart = names[0] != names[1] and names[1] is not None and names[1] not in UTC_NAMES
    yield site.job(
        Runner("laravel", shares_zone=names[0] == names[1]),
        when,
        zone,
        "timezone()",
        name=site.text("0")[:60] or site.written.items[-1].span.text[:60] * (site.name == "job"),
        host_zone=application and value_at(application),
        minutes_allowed=_allowed(chain),
        doubt=_TWO_ZONES if is_apart and names[0] and names[0] not in UTC_NAMES else None,
    )


def _is_on_a_holder(site: Site) -> bool:
    """Whether it is called on the scheduler under another name, or fresh from the container."""
    source = site.written.source
    receiver = _RECEIVER.match(site.written.items[0].span.text)
    if receiver is None or not source.mentions(_CLASS):
        return False
    return receiver["name"] is None or receiver["name"] in source.parsed(_holders)


def _holders(source: Source) -> set[str]:
    """The variables and properties that have its type, or are given it."""

    typed = re.findall(r"\bSchedule\s+\$(\w+)", source.text)
    given = re.findall(rf"\b(\w++)\s*+=\s*+(?:\$(\w+)\s*;|{_FROM_CONTAINER}\s*;)", source.text)
    return {*typed, *(name for name, other in given if not other or other in typed)}


def _of_groups(site: Site) -> Iterator[Site]:
    """What the groups around it set, outermost first."""
    for function in reversed([*site.file.functions_around(site.written.start)]):
        call = site.file.in_place(function).parent
        if call and call.tag == "invoke" and (group := Site.at(site.folding, call)).name == "group":
            yield from group.chain()


def _fields(chain: list[Site]) -> tuple[list[Field], Node | None]:
    """The fields, or else a whole expression that no later method changes."""
    fields: list[Field] = ["*"] * 5
    whole = None
    for call in chain:
        if call.name == "cron":
            whole = call.get("0")
        elif call.name in _METHODS:
            if whole:
                parts = (value_at(whole).text or "").split()
                fields, whole = (
                    [*parts] if len(parts) == 5 else [unknown(whole, AT_RUN_TIME)] * 5,
                    None,
                )
            forms = _METHODS[call.name].split()
            fields = [
                old if form == "." else _field(call, form, n)
                for n, (old, form) in enumerate(zip(fields, forms, strict=True))
            ]
    return fields, whole


def _field(call: Site, form: str, position: int) -> Field:
    if form[0] == "T":
        time = call.get(f"{form[1]}|time")
        return clock_fields(time)[position] if time else "0"
    if form[0] != "$":
        return form
    given = [call.get(index) or default for index, default in re.findall(r"\$(\d)=(\d*)", form)]
    nodes = [
        n for g in given if g for n in (each(g) if isinstance(g, Node) else [made(g, call.written)])
    ]
    return (
        nodes[0]
        if len(nodes) == 1 and position < 4
        else listed(map(weekday_number, nodes), nodes[0] if nodes else call.written)
    )


def _allowed(chain: list[Site]) -> frozenset[int] | None:
    allowed = None
    for call in (call for call in chain if call.name in ("between", "unlessBetween")):
        first, last = (clock_time(call.text(index)) for index in "01")
        if first is not None and last is not None:
            inside = {
                minute % MINUTES_A_DAY
                for minute in range(first, last + 1 + MINUTES_A_DAY * (last < first))
            }
            kept = inside if call.name == "between" else set(range(MINUTES_A_DAY)) - inside
            allowed = frozenset(kept if allowed is None else kept & allowed)
    return allowed


def _settings(site: Site) -> tuple[Node | None, Node | None]:
    """The application's zone, and the one that it gives to all its tasks."""
    context, found = site.folding.context, {}
    paths = (join(folder, "config/app.php") for folder in folders_above(site.written.source.path))
    if source := next(filter(None, map(context.source, paths)), None):
        entries = source.parsed(CodeFile).entries("timezone|schedule_timezone")
        found = {entry.key: site.folding.bound(entry, site.folding.scope) for entry in entries}
    methods = (b.value for b in site.file.bindings("scheduleTimezone") if b.value)
    own = (site.folding.returned(site.file.term(method), site.written) for method in methods)
    default = next(own, found.get("schedule_timezone"))
    return found.get("timezone"), default if default and not is_null(value_of(default)) else None
