"""pg_cron's jobs. A later statement or migration replaces or removes one by its name."""

import re
from collections.abc import Collection
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.base.paths import folder_of, is_stream, name_of
from dstlint.base.source import Source, Span
from dstlint.documents import comments
from dstlint.documents.code.languages import language_of
from dstlint.documents.sql import Call, Token, calls_in
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Placement, Reading, Runner, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.repository import pg_cron_zone
from dstlint.readers.core.values import text_value

_FUNCTIONS = lazy.regex(r'cron"?\."?(?:schedule(?:_in_database)?|unschedule|alter_job)')
_UNDOING_FILE = lazy.regex(r"(?i)(?:^|[/._-])(?:down|undo|rollback|revert)(?:\.sql$|/)|/U[0-9]")
_UNDOING_PART = lazy.regex(r"(?im)^--+ *(?:\+goose down|\+?migrate[: ]down|//@undo)")
_NUMBERED = lazy.regex(r"[Vv]?[0-9]")
_NUMBERED_CODE = lazy.regex(r"[0-9]{3,}[_-]|V[0-9]")  # and not Alembic's random names


class _Step(NamedTuple):
    call: Call
    names: list[str]
    when: Value | None  # None where it ends the jobs


def read(context: Context, source: Source) -> Reading:
    own = [step for step in source.parsed(_steps) if step.when]
    last = context.derived(_last_steps, _series_of(source.path) or source.path) if own else {}
    return Reading(source, [_job(context, step, last) for step in own], [])


def users(context: Context, path: str) -> Collection[str]:
    source, series = context.source(path), _series_of(path)
    if source is None or series is None or not source.mentions("cron"):
        return ()
    return [each.path for each in context.derived(_migrations, series)]


def _job(context: Context, step: _Step, last: dict[str, Span]) -> Schedule:
    assert step.when
    call, name = step.call, next(iter(step.names), "")
    later = last.get(name, call.whole)
    first = call.statement[0].span
    places = (call.host,) if call.host else (first, call.whole, step.when.span)
    spans = tuple(dict.fromkeys(span for at in places for span in comments.around(at)))
    return Schedule(
        name,
        Runner("pg-cron"),
        step.when,
        enabled=later == call.whole,
        route=() if later == call.whole else (later,),
        host_zone=pg_cron_zone(context),
        placement=Placement(None if call.host else first, call.whole, spans),
        prose=tuple(map(comments.prose, spans)),
    )


def _series_of(path: str) -> str | None:
    """The folder of the migrations that it is one of. Some tools give each a folder of its own."""
    folder = folder_of(path)
    if is_stream(path):
        return None
    if language_of(path).name:
        return f"{folder}/" if _NUMBERED_CODE.match(name_of(path)) else None
    if _NUMBERED.match(name_of(path)):
        return f"{folder}/"
    return f"{folder_of(folder)}/" if _NUMBERED.match(name_of(folder)) else None


def _migrations(context: Context, series: str) -> list[Source]:
    """In their order. A file that is no migration is a series by itself."""
    paths = [series]
    if series.endswith("/"):
        below = context.files_under(series[:-1])
        readable = (p for p in below if p.lower().endswith(".sql") or language_of(p).name)
        paths = [path for path in readable if _series_of(path) == series]
    paths.sort(key=lambda path: re.sub(r"[0-9]+", lambda number: number[0].zfill(20), path))
    return [s for s in map(context.source, paths) if s and _FUNCTIONS.search(s.text.lower())]


def _last_steps(context: Context, series: str) -> dict[str, Span]:
    sources = context.derived(_migrations, series)
    steps = (step for source in sources for step in source.parsed(_steps))
    return {name: step.call.whole for step in steps for name in step.names}


def _steps(source: Source) -> list[_Step]:
    return _steps_in_code(source) if language_of(source.path).name else _steps_in_sql(source)


def _steps_in_code(source: Source) -> list[_Step]:
    """What touches a job again after the file has scheduled it is the way back."""
    from dstlint.documents.code import sql_strings

    steps: list[_Step] = []
    scheduled: set[str] = set()
    for step in filter(None, map(_step, sql_strings.calls_in(source, _FUNCTIONS))):
        if scheduled.isdisjoint(step.names):
            steps.append(step)
            scheduled.update(step.names if step.when else ())
    return steps


def _steps_in_sql(source: Source) -> list[_Step]:
    undoing = _UNDOING_PART.search(source.text)
    end = (
        0 if _UNDOING_FILE.search(source.path) else undoing.start() if undoing else len(source.text)
    )
    calls = (call for call in calls_in(source, _FUNCTIONS) if call.whole.start < end)
    return [step for call in calls if (step := _step(call))]


def _step(call: Call) -> _Step | None:
    given = call.arguments
    if call.name.startswith("cron.schedule"):
        is_named = len(given) > 2
        if not (call.is_closed or is_named):  # the rest is in another string
            return _Step(call, [], Value(None, call.whole, AT_RUN_TIME))
        name = _literal(given.get("job_name") or given.get(0, [])) if is_named else None
        when = given.get("schedule") or given.get(int(is_named))
        return _Step(call, [name.text] if name else [], _value(when)) if when else None
    direct = _literal(given.get("job_name") or given.get(0, []))
    names = [direct.text] if direct else _names_asked_for(call.statement)
    is_off = any(token.word == "false" for token in given.get("active", []))
    if call.name == "cron.unschedule" or is_off:
        return _Step(call, names, None)
    when = given.get("schedule") or given.get(1)
    return _Step(call, names, _value(when)) if when and when[0].word != "null" else None


def _literal(tokens: list[Token]) -> Span | None:
    is_string = tokens and not tokens[0].word and (len(tokens) == 1 or tokens[1].word == "::")
    return tokens[0].span if is_string else None


def _value(tokens: list[Token]) -> Value:
    literal = _literal(tokens)
    if literal is None or "%" in literal.text:  # which `format` fills in
        return Value(None, tokens[0].span, AT_RUN_TIME)
    return text_value(literal)


def _names_asked_for(statement: list[Token]) -> list[str]:
    """As in `WHERE jobname IN ('a', 'b')`."""
    rest = dropwhile(lambda token: not token.word.endswith("jobname"), statement[:1000])
    listed = takewhile(lambda token: token.word in ("", "=", "in", "(", ","), islice(rest, 1, None))
    return [token.span.text for token in listed if not token.word]
