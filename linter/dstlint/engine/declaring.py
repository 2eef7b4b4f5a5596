"""Giving each schedule what its overrides, directives and annotations declare."""

from collections.abc import Iterable
from functools import reduce
from itertools import chain

from dstlint.base.source import Source, Span
from dstlint.engine.directives import Directive, combined
from dstlint.engine.workspace import Workspace
from dstlint.model.schedule import Declaration, Flaw, Schedule


def with_declarations(
    workspace: Workspace, schedules: list[Schedule]
) -> tuple[list[Schedule], list[Flaw]]:
    """Weakest first: overrides, the files' directives, the job's own keys, its directives."""
    files = [_files_of(schedule) for schedule in schedules]
    by_source = {source: workspace.directives_in(source) for own in files for source in own}
    marked = {
        source: found for source, directives in by_source.items() if (found := directives.all)
    }

    def inside(spans: Iterable[Span | None]) -> list[Directive]:
        wanted = (span for span in spans if span and span.source in marked)
        return [found for span in wanted for found in by_source[span.source].inside(span)]

    adjacent = [inside(schedule.placement.comments) for schedule in schedules]
    taken = {directive.span for directives in adjacent for directive in directives}
    used = set(taken)
    policies: dict[Span, Directive] = {}
    declared_schedules = []
    for schedule, sources, nearest in zip(schedules, files, adjacent, strict=True):
        loose = [found for found in inside([schedule.placement.extent]) if found.span not in taken]
        for policy in schedule.placement.policies:
            policies[policy.span] = Directive.of(
                policy.text or "", policy.span, workspace.settings.rules
            )
            loose.append(policies[policy.span])
        used.update(directive.span for directive in loose)
        layers = [
            *(
                workspace.overridden(s.path, schedule.name)
                for s in sources
                if workspace.settings.override
            ),
            *(by_source[source].for_file for source in sources if source in marked),
        ]
        if layers or loose or nearest:
            layers += [schedule.declared, combined(loose + nearest)]
            schedule = schedule._replace(declared=reduce(Declaration.then, layers))
        declared_schedules.append(schedule)
    flaws = [
        Flaw("directive", directive.span, "; ".join(directive.problems))
        if directive.problems
        else Flaw("idle-directive", directive.span, "this directive stands next to no schedule")
        for directive in chain(*marked.values(), policies.values())
        if directive.problems or not (directive.covers_file or directive.span in used)
    ]
    return declared_schedules, flaws


def _files_of(schedule: Schedule) -> list[Source]:
    """From where it is defined to where it is listed."""
    spans = (
        schedule.written,
        *schedule.placement.comments,
        *schedule.route,
        schedule.expression.span,
    )
    return list(reversed(dict.fromkeys(span.source for span in reversed(spans))))
