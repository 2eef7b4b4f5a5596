"""The schedulers of Node.js."""

from dstlint.expressions import grammars
from dstlint.expressions import library_dialects as dialects
from dstlint.expressions.dialects import Unix
from dstlint.expressions.patterns import Calendar
from dstlint.schedulers import node_cron, quirks
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.table.rows import (
    EVERY_HOUR,
    ZONE_FIRST,
    library,
    not_an_hour,
    recorded,
    unusual,
)
from dstlint.schedulers.traits import Case, Gap, Overlap, Search
from dstlint.times.units import DAY, HOUR, date_of
from dstlint.times.zones import Transition


def _runs_in_next_hour(calendar: Calendar, transition: Transition) -> bool:
    end = transition.span[1]
    return not transition.is_gap and calendar.first(end, end + HOUR) is not None


_NEXT_HOUR = Case("it also runs in the hour after", _runs_in_next_hour, Gap.END, Overlap.BOTH)
_SOUTH = Case(
    "south of the equator",
    lambda _, transition: transition.is_gap and date_of(transition.at // DAY).month > 6,
    Gap.SHIFT,
    Overlap.FIRST,
)
_EAST = Case("east of Greenwich", lambda _, t: t.after >= 0, Gap.SKIP, Overlap.SECOND)
_NOT_FIXED = Case(
    "more than one time a day, or * or /",
    lambda calendar, _: calendar.runs_per_day > 1 or not calendar.signs.isdisjoint("*/"),
    Gap.SKIP,
    Overlap.BOTH,
)
_GRID = Case(
    "several hours and several minutes",
    lambda calendar, _: 1 < len(calendar.hours) < len(calendar.minutes),
    Gap.SKIP,
    Overlap.BOTH,
)

_NODE_CRON = recorded(
    "node-cron",
    "node-cron",
    grammars.of(dialects.NodeCron),
    Gap.SKIP,
    Overlap.FIRST,
    "node-cron 4.6.2",
)
_NODE_CRON_3 = _NODE_CRON._replace(
    name="node-cron-3",
    title="node-cron 3",
    grammar=grammars.of(dialects.NodeCron3),
    source="node-cron 3.0.3",
)
_CRON = recorded(
    "npm-cron",
    "cron for Node.js",
    grammars.of(dialects.NpmCron),
    Gap.END,
    Overlap.FIRST,
    "cron 4.4.2",
)._replace(cases=(_NEXT_HOUR,), strays=not_an_hour, stray_reach=3 * HOUR)
_BULLMQ = recorded(
    "bullmq", "BullMQ", grammars.of(dialects.CronParser), Gap.SHIFT, Overlap.FIRST, "BullMQ 6.9.0"
)._replace(cases=(EVERY_HOUR,), strays=unusual)
_BULLMQ_5 = _BULLMQ._replace(
    name="bullmq-5",
    title="BullMQ 5",
    grammar=grammars.of(dialects.CronParser4),
    source="BullMQ 5.81.6",
    stray_reach=4 * HOUR,
)

ROWS = (
    _NODE_CRON,
    _NODE_CRON._replace(
        name="node-cron-4.3",
        title="node-cron 4.3",
        cases=(_EAST,),
        source="node-cron 4.3.0 and 4.6.0",
    ),
    _NODE_CRON._replace(
        name="node-cron-4.2",
        title="node-cron 4.2",
        grammar=grammars.of(dialects.NodeCron42),
        source="node-cron 4.2.1",
        search=Search(node_cron.night, node_cron.REACH, is_always_needed=True),
        flaw="the first run after a change is lost, at any hour",
        upgrade="node-cron 4.6.2 or later",
    ),
    _NODE_CRON_3._replace(
        quirk=quirks.node_cron_3,
        flaw="the last run of the first pass is repeated",
        unzoned=_NODE_CRON_3._replace(overlap=Overlap.BOTH),
    ),
    _CRON,
    _CRON._replace(
        name="nestjs",
        title="NestJS",
        source="cron 4.4.0, as in @nestjs/schedule 12",
        cases=(_SOUTH, _NEXT_HOUR),
        quirk=quirks.nestjs,
        flaw="a run in the hour after an overlap also starts an hour early",
    ),
    recorded(
        "croner", "croner", grammars.of(dialects.Croner), Gap.END, Overlap.FIRST, "croner 11.2.1"
    )._replace(
        cases=(_NOT_FIXED,),
        strays=lambda transition: transition.is_gap and transition.span[1] % DAY == 0,
        stray_reach=0,
    ),
    _BULLMQ,
    _BULLMQ_5,
    _BULLMQ_5._replace(
        name="node-schedule", title="node-schedule", gap=Gap.SHIFT_ALL, source="node-schedule 2.1.2"
    ),
    recorded(
        "pg-boss", "pg-boss", _BULLMQ.grammar, Gap.SKIP, Overlap.FIRST, "pg-boss 12.40.0"
    )._replace(clock=Clock.UTC, cases=(EVERY_HOUR, _GRID)),
    library("agenda", "Agenda", _BULLMQ.grammar),
    library("inngest", "Inngest", grammars.of(Unix), Clock.UTC)._replace(inline_zone=ZONE_FIRST),
    library("trigger.dev", "Trigger.dev", grammars.of(dialects.CronParser4), Clock.UTC),
)
