"""Every library that is read, and the quick test that lets a file through to its reader."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dstlint.base import lazy
from dstlint.documents.code.languages import language_of
from dstlint.expressions.shapes import BARE_CRON, MACRO
from dstlint.readers.programs.skipping import BUNDLE_BYTES, is_machine_made


class Library(NamedTuple):
    title: str
    languages: str
    reader: str  # `module:function` in `libraries`
    words: tuple[bytes, ...]  # one of which a file with its jobs has, in lower case
    sign: str = ""  # a pattern that such a file matches too
    package: str = ""  # a pattern for its name in a manifest
    scheduler: str = ""  # for a job that is found by its value, where this is the only library


_FUNC_KEY = (b'"func":', b"'func':")
_AWS = "python javascript jvm go c#"
LIBRARIES = (
    Library(
        "Airflow",
        "python",
        "airflow:read",
        (b"airflow",),
        r"(?:DAG|dag)(?:\s*\(|\s+as\b)",
        "apache-airflow",
        "airflow",
    ),
    Library(
        "Celery beat",
        "python",
        "celery:read",
        (b"celery", b"beat_schedule"),
        r"crontab|[\"']schedule[\"']|periodic_task|schedule=",
        r"celery",
        "celery",
    ),
    Library(
        "APScheduler",
        "python",
        "apscheduler:read",
        (b"apscheduler", b"add_job", b"scheduled_job", b"trigger=", b"scheduler.task", *_FUNC_KEY),
        r"""Trigger|["'](?:cron|interval)["']|add_job\b""",
        "apscheduler",
        "apscheduler",
    ),
    Library(
        "Dagster", "python", "python:dagster", (b"dagster",), "cron|schedule", "dagster", "dagster"
    ),
    Library(
        "Prefect",
        "python",
        "python:prefect",
        (b"prefect",),
        r"(?i)cron|interval",
        "prefect",
        "prefect",
    ),
    Library("huey", "python", "python:huey", (b"huey",), "crontab", "huey", "huey"),
    Library(
        "Django Q",
        "python",
        "python:django_q",
        (b"django_q",),
        "(?i)schedule",
        "django.q",
        "django-q",
    ),
    Library("django-crontab", "python", "python:django_crontab", (b"cronjobs",), r"(?m)^CRONJOBS"),
    Library(
        "schedule",
        "python",
        "python_schedule:read",
        (b"import schedule", b"from schedule"),
        r"(?m)^\s*(?:import|from) schedule\b",
    ),
    Library("Modal", "python", "python:modal", (b"modal",), r"\b(?:Cron|Period)\("),
    Library(
        "node-cron", "javascript", "node:node_cron", (b"node-cron",), "", '"node-cron"', "node-cron"
    ),
    Library(
        "cron", "javascript", "node:cron", (b"cronjob",), r"""["']cron["']""", '"cron"', "npm-cron"
    ),
    Library(
        "NestJS",
        "javascript",
        "nestjs:read",
        (b"@nestjs/schedule",),
        r"(?:Cron|Interval)\b",
        '"@nestjs/schedule"',
        "nestjs",
    ),
    Library("croner", "javascript", "node:croner", (b"croner",), "", '"croner"', "croner"),
    Library(
        "node-schedule",
        "javascript",
        "node:node_schedule",
        (b"node-schedule",),
        "",
        '"node-schedule"',
        "node-schedule",
    ),
    Library(
        "BullMQ and Bull",
        "javascript",
        "node:bullmq",
        (b"repeat", b"jobscheduler"),
        r"repeat(?<!\wrepeat): *(?!true\b|false\b|[0-9])[{\w]|upsertJobScheduler",
        '"bull(?:mq)?"',
        "bullmq",
    ),
    Library(
        "pg-boss", "javascript", "node:pg_boss", (b"boss",), r"\.schedule\(", '"pg-boss"', "pg-boss"
    ),
    Library(
        "Firebase",
        "javascript python",
        "hosted:firebase",
        (b"firebase-functions", b"firebase_functions"),
        "(?i)schedule",
    ),
    Library(
        "Inngest",
        "javascript python go",
        "hosted:inngest",
        (b"inngest",),
        "(?i)cron",
        '"inngest"',
        "inngest",
    ),
    Library("Trigger.dev", "javascript", "hosted:trigger_dev", (b"@trigger.dev",), "cron"),
    Library(
        "AWS CDK",
        _AWS,
        "clouds:cdk",
        (b"aws-cdk", b"aws_cdk", b"awscdk", b"amazon.cdk"),
        "(?i)schedule",
    ),
    Library(
        "Pulumi and SST",
        _AWS,
        "clouds:resources",
        (b"pulumi", b"sst.aws", b"sst/constructs"),
        "(?i)schedule|recurrence",
    ),
    Library(
        "Temporal",
        _AWS,
        "temporal:read",
        (b"temporal",),
        r"(?i)cron_?(?:expressions|schedule)|calendars|intervals",
    ),
    Library("Spring", "jvm", "spring:read", (b"scheduled",), r"@(?:[\w.]+\.)?Scheduled\b"),
    Library(
        "Quartz and Quartz.NET",
        "jvm c#",
        "quartz:read",
        (b"quartz",),
        "(?i)cronSchedule|HourAndMinute|CronExpression",
        "(?i)quartz",
        "quartz",
    ),
    Library(
        "robfig/cron",
        "go",
        "go:robfig",
        (b"robfig/cron", b".addfunc("),
        "",
        "robfig/cron/v3",
        "robfig",
    ),
    Library("gocron", "go", "go:gocron", (b"gocron",), "", "gocron", "gocron"),
    Library("whenever", "ruby", "whenever:read", (b"every",), r"(?m)^\s*every\b"),
    Library(
        "GoodJob and sidekiq-cron",
        "ruby",
        "ruby:queues",
        (b"good_job", b"goodjob", b"sidekiq"),
        r"""cron["']?(?::| *=>)""",
    ),
    Library("rufus-scheduler", "ruby", "ruby:rufus", (b"rufus",), "", "rufus-scheduler", "rufus"),
    Library(
        "Chef",
        "ruby",
        "ruby:chef",
        (b"cron", b"systemd_"),
        r"(?m)^\s*(?:cron(?:_d)?|systemd_(?:timer|unit))[ (]",
    ),
    Library(
        "Laravel",
        "php",
        "laravel:read",
        (b"$schedule", b"schedule::", b"artisan::command", rb"scheduling\schedule"),
        r"\$schedule\s*->|Schedule::|Artisan::command|Scheduling\\Schedule\b",
        "laravel/framework",
        "laravel",
    ),
    Library(
        "Hangfire",
        "c#",
        "dotnet:hangfire",
        (b"recurringjob",),
        "AddOrUpdate",
        "Hangfire",
        "hangfire",
    ),
    Library(
        "Azure timer triggers",
        "c# python javascript jvm",
        "dotnet:timers",
        (b"timertrigger", b"timer_trigger", b"azure/functions", b"azure.functions"),
        r"(?i)timer|\.schedule\(",
    ),
    Library("arq", "python", "python:arq", (b"arq",), r"\bcron\("),
    Library("Chalice", "python", "hosted:chalice", (b"chalice",), r"\.schedule\("),
    Library("discord.py", "python", "bots:discord", (b"discord.ext",), r"\bloop\("),
    Library(
        "python-telegram-bot", "python", "bots:telegram", (b".run_daily(",), "job_queue|telegram"
    ),
    Library("Agenda", "javascript", "node:agenda", (b"agenda",), r"\.(?:every|repeatEvery)\("),
    Library("Asynq", "go", "go:asynq", (b"hibiken/asynq",), r"\.Register\("),
    Library("Enterprise Beans", "jvm", "ejb:read", (b".ejb.",), r"@Schedule\b"),
    Library("Quantum", "elixir", "quantum:read", (b"jobs:",), r"(?m)^\s*config\b"),
    Library("Oban", "elixir", "oban:read", (b"crontab:",), "", ":oban", "oban"),
    Library(
        "pg_cron",
        "python javascript jvm go ruby php c# elixir",
        "sql:pg_cron_jobs",
        (b"cron.schedule", b"cron.alter_job"),
        r"(?i)(?:select|perform)\s+cron\.",
    ),
)
# A file with a job says "schedul" or "cron", or else one of these.
_OTHER_WORDS = {
    "python": (
        b"add_job",
        b"prefect",
        b"periodic_task",
        b"trigger=",
        b"discord.ext",
        b".run_daily(",
    ),
    "javascript": (b"repeat:", b"agenda"),
    "elixir": (b"jobs:",),
    "go": (b".addfunc(",),
    "ruby": (b"every", b"systemd_"),
    "php": (b"artisan::command",),
    "c#": (b"recurringjob", b"timertrigger"),
}
SCHEDULE_LITERAL = (
    rf"""(["'`]) ?(?:(?:CRON_)?TZ=\S+ )?(?:{BARE_CRON}(?: [\w/+-]+)? ?|{MACRO}|cron\([^()\n]+\)"""
    r"|rate\([0-9]+ [a-z]+\)"
    r"""|every (?:week)?day(?: at)? [0-9][^"'`\n]{0,40})\1"""
)
_KEY_ENDING = r"(?:_?(?:[eE]xpression|[sS]tring|[sS]chedule))?"
SCHEDULE_KEY = rf"[cC]ron{_KEY_ENDING}|schedule"
_SCHEDULE_LITERAL = lazy.regex(SCHEDULE_LITERAL.encode())
# Apart, because a pattern that starts with a literal is searched many times faster.
_SCHEDULE_CONSTANTS = [
    lazy.regex(rf"{key}(?:=|: )(?:\w+\.)?[A-Z]{{2}}\w*[,)\s]".encode())
    for key in (f"ron(?<=[cC]ron){_KEY_ENDING}", "schedule")
]


def libraries_in(path: str, data: bytes, lower: bytes) -> Iterator[Library]:
    for library in _by_language(language_of(path).name):
        if any(map(lower.__contains__, library.words)) and re.search(library.sign.encode(), data):
            yield library


@cache
def _by_language(language: str) -> list[Library]:
    return [library for library in LIBRARIES if language in library.languages.split()]


def has_schedule_literal(data: bytes, lower: bytes) -> bool:
    if b"schedul" not in lower and b"cron" not in lower:
        return False
    return any(p.search(data) for p in _SCHEDULE_CONSTANTS) or bool(_SCHEDULE_LITERAL.search(lower))


def may_hold_jobs(path: str, data: bytes) -> bool:
    if len(data) > BUNDLE_BYTES and is_machine_made(data):  # here the quicker test
        return False
    lower, words = data.lower(), _OTHER_WORDS.get(language_of(path).name, ())
    if not any(map(lower.__contains__, (b"schedul", b"cron", *words))):
        return False
    return not is_machine_made(data) and (
        any(libraries_in(path, data, lower)) or has_schedule_literal(data, lower)
    )
