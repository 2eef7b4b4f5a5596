"""Schedules in files of no known schema, recognised by what their values look like."""

import re
from functools import lru_cache

from dstlint.base import lazy
from dstlint.documents import terms
from dstlint.documents.nodes import Node, Trail
from dstlint.expressions import shapes
from dstlint.model.schedule import Placement, Retarget, Runner, Schedule, Value, ZoneSlot
from dstlint.readers.core.derived import derive
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import job_name, placed
from dstlint.readers.core.values import resolve
from dstlint.readers.core.zone_keys import zone_in, zone_settings
from dstlint.readers.generic import job_keys
from dstlint.readers.generic.vocabulary import (
    COMMAND_KEYS,
    INTERVAL_KEYS,
    JOB_LIST_WORDS,
    KEY_ENDING,
)
from dstlint.times.names import zone_names

_SCHEDULE_KEY = lazy.regex(rf"(?:schedule|cron){KEY_ENDING}$|recurrence$", re.I)
_PLAIN_SCHEDULE_KEY = lazy.regex(
    r":?(?:(?:cron[_-]?)?schedule(?:[_-]?expression)?|(?:schedule[_-]?)?cron(?:[_-]?expr(?:ession)?)?)",
    re.I,
)
_JOB_LIST_KEY = lazy.regex(rf"(?:{JOB_LIST_WORDS})$", re.I)
_DOCUMENTATION_KEY = lazy.regex(r"examples?|placeholder|pattern|enum|description|help|hint", re.I)
_DURATION = lazy.regex(r"P?T?[0-9][0-9.]* ?[wdhms][a-z0-9 ]*", re.I)
_IN_WORDS = lazy.regex(
    r"every (?:[0-9]|day|minute|hour|week|month|\w+day\b).*"
    r"|(?:[\w*,.~/-]+ ){1,6}[0-9]{1,2}:[0-9]{2}\b.{0,40}",
    re.I,
)
_CLOCK = lazy.regex(r"[0-9]{1,2}(?::[0-5][0-9](?::00)?(?: ?[ap]m)?| ?[ap]m)", re.I)
_NOT_A_START = lazy.regex(
    r"end|close|until|duration|offset|timeout|length|deadline|^to$|^intent$", re.I
)
_DEFAULTS_KEYS = ("defaults", "default", "global", "settings")


@lru_cache(maxsize=4096)
def is_schedule_key(key: str) -> bool:
    return _SCHEDULE_KEY.search(key) is not None


def is_documentation_key(key: str) -> bool:
    return _DOCUMENTATION_KEY.fullmatch(key) is not None


