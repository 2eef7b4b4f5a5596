"""Dagster, Prefect, huey, arq, Django Q, django-crontab and Modal."""

from collections.abc import Iterator

from dstlint.model.doubts import AT_RUN_TIME
from dstlint.model.schedule import Crontab, Runner, Schedule, Value
from dstlint.readers.core.derived import value_of
from dstlint.readers.evaluation.data import unknown
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import cron_of, host_cron, value_at
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.settings import settings_files
from dstlint.readers.programs.sites import Site, sum_of_units
from dstlint.schedulers.clocks import Clock

_DAGSTER = (
    Form("dagster", "ScheduleDefinition", "^dagster", "cron_schedule|1", "execution_timezone"),
    Form("dagster", "schedule", r"^dagster\.schedule", "cron_schedule|0", "execution_timezone"),
    Form("dagster", "on_cron|cron_tick_passed", "^dagster", "cron_schedule|0", "cron_timezone|1"),
)
_OFF = ("active=false", "paused=true")
_PREFECT = (
    Form("prefect", "Cron|CronSchedule|CronClock", "^prefect", "cron|0", "timezone", off=_OFF),
    Form(
        "prefect",
        "Interval|IntervalSchedule",
        "^prefect",
        zone="timezone",
        every="interval|0",
        off=_OFF,
    ),
    Form("prefect", "Schedule", "^prefect", "cron|rrule", "timezone", "interval", off=_OFF),
    Form("prefect", "RRule|RRuleSchedule", "^prefect", "rrule|0", "timezone", off=_OFF),
    Form(
        "prefect",
        "serve|deploy|to_deployment",
        "prefect|",
        "cron|rrule",
        "timezone",
        "interval",
        off=_OFF,
    ),
)
_MODAL = (Form("modal", "Cron", "^modal", "cron_string|0", "timezone|1"),)
_ARQ_FIELDS = ("minute", "hour", "day", "month", "weekday")
_HUEY_FIELDS = ("minute|0", "hour|1", "day|2", "month|3", "day_of_week|4")


def dagster(program: Program) -> Iterator[Schedule]:
    def of_partitions(site: Site) -> list[Schedule]:
        """Its rhythm and its zone are those of the job's partitions, which are not followed."""
        if not site.is_of("^dagster"):
            return []
        if own := site.get("cron_schedule"):  # for partitions that are not spans of time
            return [site.job("dagster", value_at(own), site.get("execution_timezone"))]
        when = Value(None, site.written.span, AT_RUN_TIME)
        return [site.job("dagster", when, unknown(site.written, AT_RUN_TIME))]

    yield from forms.read(program, _DAGSTER)
    yield from program.at_calls("build_schedule_from_partitioned_job", of_partitions)


def prefect(program: Program) -> Iterator[Schedule]:
    return forms.read(program, _PREFECT)


def modal(program: Program) -> Iterator[Schedule]:
    def period(site: Site) -> list[Schedule]:
        return (
            [site.job("modal", sum_of_units(site), is_interval=True)]
            if site.is_of("^modal")
            else []
        )

    yield from forms.read(program, _MODAL)
    yield from program.at_calls("Period", period)


def _django_zone(site: Site) -> Value | None:
    zone = site.folding.setting(site.written.source.path, "TIME_ZONE")
    return value_at(zone) if zone else None


def huey(program: Program) -> Iterator[Schedule]:
    def job(site: Site) -> Iterator[Schedule]:
        if site.is_of(r"^huey\."):
            when = cron_of([site.get(paths) or "*" for paths in _HUEY_FIELDS], site.written)
            is_local = program.context.derived(
                settings_files, program.source.path, r"""\butc["']? *[:=] *False"""
            )
            runner = Runner("huey", clock=Clock.HOST if is_local else None)
            yield site.job(runner, when, host_zone=_django_zone(site) if is_local else None)

    return program.at_calls("crontab", job)


def arq(program: Program) -> Iterator[Schedule]:
    """Without a zone it keeps the offset that the host had when the worker started."""

    def job(site: Site) -> Iterator[Schedule]:
        if site.is_of(r"^arq\."):
            when = cron_of([site.get(key) or "*" for key in _ARQ_FIELDS], site.written)
            text = when.text and when.text.replace("tues", "tue").replace("thurs", "thu")
            zone = site.folding.agreed(list(program.file.assignments("timezone")))
            yield site.job("arq", when._replace(text=text), zone, "the worker's timezone")

    return program.at_calls("cron", job)


def django_q(program: Program) -> Iterator[Schedule]:
    def job(site: Site) -> Iterator[Schedule]:
        if when := site.get("cron"):
            yield site.job("django-q", value_at(when), host_zone=_django_zone(site))

    return program.at_keys("cron", job)


def django_crontab(program: Program) -> Iterator[Schedule]:
    def jobs(site: Site) -> Iterator[Schedule]:

        if (when := site.get("0")) and value_of(when).text != "@reboot":
            yield site.job(host_cron(), value_at(when), name=site.text("1"), crontab=Crontab())

    entries = (
        entry
        for table in program.file.assignments("CRONJOBS")
        for entry in table.items
        if not table.tag
    )
    return program.at(entries, jobs)
