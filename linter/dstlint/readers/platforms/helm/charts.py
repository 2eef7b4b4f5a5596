"""The jobs of a chart's templates, one for each set of values that gives another."""

from collections import defaultdict
from typing import NamedTuple

from dstlint.base.paths import name_of
from dstlint.base.source import Source
from dstlint.documents import go_template
from dstlint.documents.nodes import Node
from dstlint.documents.templates import MASK
from dstlint.model.doubts import TEMPLATED, Why
from dstlint.model.schedule import Reading, Schedule, Value, ZoneSlot
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import RESOURCE
from dstlint.readers.core.values import Unresolved
from dstlint.readers.evaluation.data import made, mapped, unknown
from dstlint.readers.generic.walk import read_yaml, walk
from dstlint.readers.platforms.helm import paths
from dstlint.readers.platforms.helm.functions import KUBERNETES_VERSION
from dstlint.readers.platforms.helm.helpers import Helpers, defined_names
from dstlint.readers.platforms.helm.mentions import mentions_of
from dstlint.readers.platforms.helm.pods import may_bear_on_jobs, without_pods
from dstlint.readers.platforms.helm.reading_back import read_back
from dstlint.readers.platforms.helm.releases import Release, manifest_of, releases, values_of
from dstlint.readers.platforms.helm.rendering import Body, Jump, Renderer, signs_in
from dstlint.readers.platforms.helm.values import Read, Watch, touched


class _Outcome(NamedTuple):
    schedules: list[Schedule]
    reached: set[Node]  # the stretches of text that some release prints
    is_whole: bool = True


def read(context: Context, source: Source) -> Reading:
    chart = paths.chart_of_template(context, source.path) or ""
    is_helper = name_of(source.path).startswith("_")
    users = _users_of_helper(context, chart, source) if is_helper else [(chart, source.path)]
    outcomes = [context.derived(_rendered, *user) for user in users]
    schedules = [schedule for outcome in outcomes for schedule in outcome.schedules]
    is_whole = all(outcome.is_whole for outcome in outcomes)
    # What stands in the template and came out of no rendering must not vanish.
    written = read_yaml(context, source)
    lines = {s.written.line for s in schedules if s.written.source is source}
    reached = [node for outcome in outcomes for node in outcome.reached if node.source is source]
    for schedule in written.schedules:
        entry = schedule.placement.entry or schedule.written
        if lines.isdisjoint(range(entry.line, source.line_number(entry.end) + 1)):
            is_off = (
                is_whole
                and not is_helper
                and not any(n.start <= entry.start < n.end for n in reached)
            )
            schedules.append(
                schedule._replace(enabled=False, doubt=None) if is_off else _unrendered(schedule)
            )
    is_read = is_whole and (outcomes or source.path.endswith(".tpl"))
    return Reading(source, schedules, [] if is_read else written.flaws)


def _unrendered(schedule: Schedule) -> Schedule:
    """Its zone and its policy may come from the parts that were not rendered."""
    if schedule.crontab or schedule.zone:
        return schedule
    return schedule.with_runner(is_unseen=True)._replace(unset_concurrency=None)


def _users_of_helper(context: Context, chart: str, source: Source) -> list[tuple[str, str]]:
    if not any(signs_in(text)[1] for text in source.parsed(defined_names).values()):
        return []
    return [
        (user, path)
        for user in paths.family(context, chart, upward=True)
        for path in context.derived(_including_schedules, user)
    ]


def _including_schedules(context: Context, chart: str) -> list[str]:
    helpers = context.derived(Helpers, chart)
    templates = (
        p for p in context.derived(paths.templates_of, chart) if not name_of(p).startswith("_")
    )
    sources = filter(None, map(context.source, templates))
    return [
        s.path
        for s in sources
        if s.path.endswith((".yaml", ".yml", ".tpl")) and helpers.signs(s.text)[1]
    ]


def _by_base(
    context: Context, chart: str
) -> dict[int, tuple[Node, dict[Read, list[Release]], list[Release]]]:
    """For each release that is a base: its values, and its variants by what they change.

    The last list has the variants that differ whatever a template reads.
    """
    found: dict[int, tuple[Node, dict[Read, list[Release]], list[Release]]] = {}
    every = context.derived(releases, chart, ())
    bases = {id(release.base) for release in every}
    for release in every:
        if base := release.base:
            if id(base) not in found:
                found[id(base)] = values_of(base), defaultdict(list), []
            values, by_read, always = found[id(base)]
            is_other = (
                id(release) in bases
                or release.doubt
                or base.is_partial
                or release.is_enabled != base.is_enabled
            )
            if is_other:
                always.append(release)
            for key in () if is_other else touched(values, release.layer):
                by_read[key].append(release)
    return found


def _rendered(context: Context, chart: str, path: str) -> _Outcome:
    source = context.source(path)
    template = source.parsed(go_template.parse) if source else None
    if source is None or template is None:
        return _Outcome([], set(), is_whole=False)
    brief = source.parsed(without_pods)
    if brief and not context.derived(_pods_may_matter, chart):
        outcome = _in_every_release(context, chart, source, brief)
        if outcome.is_whole:
            return outcome
    return _in_every_release(context, chart, source, template.body)


