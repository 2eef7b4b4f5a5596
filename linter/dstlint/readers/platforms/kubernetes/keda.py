"""The windows of KEDA's cron scaler."""

from dstlint.documents.nodes import Trail
from dstlint.model.schedule import Flaw, Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import Scene

_WINDOW = Layout("keda", "", "start|end", "timezone")


def read(_: Context, trail: Trail, scene: Scene) -> list[Schedule] | None:
    if not {"start", "end"} <= trail[-1].fields.keys():
        return None
    edges = list(layouts.read((_WINDOW,), trail, scene.expand))
    if (
        len(edges) == 2
        and edges[0].expression.text
        and len({e.expression.text for e in edges}) == 1
    ):
        cause = "KEDA refuses a window whose start and end are the same"
        flaw = Flaw("refused", edges[1].expression.span, cause, "give it another end")
        edges[1] = edges[1]._replace(flaws=(flaw,))
    return edges or None
