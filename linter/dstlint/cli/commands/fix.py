import sys
from typing import Annotated

import typer

from dstlint.base.errors import UsageError
from dstlint.base.paths import Root
from dstlint.cli import terminal
from dstlint.cli.options import Asked, Output, Paths
from dstlint.engine.gating import gated_check
from dstlint.engine.selection import Selection, select_files
from dstlint.fixing import planning
from dstlint.fixing.drafts import Draft
from dstlint.reports.escaping import printable
from dstlint.reports.summary import count


def fix(
    settings: Asked,
    paths: Paths = None,
    write: Annotated[bool, typer.Option("--write", help="Apply the changes.")] = False,
    accept: Annotated[
        bool, typer.Option("--accept", help="Declare today's behaviour in place of moving jobs.")
    ] = False,
    output: Output = None,
) -> int:
    """Print or apply changes that cure findings."""
    if write and "-" in (paths or ()):
        raise UsageError("--write cannot change standard input")
    selection = select_files(paths or ["."], settings)
    report = gated_check(selection)
    drafts, left = planning.plan(report, selection, accept=accept)
    is_shown = output is None and sys.stdout.isatty()
    terminal.emit(
        "".join(_diff(drafts[path], report.root, is_shown) for path in sorted(drafts)), output
    )
    errors = list(report.errors)
    if write:
        errors += filter(None, (_write(draft, selection) for draft in drafts.values()))
    for finding, reason in left:
        terminal.tell(f"{finding.span.label}:{finding.line}: left alone [{finding.rule}]: {reason}")
    for error in errors:
        terminal.complain(error)
    cured, files = count(len(report.shown) - len(left), "finding"), count(len(drafts), "file")
    done = f"Fixed {cured} in {files}" if write else f"--write would fix {cured} in {files}"
    if not errors:
        terminal.tell(f"{done}; {len(left)} left alone." if report.shown else "Nothing to fix.")
    remaining = [finding for finding, _ in left] if write else report.findings
    return report._replace(findings=remaining, errors=errors).exit_status


def _diff(draft: Draft, root: Root, is_shown: bool) -> str:
    """Exact for `git apply`, except that a terminal gets no control characters."""
    path = printable(root.label(draft.source.path))
    hunks = "".join(draft.hunks())
    if is_shown:
        hunks = "\n".join(printable(line.rstrip("\r").expandtabs()) for line in hunks.split("\n"))
    tab = "\t" * (" " in path)
    return f"--- a/{path}{tab}\n+++ b/{path}{tab}\n{hunks}"


def _write(draft: Draft, selection: Selection) -> str | None:
    label = selection.workspace.root.label(draft.source.path)
    try:
        if selection.workspace.read(draft.source.path) not in (draft.data, draft.encoded):
            return f"{label}: it changed while dstlint ran, and was not written"
        terminal.write_file(label, draft.encoded)
    except UsageError as error:
        return str(error)
    return None
