"""A quick test of a file's bytes, so that only likely files are parsed.

It must pass every file in which a reader would find a schedule. Each pattern starts with a
literal, which the regex engine scans for many times faster than for anything else.
"""

import json
import re

from dstlint.expressions.shapes import BARE_CRON, MACRO
from dstlint.readers.kinds import Kind
from dstlint.source import decode

KEY_ENDING = r"s?(?:[_-]?(?:expression|expr|spec|string|pattern|time|rate|tab|job))?"
INTERVAL_KEYS = ("interval", "every", "frequency", "period")
JOB_LIST_WORDS = r"jobs?|tasks?|schedules?|crons?|periodics|reports|workflows|pipelines|recurring"
COMMAND_KEYS = ("command", "cmd", "script", "run", "handler", "exec")

# After the key: anything but an empty value, prose markup, or a mapping that is no reference.
_VALUE = (
    r"""["']?[ \t]*+[:=](?![ \t]*+(?:null|false|\{\}|\[\]|"<p>))"""
    r"""(?:[ \t]*+(?:\#[^\n]*+)?\s*+(?:[{\[]\s*+)?(?:\{\s*+)?["']?(?:ref|fn::\w++)["']?\s*+:"""
    r"""|[ \t]*+(?:\{[{%]|\[(?!\s*+\{)|[^\s{\[\#])"""
    r"""|(?:\s*+\#[^\n]*+)*+\s*+(?:-|[0-9*"'@$!]|\{[{%]|every\b|cron\b|rate\(|at\())"""
)
_SCHEDULE_KEY = re.compile(f"schedule{KEY_ENDING}{_VALUE}".encode())
_CRON_KEY = re.compile(
    rf"cron(?:{KEY_ENDING}{_VALUE}|:[ \t]*+[\r\n#{{]|\((?<![\w>`]cron\())".encode()
)
_RECURRENCE = re.compile(f"recurrence{_VALUE}".encode())
_CALL = re.compile(rb"""\((?:(?<=[\s"'\[,]rate\()|(?<=[\s"'\[,]at\())(?<!\\"rate\()[0-9]""")
_MACRO = re.compile(MACRO.encode())
_DAY_FIELD_STAR = re.compile(
    rb"""\*(?<=[\w*?\s,][ \t]\*)(?=[ \t]*+(?:[\s"',\]}#0-9*?l]|[a-z]{3}|\Z))"""
)
_BARE_CRON = re.compile(BARE_CRON.encode())
_CLOCK = re.compile(
    rb""":[ \t]++["']?[0-9]{1,2}(?::[0-5][0-9]|[ ]?[ap]\.?m\b)|:"[0-9]{1,2}:[0-5]"""
)
_ZONE = re.compile(
    rb"zone|tz|utc|(?:africa|america|antarctica|arctic|asia|atlantic|australia|brazil|canada|chile"
    rb"|etc|europe|indian|mexico|pacific|us)/"
)
_DURATION = rb"""["']?[ \t]*+[:=][ \t]*+["']?(?:p?t?[0-9][0-9.]*+ ?[wdhms])"""
_INTERVALS = tuple(re.compile(key.encode() + _DURATION) for key in INTERVAL_KEYS)
_JOB_LIST = re.compile(
    rf"""(?:{JOB_LIST_WORDS}|{"|".join(COMMAND_KEYS)})["']?[ \t]*+[:=]""".encode()
)
_PLATFORM_FILE = re.compile(
    r"(?:serverless|dependabot|prefect|sidekiq|schedul|recurring)[^/]*$", re.I
)
_PLAINLY_CRONTAB = re.compile(
    r"(?:^|/)(?:cron\.d/[^/]*|[^/]*crontab[^/]*|[^/]*\.cron(?:\.[^/]*)?|cron\.d)$", re.I
)
_CRONTAB_LINE = re.compile(rb"\*|@[a-z]|\{\{|<%|[0-9][ \t]+[0-9]")


def is_promising(path: str, kind: Kind) -> bool:
    """Whether the name alone makes a file worth a warning if it cannot be read."""
    return kind is not Kind.CRONTAB or is_plainly_crontab(path)


def is_plainly_crontab(path: str) -> bool:
    return _PLAINLY_CRONTAB.search(path) is not None


def seems_to_hold_schedules(path: str, kind: Kind, data: bytes) -> bool:
    if b"\0" in data[:4] and json.detect_encoding(data) != "utf-8":
        data = decode(data).encode(errors="replace")
    if kind is Kind.CRONTAB:
        return _CRONTAB_LINE.search(data) is not None or b"$" in data
    text = data.lower()
    if kind is Kind.TIMER:
        return b"oncalendar" in text
    return bool(
        _SCHEDULE_KEY.search(text)
        or _CRON_KEY.search(text)
        or (b"*" in text and _has_bare_cron(text))
        or (b"(" in text and _CALL.search(text))
        or (b"@" in text and _MACRO.search(text))
        or _RECURRENCE.search(text)
        or (kind is not Kind.HCL and _has_job_list_shape(text))
        or (
            kind is Kind.YAML
            and _PLATFORM_FILE.search(path)
            and re.search(rb"schedule|every", text)
        )
    )


def _has_bare_cron(text: bytes) -> bool:
    position = 0
    while star := _DAY_FIELD_STAR.search(text, position):
        start = max(
            star.start() - 1000, text.rfind(b"\n", max(star.start() - 1000, 0), star.start())
        )
        if _BARE_CRON.search(text, max(start, position - 1000, 0), star.end() + 1000):
            return True
        position = star.end() + 500
    return False


def _has_job_list_shape(text: bytes) -> bool:
    if _CLOCK.search(text) and _ZONE.search(text):
        return True
    return any(key.search(text) for key in _INTERVALS) and _JOB_LIST.search(text) is not None
