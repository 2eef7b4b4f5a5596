"""The jobs that have been moved by hand, both ways, to follow the clocks."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from dstlint.analysis.edits import SEASON, Edit, SeasonalMove, paired, seasonal_move
from dstlint.analysis.job import Job, assess
from dstlint.base import lazy
from dstlint.base.errors import Unreadable, UsageError
from dstlint.base.paths import is_stream
from dstlint.base.source import as_utf8
from dstlint.engine.findings import Report
from dstlint.engine.inventory import inventory_of
from dstlint.engine.workspace import Workspace
from dstlint.files import git, log
from dstlint.files.blobs import Blobs
from dstlint.files.log import Revision
from dstlint.files.trees import Overlay, Tree
from dstlint.times.survey import COMMON_ZONES
from dstlint.times.units import MINUTES_A_DAY
from dstlint.times.zones import TZDATA, Zone

_TIME_LINE = lazy.regex(rb"(?i)\* |cron|schedule|hour|\b[0-9]{1,2}(?::[0-9]{2}\b| ?[ap]m\b)")
_HOUR = lazy.regex(rb"(?i)(?<![\w.])[0-9]{1,2}(?=[ap]m|[^\w.]|$)")


class Chore(NamedTuple):
    job: Job
    moves: list[tuple[Revision, SeasonalMove]]  # oldest first

    @property
    def zone(self) -> Zone | None:
        """The last that its authors named. Dates alone fit many zones."""
        return next((move.zone for _, move in reversed(self.moves) if move.is_named), None)


def chores(report: Report) -> list[Chore]:
    """Each past version of a file is read among today's other files."""
    today, root = report.workspace, report.root
    by_path = defaultdict(list)
    for job in report.schedules:
        if job.calendar and job.calendar.is_sparse and job.is_on_utc:
            by_path[(job.schedule.expression.origins or (job.span,))[-1].path].append(job)
    found: dict[object, Chore] = {}
    try:
        if log.is_shallow(root.folder):
            raise UsageError(f"--history: {root.label('')}: {log.DEEPEN}")
        paths = sorted(path for path in by_path if not is_stream(path))
        revisions = list(filter(_is_in_season, log.revisions(root.folder, "HEAD", paths)))
    except git.GitFailed as error:
        raise UsageError(f"--history: {root.label('')} needs a git history: {error}") from None
    past = Workspace(root, today.tree, today.settings, today.home)
    with Blobs(root.folder) as store:
        for revision in reversed(revisions):
            jobs = by_path[revision.path] if _moves_an_hour(store, revision) else []
            for was, move in _moves(past, today.tree, store, revision, jobs) if jobs else ():
                if heir := _heir(was, jobs):
                    found.setdefault(heir.key, Chore(heir, [])).moves.append((revision, move))
    return [chore for chore in found.values() if len({move.hours for _, move in chore.moves}) > 1]


def _is_in_season(revision: Revision) -> bool:
    near = (revision.moment - SEASON, revision.moment + SEASON)
    is_edit = all(blob.strip("0") for blob in revision.blobs)
    return is_edit and any(TZDATA.require(name).transitions(*near) for name in COMMON_ZONES)


def _moves_an_hour(store: Blobs, revision: Revision) -> bool:
    """A quick test of the changed lines, which spares reading most versions."""
    try:
        old, new = (set(as_utf8(store.read(blob)).splitlines()) for blob in revision.blobs)
    except Unreadable:
        return False
    lost, gained = (
        {
            int(hour) % 12
            for line in lines
            if _TIME_LINE.search(line)
            for hour in _HOUR.findall(line)
        }
        for lines in (old - new, new - old)
    )
    return any((hour + step) % 12 in gained for hour in lost for step in (1, -1))


def _moves(
    past: Workspace, tree: Tree, store: Blobs, revision: Revision, jobs: list[Job]
) -> Iterator[tuple[Job, SeasonalMove]]:
    paths = {revision.path, *(job.schedule.written.path for job in jobs)}
    versions = []
    for blob in revision.blobs:
        past.change(Overlay(tree, {revision.path: partial(store.read, blob)}), [revision.path])
        schedules = inventory_of(past, paths, is_whole=True).schedules
        versions.append([assess(each, past.settings, simulates=False) for each in schedules])
    past.change(tree, [revision.path])
    for before, after in paired(*versions):
        if move := seasonal_move(Edit(before, after, (revision.moment,), (revision.message,))):
            yield after, move


def _heir(was: Job, jobs: list[Job]) -> Job | None:
    """Today's job of that name, or among several, the one that is within an hour of it."""
    named = [job for job in jobs if job.full_name == was.full_name] or jobs
    first = was.calendar.minutes[0] if was.calendar else 0
    near = [
        job
        for job in named
        if job.calendar
        and (job.calendar.minutes[0] - first) % MINUTES_A_DAY in (0, 60, MINUTES_A_DAY - 60)
    ]
    return next((found[0] for found in (named, near) if len(found) == 1), None)
