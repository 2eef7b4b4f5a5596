"""The functions that Firebase, Inngest, Trigger.dev and Chalice start."""

from collections.abc import Iterator
from functools import partial

from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core.derived import value_of
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import cron_of, value_at
from dstlint.readers.programs.folding import path_of
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site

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
_CHALICE_FIELDS = ("minutes", "hours", "day_of_month", "month", "day_of_week", "year")
_TRIGGER_DEV = Form(
    "trigger.dev",
    "task|create",
    r"^@trigger\.dev.*schedules",
    "0.cron.pattern|0.cron",
    "0.cron.timezone|0.timezone",
)


def firebase(program: Program) -> Iterator[Schedule]:
    return forms.read(program, _FIREBASE)


def chalice(program: Program) -> Iterator[Schedule]:
    def job(site: Site) -> Iterator[Schedule]:
        if (when := site.get("0|expression")) and site.may_be_of("^chalice"):
            yield site.job("eventbridge-rule", _of_chalice(site.inner(when)) or value_at(when))

    return program.at_calls("schedule", job)


def _of_chalice(call: Site | None) -> Value | None:
    if call and call.name == "Cron":
        fields = (call.get(f"{key}|{n}") or call.node for n, key in enumerate(_CHALICE_FIELDS))
        return cron_of(list(fields), call.node, "cron({})")
    if call and call.name == "Rate" and (count := call.get("value|0")):
        unit = value_of(call.get("unit|1") or call.node)
        word = (path_of(unit) or unit.text or "").rpartition(".")[2].lower()
        amount = value_at(count)
        if amount.text and word in ("minutes", "hours", "days"):
            word = word.removesuffix("s" * (amount.text == "1"))
            return amount._replace(text=f"rate({amount.text} {word})", literal=())
    return None


def inngest(program: Program) -> Iterator[Schedule]:
    yield from program.at_keys("cron", partial(forms.jobs_of, Form("inngest", "", "", "cron")))
    yield from forms.read(program, [Form("inngest", "cron|CronTrigger", "inngest", "0")])


def trigger_dev(program: Program) -> Iterator[Schedule]:
    return forms.read(program, [_TRIGGER_DEV])
