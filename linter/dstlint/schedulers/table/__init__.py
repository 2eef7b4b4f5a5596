"""Every scheduler that dstlint knows, by family."""

from dstlint.base.errors import unknown_word
from dstlint.schedulers.table import (
    applications,
    aws,
    clusters,
    daemons,
    hosted,
    javascript,
    libraries,
)
from dstlint.schedulers.traits import Scheduler

SCHEDULERS: dict[str, Scheduler] = {
    scheduler.name: scheduler
    for family in (daemons, clusters, aws, hosted, libraries, javascript, applications)
    for scheduler in family.ROWS
}
CRONTAB_DAEMONS = tuple(name for name, scheduler in SCHEDULERS.items() if scheduler.on_bad_line)


def scheduler_named(name: str) -> Scheduler:
    if name.lower() == "k8s":
        return SCHEDULERS["kubernetes"]
    if name.lower() not in SCHEDULERS:
        raise unknown_word("scheduler", name, SCHEDULERS)
    return SCHEDULERS[name.lower()]
