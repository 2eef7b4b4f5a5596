"""A quick test of a file's bytes, so that only likely files are parsed.

It must pass every file in which a reader would find a schedule. Each shape has a literal that
is looked for first; its pattern runs only where that literal stands, and is compiled only then.
"""

import re
from collections.abc import Sequence
from functools import partial

from dstlint.base import lazy
from dstlint.expressions.shapes import BARE_CRON, MACRO
from dstlint.readers.core.context import Recogniser
from dstlint.readers.core.reader import Sieve
from dstlint.readers.generic.vocabulary import (
    COMMAND_KEYS,
    INTERVAL_KEYS,
    JOB_LIST_WORDS,
    KEY_ENDING,
    SCHEMA_KEYS,
    is_values_file,
)

Shape = tuple[bytes, re.Pattern[bytes]]
# Lower case, and every digit a zero, which lets a literal stand for a shape such as 0:00.
_FOLDED = bytes(range(256)).lower().translate(bytes.maketrans(b"123456789", b"0" * 9))
_SMALL = 10_000
_REACH = 1200  # no shape is longer
_ASSIGNED = r"""["']?+[ \t]*+[:=]"""
# Anything but an empty value, prose markup, or a mapping that is neither a reference nor Rundeck's.
_VALUE = (
    r"""(?![ \t]*+(?:null|false|\{\}|\[\]|"<p>|"arn:|"[~^]?0++\.0))"""
    r"""(?:[ \t]*+(?:\{[{%]|\[(?!\s*+\{)|[^\s{\[\#])"""
    r"""|(?:\s*+\#[^\n]*+)*+\s*+(?:[-0-9*"'@$!]|\{[{%]|every\b|cron\b|rate\(|at\("""
    r"""|[{\[\s]*+["']?(?:ref|fn::\w++|time|dayofmonth|month|weekday|year)["']?\s*+:))"""
)


def _pattern(text: str) -> re.Pattern[bytes]:
    return lazy.regex(text.encode())


def _shapes(assigned: str, before_value: str) -> list[Shape]:
    def called(name: str) -> str:
        return rf'(?<={before_value}{name}\()(?<!\\"{name}\()'

    keyed = KEY_ENDING + assigned + _VALUE
    patterns = {
        b"cron": rf"cron(?:{keyed}|:[ \t]*+[\r\n#{{]|\({called('cron')})",
        b"schedule": f'schedule(?:{keyed}|"(?<=trigger_schedule"))',
        b"(": rf"\((?=0)(?:{called('rate')}|{called('at')}0000-)",
        b"recurrence": rf"recurrence(?:{assigned}(?:{_VALUE}|[^}}]{{0,400}}frequency)"
        r'|"(?<=trigger_recurrence"))',
        b"periodic": rf"periodic{assigned}[^}}]{{0,99}}?unit",
        b"desiredreplicas": f"desiredreplicas{assigned}",
        b"oncalendar": r"oncalendar[ \t]*+=",
        b"@": MACRO,
    }
    return [(literal, _pattern(pattern)) for literal, pattern in patterns.items()]


_SHAPES = _shapes(_ASSIGNED, r"""[\s"'\[,:=]""")
_JSON_SHAPES = _shapes(r'"\s*+:', '"')  # prose inside strings cannot match these
_SCRIPT_SHAPES = [(b"cron", _pattern(r"cron(?:tab +[-<\"$/]|tabs/|\.d/)|cron(?<=/cron)"))]
_DURATION = r"""[ \t]*+["']?p?t?[0-9][0-9.]*+ ?[wdhms]"""
_INTERVALS = [
    (key.encode(), _pattern(rf"{key}(?<![\w-]{key}){_ASSIGNED}{_DURATION}"))
    for key in INTERVAL_KEYS
]
_JOB_LISTS = [
    (word.removesuffix("s?").encode(), _pattern(word + _ASSIGNED))
    for word in (*COMMAND_KEYS, *JOB_LIST_WORDS.split("|"))
]
_SERVICES = _pattern(r"services:(?<![^\n]services:)")
_HEALTH_CHECK = _pattern(r"\n( ++)healthcheck: *+\r?(?:\n\1 [^\n]*+)++")


