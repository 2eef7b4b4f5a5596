"""The commands that write files: `fix` and `baseline`."""

import os
import sys
from argparse import Namespace

from dstlint.base.errors import UsageError
from dstlint.cli import terminal
from dstlint.cli.arguments import settings_from
from dstlint.engine import run
from dstlint.engine.gating import baseline as baselines
from dstlint.engine.gating import gated_check
from dstlint.engine.selection import Selection, select
from dstlint.fixing import planning
from dstlint.fixing.drafts import Draft
from dstlint.reports.escaping import printable
from dstlint.reports.summary import count


def fix(arguments: Namespace) -> int:
    if arguments.write and "-" in arguments.paths:
        raise UsageError("--write cannot change standard input")
    settings = settings_from(arguments)
    selection = select(arguments.paths, settings)
    report = gated_check(selection, settings)
    drafts, left = planning.plan(report, selection, accept=arguments.accept)
    is_shown = arguments.output is None and sys.stdout.isatty()
    terminal.emit(
        "".join(_diff(drafts[path], is_shown) for path in sorted(drafts)), arguments.output
    )
    errors = list(report.errors)
    if arguments.write:
        errors += filter(None, (_write(draft, selection) for draft in drafts.values()))
    for finding, reason in left:
        terminal.tell(f"{finding.path}:{finding.line}: left alone [{finding.rule}]: {reason}")
    for error in errors:
        terminal.complain(error)
    cured, files = count(len(report.shown) - len(left), "finding"), count(len(drafts), "file")
    done = (
        f"Fixed {cured} in {files}" if arguments.write else f"--write would fix {cured} in {files}"
    )
    if not errors:
        terminal.tell(f"{done}; {len(left)} left alone." if report.shown else "Nothing to fix.")
    remaining = [finding for finding, _ in left] if arguments.write else report.findings
    return report._replace(findings=remaining, errors=errors).exit_status


def _diff(draft: Draft, is_shown: bool) -> str:
    """Exact for `git apply`, except that a terminal gets no control characters."""
    path = printable(draft.source.path)
    hunks = "".join(draft.hunks())
    if is_shown:
        hunks = "\n".join(printable(line.rstrip("\r").expandtabs()) for line in hunks.split("\n"))
    tab = "\t" * (" " in path)
    return f"--- a/{path}{tab}\n+++ b/{path}{tab}\n{hunks}"


def _write(draft: Draft, selection: Selection) -> str | None:
    path = draft.source.path
    try:
        if selection.tree.read(path) not in (draft.data, draft.encoded):
            return f"{path}: it changed while dstlint ran, and was not written"
        terminal.write_file(path, draft.encoded)
    except UsageError as error:
        return str(error)
    return None


def baseline(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    path = arguments.output or settings.baseline
    if not path:
        raise UsageError("name the baseline file with --output FILE")
    previous = baselines.load(path) if os.path.isfile(path) and os.path.getsize(path) else []
    selection = select(arguments.paths, settings)
    if selection.errors:
        raise UsageError(f"{selection.errors[0]}; the baseline was not written")
    entries = baselines.updated(run.check(selection, settings), selection, previous)
    terminal.emit(baselines.render(entries), path)
    terminal.tell(f"Wrote {count(len(entries), 'finding')} to {path}.")
    return 0
