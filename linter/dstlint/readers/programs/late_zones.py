"""A zone that another statement gives a job, as in `options.TimeZone = zone`.

It is not followed, but the job must not be judged on its library's default.
"""

import re
from collections import defaultdict

from dstlint.base import lazy
from dstlint.base.source import Source, Span
from dstlint.documents.code.file import CodeFile
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.programs.sites import plain_key

_ENDS_OF_KEYS = [lazy.regex(rf"{end}(?=[ \t]*+(?:=(?!=)|:(?!:)|\())") for end in ("one", "tz")]
_SETTING = lazy.regex(r"\b(?:(?P<owner>\w++)\.)?(?:set)?(?P<key>\w++)$")
_ASSIGNED = lazy.regex(r"[^=(\n]*?\b(\w++)[ \t]*+:?=(?!=)")
_LONGEST_STATEMENT = 5000


def with_doubt_of_zone(file: CodeFile, job: Schedule) -> Schedule:
    slot, source = job.placement.zone_slot, file.source
    if job.zone or job.is_interval or slot is None or job.written.source is not source:
        return job
    key = plain_key(slot.key.rpartition(".")[2])
    by_owner, by_word = source.parsed(_settings).get(key, ({}, {}))
    if not by_word:
        return job
    own = _statement(file, job.written)
    holder = _ASSIGNED.match(own.text)
    places = [by_owner.get(word) for word in _words(own)] + [holder and by_word.get(holder[1])]
    apart = (place for place in places if place and not own.start <= place.start < own.end)
    setting = next(apart, None)
    return job._replace(zone=Value(None, setting, AT_RUN_TIME)) if setting else job


def _settings(source: Source) -> dict[str, tuple[dict[str, Span], dict[str, Span]]]:
    """For each key that is set: by the variable that it is set on, and by its statement's words."""
    file = source.parsed(CodeFile)
    found: dict[str, tuple[dict[str, Span], dict[str, Span]]] = defaultdict(lambda: ({}, {}))
    for end in (match.end() for sign in _ENDS_OF_KEYS for match in sign.finditer(source.text)):
        setting = _SETTING.search(source.text, max(end - 80, 0), end)
        if setting and not source.has_comment_at(end - 1):
            place = Span(source, *setting.span("key"))
            by_owner, by_word = found[plain_key(setting["key"])]
            by_word.update(dict.fromkeys(_words(_statement(file, place)), place))
            if setting["owner"] not in (None, "self", "this"):
                by_owner[setting["owner"]] = place
    return found


def _statement(file: CodeFile, place: Span) -> Span:
    syntax = file.around(Node(*place))[-1]
    end = min(syntax.end_byte, syntax.start_byte + _LONGEST_STATEMENT)
    return Span(place.source, syntax.start_byte, end)


def _words(statement: Span) -> list[str]:
    return re.findall(r"\w+", statement.text)
