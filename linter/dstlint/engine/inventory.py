"""From readings to the jobs that are deployed, each of them once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from dstlint.base.source import Span
from dstlint.engine.declaring import with_declarations
from dstlint.engine.reading import Progress, readings, users_of
from dstlint.engine.workspace import Workspace
from dstlint.model.schedule import Flaw, Placement, Schedule, Value

_NAMES_JOINED = 4


class Inventory(NamedTuple):
    schedules: list[Schedule]  # in file order, each with a key of its own
    flaws: list[Flaw]
    is_whole: bool  # of the whole repository


def inventory_of(
    workspace: Workspace,
    paths: Collection[str],
    *,
    is_whole: bool = False,
    sieves: bool = True,
    progress: Progress = iter,
) -> Inventory:
    """Of these files, and unless they are the whole repository, of those that use them."""
    wanted = {*paths, *(() if is_whole else users_of(workspace, paths))}
    found = list(readings(workspace, wanted, sieves=sieves, progress=progress))
    schedules = [schedule for reading in found for schedule in reading.schedules]
    if any((zone := s.zone or s.host_zone) and zone.inputs for s in schedules):
        from dstlint.readers.generic.given import with_given_zones

        schedules = list(with_given_zones(workspace, schedules))
    schedules, flaws = with_declarations(workspace, _without_used_values(schedules))
    listed = [s for s in _distinct(schedules) if not workspace.excludes(s.expression.span.path)]
    flaws += dict.fromkeys(flaw for schedule in listed for flaw in schedule.flaws)
    return Inventory(
        listed, [*(flaw for reading in found for flaw in reading.flaws), *flaws], is_whole
    )


def _without_used_values(schedules: list[Schedule]) -> list[Schedule]:
    """A value that another schedule is made from is no job of its own."""
    known = {s.expression.span.ending for s in schedules if not s.is_loose}
    used = set(known)
    layers: dict[str, set[Span]] = defaultdict(set)
    for schedule in schedules:
        spans = () if _shares_its_value(schedule) else schedule.expression.origins
        used.update(span.ending for span in spans if span.ending != schedule.written.ending)
        if schedule.defined_at not in (None, schedule.expression.span):
            used.add(schedule.expression.span.ending)
        for span in schedule.route:
            layers[span.path].add(span)

    def is_used(schedule: Schedule) -> bool:
        place = schedule.written
        if place.ending in used or schedule.expression.span.ending in known:
            return True
        covering = (s for s in layers.get(place.path, ()) if s.start <= place.start < s.end)
        return any(span not in schedule.route for span in covering)

    return [schedule for schedule in schedules if not (schedule.is_loose and is_used(schedule))]


def _shares_its_value(schedule: Schedule) -> bool:
    """Where one job of a list borrows the time of another, both run."""
    is_in_list = schedule.runner.clock is None
    return schedule.is_loose and (is_in_list or schedule.placement.is_anchored)


def _distinct(schedules: list[Schedule]) -> Iterator[Schedule]:
    """Ways to deploy a job that come to the same thing are one instance."""
    by_place: dict[tuple[str, int], list[Schedule]] = defaultdict(list)
    for schedule in schedules:
        by_place[schedule.key[:2]].append(schedule)
    for place in sorted(by_place):
        if len(by_place[place]) == 1:
            yield from by_place[place]
            continue
        alike: dict[object, list[Schedule]] = defaultdict(list)
        for schedule in by_place[place]:
            alike[_substance(schedule)].append(schedule)
        yield from _told_apart([_merged(group) for group in alike.values()])


def _substance(schedule: Schedule) -> object:
    """All but the way there."""
    expression, zone, host_zone = (
        value and Value(value.text, value.span, value.doubt, value.literal)
        for value in (schedule.expression, schedule.zone, schedule.host_zone)
    )
    rest = schedule._replace(instance="", route=(), prose=(), placement=Placement())
    return tuple(
        {**rest._asdict(), "expression": expression, "zone": zone, "host_zone": host_zone}.values()
    )


def _merged(group: list[Schedule]) -> Schedule:
    names = dict.fromkeys(schedule.instance for schedule in group)
    routes = dict.fromkeys(span for schedule in group for span in schedule.route)
    listed = list(names)[:_NAMES_JOINED]
    if len(names) > len(listed):
        listed[-1] = f"{len(names) - len(listed) + 1} more"
    return group[0]._replace(instance="" if "" in names else ", ".join(listed), route=tuple(routes))


def _told_apart(schedules: list[Schedule]) -> Iterator[Schedule]:
    if len(schedules) == 1:
        yield from schedules
        return
    seen: Counter[str] = Counter()
    names: dict[str, set[str]] = defaultdict(set)
    for schedule in schedules:
        names[schedule.instance].add(schedule.name)
    is_named_apart = len({schedule.name for schedule in schedules}) > 1
    for schedule in schedules:
        needs_name = len(names[schedule.instance]) > 1 if schedule.instance else is_named_apart
        name = ": ".join(filter(None, (schedule.instance, schedule.name * needs_name))) or "default"
        seen[name] += 1
        yield schedule._replace(instance=name if seen[name] == 1 else f"{name} ({seen[name]})")
