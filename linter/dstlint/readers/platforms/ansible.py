"""Jobs that give each cron field a key of its own: Ansible's `cron` task and Rundeck."""

from collections.abc import Iterator, Mapping, Sequence

from dstlint.base import lazy
from dstlint.documents.nodes import Node, Trail
from dstlint.model.schedule import Retarget, Schedule, StrayZone, Value
from dstlint.readers.core.surroundings import placed
from dstlint.readers.core.values import TEMPLATED, no_references, resolve
from dstlint.readers.generic.vocabulary import ANSIBLE_MODULES
from dstlint.schedulers.table import presumed_daemons

_TIME_KEYS = (("minute",), ("hour",), ("day", "dom"), ("month",), ("weekday", "dow"))
_INLINE_ARGUMENT = lazy.regex(r"""(\w+)=(?:"([^"]*)"|'([^']*)'|((?:\{\{.*?\}\}|\S)*))""")
_TRUE = ("true", "yes", "on")


def joined(fields: Sequence[Node | str], place: Node) -> Value:
    """One expression from several nodes, or defaults where there are none."""
    values = [
        resolve(f, no_references) if isinstance(f, Node) else Value(f, place.span) for f in fields
    ]
    if not all(value and value.text for value in values):
        return Value(None, place.span, TEMPLATED)
    text = " ".join((value.text or "").replace(" ", "") for value in values if value)
    literal = tuple(value.literal[0] if value and value.literal else None for value in values)
    return Value(text, place.span, literal=literal)


def _arguments(task: Node) -> tuple[Node, Mapping[str, Node]] | None:
    module = next((task.fields[key] for key in ANSIBLE_MODULES if key in task.fields), None)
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


def ansible_tasks(trail: Trail) -> Iterator[Schedule]:
    """The jobs of a task list. A task with `env` sets a variable at the top of its crontab."""
    tasks = [(task, *found) for task in trail[-1].items if (found := _arguments(task))]

    def text(arguments: Mapping[str, Node], key: str) -> str:
        return (arguments[key].text or "") if key in arguments else ""

    def crontab(arguments: Mapping[str, Node]) -> str:
        return text(arguments, "cron_file") or text(arguments, "user") or "root"

    present = [task for task in tasks if text(task[2], "state") != "absent"]
    variables = {
        (crontab(arguments), text(arguments, "name")): resolve(value, no_references)
        for _, _, arguments in present
        if text(arguments, "env").lower() in _TRUE
        and (value := arguments.get("job") or arguments.get("value"))
    }
    for task, module, arguments in present:
        if text(arguments, "env").lower() in _TRUE or text(arguments, "special_time") == "reboot":
            continue
        place = (
            arguments.get("special_time")
            or arguments.get("hour")
            or arguments.get("minute")
            or module
        )
        if "special_time" in arguments:
            expression = joined([place], place)._replace(literal=())
            expression = expression._replace(text=expression.text and f"@{expression.text}")
        else:
            fields = [
                next((arguments[k] for k in keys if k in arguments), "*") for keys in _TIME_KEYS
            ]
            expression = joined(fields, place)
        zone, tz = (variables.get((crontab(arguments), name)) for name in ("CRON_TZ", "TZ"))
        presumed = presumed_daemons(sets_cron_tz=zone is not None)
        schedule = Schedule(
            text(arguments, "name"),
            presumed[0],
            expression,
            zone,
            enabled=text(arguments, "disabled").lower() not in _TRUE,
            retarget=Retarget.OPTION,
            presumed=presumed,
            is_crontab=True,
            sets_cron_tz=zone is not None,
            stray_zones=(StrayZone(tz, "TZ"),) if tz and tz.text else (),
            prose=(task.text_at("name"), text(arguments, "name")),
        )
        inner = (module, place) if module.fields else (module,)
        yield placed(schedule, (*trail, task, *inner), len(trail))


def rundeck_job(trail: Trail) -> Iterator[Schedule]:
    job = trail[-1]
    schedule = job.fields["schedule"]
    hour = schedule.find("time.hour")
    if hour is None:
        return
    month_day = schedule.find("dayofmonth.day")
    fields = (
        schedule.find("time.seconds") or "0",
        schedule.find("time.minute") or "0",
        hour,
        month_day or "?",
        schedule.find("month") or "*",
        "?" if month_day else schedule.find("weekday.day") or "*",
    )
    zone = job.fields.get("timeZone")
    found = Schedule(
        "",
        "quartz",
        joined(fields, hour),
        resolve(zone, no_references) if zone and zone.text else None,
        enabled=job.text_at("scheduleEnabled") != "false",
        presumed=("quartz",),
    )
    yield placed(found, (*trail, schedule, hour), len(trail) - 1)
