"""The report for people: findings grouped under an excerpt of their line."""

from collections.abc import Callable, Iterator
from itertools import groupby

from dstlint.base.source import Span
from dstlint.engine.findings import Finding, Report
from dstlint.model.level import Level
from dstlint.reports import summary, wording
from dstlint.reports.escaping import printable

_COLOURS = {Level.ERROR: "1;31", Level.WARNING: "1;33", Level.NOTE: "1;36"}
_BOLD, _DIM, _GREEN = "1", "2", "32"
_CONTEXT_CHARS = 70
Paint = Callable[[str, str], str]


def render(report: Report, *, colour: bool = False) -> str:
    def paint(code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    lines: list[str] = []
    for _, group in groupby(
        report.shown, key=lambda finding: (finding.span, finding.job and finding.job.key)
    ):
        lines += [*_group(list(group), paint), ""]
    closing = summary.stale_lines(report) + summary.unchecked_lines(report)
    return "\n".join([*lines, *map(printable, closing + summary.lines(report)), ""])


def _group(findings: list[Finding], paint: Paint) -> Iterator[str]:
    span, job = findings[0].span, findings[0].job
    heading = paint(_BOLD, printable(f"{span.label}:{span.line}:{span.column}"))
    if job:
        details = f"({job.title}, {job.zone or 'zone unknown'})"
        heading += "  " + printable(f"{wording.subject(findings[0])} {details}".lstrip())
    yield heading
    if span.source.text:
        line, marker = _excerpt(span)
        number = str(span.line)
        yield f"  {paint(_DIM, f'{number} |')} {line}"
        yield (
            f"  {paint(_DIM, ' ' * len(number) + ' |')}"
            f" {paint(_COLOURS[max(f.level for f in findings)], marker)}"
        )
    helps: dict[str, dict[str, None]] = {}
    for finding, *echoes in wording.told_together(findings):
        level = max(each.level for each in (finding, *echoes))
        rules = ", ".join(each.rule for each in (finding, *echoes))
        label = paint(_COLOURS[level], f"{level}[{rules}]")
        yield f"  {label}: {printable(finding.message)}"
        if finding.advice:  # findings with the same first remedy share one help
            helps.setdefault(finding.advice[0], {}).update(dict.fromkeys(finding.advice[1:]))
    for first, alternatives in helps.items():
        yield f"  {paint(_GREEN, 'help')}: {printable(first)}"
        yield from (f"    or: {printable(alternative)}" for alternative in list(alternatives)[:1])


def _excerpt(span: Span) -> tuple[str, str]:
    """The line, cut to what surrounds the span, and the carets under it."""
    text, line = span.source.text, span.source.line(span.line)
    stop = max(min(span.end, line.end, span.start + 2 * _CONTEXT_CHARS), span.start)
    start, end = max(line.start, span.start - _CONTEXT_CHARS), min(line.end, stop + _CONTEXT_CHARS)
    before = "..." * (start > line.start) + text[start : span.start]
    whole = before + text[span.start : end] + "..." * (end < line.end)
    indent, width = (
        len(printable(part.replace("\t", " "))) for part in (before, text[span.start : stop])
    )
    return printable(whole.replace("\t", " ")), " " * indent + "^" * max(width, 1)
