"""The libraries of Java, Ruby and Python, and the stand-in for any other scheduler."""

from dstlint.expressions import (
    any_form,
    dialects,
    fugit,
    grammars,
    library_dialects,
    shapes,
    via_croniter,
)
from dstlint.schedulers import quirks
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.table.rows import (
    EVERY_HOUR,
    ZONE_LAST,
    documented,
    library,
    recorded,
    undocumented,
    unusual,
    unusual_overlap,
)
from dstlint.schedulers.traits import Gap, InlineZone, Overlap, ZoneNames
from dstlint.times.units import HOUR

_SIDEKIQ_CRON = recorded(
    "sidekiq-cron", "sidekiq-cron", fugit.parse, Gap.SKIP, Overlap.BOTH, "fugit 1.13.0"
)._replace(inline_zone=ZONE_LAST, zone_names=ZoneNames.OFFSETS)

_SCHEDULE = recorded(
    "python-schedule",
    "schedule",
    grammars.of(dialects.Unix),
    Gap.END,
    Overlap.FIRST,
    "schedule 1.2.2",
)

ROWS = (
    recorded(
        "quartz", "Quartz", grammars.of(dialects.Quartz), Gap.SKIP, Overlap.SECOND, "Quartz 2.3.2"
    )._replace(zone_names=ZoneNames.OFFSETS, strays=unusual),
    recorded(
        "spring", "Spring", grammars.of(dialects.Spring), Gap.SKIP, Overlap.BOTH, "Spring 7.0.9"
    )._replace(zone_names=ZoneNames.OFFSETS, strays=unusual, stray_reach=4 * HOUR),
    _SIDEKIQ_CRON._replace(
        name="solid-queue", title="Solid Queue", strays=unusual, quirk=quirks.fugit
    ),
    _SIDEKIQ_CRON,
    _SIDEKIQ_CRON._replace(
        name="sidekiq-scheduler",
        title="sidekiq-scheduler",
        grammar=grammars.rufus,
        overlap=Overlap.UNKNOWN,
        source="fugit 1.13.0; an overlap depends on how it is called",
        strays=unusual,
    ),
    library("good-job", "GoodJob", fugit.parse)._replace(
        inline_zone=ZONE_LAST, zone_names=ZoneNames.OFFSETS
    ),
    library("rufus", "rufus-scheduler", grammars.rufus)._replace(
        inline_zone=ZONE_LAST, zone_names=ZoneNames.OFFSETS
    ),
    recorded(
        "croniter", "croniter", via_croniter.parse, Gap.END, Overlap.BOTH, "croniter 8.0.1"
    )._replace(cases=(EVERY_HOUR,)),
    recorded(
        "airflow", "Airflow", via_croniter.parse, Gap.SHIFT, Overlap.SECOND, "Airflow 3.4.1"
    )._replace(clock=Clock.CLUSTER, cases=(EVERY_HOUR,), refusals_known=False),
    recorded(
        "celery", "Celery", grammars.of(dialects.Celery), Gap.SHIFT, Overlap.FIRST, "Celery 5.7.0"
    )._replace(clock=Clock.CLUSTER, refusals_known=False),
    recorded(
        "apscheduler",
        "APScheduler",
        grammars.of(dialects.ApScheduler),
        Gap.SHIFT,
        Overlap.BOTH,
        "APScheduler 3.11.4",
    )._replace(refusals_known=False, strays=unusual_overlap, stray_reach=4 * HOUR),
    recorded(
        "dagster",
        "Dagster",
        grammars.of(library_dialects.Dagster),
        Gap.END,
        Overlap.SECOND,
        "Dagster 1.13.35",
    )._replace(
        clock=Clock.UTC,
        cases=(EVERY_HOUR,),
        strays=unusual,
        stray_reach=4 * HOUR,
        strays_under_negative_dst=True,
    ),
    _SCHEDULE._replace(
        gap=Gap.SHIFT,
        quirk=quirks.python_schedule,
        flaw="with a zone of its own, the run after a late one also comes early",
        unzoned=_SCHEDULE,
    ),
    library("huey", "huey", grammars.of(dialects.Celery), Clock.CLUSTER),
    library("arq", "arq", grammars.of(dialects.ApScheduler), Clock.UNKNOWN),
    library("ejb", "Enterprise Beans", grammars.of(dialects.Unix)),
    documented(
        "discord.py",
        "discord.py",
        grammars.of(dialects.Unix),
        Gap.SHIFT,
        Overlap.SECOND,
        "source of discord.py 2.7.1",
    ),
    library("django-q", "Django Q", via_croniter.parse, Clock.CLUSTER),
    library("modal", "Modal", grammars.of(dialects.Unix), Clock.UTC),
    undocumented("unknown", "unknown scheduler", any_form.parse, "none")._replace(
        clock=Clock.HOST,
        inline_zone=InlineZone(shapes.split_any_zone),
        zone_names=ZoneNames.OFFSETS,
        refusals_known=False,
        is_unknown=True,
    ),
)
