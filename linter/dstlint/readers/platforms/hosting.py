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
_CLOUDFLARE = (
    Layout("cloudflare", "|env.*", "triggers.crons"),
    Layout("cloudflare", "workflows|env.*.workflows", "schedules"),
)
_NETLIFY = Layout("netlify", "functions.*|context.*.functions.*", "schedule")
_RENDER = Layout("render", "services|projects.environments.services", "schedule", when="type=cron")
_APP_ENGINE = Layout("app-engine", "cron", "schedule", "timezone")


def vercel(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    return layouts.read_document(*_VERCEL, top=top)


def cloudflare(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    is_own = "wrangler" in top[0].source.path or "compatibility_date" in top[0].fields
    return layouts.read_document(*_CLOUDFLARE, top=top) if is_own else None


def netlify(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    return layouts.read_document(_NETLIFY, top=top)


def render(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    return layouts.read_document(_RENDER, top=top)


def app_engine(_: Context, top: Trail, __: Scene) -> list[Schedule] | None:
    texts = [job.text_at("schedule") for job in top[0].fields["cron"].items]
    # Elastic Beanstalk has the same file, with cron expressions in it.
    is_own = any(texts) and not any(map(shapes.is_cron, texts))
    return layouts.read_document(_APP_ENGINE, top=top) if is_own else None
