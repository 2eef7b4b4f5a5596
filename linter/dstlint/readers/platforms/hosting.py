"""The cron files of application hosts."""

from dstlint.documents.nodes import Trail
from dstlint.expressions import shapes
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene

_VERCEL = (
    Layout("vercel", "crons", "schedule"),
    Layout("vercel-schedules", "schedules.*", "schedule", "timezone"),
)
_APP_ENGINE = Layout("app-engine", "cron", "schedule", "timezone")


def vercel(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    return layouts.read_document(*_VERCEL, top=top)


def app_engine(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    texts = [job.text_at("schedule") for job in top[0].fields["cron"].items]
    # Elastic Beanstalk has the same file, with cron expressions in it.
    is_own = any(texts) and not any(map(shapes.is_cron, texts))
    return layouts.read_document(_APP_ENGINE, top=top) if is_own else None
