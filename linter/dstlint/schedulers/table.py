"""Every scheduler that dstlint knows."""

from dstlint.base.errors import unknown_word
from dstlint.expressions import (
    any_form,
    aws,
    dialects,
    fugit,
    grammars,
    groc,
    oncalendar,
    shapes,
    via_croniter,
)
from dstlint.schedulers.traits import Case, Clock, Gap, Overlap, Scheduler
from dstlint.times.units import DAY, HOUR
from dstlint.times.zones import Transition


def _unusual(transition: Transition) -> bool:
    return not transition.is_ordinary


def _unusual_overlap(transition: Transition) -> bool:
    return not transition.is_gap and (transition.length != HOUR or transition.span[0] % HOUR != 0)


def _unusual_gap(transition: Transition) -> bool:
    return transition.is_gap and (transition.length != HOUR or transition.span[0] % HOUR != 0)


def _hosted(name: str, title: str, grammar: grammars.Grammar, source: str) -> Scheduler:
    """A service that takes a zone and does not say what it does at a clock change."""
    return Scheduler(
        name, title, grammar, Clock.UTC, Gap.UNKNOWN, Overlap.UNKNOWN, "unknown", source
    )


def _utc_only(name: str, title: str, grammar: grammars.Grammar, source: str) -> Scheduler:
    return _hosted(name, title, grammar, source)._replace(has_zones=False, evidence="documented")


def _recorded(
    name: str, title: str, grammar: grammars.Grammar, gap: Gap, overlap: Overlap, source: str
) -> Scheduler:
    return Scheduler(name, title, grammar, Clock.HOST, gap, overlap, "recorded", source)


_STARRED = Case(
    "minute or hour starts with *",
    lambda calendar, transition: calendar.starts_with_star or transition.length > 3 * HOUR,
    Gap.SKIP,
    Overlap.BOTH,
)
_EVERY_HOUR = Case("every hour", lambda calendar, _: not calendar.is_sparse, Gap.SKIP, Overlap.BOTH)

_DEBIAN = _recorded(
    "debian-cron",
    "Debian cron",
    grammars.of(dialects.Debian),
    Gap.CATCH_UP,
    Overlap.FIRST,
    "cron 3.0pl1-162",
)._replace(cases=(_STARRED,), has_zones=False)
_KUBERNETES = _recorded(
    "kubernetes", "Kubernetes", grammars.robfig, Gap.SKIP, Overlap.BOTH, "robfig/cron 3.0.1"
)._replace(
    clock=Clock.CLUSTER,
    split_zone=shapes.split_zone_prefix,
    refuses_inline_zone=True,
    zone_names="iana",
    quirk="robfig",
)
_SIDEKIQ_CRON = _recorded(
    "sidekiq-cron", "sidekiq-cron", fugit.parse, Gap.SKIP, Overlap.BOTH, "fugit 1.13.0"
)._replace(split_zone=shapes.split_zone_suffix, zone_names="offsets")
_QUARTZ = _recorded(
    "quartz", "Quartz", grammars.of(dialects.Quartz), Gap.SKIP, Overlap.SECOND, "Quartz 2.3.2"
)._replace(zone_names="offsets", strays=_unusual)

