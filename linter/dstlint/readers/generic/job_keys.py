"""The keys that a home-made job may have beside its schedule."""

import re
from itertools import islice

from dstlint.base import lazy
from dstlint.documents.nodes import TRUTH_WORDS, Node, Trail
from dstlint.expressions import words
from dstlint.expressions.patterns import ALL_WEEKDAYS, Days
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Declaration, Schedule

_MOST_KEYS = 50  # a larger mapping is a list of jobs
_OFF = {
    **dict.fromkeys(("enabled", "enable", "active", "scheduleEnabled"), ("false",)),
    **dict.fromkeys(("disabled", "suspend", "suspended", "paused"), ("true",)),
    **dict.fromkeys(("state", "status", "State"), ("disabled", "paused", "absent")),
}
_OVERLAP_KEY = lazy.regex(r"overlap|ambiguous|fall.?back|repeated", re.I)
_GAP_KEY = lazy.regex(r"(?:^|[_-])gap|Gap|[nN]on.?[eE]xistent|[sS]pring.?[fF]orward")
_OVERLAP_WORDS = {
    "first": "first",
    "earlier": "first",
    "second": "second",
    "later": "second",
    "both": "both",
    "twice": "both",
}
_GAP_WORDS = {"skip": "skip", "move": "move", "shift": "move"}
_CONCURRENCY_WORDS = ("skip", "forbid", "allow", "queue", "replace", "true", "false")
_DAY_KEY = lazy.regex(
    r"(?:week)?days?|days?.?of.?(?:week|month)|dow|dom|on|months?|frequency|repeat|every|interval",
    re.I,
)


def is_off(job: Node) -> bool:
    texts = {key: job.text_at(key).lower() for key in _OFF.keys() & job.fields.keys()}
    return any(TRUTH_WORDS.get(text, text) in _OFF[key] for key, text in texts.items())


class Declarations:
    """Policies from a job's keys and its ancestors', each mapping being read once."""

    def __init__(self) -> None:
        self._known: dict[int, Declaration | None] = {}

    def along(self, mappings: Trail) -> Declaration:
        declaration = Declaration()
        for mapping in mappings:
            if id(mapping) not in self._known:
                self._known[id(mapping)] = _declared_in(mapping)
            if own := self._known[id(mapping)]:
                declaration = declaration.then(own)
        return declaration


def _declared_in(mapping: Node) -> Declaration | None:
    nested = (
        mapping.fields[key]
        for key in ("defaults", "dst", "dst_policy", "policy")
        if key in mapping.fields
    )
    declaration = Declaration()
    for node in (node for holder in (*nested, mapping) for node in holder.fields.values()):
        word = (
            re.sub(r"^run[_-]", "", node.text.lower()) if node.text and len(node.text) < 12 else ""
        )
        if word in _OVERLAP_WORDS and _OVERLAP_KEY.search(node.key):
            declaration = declaration._replace(overlap=_OVERLAP_WORDS[word])
        elif word in _CONCURRENCY_WORDS and "overlap" in node.key.lower():
            declaration = declaration._replace(concurrency=word)
        elif word in _GAP_WORDS and _GAP_KEY.search(node.key):
            declaration = declaration._replace(gap=_GAP_WORDS[word])
    return declaration if any(declaration) else None


def with_days(schedule: Schedule, job: Node) -> Schedule:
    """A bare time of day is daily, unless other keys narrow it."""
    days = Days()
    periods = []
    for node in islice(job.fields.values(), _MOST_KEYS):
        if not _DAY_KEY.fullmatch(node.key):
            continue
        items = [item.text or "" for item in node.items or (node,)]
        text = ", ".join(items).lower()
        if node.key.lower().startswith("month") and (months := _months(text)):
            days = days._replace(months=months)
        elif words.names_only_weekdays(text):
            days = days._replace(weekdays=words.weekdays_in(text))
        elif text not in ("daily", "day", "1d", "1 day", "24h", "*"):
            periods.append(text)
    if days.weekdays != ALL_WEEKDAYS:
        periods = [text for text in periods if text not in ("weekly", "week", "1 week", "1w")]
    doubt = Doubt(Why.NOT_UNDERSTOOD, "days not understood") if periods else None
    return schedule._replace(days=days, doubt=doubt)


def _months(text: str) -> frozenset[int]:
    names = re.split(r", ?", text)
    numbers = {
        int(n) if re.fullmatch(r"0?[1-9]|1[0-2]", n) else words.month_number(n) for n in names
    }
    return frozenset() if None in numbers else frozenset(filter(None, numbers))
