"""The formats of `check`."""

from typing import TYPE_CHECKING

from dstlint.base import lazy

if TYPE_CHECKING:
    from dstlint.engine.findings import Report

_RENDERERS = {
    "json": "json_report",
    "sarif": "sarif",
    "github": "github",
    "gitlab": "gitlab",
    "junit": "junit",
    "markdown": "markdown",
}


def render(report: "Report", *, colour: bool = False) -> str:
    if module := _RENDERERS.get(report.settings.format):
        return str(lazy.Function(f"dstlint.reports.{module}:render")(report))
    from dstlint.reports import text

    return text.render(report, colour=colour)
