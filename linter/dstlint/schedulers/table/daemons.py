"""What runs on a host: the cron daemons and systemd."""

from dstlint.expressions import dialects, grammars, oncalendar, shapes
from dstlint.schedulers import quirks
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.table.rows import ZONE_LAST, documented, recorded, unusual_gap
from dstlint.schedulers.traits import BadLine, Case, CronTz, Gap, Overlap, ZoneNames
from dstlint.times.units import HOUR

_STARRED = Case(
    "minute or hour starts with *",
    lambda calendar, transition: calendar.starts_with_star or transition.length > 3 * HOUR,
    Gap.SKIP,
    Overlap.BOTH,
)
_WEST = Case(
    "west of Greenwich",
    lambda _, transition: min(transition.before, transition.after) < 0,
    Gap.SHIFT_BACK,
    Overlap.FIRST,
)

ROWS = (
    recorded(
        "debian-cron",
        "Debian cron",
        grammars.of(dialects.Debian),
        Gap.CATCH_UP,
        Overlap.FIRST,
        "cron 3.0pl1-162",
    )._replace(
        cases=(_STARRED,), has_zones=False, on_bad_line=BadLine.IGNORES_FILE, cuts_at_percent=True
    ),
    recorded(
        "cronie",
        "cronie",
        grammars.of(dialects.Cronie),
        Gap.CATCH_UP,
        Overlap.FIRST,
        "cronie 1.7.2",
    )._replace(
        cases=(_STARRED,),
        zone_names=ZoneNames.POSIX,
        cron_tz=CronTz.BELOW,
        on_bad_line=BadLine.DROPS_LINE,
        cuts_at_percent=True,
    ),
    recorded(
        "busybox",
        "BusyBox crond",
        grammars.of(dialects.BusyBox),
        Gap.SKIP,
        Overlap.BOTH,
        "BusyBox 1.35.0",
    )._replace(has_zones=False, on_bad_line=BadLine.RUNS_WHAT_IT_READ),
    recorded(
        "supercronic",
        "supercronic",
        grammars.of(dialects.Cronexpr),
        Gap.SHIFT,
        Overlap.SECOND,
        "supercronic 0.2.48",
    )._replace(
        cases=(_WEST,),
        zone_names=ZoneNames.GO,
        cron_tz=CronTz.WHOLE_FILE,
        on_bad_line=BadLine.DOES_NOT_START,
    ),
    recorded(
        "systemd", "systemd", oncalendar.parse, Gap.SKIP, Overlap.FIRST, "systemd 252"
    )._replace(
        inline_zone=ZONE_LAST._replace(split=shapes.split_zone_or_abbreviation),
        zone_names=ZoneNames.SYSTEMD,
        strays=unusual_gap,
        stray_reach=2 * HOUR,
        quirk=quirks.systemd,
    ),
    documented(
        "pg-cron", "pg_cron", grammars.pg_cron, Gap.SKIP, Overlap.BOTH, "pg_cron source, July 2026"
    )._replace(clock=Clock.CLUSTER, has_zones=False, zone_setting="the server's cron.timezone"),
)
