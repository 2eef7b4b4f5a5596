"""Ansible's `cron` task."""

from collections.abc import Mapping
from functools import partial

from dstlint.base import lazy
from dstlint.documents.nodes import Node, Trail
from dstlint.model.schedule import Crontab, Retarget, Runner, Schedule, StrayZone, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.fields import joined
from dstlint.readers.core.scene import Scene
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import no_references, resolve
from dstlint.schedulers.table import presumed_daemons

_MODULES = ("cron", "ansible.builtin.cron", "ansible.legacy.cron")
_TIME_KEYS = (("minute",), ("hour",), ("day", "dom"), ("month",), ("weekday", "dow"))
_INLINE_ARGUMENT = lazy.regex(r"""(\w+)=(?:"([^"]*)"|'([^']*)'|((?:\{\{.*?\}\}|\S)*))""")
_TRUE = ("true", "yes", "y", "on", "1", "t")  # more than YAML has


def _arguments(task: Node) -> tuple[Node, Mapping[str, Node]] | None:
    module = next((task.fields[key] for key in _MODULES if key in task.fields), None)
    if module is None:
        return None
    arguments = dict(module.fields)
    for match in _INLINE_ARGUMENT.finditer(
        module.source.text, module.start, module.end if module.text else 0
    ):
        node = arguments[match[1]] = Node(module.source, *match.span(match.lastindex or 0))
        node.text = node.span.text
    if "args" in task.fields:
        arguments.update(task.fields["args"].fields)
    is_task = arguments.keys() & {"job", "value", "state"} and "schedule" not in arguments
    return (module, arguments) if is_task else None


def _text(arguments: Mapping[str, Node], key: str) -> str:
    return (arguments[key].text or "") if key in arguments else ""


def _crontab(arguments: Mapping[str, Node]) -> str:
    return _text(arguments, "cron_file") or _text(arguments, "user") or "root"


def _variables(_: Context, tasks: Node) -> dict[tuple[str, str], Value | None]:
    """A task with `env` sets a variable at the top of its crontab."""
    return {
        (_crontab(arguments), _text(arguments, "name")): resolve(value, no_references)
        for _, arguments in filter(None, map(_arguments, tasks.items))
        if _text(arguments, "env").lower() in _TRUE
        and _text(arguments, "state") != "absent"
        and (value := arguments.get("job") or arguments.get("value"))
    }


def read(context: Context, trail: Trail, _: Scene) -> list[Schedule] | None:
    task = trail[-1]
    found = _arguments(task) if len(trail) > 1 and trail[-2].items else None
    if found is None:
        return None
    module, arguments = found
    text = partial(_text, arguments)
    if (
        text("state") == "absent"
        or text("env").lower() in _TRUE
        or text("special_time") == "reboot"
    ):
        return []
    place = (
        arguments.get("special_time") or arguments.get("hour") or arguments.get("minute") or module
    )
    if "special_time" in arguments:
        expression = joined([place], place)._replace(literal=())
        expression = expression._replace(text=expression.text and f"@{expression.text}")
    else:
        fields = [next((arguments[k] for k in keys if k in arguments), "*") for keys in _TIME_KEYS]
        expression = joined(fields, place)
    variables = context.derived(_variables, trail[-2])
    zone, tz = (variables.get((_crontab(arguments), name)) for name in ("CRON_TZ", "TZ"))
    presumed = presumed_daemons(sets_cron_tz=zone is not None)
    schedule = Schedule(
        text("name"),
        Runner(presumed[0], Retarget.OPTION, presumed),
        expression,
        zone,
        enabled=text("disabled").lower() not in _TRUE,
        crontab=Crontab(sets_cron_tz=zone is not None),
        stray_zones=(StrayZone(tz, "TZ"),) if tz and tz.text else (),
        prose=(task.text_at("name"), text("name")),
    )
    inner = (module, place) if module.fields else (module,)
    return [placed(schedule, (*trail, *inner), len(trail) - 1)]
