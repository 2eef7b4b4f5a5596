"""Defaults that another file of the repository replaces when it deploys the job.

Only a name and a place tie such a file to the job, so the instance states that as its premise.
"""

import re
from collections.abc import Iterator

from dstlint.base import lazy
from dstlint.base.paths import is_within, name_of
from dstlint.base.source import Source, Span
from dstlint.documents.comments import follows_hash
from dstlint.expressions.shapes import is_cron
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Input, InputKind, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.times.names import UTC_NAMES, zone_names

_ENDINGS = (
    *(".yaml", ".yml", ".toml", ".sh", ".env", ".param", ".params", "Makefile", "Jenkinsfile"),
    *("Dockerfile", ".example", ".sample", ".dist", ".prod", ".production", ".staging"),
)

_NOT_DEPLOYED = lazy.regex(
    r"(?:^|[/_.-])(?:dev(?:elopment|container)?|local|test(?:s|ing)?|e2e|docs?)(?:[/_.-]|$)"
)
# A file serves all that is below the folder where its path comes to one of these.
_DEPLOYING = lazy.regex(
    r"(?<![^/])(?:(?:\.\w+|deploy\w*|env\w*|param\w*|conf\w*|ci|scripts?|infra\w*|k8s|kubernetes"
    r"|helm|charts?|docker|ops|openshift)/|[^/]*$)"
)
_ASSIGNED = (
    r"""["']?(?:\s*+,?\s*+["']?(?:Parameter)?[vV]alue["']?[ \t]*+[:=]|[ \t]*+(?:=|(?P<colon>:)))"""
    r"""[ \t]*+(?:\\?["'](?P<quoted>[^"'\\\n]++)|(?P<bare>[^\s"',#][^\r\n"',#]*+))"""
)
_OF_ANY_SERVICE = Input(InputKind.ENVIRONMENT, "TZ")
_ZONE = lazy.regex(r"(?:\$\{\w+:?-)?([\w/+-]+)")


def with_given_zones(context: Context, schedules: list[Schedule]) -> Iterator[Schedule]:
    zones = filter(None, (schedule.zone or schedule.host_zone for schedule in schedules))
    names = tuple(sorted({given.name.encode() for zone in zones for given in zone.inputs}))
    for schedule in schedules:
        yield schedule
        zone = schedule.zone or schedule.host_zone
        if zone and zone.text and schedule.enabled:
            yield from (
                _instance(schedule, zone, given, span)
                for given in zone.inputs
                for span in context.derived(_zones_for, given, names)
                if span.text != zone.text and _serves(span.path, schedule.written.path)
            )


def _instance(schedule: Schedule, default: Value, given: Input, span: Span) -> Schedule:
    zone = Value(span.text, span, origins=(span, *default.origins))
    return schedule._replace(
        expression=_expression(schedule.expression, span.source),
        zone=zone if schedule.zone else None,
        host_zone=schedule.host_zone if schedule.zone else zone,
        instance=": ".join(filter(None, (schedule.instance, span.path))),
        premise=f"{span.place} sets its {given.name}",
    )


def _expression(default: Value, source: Source) -> Value:
    """The file may give the time too."""
    span = next((span for each in default.inputs for span in _values(source, each)), None)
    if span is None or default.text is None:
        return default
    text, origins = span.text.strip(), (*default.origins, span)
    is_whole = "(" in text if "(" in default.text else is_cron(text)
    if is_whole and len(default.inputs) == 1:
        return Value(text, default.span, origins=origins)
    doubt = Doubt(Why.NOT_MODELLED, f"{span.place} sets a part of its time")
    return Value(None, default.span, doubt, origins=origins)


def _serves(path: str, job: str) -> bool:
    return is_within(job, _DEPLOYING.split(path, 1)[0].rstrip("/"))


def _zones_for(context: Context, given: Input, names: tuple[bytes, ...]) -> list[Span]:
    """One search serves all the names."""
    endings = (*_ENDINGS, ".json") if given.kind is InputKind.PARAMETER else _ENDINGS
    paths = context.files_holding(endings, names)
    sources = filter(None, (context.source(path) for path in paths if _may_give(path, given)))
    values = (span for source in sources for span in _values(source, given))
    zones = {(zone.path, zone.text): zone for zone in map(_zone_in, values) if zone}
    return list(zones.values())


def _zone_in(value: Span) -> Span | None:
    word = _ZONE.match(value.source.text, value.start, value.end)
    is_zone = word and word[1] in zone_names() and word[1] not in UTC_NAMES
    return Span(value.source, *word.span(1)) if word and is_zone else None


def _may_give(path: str, given: Input) -> bool:
    if given.kind is InputKind.INTERPOLATED or given == _OF_ANY_SERVICE:
        is_fitting = ".env" in name_of(path)
    else:
        is_fitting = not (given.kind is InputKind.ENVIRONMENT and path.startswith(".github/"))
    return is_fitting and not _NOT_DEPLOYED.search(path)


def _values(source: Source, given: Input) -> Iterator[Span]:
    if not source.mentions(given.name):
        return
    lead = (
        r"""(?:TF_VAR_|-var[ =]["']?)"""
        if given.kind is InputKind.TERRAFORM
        else r"(?<![\w$.-])(?<!\$\{)"
    )
    # In a template, a property may have the name of another's parameter.
    is_of_parameters = source.mentions("arameter") and (
        source.mentions("::Stack") or not source.mentions("AWS::")
    )
    for match in re.finditer(lead + re.escape(given.name) + _ASSIGNED, source.text):
        span = Span(source, *match.span("quoted" if match["quoted"] else "bare"))
        is_property = given.kind is InputKind.PARAMETER and match["colon"] and not is_of_parameters
        if not (is_property or follows_hash(source, match.start())):
            yield span
