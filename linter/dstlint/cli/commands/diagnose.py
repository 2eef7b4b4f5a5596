import os
import re
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from dstlint.base.errors import InvalidSchedule, UsageError
from dstlint.cli import terminal
from dstlint.cli.options import FORMAT, Anchor, Asked, Output, TargetText
from dstlint.expressions import durations
from dstlint.inquiry.diagnose import diagnosis, report, timestamps
from dstlint.inquiry.diagnose.diagnosis import Question
from dstlint.inquiry.diagnose.lineup import lineup
from dstlint.inquiry.targets import target_of
from dstlint.inquiry.tzdiff.differences import database
from dstlint.times.units import DAY
from dstlint.times.zones import TZDATA


class Command(TyperCommand):
    def parse_args(self, context: Any, words: list[str]) -> list[str]:
        """`--ran-at A B` takes every word up to the next option, which Typer cannot say."""
        spread: list[str] = []
        for word in words:
            if spread[-2:-1] == ["--ran-at"] and not re.match(r"-(?![0-9]{2})", word):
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
    view_zone: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="Your own clock, on which bare times are read."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="DIR|system", help="The scheduler's zoneinfo folder.")
    ] = None,
    anchor: Anchor = None,
    form: Annotated[Literal["text", "json"], FORMAT] = "text",
    output: Output = None,
) -> int:
    """Explain a run that was late, doubled, missed or an hour off."""
    if (ran_at is None) == (missed is None):
        raise UsageError("give either --ran-at or --missed")
    chosen = target_of(target, settings)
    option = "--ran-at" if ran_at else "--missed"
    stamps = timestamps.parse_all(option, ran_at or [missed or ""], chosen.settings.now)
    if ran_at and (date := next((stamp for stamp in stamps if not stamp.has_time), None)):
        raise UsageError(f'--ran-at: "{date.given}" needs a time of day')
    question = Question(
        stamps,
        not ran_at,
        _seconds(tolerance),
        anchor,
        chosen.settings.timezone,
        TZDATA.require(view_zone) if view_zone else None,
        database(against) if against else None,
    )
    if len(chosen.jobs) == 1 and not os.path.isdir(target):
        text = report.render(diagnosis.diagnose(chosen.jobs[0], question), form)
    else:
        text = report.render_lineup(lineup(chosen.jobs, question), form)
    terminal.emit(text, output, *chosen.scanned)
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
