"""The zone of the Rails application that holds a file."""

import re
from collections.abc import Collection, Iterator

from dstlint.base import lazy
from dstlint.base.paths import folders_above, join
from dstlint.base.source import Span
from dstlint.model.schedule import Input, InputKind, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.schedulers.clocks import Clock
from dstlint.times.rails_names import rails_zone

_IN_ORDER = ("config/application.rb", "config/environments/production.rb")
_SETTING = lazy.regex(
    r"(?m)^[^#\n]*?(?:config\.(solid_queue\.)?time_zone|Time\.zone_default) *= *([^#\n]*[^#\s])"
)
# A literal, alone or as the default of an environment variable.
_ZONE = lazy.regex(
    r"""(?:ENV(?:\.fetch\(["']\w+["'](?:, *|\) *\{ *)|\[["']\w+["']](?:\.presence)? *\|\| *))?"""
    r"""(["'])([^"'#]+)\1(?:\.freeze)? *[)}]?"""
)


def application_of(context: Context, path: str) -> str | None:
    tops = (
        f for f in folders_above(path) if "application.rb" in context.names_in(join(f, "config"))
    )
    return next(tops, None)


def with_zone(context: Context, schedule: Schedule) -> Schedule:
    """Rails' own default is UTC, whatever the host's zone."""
    application = application_of(context, schedule.written.path)
    if application is None:
        return schedule
    zones = context.derived(_zones, application)
    own = zones.get("solid_queue.") if schedule.runner.scheduler == "solid-queue" else None
    return schedule.with_runner(clock=Clock.CLUSTER)._replace(host_zone=own or zones.get(""))


def _zones(context: Context, application: str) -> dict[str, Value]:
    found: dict[str, Value] = {}
    for path in _IN_ORDER:
        own: dict[str, Value] = {}
        for owner, zone in _settings(context, join(application, path)):
            # Two in one file stand in the branches of a condition.
            own[owner] = zone if own.get(owner, zone).text == zone.text else Value(None, zone.span)
        found.update(own)
    folder = join(application, "config/initializers")
    for name in sorted(context.names_in(folder)):  # which may run too late to have any effect
        for owner, zone in _settings(context, join(folder, name)) if name.endswith(".rb") else ():
            is_same = owner in found and found[owner].text == zone.text
            found[owner] = zone if owner or is_same else Value(None, zone.span)
    return found


def _settings(context: Context, path: str) -> Iterator[tuple[str, Value]]:
    source = context.source(path)
    if source and source.mentions("zone"):
        for setting in _SETTING.finditer(source.text):
            literal = _ZONE.fullmatch(setting[2])
            span = Span(source, *setting.span(2))
            names = re.findall(r"""ENV[^"']*["'](\w+)""", setting[2])
            inputs = tuple(Input(InputKind.ENVIRONMENT, name) for name in names)
            zone = rails_zone(literal[2]) if literal else None
            yield setting[1] or "", Value(zone, span, inputs=inputs)


def users(context: Context, path: str) -> Collection[str]:
    application = application_of(context, path)
    paths = [] if application is None else context.files_under(join(application, "config"))
    return [each for each in paths if ".yml" in each or ".yaml" in each]
