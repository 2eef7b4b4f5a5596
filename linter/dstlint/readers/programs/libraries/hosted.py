"""The functions that Firebase, Inngest and Trigger.dev start."""

from collections.abc import Iterator
from functools import partial

from dstlint.model.schedule import Runner, Schedule
from dstlint.readers.programs import forms
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.program import Program

_FIREBASE = (
    Form(
        Runner("cloud-scheduler", default_zone="America/Los_Angeles"),
        "schedule",
        r"^firebase-functions|pubsub\.schedule$",
        "0",
        "~timeZone",
    ),
    Form("cloud-scheduler", "onSchedule", "^firebase-functions", "0.schedule|0", "0.timeZone"),
    Form("cloud-scheduler", "on_schedule", "^firebase_functions", "schedule", "timezone"),
)
_TRIGGER_DEV = Form(
    "trigger.dev",
    "task|create",
    r"^@trigger\.dev.*schedules",
    "0.cron.pattern|0.cron",
    "0.cron.timezone|0.timezone",
)


def firebase(program: Program) -> Iterator[Schedule]:
    return forms.read(program, _FIREBASE)


def inngest(program: Program) -> Iterator[Schedule]:
    yield from program.at_keys("cron", partial(forms.jobs_of, Form("inngest", "", "", "cron")))
    yield from forms.read(program, [Form("inngest", "cron|CronTrigger", "inngest", "0")])


def trigger_dev(program: Program) -> Iterator[Schedule]:
    return forms.read(program, [_TRIGGER_DEV])
