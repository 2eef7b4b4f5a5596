"""Listing the jobs for the commands that do not lint them."""

from dstlint.base.paths import Root
from dstlint.engine import run
from dstlint.engine.findings import Report
from dstlint.engine.reading import Progress
from dstlint.engine.selection import select_in
from dstlint.settings.values import Settings
from dstlint.times.units import Window


def survey(
    paths: list[str],
    root: Root,
    settings: Settings,
    home: str,
    window: Window,
    rules: tuple[str, ...],
    progress: Progress,
) -> Report:
    """With these rules alone, whatever the settings select."""
    narrowed = settings._replace(now=window.start, until=window.end, select=rules, ignore=())
    return run.check(select_in(paths, root, narrowed, home), progress=progress)
