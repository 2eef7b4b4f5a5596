"""Each play and kind of host that gives a job other variables, or another zone."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial

from dstlint.base import lazy
from dstlint.base.paths import name_of
from dstlint.base.source import Span
from dstlint.documents.nodes import Node, select, trail_of
from dstlint.expressions.shapes import is_cron
from dstlint.model.schedule import Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.platforms.ansible import layout
from dstlint.readers.platforms.ansible.layout import Use
from dstlint.readers.platforms.ansible.variables import (
    Hosts,
    Layer,
    Lookups,
    Variables,
    inventories_of,
)
from dstlint.times.names import zone_names

_INLINE_ARGUMENT = lazy.regex(r"""\b(\w++)=(?:"([^"]*)"|'([^']*)'|((?:\{\{.*?\}\}|\S)*))""")
_AFTER_KEY = r"""["']?[ \t]*+:"""
_MOST_KEPT = 8
Build = Callable[[Variables], Iterable[Schedule]]


def arguments_of(task: Node, module: Node) -> Mapping[str, Node]:
    arguments = dict(module.fields)
    end = module.end if module.text else 0
    for match in _INLINE_ARGUMENT.finditer(module.source.text, module.start, end):
        node = arguments[match[1]] = Node(module.source, *match.span(match.lastindex or 0))
        node.text, node.is_string = node.span.text, True
    return {**arguments, **(task.fields["args"].fields if "args" in task.fields else {})}


def runs(holders: Iterable[Node], variables: Variables) -> bool | None:
    """By the `when` of a task and of the blocks around it."""
    conditions = (t[-1] for holder in holders if holder.fields for t in select((holder,), "when"))
    answers = {variables.jinja.holds(condition, variables) for condition in conditions}
    return False if False in answers else None if None in answers else True


def deployed(
    context: Context, path: str, play: Node | None, build: Build, nearest: Sequence[Layer] = ()
) -> Iterator[Schedule]:
    """A group or host is looked at only if it sets a variable that was asked for."""
    project, role = layout.project_of(context, path), layout.role_of(context, path)
    uses = [Use(play, None)] if play or role is None else layout.uses_of(context, project, role)
    on_hosts = partial(_on_hosts, context, project, _reusing(build), nearest)
    setting_any = cache(lambda names: cache(partial(_may_set_any, context, names)))
    for use in uses:
        for inventory in inventories_of(context, project, use):
            schedules, asked = on_hosts(use, inventory.base)
            yield from schedules
            for hosts in inventory.kinds(setting_any(asked)) if asked else ():
                yield from on_hosts(use, hosts)[0]


def _reusing(build: Build) -> Build:
    """Most plays and hosts come to the same definitions, and so to the same jobs."""
    recent: deque[tuple[Lookups, list[Schedule]]] = deque(maxlen=_MOST_KEPT)

    def built(variables: Variables) -> list[Schedule]:
        for lookups, schedules in recent:
            if variables.agrees_with(lookups):
                return schedules
        schedules = list(build(variables))
        recent.append((dict(variables.asked), schedules))
        return schedules

    return built


def _may_set_any(context: Context, names: frozenset[str], path: str) -> bool:
    """By its look, so that the file need not be parsed."""
    source = context.source(path)
    return source is not None and any(
        source.mentions(name) and re.search(rf"{name}(?<!\w{name}){_AFTER_KEY}", source.text)
        for name in names
    )


def _on_hosts(
    context: Context, project: str, build: Build, nearest: Sequence[Layer], use: Use, hosts: Hosts
) -> tuple[list[Schedule], frozenset[str]]:
    """Also the names that they depend on."""
    zone, asked_for_zone = context.derived(
        _zone, project, use if use.play is None else Use(use.play, None), hosts
    )
    variables, of_entry = (Variables(context, use, hosts, nearest) for _ in range(2))
    is_applied = use.entry is None or runs([use.entry], of_entry) is not False
    playbook = name_of(use.play.source.path) if use.play and use.entry else ""
    route = (Span(use.entry.source, use.entry.start, use.entry.start),) if use.entry else ()
    schedules = [
        schedule._replace(
            enabled=schedule.enabled and is_applied,
            instance=": ".join(filter(None, (playbook, hosts.name, schedule.instance))),
            route=(*schedule.route, *route),
            host_zone=schedule.host_zone or zone,
        )
        for schedule in build(variables)
    ]
    return schedules, frozenset((*variables.asked, *of_entry.asked, *asked_for_zone))


def _zone(context: Context, project: str, own: Use, hosts: Hosts) -> tuple[Value | None, set[str]]:
    """From the `timezone` tasks of a play and its roles, if they agree and are sure to run."""
    asked: set[str] = set()
    zones: dict[str | None, Value | None] = {}
    for use in context.derived(layout.uses_in, project, own.play) if own.play else [own]:
        for task, module in layout.tasks_of(context, use, "timezone"):
            name = arguments_of(task, module).get("name")
            if name is None or module.key.rpartition(".")[2] != "timezone":
                continue
            variables = Variables(context, use, hosts)
            answer = runs((*trail_of(task), *filter(None, [use.entry])), variables)
            if answer is not False:
                zone = variables.value_of(name)
                zones[zone.text if zone and answer else None] = zone
            asked.update(variables.asked)
    is_settled = len(zones) == 1 and next(iter(zones)) in zone_names()
    return next(iter(zones.values())) if is_settled else None, asked


def installed(context: Context, path: str, schedules: list[Schedule]) -> list[Schedule]:
    """The jobs of a crontab or timer among a role's files, with its variables filled in."""

    def build(variables: Variables) -> Iterator[Schedule]:
        for schedule in schedules:
            span = schedule.expression.span
            if schedule.expression.text is None and "{{" in span.text:
                written = Node(*span)
                written.text = span.text
                value = variables.value_of(written)
                # A variable may stand for more of the line than we take it to.
                is_whole = value and value.text and (not schedule.crontab or is_cron(value.text))
                if value and is_whole:
                    schedule = schedule._replace(expression=value._replace(span=span, literal=()))
            yield schedule

    return list(deployed(context, path, None, build))
