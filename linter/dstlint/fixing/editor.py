"""The splices that carry out a finding's remedy, or declare today's behaviour."""

import re
from collections import defaultdict

from dstlint.analysis.job import Job
from dstlint.base import lazy
from dstlint.base.paths import folder_of, join, name_of
from dstlint.base.source import Source, Span
from dstlint.documents import comments
from dstlint.engine.findings import Finding, Report
from dstlint.engine.workspace import Workspace
from dstlint.fixing.edits import Edit, LeftAlone, replacements
from dstlint.fixing.insertions import comment_above, zone_entry
from dstlint.fixing.remarks import updated_remarks
from dstlint.model.schedule import Key, Value, ZoneSlot

SHARED = "its value is shared with another job"
_PICKS = lazy.regex(r"github\.event\.schedule(?: *[!=]= *'([^'\n]*)')?")
_CALLED_WORKFLOW = lazy.regex(r"""uses["']?:\s*["']?\./(\.github/workflows/[^\s"',}]+)""")


class Editor:
    def __init__(self, report: Report) -> None:
        self._workspace = report.workspace
        self._users: dict[tuple[str, int], set[Key]] = defaultdict(set)
        for job in report.schedules:
            for span in filter(None, _editable(job)):
                self._users[span.path, span.start].add(job.key)

    def remedy(self, finding: Finding) -> list[Edit]:
        job, proposal = finding.job, finding.proposal
        if finding.is_harmless and finding.accept:
            return self.acceptance(finding)
        if job is None or proposal is None or not proposal.is_automatic:
            raise LeftAlone("this takes a decision: " + finding.help)
        edits = updated_remarks(job, proposal)
        if proposal.expression and proposal.expression != job.expression:
            edits += self._rewritten(finding, job.schedule.expression, proposal.expression)
            edits += self._other_uses(job, proposal.expression)
        if proposal.zone:
            edits += self._rezoned(finding, job, proposal.zone, is_rename=not proposal.expression)
        return edits

    def acceptance(self, finding: Finding) -> list[Edit]:
        job = finding.job
        if job is None or job.schedule.placement.entry is None or not finding.accept:
            raise LeftAlone("there is no known behaviour to declare: " + finding.help)
        for key in (word.partition("=")[0] for word in finding.accept.split()):
            if key != "ignore" and getattr(job.schedule.declared, key):
                raise LeftAlone(f"another {key} policy is declared: " + finding.help)
        try:
            return comment_above(job.schedule.placement, f"dstlint: {finding.accept}")
        except LeftAlone as reason:
            raise LeftAlone(f"{reason}: {finding.help}") from None

    def _rezoned(self, finding: Finding, job: Job, zone: str, *, is_rename: bool) -> list[Edit]:
        schedule, placement = job.schedule, job.schedule.placement
        slot = placement.zone_slot or ZoneSlot("")
        place = schedule.zone.span if schedule.zone else slot.sibling or slot.blank
        is_beside = schedule.defined_at and place and place.source is job.span.source
        if not (is_rename or is_beside) and (schedule.expression.origins or schedule.defined_at):
            raise LeftAlone("its expression is a parameter, whose other values a zone would move")
        if schedule.zone is None:
            self._require_own(finding, [place])
            return zone_entry(slot, zone)
        stated, extent = schedule.zone.span, placement.extent
        is_inside = (
            extent and extent.source is stated.source and extent.start <= stated.start < extent.end
        )
        if not (is_rename or is_inside):
            raise LeftAlone("its zone is set outside the job, where other things may use it")
        return self._rewritten(finding, schedule.zone, zone)

    def _rewritten(self, finding: Finding, value: Value, new: str) -> list[Edit]:
        edits = replacements(value, new)
        self._require_own(finding, [edit.span for edit in edits])

        for pattern, paths, due in value.mentions:
            sources = filter(None, map(self._workspace.source, paths))
            if sum(len(re.findall(pattern, source.text)) for source in sources) > due:
                raise LeftAlone("its value is used by something else too")
        return edits

    def _require_own(self, finding: Finding, places: list[Span | None]) -> None:
        """Instances with the same finding may change together; other jobs may not change."""
        own = {
            job.key
            for job in finding.jobs
            if finding.span != job.span or job.name == finding.jobs[0].name
        }
        is_shared = any(self._users[span.path, span.start] - own for span in places if span)
        if is_shared or any(job.schedule.placement.is_anchored for job in finding.jobs):
            raise LeftAlone(SHARED)

    def _other_uses(self, job: Job, new: str) -> list[Edit]:
        """Where the old text stands again, something may compare with it or depend on it."""
        old, literal = job.expression or "", job.schedule.expression.literal
        if len(literal) != 1 or literal[0] is None:
            return []
        source = literal[0].source
        compared = [Span(source, *pick.span(1)) for pick in self._picks(source, old)]
        if job.schedule.picks_by_schedule:
            is_plain = all(pick[1] for pick in _PICKS.finditer(source.text))
            if (
                not is_plain
                or new in source.text
                or len(self._quotes(source, old, of_jobs=True)) > 1
            ):
                raise LeftAlone("the workflow tests which schedule started it")
        for path in _CALLED_WORKFLOW.findall(source.text) if source.mentions("./.github/") else ():
            called = self._workspace.source(join(folder_of(source.path), name_of(path)))
            if called and called.mentions("github.event.schedule"):
                raise LeftAlone(f"{name_of(path)} tests which schedule started the workflow")
        for span in self._quotes(source, old, of_jobs=False):
            if span not in compared:
                raise LeftAlone(f"its expression also stands on line {span.line}")
        return [Edit(span, new) for span in compared]

    def _picks(self, source: Source, old: str) -> list[re.Match[str]]:
        matches = _PICKS.finditer(source.text) if source.mentions("github.event.schedule") else ()
        return [pick for pick in matches if pick[1] == old]

    def _quotes(self, source: Source, text: str, *, of_jobs: bool) -> list[Span]:
        """Where the text stands as a whole: as a job's expression, or else outside comments."""
        return [
            span
            for span in self._workspace.derived(_occurrences, source, text)
            if bool(self._users.get((source.path, span.start))) == of_jobs
        ]


def _occurrences(_: Workspace, source: Source, text: str) -> list[Span]:
    found = re.finditer(
        rf"{re.escape(text)}(?<![\w*/,:-]{re.escape(text)})(?![\w*/,:-])", source.text
    )
    spans = (Span(source, *match.span()) for match in found)
    return [span for span in spans if not comments.covers(source, span.start)]


def _editable(job: Job) -> list[Span | None]:
    schedule, slot = job.schedule, job.schedule.placement.zone_slot
    zone = schedule.zone.literal if schedule.zone else (slot and (slot.sibling or slot.blank),)
    return [*schedule.expression.literal, *zone]
