"""Reports: one module for each format, each with a `render` function."""

from importlib import import_module

from dstlint.engine.findings import Report


def render(report: Report, *, colour: bool = False) -> str:
    name = report.settings.format
    if name == "text":
        from dstlint.reports import text

        return text.render(report, colour=colour)
    module = import_module(f"dstlint.reports.{'json_report' if name == 'json' else name}")
    return str(module.render(report))
