import os

from dstlint.base.errors import UsageError
from dstlint.cli import terminal
from dstlint.cli.options import Asked, Output, Paths
from dstlint.engine import run
from dstlint.engine.gating import baseline as baselines
from dstlint.engine.selection import select_files
from dstlint.reports.summary import count


def baseline(settings: Asked, paths: Paths = None, output: Output = None) -> int:
    """Record today's findings, so that only new ones fail."""
    selection = select_files(paths or ["."], settings)
    path = output or selection.workspace.settings.baseline
    if not path:
        raise UsageError("name the baseline file with --output FILE")
    previous = baselines.load(path) if os.path.isfile(path) and os.path.getsize(path) else []
    if selection.errors:
        raise UsageError(f"{selection.errors[0]}; the baseline was not written")
    entries = baselines.updated(run.check(selection), selection, previous)
    terminal.emit(baselines.render(entries), path)
    terminal.tell(f"Wrote {count(len(entries), 'finding')} to {path}.")
    return 0