def _pods_may_matter(context: Context, chart: str) -> bool:
    helpers = context.derived(Helpers, chart)
    routes = {span.source for each in context.derived(releases, chart, ()) for span in each.route}
    return any(source.parsed(may_bear_on_jobs) for source in (*routes, *helpers.sources))


def _in_every_release(context: Context, chart: str, source: Source, body: Body) -> _Outcome:
    """A variant is rendered only if it changes something that its base has read."""
    variants, pending = context.derived(_by_base, chart), context.derived(releases, chart, ())[:1]
    outcomes = []
    for release in pending:
        values, by_read, always = variants.get(id(release)) or (values_of(release), {}, [])
        watch = Watch()
        if not release.is_partial:
            outcomes.append(
                _release(context, chart, source, body, release, watch.over(values), watch)
            )
        changing = {id(each): each for key in watch.reads for each in by_read.get(key, ())}
        pending += sorted((*always, *changing.values()), key=lambda each: each.name)
    schedules = [schedule for outcome in outcomes for schedule in outcome.schedules]
    # Defaults that lack a value which other releases give are never installed alone.
    given = {s.written for s in schedules if s.expression.text and s.instance}
    return _Outcome(
        [s for s in schedules if s.instance or s.written not in given or not _lacks_value(s)],
        set().union(*(outcome.reached for outcome in outcomes)),
        all(outcome.is_whole for outcome in outcomes),
    )


def _lacks_value(schedule: Schedule) -> bool:
    doubt = schedule.expression.doubt
    return doubt is not None and doubt.why is Why.NO_VALUE


def _release(
    context: Context,
    chart: str,
    source: Source,
    body: Body,
    release: Release,
    values: Node,
    watch: Watch,
) -> _Outcome:
    helpers = context.derived(Helpers, chart)
    renderer, at = Renderer(helpers.body, helpers.signs_of_body), Node(source, 0, 0)
    try:
        main = renderer.render(body, _top(context.derived(manifest_of, chart), values, at), at)
        texts = [
            (main, True),
            *((text, True) for text in renderer.possible),
            *((text, False) for text in renderer.switched_off),
        ]
        documents = [
            (read_back(text), is_on)
            for text, is_on in texts
            if signs_in(text.text or "")[1] or "*" in (text.text or "")
        ]
        jobs = [
            (job, is_on)
            for (roots, _), is_on in documents
            for root in roots
            for job in walk(context, (root,), RESOURCE)
        ]
    except (Unresolved, RecursionError, Jump, ValueError):
        return _Outcome([], set(), is_whole=False)
    templates = context.derived(_own_templates, chart)
    schedules = [
        _of_release(found._replace(route=(source.top,)), release, watch, templates)._replace(
            enabled=found.enabled and is_on and release.is_enabled
        )
        for found, is_on in jobs
        if not found.crontab
    ]
    return _Outcome(
        schedules, renderer.reached, all(is_whole for (_, is_whole), is_on in documents if is_on)
    )


def _own_templates(context: Context, chart: str) -> tuple[str, ...]:
    return tuple(paths.templates_below(context, chart))


def _top(manifest: Node, values: Node, at: Node) -> Node:
    major, minor, patch = KUBERNETES_VERSION
    version = f"v{major}.{minor}.{patch}"
    cluster = {"Version": version, "GitVersion": version, "Major": str(major), "Minor": str(minor)}
    chart = {
        key[:1].upper() + key[1:]: made(node.text, at) for key, node in manifest.fields.items()
    }
    return mapped(
        {
            "Values": values,
            "Chart": mapped(chart, at),
            "Capabilities": mapped({"KubeVersion": made({**cluster}, at), MASK: unknown(at)}, at),
            **{
                name: unknown(at, TEMPLATED)
                for name in ("Release", "Template", "Files", "Subcharts")
            },
        },
        at,
    )


def _of_release(
    schedule: Schedule, release: Release, watch: Watch, templates: tuple[str, ...]
) -> Schedule:
    def mentioned(value: Value) -> Value:
        keys = filter(None, (watch.paths.get(origin.ending) for origin in value.origins))
        return value._replace(mentions=tuple(mentions_of(path, templates) for path in keys))

    own = watch.paths.get(schedule.expression.span.ending, ())
    if schedule.zone is None and own and (key := watch.missing_zones.get(own[:-1])):
        schedule = schedule.with_placement(zone_slot=ZoneSlot(key, schedule.placement.entry))
    elif schedule.zone is None and watch.missing_zones:
        path, key = next(iter(watch.missing_zones.items()))
        schedule = schedule.with_placement(zone_slot=ZoneSlot(".".join((*path, key))))
    if release.is_presumed and not schedule.is_loose:
        schedule = schedule.with_runner(presumed=(schedule.runner.scheduler,))
    named = (key for key in reversed(own) if not key.isdigit())
    return schedule._replace(
        name=schedule.name or next(named, ""),
        expression=mentioned(schedule.expression),
        zone=schedule.zone and mentioned(schedule.zone),
        instance=release.name,
        route=(*schedule.route, *release.route),
        doubt=release.doubt or schedule.doubt,
    )
