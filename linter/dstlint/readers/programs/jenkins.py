"""The `cron` triggers of a Jenkinsfile."""

import re
from collections.abc import Iterator
from itertools import islice

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.documents import comments
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Placement, Reading, Runner, Schedule, Value, ZoneSlot
from dstlint.readers.core.context import Context
from dstlint.readers.core.values import text_value
from dstlint.readers.programs.tokens import Token, enclosed, tokens_of

_LINE = lazy.regex(r"(?:(?!\\n)[^\n])+")
_ENTRY = lazy.regex(r"\s*(?:TZ=(\S+)|(@\w+|(?:[H0-9*$]\S*\s+){4}[^\s%]+|\$\S+))")


def read(_: Context, source: Source) -> Reading:
    is_pipeline = "jenkinsfile" in source.path.lower() or re.search(r"[tT]riggers\b", source.text)
    tokens = tokens_of(source, "//") if is_pipeline else []
    calls = (
        n for n, token in enumerate(tokens[:-1]) if token.word in ("cron", "parameterizedCron")
    )
    return Reading(source, [job for index in calls for job in _trigger(tokens, index)], [])


def _trigger(tokens: list[Token], index: int) -> Iterator[Schedule]:
    call, following = tokens[index].span, tokens[index + 1]
    arguments = [following] * following.is_string
    if following.word == "(":
        arguments = list(islice(enclosed(tokens, index + 1), limits.REFERENCE_STEPS))
    texts = [token.span for token in arguments if token.is_string]
    if len(arguments) == 1 and not texts:
        texts = _assigned(tokens, arguments[0].word)
    entries = [entry for text in texts for entry in _entries(text)]
    if arguments and not entries and not all(token.is_string for token in arguments):
        entries = [(Value(None, arguments[0].span, AT_RUN_TIME), None)]
    whole = Span(call.source, call.start, (arguments or [following])[-1].span.end)
    spans = comments.around(whole)
    for when, zone in entries:
        placement = Placement(call, whole, spans, zone_slot=ZoneSlot("a first line TZ="))
        yield Schedule(
            "",
            Runner("jenkins"),
            when,
            zone,
            placement=placement,
            prose=tuple(map(comments.prose, spans)),
        )


def _assigned(tokens: list[Token], name: str) -> list[Span]:
    """The strings on the lines that give the variable a value."""
    starts = (
        n for n, token in enumerate(tokens[:-1]) if token.word == name and tokens[n + 1].word == "="
    )
    return [
        t.span
        for n in starts
        for t in tokens[n : n + 30]
        if t.is_string and t.span.line == tokens[n].span.line
    ]


def _entries(text: Span) -> Iterator[tuple[Value, Value | None]]:
    zone = None
    for line in _LINE.finditer(text.source.text, text.start, text.end):
        start = line.start() + (text.source.text[line.start() - 1 : line.start() + 1] == "\\n")
        entry = _ENTRY.match(text.source.text, start, line.end())
        if entry and entry[1]:
            zone = text_value(Span(text.source, *entry.span(1)))
        elif entry:
            yield text_value(Span(text.source, *entry.span(2))), zone
