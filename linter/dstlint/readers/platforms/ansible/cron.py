"""Ansible's `cron` task."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain

from dstlint.documents.nodes import Node, Trail
from dstlint.documents.parsers import body_of
from dstlint.model.doubts import COMPUTED
from dstlint.model.schedule import (
    Crontab,
    Retarget,
    Runner,
    Schedule,
    StrayZone,
    Value,
    presumed_daemons,
)
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import history, value_of
from dstlint.readers.core.fields import joined
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import setting_of
from dstlint.readers.evaluation.data import is_null, is_unknown, made, mapped, member, unknown
from dstlint.readers.platforms.ansible import layout, tasks, ways
from dstlint.readers.platforms.ansible.deployments import deployed
from dstlint.readers.platforms.ansible.jinja import RANDOM, TRUE
from dstlint.readers.platforms.ansible.variables import Variables

_MODULES = ("cron", "ansible.builtin.cron", "ansible.legacy.cron")
_TIME_KEYS = (("minute",), ("hour",), ("day", "dom"), ("month",), ("weekday", "dow"))
_BEARING_KEYS = ("special_time", "env", "disabled", "state", *chain(*_TIME_KEYS))
_DEFAULTS = "its defaults"
Arguments = Mapping[str, Node]


def _cron_task(task: Node) -> tuple[Node, Arguments] | None:
    module = next((task.fields[key] for key in _MODULES if key in task.fields), None)
    arguments = tasks.arguments_of(task, module) if module else {}
    is_task = arguments.keys() & {"job", "value", "state"} and "schedule" not in arguments
    return (module, arguments) if module and is_task else None


def _text(arguments: Arguments, key: str) -> str:
    return (value_of(arguments[key]).text or "") if key in arguments else ""


def _crontab(arguments: Arguments) -> str:
    return _text(arguments, "cron_file") or _text(arguments, "user") or "root"


def _is_no_job(arguments: Arguments) -> bool:
    return _text(arguments, "env").lower() in TRUE or _text(arguments, "special_time") == "reboot"


def _environment(_: Context, listed: Node) -> dict[tuple[str, str], Node]:
    """A task with `env` sets a variable at the top of its crontab."""
    return {
        (_crontab(arguments), _text(arguments, "name")): value
        for _, arguments in filter(None, map(_cron_task, listed.items))
        if _text(arguments, "env").lower() in TRUE
        and _text(arguments, "state") != "absent"
        and (value := arguments.get("job") or arguments.get("value"))
    }


def read(context: Context, trail: Trail, _: Scene) -> list[Schedule] | None:
    found = _cron_task(trail[-1]) if len(trail) > 1 and trail[-2].items else None
    if found is None:
        return None
    if _text(found[1], "state") == "absent" or _is_no_job(found[1]):
        return []
    to_job = ways.ways_to(context, layout.project_of(context, trail[0].source.path), trail)
    return list(deployed(context, to_job, partial(_jobs, context, trail, *found)))


def _jobs(
    context: Context, trail: Trail, module: Node, written: Arguments, variables: Variables
) -> Iterator[Schedule]:
    task = trail[-1]
    looping = variables.looping[-1] if variables.looping else task
    items = list(_items(looping, variables))
    has_items = bool(items)
    found: list[Schedule] = []
    for label, item in items or [("", unknown(task))]:
        variables.items[tasks.loop_variable(looping)] = item
        bound = {
            k: variables.jinja.bound(written[k], variables) for k in _BEARING_KEYS if k in written
        }
        given = {key: node for key, node in bound.items() if not is_null(value_of(node))}
        if _is_no_job(given):
            continue
        environment = context.derived(_environment, trail[-2])
        zone, tz = (
            variables.value_of(node) if node else None
            for node in (environment.get((_crontab(written), name)) for name in ("CRON_TZ", "TZ"))
        )
        is_on = has_items and variables.undecided(start=-1) is not None
        schedule = _schedule(trail, module, written, given, zone, tz)
        if label != _DEFAULTS or schedule.expression.text:
            found.append(schedule._replace(enabled=schedule.enabled and is_on, instance=label))
    return iter(found)


def _items(task: Node, variables: Variables) -> Iterator[tuple[str, Node]]:
    """Where the list is not in the repository, an item that sets nothing stands beside the rest."""
    loop = tasks.loop_of(task)
    if loop is None:
        yield "", unknown(task)
        return
    key, items = loop.key, variables.jinja.evaluate(loop, variables)
    if key == "with_items" and len(items.items) == 1 and not items.tag:  # it flattens
        inner = value_of(items.items[0])
        items = inner if inner.items or (is_unknown(inner) and history(inner).is_absent) else items
    if is_unknown(items) or key not in ("loop", "with_items", "with_list", "with_dict"):
        yield "", unknown(task, history(items).doubt or COMPUTED, [items])
        yield _DEFAULTS, mapped({}, task)
        return
    for name, node in items.fields.items():
        value = member(items, node, is_chosen=True)
        yield name, mapped({"key": made(name, node), "value": value}, node)
    for number, node in enumerate(items.items, 1):
        item = member(items, node, is_chosen=True)
        yield item.text_at("name") or item.text or f"item {number}", item


def _schedule(
    trail: Trail,
    module: Node,
    written: Arguments,
    given: Arguments,
    zone: Value | None,
    tz: Value | None,
) -> Schedule:
    telling = ("special_time", "hour", "minute")
    place = next((written[key] for key in telling if key in written), module)
    settings = (setting_of(given[key]) for key in telling if key in given)
    setting = next(filter(None, settings), None)
    is_random = "minute" in given and history(value_of(given["minute"])).doubt == RANDOM
    if "special_time" in given:
        expression = joined([given["special_time"]], setting or place)._replace(literal=())
        expression = expression._replace(text=expression.text and f"@{expression.text}")
    else:
        fields = [next((given[k] for k in keys if k in given), "*") for keys in _TIME_KEYS]
        expression = joined(["H", *fields[1:]] if is_random else fields, setting or place)
    presumed = presumed_daemons(needs_cronie=zone is not None)
    schedule = Schedule(
        _text(written, "name"),
        Runner(presumed[0], Retarget.OPTION, presumed),
        expression,
        zone,
        enabled=_text(given, "disabled").lower() not in TRUE and _text(given, "state") != "absent",
        crontab=Crontab(sets_cron_tz=zone is not None),
        command=body_of(written["job"]) if "job" in written else None,
        has_random_minute=is_random,
        stray_zones=(StrayZone(tz, "TZ"),) if tz and tz.text else (),
        prose=(trail[-1].text_at("name"), _text(written, "name")),
    )
    inner = (module, place) if module.fields else (module,)
    return placed(schedule, (*trail, *inner), len(trail) - 1, setting)