def _clocks(*openings: str) -> list[Shape]:
    """A time that is a whole value, perhaps with a zone after it."""

    def shape(form: str, rest: str = "") -> Shape:
        before = "|".join(f"(?<={start}{tens}{form})" for start in openings for tens in ("", "0"))
        return form.encode(), _pattern(
            rf"""{form}(?:{before}){rest}(?: [\w/+:-]++){{0,2}}\s*?(?:[\n"',\]}}#]|\Z)"""
        )

    return [shape("0:00", "(?::00)?(?:[ap]m)?"), *map(shape, ("0am", "0pm", "0 am", "0 pm"))]


# One pass, where those four literals take one each.
_AM_OR_PM = _pattern(r"m(?<=[0 ][ap]m)(?<![^0] [ap]m)(?![a-z0/+])")
_CLOCKS = _clocks(r"""["'\[,\t\n]""", r"[-:,\s] ")
_JSON_CLOCKS = _clocks('"')
_ZONE = _pattern(
    r"""zone\w*+["']?\s*+[:=]|tz["']?\s*+[:=]|utc(?<![a-z]utc)|0(?::00| ?[ap]m) [a-z+-]"""
    r"|/(?:(?<=ica/)|(?<=[sl]ia/)|(?<=ope/)|(?<=[ft]ic/)|(?<=ian/)|(?<=etc/)[guz]|(?<=\bus/)"
    r"|(?<=ada/)|(?<=zil/)|(?<=ico/)|(?<=hile/))"
)
_SCHEMA_KEY = f"(?:{'|'.join(SCHEMA_KEYS).lower()})"
_API = _pattern(rf"""\s*+(?:{_SCHEMA_KEY}:|\{{[^{{]{{0,300}}"{_SCHEMA_KEY}":)""")
_DEFINITION = b"\nkind: customresourcedefinition"
_BINARY = _pattern(r"!!binary \|\r?\n( ++)[A-Za-z0-9+/=]++\r?\n(?:\1[^\n]*+\n)*+")
_DAY_FIELD_STAR = _pattern(
    r"""\*(?<=[\w*?\s,][ \t]\*)(?=[ \t]*+(?:[\s"',\]}#0-9*?l]|[a-z]{3}|\Z))"""
)
_CRON_VALUE = _pattern(
    rf"""(?:^|["'\[,:=-]|cron |tz=\S++)\s*+{BARE_CRON}(?:[ \t]++[\w/+:-]++)?\s*?(?:[\r\n"',\]}}#]"""
    r"""|\Z)"""
)
_FENCES = (b"\n", b'"', b"'", b">")  # no expression holds one
_CLOSING_FENCE = _pattern(r"""[\n"'<]|\Z""")

_SPACED_STAR = _pattern(r"\*(?<=[ \t]\*)")
_JOB_LINE = _pattern(rf"""(?:\n ++-?|["']|[:-] ){BARE_CRON}[ \t]""")


def any_of(*words: bytes) -> Sieve:
    return lambda _, data: any(map(data.lower().__contains__, words))


def either(*sieves: Sieve) -> Sieve:
    return lambda path, data: any(sieve(path, data) for sieve in sieves)


def hcl(path: str, data: bytes) -> bool:
    return _has_schedule(path, _folded(data), _SHAPES)


def json(path: str, data: bytes) -> bool:
    text = _without_schemas(data)
    keyed = _SHAPES if path.endswith("5") else _JSON_SHAPES  # JSON5 needs no quotes around a key
    return _has_schedule(path, text, keyed) or _has_job_list_shape(text, _JSON_CLOCKS)


