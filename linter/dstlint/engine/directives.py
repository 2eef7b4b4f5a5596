"""Finding `# dstlint:` comments, and giving each schedule its declaration."""

import re
from bisect import bisect_left
from typing import NamedTuple

from dstlint.base import lazy, limits
from dstlint.base.source import Source, Span
from dstlint.model.declarations import parse_words
from dstlint.model.schedule import Declaration, Flaw, Reading, Schedule
from dstlint.settings.loading import Settings

_DIRECTIVE = lazy.regex(
    r"""(?:\#|//|;)[ \t]*dstlint(?P<file>[-_]file)?[ \t]*:(?P<words>[^\r\n]*)
      | dstlint/policy["']?[ \t]*[:=][ \t]*
        (?:"(?P<double>(?:\\.|[^"\\\n])*)"|'(?P<single>[^'\n]*)'|(?:[|>]-?\s+)?(?P<plain>[^\r\n]*))""",
    re.I | re.X,
)


class _Directive(NamedTuple):
    span: Span
    covers_file: bool
    declaration: Declaration
    problems: list[str]


class _Directives:
    """Those of one file, in order."""

    def __init__(self, source: Source) -> None:
        self._path = source.path
        matches = _DIRECTIVE.finditer(source.text) if "dstlint" in source.text.lower() else ()
        self.all = [_read(source, match) for match in matches]
        self._starts = [directive.span.start for directive in self.all]
        self.for_file = _combined([d for d in self.all if d.covers_file])

    def for_every_job(self, settings: Settings) -> Declaration:
        return settings.declaration_for(self._path, None).then(self.for_file)

    def inside(self, span: Span) -> list[_Directive]:
        found = self.all[
            bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)
        ]
        return [directive for directive in found if not directive.covers_file]


def _read(source: Source, match: re.Match[str]) -> _Directive:
    span = Span(source, *match.span())
    words = match["words"] or match["single"] or match["plain"] or match["double"] or ""
    words = words[: limits.COMMENT_CHARS].replace('\\"', '"')
    return _Directive(span, bool(match["file"]), *parse_words(words, span))


def _combined(directives: list[_Directive]) -> Declaration:
    declaration = Declaration()
    for directive in directives:
        declaration = declaration.then(directive.declaration)
    return declaration


def file_declaration(source: Source, settings: Settings) -> Declaration:
    """What holds for every job of a file."""
    return _Directives(source).for_every_job(settings)


def attach(reading: Reading, settings: Settings) -> Reading:
    """Weakest first: overrides, the file's directives, the job's own keys, its directives."""
    own = _Directives(reading.source)
    by_source = {reading.source: own}

    def beside(schedule: Schedule) -> list[_Directive]:
        for span in schedule.comments:
            if span.source not in by_source:
                by_source[span.source] = _Directives(span.source)
        return [d for span in schedule.comments for d in by_source[span.source].inside(span)]

    adjacent = [beside(schedule) for schedule in reading.schedules]
    if not settings.overrides and not any(directives.all for directives in by_source.values()):
        return reading
    taken = {directive.span for directives in adjacent for directive in directives}
    used = set(taken)
    schedules = []
    for schedule, directives in zip(reading.schedules, adjacent, strict=True):
        extent = schedule.extent
        inner = own.inside(extent) if extent and extent.source is reading.source else []
        loose = [directive for directive in inner if directive.span not in taken]
        used.update(directive.span for directive in loose)
        declared = settings.declaration_for(reading.source.path, schedule.name)
        for nearer in (own.for_file, schedule.declared, _combined(loose + directives)):
            declared = declared.then(nearer)
        schedules.append(schedule._replace(declared=declared))
    flaws = [
        Flaw("directive", directive.span, "; ".join(directive.problems))
        if directive.problems
        else Flaw("idle-directive", directive.span, "this directive stands next to no schedule")
        for directive in own.all
        if schedules
        and (directive.problems or not (directive.covers_file or directive.span in used))
    ]
    declared = own.for_every_job(settings)
    return Reading(reading.source, schedules, reading.flaws + flaws, declared)
