"""How a scheduler reads an expression and a zone name."""

import re

from dstlint.base import limits
from dstlint.base.errors import InvalidSchedule, NotModelled
from dstlint.expressions import shapes
from dstlint.expressions.patterns import Pattern
from dstlint.schedulers.traits import Scheduler, ZoneNames
from dstlint.times.names import offset_in_name, proper_case
from dstlint.times.zones import TZDATA, Zone


def split_inline_zone(scheduler: Scheduler, expression: str) -> tuple[str, str | None]:
    text = expression.strip()
    return scheduler.inline_zone.split(text) if scheduler.inline_zone else (text, None)


def read_pattern(scheduler: Scheduler, expression: str) -> Pattern:
    """Raises InvalidSchedule or NotModelled."""
    if len(expression) > limits.EXPRESSION_CHARS:
        raise NotModelled(f"the expression is longer than {limits.EXPRESSION_CHARS} characters")
    body, zone = split_inline_zone(scheduler, expression)
    if zone is not None and scheduler.inline_zone and scheduler.inline_zone.is_refused:
        raise InvalidSchedule("TZ= and CRON_TZ= are not allowed in the schedule")
    if not body:
        raise InvalidSchedule("it is empty")
    return scheduler.grammar(body)


def read_zone(scheduler: Scheduler, name: str, host: Zone | None = None) -> Zone | None:
    """The zone, or None where the scheduler has no such zone. Raises NotModelled if unsure."""
    if zone := TZDATA.get(name):
        return zone
    accepts = scheduler.zone_names
    offset = offset_in_name(name)
    if offset is not None and accepts is ZoneNames.OFFSETS:
        return Zone.fixed(name, offset)
    if accepts is ZoneNames.POSIX and offset is not None and name[0].isalpha():
        return Zone.fixed(name, -offset)
    if accepts is ZoneNames.POSIX and re.match(r":|[A-Z]{3,5}[+-]?[0-9]", name):
        raise NotModelled(f'the POSIX zone rule "{name}" is not modelled')
    is_hosts = (accepts is ZoneNames.GO and name == "Local") or (
        accepts is ZoneNames.SYSTEMD
        and shapes.looks_like_abbreviation(name)
        and (host is None or name in TZDATA.abbreviations(host.name))
    )
    if is_hosts:
        raise NotModelled(f'what "{name}" means depends on the host')
    if name == "utc" and accepts not in (ZoneNames.EXACT, ZoneNames.GO):
        return TZDATA.get("UTC")
    if accepts not in (ZoneNames.OFFSETS, ZoneNames.UNSTATED):
        return None
    known = proper_case(name)
    if known and " " not in name and scheduler.is_unknown:
        return TZDATA.get(known)
    if "/" in name and (not known or " " in name):
        return None
    raise NotModelled(f'{scheduler.title} is not known to accept or refuse the zone "{name}"')
