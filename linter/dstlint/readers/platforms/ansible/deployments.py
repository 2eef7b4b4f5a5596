"""Each play and kind of host that gives a job other variables, or another zone."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain

from dstlint.base import limits
from dstlint.base.paths import name_of
from dstlint.base.source import Span
from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.evaluation.worlds import World, in_every_world
from dstlint.readers.platforms.ansible.inventories import Hosts, Place, Target, targets_of
from dstlint.readers.platforms.ansible.variables import Run, Variables, may_define
from dstlint.readers.platforms.ansible.ways import Way
from dstlint.readers.platforms.ansible.zones import zone_for

_MOST_KEPT = 8
Build = Callable[[Variables], Iterable[Schedule]]
Names = frozenset[str]


def deployed(context: Context, to_job: Iterable[Way], build: Build) -> Iterator[Schedule]:
    build = _reusing(build)

    @cache
    def is_telling(names: Names, place: Place) -> bool:
        return any(may_define(context, place, name) for name in names)

    for way in to_job:
        playbook = name_of(way.play.source.path) if way.play and len(way.legs) > 1 else ""
        for target in context.derived(targets_of, way.project, way.play):
            if len(target.known) > limits.INSTANCES:
                yield from _on_hosts(context, way._replace(is_cut=True), build, ())[0]
                continue
            for name, schedule in _on_target(
                target, partial(_on_hosts, context, way, build), is_telling
            ):
                parts = (playbook, name, schedule.instance)
                yield schedule._replace(instance=": ".join(filter(None, parts)))


def _on_target(
    target: Target,
    on_hosts: Callable[[Hosts], tuple[list[Schedule], Names]],
    is_telling: Callable[[Names, Place], bool],
) -> Iterator[tuple[str, Schedule]]:
    """Once for each kind of host. Two are alike if the same places may define what is asked for."""
    kinds: dict[Names, set[Hosts]] = defaultdict(set)

    def kind_of(hosts: Hosts, names: Names) -> Hosts:
        return tuple(pair for pair in hosts if is_telling(names, pair[1]))

    possible = target.possible_hosts(lambda place: any(is_telling(n, place) for n in kinds))
    for hosts in chain(target.known, possible):
        if not any(kind_of(hosts, names) in seen for names, seen in kinds.items()):
            schedules, names = on_hosts(hosts)
            kinds[names].add(kind := kind_of(hosts, names))
            yield from ((target.name_of(kind), schedule) for schedule in schedules)


def _reusing(build: Build) -> Build:
    """Most plays and hosts come to the same definitions, and so to the same jobs."""
    recent: deque[tuple[Variables, list[Schedule]]] = deque(maxlen=_MOST_KEPT)

    def built(variables: Variables) -> list[Schedule]:
        for earlier, schedules in recent:
            if variables.agrees_with(earlier):
                return schedules
        recent.append((variables, schedules := list(build(variables))))
        return schedules

    return built


def _on_hosts(
    context: Context, way: Way, build: Build, hosts: Hosts
) -> tuple[list[Schedule], Names]:
    """Also the names that they depend on."""
    asked: set[str] = set()
    links = (*way.imports, *(leg.steps[-1] for leg in way.legs[:-1]))
    route = tuple(Span(link.source, link.start, link.start) for link in links)

    def schedules_in(world: World) -> Iterator[Schedule]:
        run = Run(context, hosts, world, asked)
        is_reached, zone = Variables(run, way).undecided(end=-1) is not None, zone_for(run, way)
        for schedule in build(Variables(run, way)):
            yield schedule._replace(
                enabled=schedule.enabled and is_reached,
                route=(*schedule.route, *route),
                host_zone=schedule.host_zone or zone,
            )

    return in_every_world(schedules_in), frozenset(asked)
