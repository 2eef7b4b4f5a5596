import sys
from typing import Annotated

import typer

from dstlint.base.errors import UsageError
from dstlint.base.paths import is_stream
from dstlint.cli import terminal
from dstlint.cli.options import Asked, Output, Paths
from dstlint.engine.gating import gated_check
from dstlint.engine.selection import select_files
from dstlint.fixing import planning
from dstlint.fixing.drafts import Draft
from dstlint.fixing.writing import write_together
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
    selection = select_files(paths or ["."], settings)
    if write and any(map(is_stream, selection.files)):
        raise UsageError("--write cannot change standard input or a pipe")
    report = gated_check(selection)
    groups, left = planning.plan(report, selection, accept=accept)
    drafts = sorted((draft for group in groups for draft in group), key=lambda d: d.source.path)
    is_shown = output is None and sys.stdout.isatty()
    terminal.emit("".join(_diff(draft, is_shown) for draft in drafts), output, report)
    errors, written = list(report.errors), 0
    for group in groups if write else ():
        if failure := write_together(group, selection.workspace):
            errors.append(failure)
        else:
            written += len(group)
    for finding, reason in left:
        terminal.tell(f"{finding.span.label}:{finding.line}: left alone [{finding.rule}]: {reason}")
    for error in errors:
        terminal.complain(error)
    cured, files = count(len(report.shown) - len(left), "finding"), count(len(drafts), "file")
    done = f"Fixed {cured} in {files}" if write else f"--write would fix {cured} in {files}"
    if not errors:
        terminal.tell(f"{done}; {len(left)} left alone." if report.shown else "Nothing to fix.")
    elif write:
        terminal.tell(f"Wrote {written} of {files}.")
    remaining = [finding for finding, _ in left] if write else report.findings
    return report._replace(findings=remaining, errors=errors).exit_status


def _diff(draft: Draft, is_shown: bool) -> str:
    """Exact for `git apply`, except that a terminal gets no control characters."""
    path = printable(draft.source.label)
    hunks = "".join(draft.hunks())
    if is_shown:
        hunks = "\n".join(printable(line.rstrip("\r").expandtabs()) for line in hunks.split("\n"))
    tab = "\t" * (" " in path)
    return f"--- a/{path}{tab}\n+++ b/{path}{tab}\n{hunks}"