class Finder:
    """Serves one document, and remembers what it has learnt about each mapping."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._zones: dict[int, Node | None] = {}
        self._job_lists: dict[int, bool] = {}
        self._shared: dict[int, bool] = {}
        self._elsewhere: dict[Node, Value | None] = {}
        self._own_keys = job_keys.Declarations()

    def schedule_at(self, trail: Trail) -> Schedule | None:
        """For the scalar or reference at the end of the trail."""
        node = trail[-1]
        mappings = trail[: -1 if node.key else -2]  # down to the one whose key it is under
        key = trail[len(mappings)].key
        expression = self._expression(node, key, mappings) if mappings and key else None
        if expression is None or is_documentation_key(key):
            return None
        if node.is_anchor_in_use and not _PLAIN_SCHEDULE_KEY.fullmatch(key):
            return None  # it is listed where the alias stands
        job_depth = len(mappings) - (2 if _is_wrapper(mappings) else 1)
        text = expression.text or ""
        zone = self._zone(mappings)
        value = resolve(zone, self.scene.expand) if zone else None
        presumed = (
            self.scene.seconds_first if len(text.split()) == 6 and shapes.is_cron(text) else ""
        )
        is_own = self.scene.is_job_list and not shapes.is_call(text)
        schedule = Schedule(
            key if self._is_named_by(key, mappings[job_depth], mappings[-1]) else "",
            Runner(
                presumed or "unknown",
                Retarget.OPTION if is_own else Retarget.DECLARATION,
                (presumed,) if presumed else (),
                self.scene.clock,
                self.scene.is_unseen,
            ),
            expression,
            value if value and value.text != "" else None,
            enabled=not any(map(job_keys.is_off, mappings[job_depth:])),
            is_loose=True,
            host_zone=None if zone else self._zone_elsewhere(trail[0]),
            placement=Placement(zone_slot=ZoneSlot(zone.key) if zone else None),
            declared=self._own_keys.along(mappings),
        )
        if is_clock(text):
            schedule = job_keys.with_days(schedule, mappings[-1])
        return placed(schedule, trail, job_depth)

    def _is_named_by(self, key: str, job: Node, mapping: Node) -> bool:
        """True for `backup: 0 2 * * *`, and false for `backup: {when: 0 2 * * *}`."""
        if _PLAIN_SCHEDULE_KEY.fullmatch(key):
            return False
        if id(mapping) not in self._shared:
            crons = sum(
                shapes.is_unmistakable(field.text or "") for field in mapping.fields.values()
            )
            self._shared[id(mapping)] = crons > 1 or not job_name((job,))
        return self._shared[id(mapping)]

    def _expression(self, node: Node, key: str, mappings: Trail) -> Value | None:
        text = (node.text or "").strip()
        if node.tag == terms.CONDITIONAL:  # each branch is a job
            node = derive(node, tag="")
        if is_schedule_key(key):
            value = resolve(node, self.scene.expand)
            is_plain = _PLAIN_SCHEDULE_KEY.fullmatch(key) is not None
            if value is None or value.text is None:
                return value if is_plain and _could_resolve_to_schedule(node) else None
            text = value.text
            if shapes.is_cron(text) or shapes.is_call(text) or _IN_WORDS.fullmatch(text):
                return value
            if is_plain and re.fullmatch(r"[0-9*]\S*(?: +\S+){2,7}", text) and "*" in text:
                return value  # a broken one, which must not pass for no schedule
        elif node.tag:
            return None
        is_found = shapes.is_unmistakable(text) or (
            self.scene.is_job_list
            and (self._is_start_time(text, key, mappings) or self._is_interval(text, key, mappings))
        )
        return resolve(node, self.scene.expand) if is_found else None

    def _is_start_time(self, text: str, key: str, mappings: Trail) -> bool:
        if not is_clock(text) or _NOT_A_START.search(key) or "date" in mappings[-1].fields:
            return False
        if self._zone_in(mappings[-1]):
            return True
        has_zone = shapes.split_zone_suffix(text)[1] or self._zone(mappings)
        return bool(has_zone) and self._in_job_list(mappings)

    def _is_interval(self, text: str, key: str, mappings: Trail) -> bool:
        if key.lower() not in (*INTERVAL_KEYS, "schedule") or not _DURATION.fullmatch(text):
            return False
        if mappings[-1].key == "healthcheck" and "services" in mappings[0].fields:
            return False  # Compose's, though its service may be called `cron`
        # `every: 1 day` with `at: 09:00` is one calendar schedule, which is listed at its time.
        times = (field.text or "" for field in mappings[-1].fields.values())
        is_calendar = key in ("every", "frequency") and any(map(is_clock, times))
        return not is_calendar and self._in_job_list(mappings)

    def _in_job_list(self, mappings: Trail) -> bool:
        if len(mappings) > 2 and mappings[-1].key == "schedule":
            mappings = mappings[:-1]
        if len(mappings) < 2:
            return False
        job, listing = mappings[-1], mappings[-2]
        if id(listing) not in self._job_lists:
            is_named = _JOB_LIST_KEY.search(listing.key) is not None
            self._job_lists[id(listing)] = is_named or _is_list_of_jobs(listing)
        is_top_level = len(mappings) == 2 or (len(mappings) == 3 and bool(listing.items))
        return self._job_lists[id(listing)] or (
            is_top_level and any(key in job.fields for key in COMMAND_KEYS)
        )

    def _zone_in(self, mapping: Node) -> Node | None:
        if id(mapping) not in self._zones:
            holders = (mapping, *(mapping.fields[k] for k in _DEFAULTS_KEYS if k in mapping.fields))
            self._zones[id(mapping)] = next(filter(None, map(zone_in, holders)), None)
        return self._zones[id(mapping)]

    def _zone_elsewhere(self, root: Node) -> Value | None:
        """The zone that an object states in another branch. Several settle nothing."""
        if "apiVersion" not in root.fields:
            return None
        if root not in self._elsewhere:
            values = (resolve(node, self.scene.expand) for node in zone_settings(root))
            zones = {value.text: value for value in values if value and value.text != ""}
            first = next(iter(zones.values()), None)
            is_settled = len(zones) == 1 and first and first.text in zone_names()
            self._elsewhere[root] = first if is_settled or not first else Value(None, first.span)
        return self._elsewhere[root]

    def _zone(self, mappings: Trail) -> Node | None:
        return next(filter(None, map(self._zone_in, reversed(mappings))), None)


def is_clock(text: str) -> bool:
    return text[:1].isdigit() and _CLOCK.fullmatch(shapes.split_zone_suffix(text)[0]) is not None


def _is_wrapper(mappings: Trail) -> bool:
    """As in `schedule: {cron: ..., timezone: ...}`, where the job is one level up."""
    inner = mappings[-1]
    is_small = len(mappings) > 1 and len(inner.fields) <= 6
    return is_small and is_schedule_key(inner.key) and not _is_list_of_jobs(inner)


def _is_list_of_jobs(listing: Node) -> bool:
    """Whether one of its entries has a cron expression."""
    return any(
        field.text and shapes.is_unmistakable(field.text)
        for job in (*listing.items, *listing.fields.values())
        for field in job.fields.values()
    )


def _could_resolve_to_schedule(node: Node) -> bool:
    """Unlike `pagerduty_schedule.main.id` or `arn:${Partition}:...`."""
    text = node.text or ""
    if node.tag and text and not node.tag.startswith("!"):
        return text.startswith(("var.", "local.", "each."))
    return bool(node.tag) or not re.match(r"(?!cron|rate|every)[a-z]", text)
