"""GoodJob, sidekiq-cron, rufus-scheduler and Chef."""

import re
from collections.abc import Iterable, Iterator

from dstlint.documents.code.lowering import BLOCK
from dstlint.documents.nodes import Node
from dstlint.model.schedule import Crontab, Schedule
from dstlint.readers.core.derived import value_of
from dstlint.readers.platforms import rails
from dstlint.readers.programs import forms
from dstlint.readers.programs.expressions import cron_of, each, host_cron, value_at
from dstlint.readers.programs.forms import Form
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site

_RUFUS = (
    Form("rufus", "cron|schedule_cron", "(?i)scheduler", "0"),
    Form("rufus", "every|interval|schedule_every|schedule_interval", "(?i)scheduler", "0"),
)
_CHEF_FIELDS = ("minute", "hour", "day", "month", "weekday")


def queues(program: Program) -> Iterator[Schedule]:
    is_good_job = re.search(r"good_job|GoodJob", program.source.text)
    form = Form(
        "good-job" if is_good_job else "sidekiq-cron",
        "",
        "",
        "cron",
        off=("status=disabled", "enabled_by_default=false"),
    )

    def jobs(site: Site) -> Iterable[Schedule]:
        return forms.jobs_of(form, site) if site.get("class|klass") else ()

    return (rails.with_zone(program.context, job) for job in program.at_keys("cron", jobs))


def rufus(program: Program) -> Iterator[Schedule]:
    return (rails.with_zone(program.context, job) for job in forms.read(program, _RUFUS))


def chef(program: Program) -> Iterator[Schedule]:
    return program.at_calls("cron|cron_d|systemd_timer|systemd_unit", _resource)


def _resource(site: Site) -> Iterator[Schedule]:
    block = site.written.fields.get(BLOCK)
    if block is None or site.path != site.name:
        return

    def given(name: str) -> Node | None:
        calls = (Site.at(site.folding, call) for call in site.file.calls(name, block.span))
        return next((call.get("0") for call in calls if call.path == call.name), None)

    action, name = given("action"), site.text("0")
    if action and value_of(action).text in ("delete", "remove", "disable"):
        return
    if site.name.startswith("systemd"):
        entries = (
            site.folding.bound(e, site.folding.scope)
            for e in site.file.entries("OnCalendar", block.span)
        )
        for node in (*each(given("on_calendar|timer_on_calendar")), *entries):
            yield site.job("systemd", value_at(node), name=name)
    elif macro := given("time|predefined_value"):
        value = value_at(macro)
        text = value.text and f"@{value.text.lstrip('@')}"
        if text != "@reboot":
            yield site.job(
                host_cron(), value._replace(text=text, literal=()), name=name, crontab=Crontab()
            )
    elif given("command"):
        when = cron_of([given(field) or "*" for field in _CHEF_FIELDS], site.written)
        yield site.job(host_cron(), when, name=name, crontab=Crontab())
