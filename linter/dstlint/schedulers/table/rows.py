"""What the rows of several families start from."""

from dstlint.expressions import shapes
from dstlint.expressions.grammars import Grammar
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.traits import Case, Gap, InlineZone, Overlap, Scheduler
from dstlint.times.units import HOUR
from dstlint.times.zones import Transition

EVERY_HOUR = Case("every hour", lambda calendar, _: not calendar.is_sparse, Gap.SKIP, Overlap.BOTH)
ZONE_FIRST = InlineZone(shapes.split_zone_prefix, "CRON_TZ={1} {0}".format)
ZONE_LAST = InlineZone(shapes.split_zone_suffix, "{} {}".format)


def unusual(transition: Transition) -> bool:
    return not transition.is_ordinary


def unusual_overlap(transition: Transition) -> bool:
    return not transition.is_gap and not_an_hour(transition)


def unusual_gap(transition: Transition) -> bool:
    return transition.is_gap and not_an_hour(transition)


def not_an_hour(transition: Transition) -> bool:
    return transition.length != HOUR or transition.span[0] % HOUR != 0


def undocumented(name: str, title: str, grammar: Grammar, source: str) -> Scheduler:
    """A service that takes a zone and does not say what it does at a clock change."""
    return Scheduler(
        name, title, grammar, Clock.UTC, Gap.UNKNOWN, Overlap.UNKNOWN, "unknown", source
    )


def library(name: str, title: str, grammar: Grammar, clock: Clock = Clock.HOST) -> Scheduler:
    """One that was not recorded."""
    return undocumented(name, title, grammar, "none")._replace(clock=clock, refusals_known=False)


def utc_only(name: str, title: str, grammar: Grammar, source: str) -> Scheduler:
    return undocumented(name, title, grammar, source)._replace(
        has_zones=False, evidence="documented"
    )


def documented(
    name: str, title: str, grammar: Grammar, gap: Gap, overlap: Overlap, source: str
) -> Scheduler:
    return Scheduler(name, title, grammar, Clock.UTC, gap, overlap, "documented", source)


def recorded(
    name: str, title: str, grammar: Grammar, gap: Gap, overlap: Overlap, source: str
) -> Scheduler:
    return Scheduler(name, title, grammar, Clock.HOST, gap, overlap, "recorded", source)
