from typing import Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from dstlint.base.errors import InvalidSchedule, UsageError
from dstlint.cli import terminal
from dstlint.cli.options import FORMAT, Anchor, Asked, Output, TargetText
from dstlint.expressions import durations
from dstlint.inquiry.diagnose import diagnosis, report
from dstlint.inquiry.targets import target_of
from dstlint.times.units import DAY


class Command(TyperCommand):
    def parse_args(self, context: Any, words: list[str]) -> list[str]:
        """`--ran-at A B` takes every word up to the next option, which Typer cannot say."""
        spread: list[str] = []
        for word in words:
            if spread[-2:-1] == ["--ran-at"] and not word.startswith("-"):
                spread.append("--ran-at")
            spread.append(word)
        return super().parse_args(context, spread)


def diagnose(
    settings: Asked,
    target: TargetText,
    ran_at: Annotated[
        list[str] | None, typer.Option(metavar="TIME...", help="When the job was seen to start.")
    ] = None,
    missed: Annotated[
        str | None, typer.Option(metavar="DATE", help="The local date on which it did not run.")
    ] = None,
    tolerance: Annotated[
        str, typer.Option(metavar="DURATION", help="The delay that still counts as on time.")
    ] = "60s",
    anchor: Anchor = None,
    form: Annotated[Literal["text", "json"], FORMAT] = "text",
    output: Output = None,
) -> int:
    """Explain a run that was late, doubled or missed."""
    if (ran_at is None) == (missed is None):
        raise UsageError("give either --ran-at or --missed")
    job = target_of(target, settings)
    if ran_at:
        found = diagnosis.ran_at(job, ran_at, _seconds(tolerance), anchor)
    else:
        found = diagnosis.missed(job, missed or "", anchor)
    terminal.emit(report.render(found, form), output, *job.scanned)
    return 0


def _seconds(text: str) -> int:
    try:
        duration = durations.in_any_form(text)
    except InvalidSchedule:  # zero
        return 0
    if duration is None or duration.seconds > DAY // 2:
        raise UsageError(
            f'--tolerance: "{text}" is not a duration of up to 12 hours, such as 90s or 5m'
        )
    return duration.seconds