def yaml(recognisers: Sequence[Recogniser]) -> Sieve:
    platforms = [row for row in recognisers if row.words]
    return partial(_yaml, platforms, lazy.regex("|".join(row.file for row in platforms)))


def _yaml(
    platforms: Sequence[Recogniser], any_file: re.Pattern[str], path: str, data: bytes
) -> bool:
    has_binaries = len(data) > _SMALL and b"!" in data
    text = _without_schemas(_BINARY.sub(b"!!binary\n", data) if has_binaries else data)
    if _has_schedule(path, text, _SHAPES):
        return True
    if is_values_file(path):  # these are never job lists
        return False
    if _has_job_list_shape(text, _CLOCKS):
        return True
    lower = path.lower()
    return any_file.search(lower) is not None and any(
        re.search(platform.file, lower) and any(map(text.__contains__, platform.words))
        for platform in platforms
    )


def _folded(data: bytes) -> bytes:
    return data.translate(_FOLDED)


def _without_schemas(data: bytes) -> bytes:
    """Folded. Schemas and lock files talk of schedules at length, and are not read."""
    text = _folded(data)
    if len(text) < _SMALL or not (_API.match(text) or _DEFINITION in text):
        return text
    documents = text.split(b"\n---")
    return b"\n---".join(
        each for each in documents if not (_API.match(each) or _DEFINITION in each)
    )


def _has_schedule(path: str, text: bytes, shapes: Sequence[Shape]) -> bool:
    says_cron = b"cron" in text
    if _has_any(text, shapes, absent=() if says_cron else (b"cron",)) or _has_bare_cron(text):
        return True
    return (says_cron or "cron" in path.lower()) and _has_crontab(text)


def _has_crontab(text: bytes) -> bool:
    if any(map(text.__contains__, (b"echo", b"printf", b"<<"))) and _has_any(text, _SCRIPT_SHAPES):
        return True
    end = 0
    while star := _SPACED_STAR.search(text, end):
        opening = max(text.rfind(b"\n", end, star.start()), star.start() - _REACH, 0)
        closing = text.find(b"\n", star.end())
        end = len(text) if closing < 0 else closing
        if _JOB_LINE.search(text, opening, end):
            return True
    return False


def _has_any(text: bytes, shapes: Sequence[Shape], absent: Sequence[bytes] = ()) -> bool:
    for literal, pattern in shapes:
        start = -1 if literal in absent else text.find(literal)
        while start >= 0:
            if pattern.match(text, start):
                return True
            following = text.find(literal, start + 1)
            # Where the literal is crowded, the regex engine is quicker than this loop.
            if start < following < start + _REACH:
                if pattern.search(text, following, following + 9 * _REACH):
                    return True
                following = text.find(literal, following + 8 * _REACH)
            start = following
    return False


def _has_bare_cron(text: bytes) -> bool:
    """Finds a star among the day fields, and then looks at the words around it."""
    start = text.find(b"*")
    while start >= 0:
        end = start + _REACH
        if star := _DAY_FIELD_STAR.search(text, start, end + 10):
            before = text[max(star.start() - _REACH, 0) : star.start()]
            opening = star.start() - len(before) + max(*map(before.rfind, _FENCES), 0)
            fence = _CLOSING_FENCE.search(text, star.end(), star.end() + _REACH)
            end = fence.end() if fence else end
            if _CRON_VALUE.search(text[opening:end]):
                return True
        start = text.find(b"*", end)
    return False


def _has_job_list_shape(text: bytes, clocks: Sequence[Shape]) -> bool:
    if _has_any(text, _INTERVALS) and _has_any(text, _JOB_LISTS):
        rest = _HEALTH_CHECK.sub(b"", text) if _SERVICES.search(text) else text
        if _has_any(rest, _INTERVALS):
            return True
    likely = clocks if _AM_OR_PM.search(text) else clocks[:1]
    return _has_any(text, likely) and _ZONE.search(text) is not None
