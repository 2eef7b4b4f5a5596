"""Puppet's `cron` resources, and the defined types that take the same attributes."""

import re
from collections.abc import Iterator

from dstlint.base.source import Source, Span
from dstlint.documents import comments, terms
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Crontab, Placement, Reading, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.evaluation.data import listed, unknown
from dstlint.readers.programs.expressions import cron_of, host_cron, value_at
from dstlint.readers.programs.tokens import Token, enclosed, tokens_of
from dstlint.times.units import MONTH_NAMES, WEEKDAY_NAMES

_FIELDS = (("minute",), ("hour",), ("monthday", "date"), ("month",), ("weekday",))
_WRITTEN_AS = {"Absent": "*"} | {
    name: str(number)
    for names in (WEEKDAY_NAMES, ("", *MONTH_NAMES))
    for number, name in enumerate(names)
    if name
}
Attributes = dict[str, list[Token]]


def read(_: Context, source: Source) -> Reading:
    tokens = tokens_of(source, "#")
    schedules = [
        job
        for index, token in enumerate(tokens[:-1])
        if tokens[index + 1].word == "{"
        and re.fullmatch(r"(?:[a-z:][\w:]*)?cron[\w:]*", token.word)
        and tokens[index - 1].word not in ("class", "define", "inherits")
        for job in _resource(token, list(enclosed(tokens, index + 1)))
    ]
    return Reading(source, schedules, [])


def _bodies(tokens: list[Token]) -> Iterator[tuple[Token, Attributes]]:
    """Each title with its attributes."""
    title, attributes, own, depth = None, Attributes(), list[Token](), 0
    for index, token in enumerate(tokens):
        word = token.word
        depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
        if depth == 0 and word == ";" and title:
            yield title, attributes
            title, attributes, own = None, {}, []
        elif title is None:
            title = token
        elif depth == 0 and word in ("=>", ","):
            own = attributes.setdefault(tokens[index - 1].word, []) if word == "=>" else []
        else:
            own.append(token)
    if title:
        yield title, attributes


def _node(tokens: list[Token]) -> Node:
    at = Node(tokens[0].span.source, tokens[0].span.start, tokens[-1].span.end)
    items = [token for token in tokens if token.word not in ("[", "]", ",")]
    if any("$" in token.span.text or token.word in ("(", "?") for token in items):
        return unknown(at, AT_RUN_TIME)
    nodes = [
        terms.string(_WRITTEN_AS.get(t.span.text.title(), t.span.text), Node(*t.span))
        for t in items
    ]
    return nodes[0] if len(tokens) == 1 else listed(nodes, at)


def _resource(kind: Token, tokens: list[Token]) -> Iterator[Schedule]:
    defaults: Attributes = {}
    for title, own in _bodies(tokens):
        if title.word == "default":
            defaults = own
            continue
        written = {key: value for key, value in {**defaults, **own}.items() if value}
        given = {key: _node(value) for key, value in written.items()}
        is_absent = [token.span.text for token in written.get("ensure", ())] == ["absent"]
        fields = [next((given[key] for key in keys if key in given), "*") for keys in _FIELDS]
        is_random = any("fqdn_rand" in token.word for token in written.get("minute", ()))
        if "special" in given:
            when = value_at(given["special"])
            when = when._replace(text=when.text and f"@{when.text}", literal=())
        else:
            when = cron_of(["H", *fields[1:]] if is_random else fields, Node(*title.span))
        is_job = kind.word == "cron" or ("hour" in given and "minute" in given)
        if is_job and not is_absent and when.text != "@reboot":
            last = max(
                (value[-1].span.end for value in own.values() if value), default=title.span.end
            )
            yield _placed(kind, title, last, when)._replace(has_random_minute=is_random)


def _placed(kind: Token, title: Token, end: int, when: Value) -> Schedule:
    source = kind.span.source
    start = (
        kind.span.start if title.span.line == kind.span.line else title.span.start - title.is_string
    )
    whole = Span(source, start, end)
    when = when if start <= when.span.start else when._replace(span=title.span)
    spans = tuple(
        filter(
            None,
            (
                comments.above(source, kind.span.start),
                comments.above(source, start),
                comments.after(source, when.span.end),
            ),
        )
    )
    return Schedule(
        title.span.text,
        host_cron(),
        when,
        crontab=Crontab(),
        placement=Placement(whole, whole, spans),
        prose=tuple(dict.fromkeys(map(comments.prose, spans))),
    )
