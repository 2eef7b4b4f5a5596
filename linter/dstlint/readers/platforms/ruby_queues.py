"""The schedule files of Solid Queue, sidekiq-scheduler and sidekiq-cron."""

import re

from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene
from dstlint.readers.platforms import rails

_SIDEKIQ_SCHEDULER = Layout(
    "sidekiq-scheduler",
    ":scheduler.:schedule.*|:schedule.*|*.:scheduler.:schedule.*|*.:schedule.*"
    "|scheduler.schedule.*|schedule.*",
    "cron|every|interval",  # of `every: [1d, first_in: 1m]`, only the scalar is a schedule
    off=("enabled=false",),
)
# A pattern for the path, the keys that tell the format, and its layout.
_FORMATS = (
    (
        r"(?:^|/)recurring\.ya?ml|config/.*recurring[^/]*$",
        "*.class|*.command|*.*.class|*.*.command",
        Layout("solid-queue", "*|*.*", "schedule"),
    ),
    (r"sidekiq[^/]*$", _SIDEKIQ_SCHEDULER.job, _SIDEKIQ_SCHEDULER),
    (r"sidekiq.scheduler[^/]*$", "*.class", _SIDEKIQ_SCHEDULER._replace(job="*")),
    (
        r"sidekiq[^/]*$|(?:^|/)schedule\.ya?ml",
        "*.class|*.klass|production.*.class",
        Layout("sidekiq-cron", "*|*.*", "cron", off=("status=disabled",)),
    ),
)


def read(context: Context, top: Trail, _: Scene) -> list[Schedule] | None:
    for file, signs, layout in _FORMATS:
        is_own = re.search(file, top[0].source.path.lower()) and top[0].find(signs)
        if is_own and (schedules := layouts.read_document(layout, top=top)):
            return [rails.with_zone(context, schedule) for schedule in schedules]
    return None
