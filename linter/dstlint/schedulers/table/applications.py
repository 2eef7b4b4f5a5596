"""The schedulers of PHP, .NET, Go and Elixir applications, Jenkins and Temporal."""

from dstlint.expressions import any_form, dialects, grammars, library_dialects
from dstlint.schedulers import quirks, robfig, temporal
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.table.rows import ZONE_FIRST, library, recorded, unusual
from dstlint.schedulers.traits import Case, Gap, Overlap, Search, ZoneNames
from dstlint.times.units import HOUR

_INTERVAL = Case(
    "its time has *, - or /",
    lambda calendar, _: not calendar.signs.isdisjoint("*-/"),
    Gap.END,
    Overlap.BOTH,
)
_LARAVEL = recorded(
    "laravel",
    "Laravel",
    grammars.of(library_dialects.Laravel),
    Gap.SKIP,
    Overlap.BOTH,
    "Laravel 13.26.1",
)._replace(clock=Clock.CLUSTER)
_ROBFIG = recorded(
    "robfig", "robfig/cron", grammars.robfig, Gap.SKIP, Overlap.BOTH, "robfig/cron 3.0.1"
)._replace(
    inline_zone=ZONE_FIRST, zone_names=ZoneNames.GO, search=Search(robfig.night, robfig.REACH)
)

ROWS = (
    _LARAVEL._replace(
        flaw="in its application's zone, in the east, the hour after an overlap runs early too",
        unzoned=_LARAVEL._replace(
            gap=Gap.SHIFT_ALL, quirk=quirks.laravel, strays=unusual, stray_reach=3 * HOUR
        ),
    ),
    recorded(
        "hangfire",
        "Hangfire",
        grammars.of(library_dialects.Cronos),
        Gap.END,
        Overlap.FIRST,
        "Hangfire 1.8.24",
    )._replace(
        clock=Clock.UTC, cases=(_INTERVAL,), strays_under_negative_dst=True, stray_reach=2 * HOUR
    ),
    recorded(
        "azure-functions",
        "Azure Functions",
        grammars.azure_timer,
        Gap.SHIFT,
        Overlap.FIRST,
        "timer trigger with NCrontab 3.3.3",
    )._replace(
        clock=Clock.CLUSTER,
        quirk=quirks.azure,
        flaw="with consecutive values in its time, the run after a first pass is an hour early",
        strays_under_negative_dst=True,
        stray_reach=2 * HOUR,
    ),
    library("quantum", "Quantum", any_form.parse, Clock.UTC),
    library("quartz.net", "Quartz.NET", grammars.of(dialects.Quartz)),
    _ROBFIG,
    _ROBFIG._replace(name="robfig-seconds", grammar=grammars.robfig_with_seconds),
    library("robfig-1", "robfig/cron 1", grammars.robfig_1),
    library("gocron", "gocron", grammars.gocron)._replace(inline_zone=ZONE_FIRST),
    recorded(
        "jenkins", "Jenkins", grammars.of(dialects.Jenkins), Gap.SKIP, Overlap.BOTH, "Jenkins 2.578"
    ),
    recorded(
        "oban", "Oban", grammars.of(library_dialects.Oban), Gap.SKIP, Overlap.BOTH, "Oban 2.23.1"
    )._replace(clock=Clock.UTC),
    recorded(
        "temporal", "Temporal", grammars.temporal, Gap.SKIP, Overlap.BOTH, "Temporal server 1.31.0"
    )._replace(
        clock=Clock.UTC,
        inline_zone=ZONE_FIRST,
        search=Search(temporal.night, temporal.REACH, is_always_needed=True),
        flaw="east of Greenwich, the hour before an overlap runs again in place of its first pass",
    ),
)