_ROWS = (
    _DEBIAN,
    _DEBIAN._replace(
        name="cronie",
        title="cronie",
        grammar=grammars.of(dialects.Cronie),
        source="cronie 1.7.2",
        has_zones=True,
        zone_names="posix",
    ),
    _recorded(
        "busybox",
        "BusyBox crond",
        grammars.of(dialects.BusyBox),
        Gap.SKIP,
        Overlap.BOTH,
        "BusyBox 1.35.0",
    )._replace(has_zones=False),
    _recorded(
        "supercronic",
        "supercronic",
        grammars.of(dialects.Cronexpr),
        Gap.SHIFT,
        Overlap.SECOND,
        "supercronic 0.2.48",
    )._replace(
        cases=(
            Case(
                "west of Greenwich",
                lambda _, transition: min(transition.before, transition.after) < 0,
                Gap.SHIFT_BACK,
                Overlap.FIRST,
            ),
        ),
        zone_names="iana",
    ),
    _recorded(
        "systemd", "systemd", oncalendar.parse, Gap.SKIP, Overlap.FIRST, "systemd 252"
    )._replace(
        split_zone=shapes.split_zone_suffix, zone_names="iana", strays=_unusual_gap, quirk="systemd"
    ),
    _KUBERNETES,
    _KUBERNETES._replace(name="argo", title="Argo"),
    _KUBERNETES._replace(name="velero", title="Velero", refuses_inline_zone=False),
    Scheduler(
        "nomad",
        "Nomad",
        grammars.of(dialects.Cronexpr),
        Clock.UTC,
        Gap.SKIP,
        Overlap.BOTH,
        "documented",
        "Nomad job specification, periodic block",
        zone_names="iana",
        strays=lambda transition: transition.span[0] % DAY == 0 and transition.is_gap,
    ),
    Scheduler(
        "eventbridge-scheduler",
        "EventBridge Scheduler",
        aws.parse_schedule,
        Clock.UTC,
        Gap.SKIP,
        Overlap.FIRST,
        "documented",
        "EventBridge Scheduler user guide, schedule types",
        cases=(
            Case("at()", lambda calendar, _: calendar.once, Gap.UNKNOWN, Overlap.UNKNOWN),
            _EVERY_HOUR._replace(overlap=Overlap.UNKNOWN),
        ),
    ),
    _utc_only("eventbridge-rule", "EventBridge rule", aws.parse_rule, "EventBridge user guide"),
    _utc_only("aws-glue", "AWS Glue", aws.parse_schedule, "AWS API reference")._replace(
        refusals_known=False
    ),
    *(
        _hosted(name, title, grammar, "AWS API reference")._replace(
            refusals_known=False, clock=clock
        )
        for name, title, grammar, clock in (
            ("aws-autoscaling", "EC2 Auto Scaling", grammars.of(dialects.Unix), Clock.UTC),
            ("aws-app-autoscaling", "Application Auto Scaling", aws.parse_schedule, Clock.UTC),
            ("aws-backup", "AWS Backup", aws.parse_schedule, Clock.UTC),
            ("aws-ssm", "SSM maintenance window", aws.parse_schedule, Clock.CLUSTER),
        )
    ),
    _hosted(
        "github-actions", "GitHub Actions", grammars.of(dialects.Posix), "GitHub workflow syntax"
    )._replace(gap=Gap.END, evidence="documented"),
    _hosted("dependabot", "Dependabot", grammars.dependabot, "Dependabot options reference"),
    _utc_only(
        "azure-pipelines",
        "Azure Pipelines",
        grammars.of(dialects.AzurePipelines),
        "Azure Pipelines scheduled triggers",
    ),
    _utc_only("circleci", "CircleCI", grammars.of(dialects.CircleCi), "CircleCI workflows guide"),
    _utc_only("vercel", "Vercel", grammars.of(dialects.Vercel), "Vercel cron jobs"),
    _hosted(
        "vercel-schedules", "Vercel Schedules", grammars.of(dialects.Vercel), "Vercel schedules"
    ),
    _hosted(
        "cloud-scheduler", "Cloud Scheduler", grammars.cloud_scheduler, "Cloud Scheduler guide"
    ),
    _hosted("app-engine", "App Engine", groc.parse, "App Engine cron.yaml reference"),
    _hosted("databricks", "Databricks", _QUARTZ.grammar, "Databricks job schedules")._replace(
        zone_names="offsets"
    ),
    Scheduler(
        "prefect",
        "Prefect",
        grammars.prefect,
        Clock.UTC,
        Gap.SHIFT,
        Overlap.FIRST,
        "documented",
        "Prefect 3.10 source",
        cases=(
            Case(
                "several runs in the gap",
                lambda calendar, transition: len(list(calendar.between(*transition.span))) > 1,
                Gap.UNKNOWN,
                Overlap.FIRST,
            ),
        ),
        interval_keeps_hour=True,
        strays=_unusual,
    ),
    _QUARTZ,
    _QUARTZ._replace(
        name="spring",
        title="Spring",
        grammar=grammars.of(dialects.Spring),
        overlap=Overlap.BOTH,
        source="Spring 7.0.9",
    ),
    _SIDEKIQ_CRON._replace(name="solid-queue", title="Solid Queue", strays=_unusual, quirk="fugit"),
    _SIDEKIQ_CRON,
    _SIDEKIQ_CRON._replace(
        name="sidekiq-scheduler",
        title="sidekiq-scheduler",
        grammar=grammars.rufus,
        overlap=Overlap.UNKNOWN,
        source="fugit 1.13.0; an overlap depends on how it is called",
        strays=_unusual,
    ),
    _recorded(
        "croniter", "croniter", via_croniter.parse, Gap.END, Overlap.BOTH, "croniter 8.0.1"
    )._replace(cases=(_EVERY_HOUR,)),
    _recorded(
        "airflow", "Airflow", via_croniter.parse, Gap.SHIFT, Overlap.SECOND, "Airflow 3.4.1"
    )._replace(cases=(_EVERY_HOUR,), refusals_known=False),
    _recorded(
        "celery", "Celery", grammars.of(dialects.Celery), Gap.SHIFT, Overlap.FIRST, "Celery 5.7.0"
    )._replace(refusals_known=False),
    _recorded(
        "apscheduler",
        "APScheduler",
        grammars.of(dialects.ApScheduler),
        Gap.SHIFT,
        Overlap.BOTH,
        "APScheduler 3.11.4",
    )._replace(refusals_known=False, strays=_unusual_overlap),
    _hosted("unknown", "unknown scheduler", any_form.parse, "none")._replace(
        clock=Clock.HOST,
        split_zone=shapes.split_any_zone,
        zone_names="offsets",
        refusals_known=False,
    ),
)
SCHEDULERS = {scheduler.name: scheduler for scheduler in _ROWS}
CRONTAB_DAEMONS = ("debian-cron", "cronie", "busybox", "supercronic")


def presumed_daemons(*, sets_cron_tz: bool) -> tuple[str, ...]:
    """For a crontab whose daemon nobody has named."""
    return ("cronie",) if sets_cron_tz else ("debian-cron", "cronie")


def scheduler_named(name: str) -> Scheduler:
    if name.lower() not in SCHEDULERS:
        raise unknown_word("scheduler", name, SCHEDULERS)
    return SCHEDULERS[name.lower()]
