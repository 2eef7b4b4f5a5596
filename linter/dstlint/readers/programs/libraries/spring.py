"""Spring's `@Scheduled`, with the properties that it names."""

import re
from collections.abc import Iterator

from dstlint.base import limits
from dstlint.base.paths import name_of, nearest
from dstlint.documents import parsers
from dstlint.documents.nodes import Node
from dstlint.model.doubts import AT_RUN_TIME, Doubt, Why
from dstlint.model.schedule import Input, InputKind, Schedule
from dstlint.readers.core.context import Context
from dstlint.readers.core.derived import Step, through, value_of
from dstlint.readers.evaluation.data import made, unknown
from dstlint.readers.programs.expressions import interval_of, value_at
from dstlint.readers.programs.program import Program
from dstlint.readers.programs.sites import Site
from dstlint.readers.programs.skipping import is_set_aside

_SETTINGS = r"application[\w.-]*\.(?:ya?ml|properties)"
_INNERMOST = r"\$\{([^{}:]*)(?::([^{}]*))?\}"


def read(program: Program) -> Iterator[Schedule]:
    return program.at_calls("Scheduled", _job)


def _job(site: Site) -> Iterator[Schedule]:
    if not site.is_of(r"^org\.springframework|^Scheduled$"):
        return
    paths = ("cron", "zone", "fixedRate|fixedDelay|fixedRateString|fixedDelayString")
    cron, zone, every = (
        _filled(site, node) if (node := site.get(each)) else None for each in paths
    )
    if cron:
        when = value_at(cron)
        is_on = when.text != "-"
        yield site.job(
            "spring",
            when if is_on else when._replace(text=None, doubt=AT_RUN_TIME),
            zone,
            "zone",
            enabled=is_on,
        )
    elif every:
        text, unit = value_of(every).text or "", float(site.text("timeUnit") or 0.001)
        number = made(int(text), every, [every]) if re.fullmatch(r"[0-9]{1,18}", text) else every
        yield site.job("spring", interval_of(number, unit), is_interval=True)


def _filled(site: Site, node: Node) -> Node:
    value = value_of(node)
    text, used = value.text or "", [value]
    if value.tag or not re.search(r"[$#]\{", text):
        return node
    properties = site.folding.context.derived(_properties, site.written.source.path)
    for _ in range(limits.REFERENCE_STEPS):
        reference = re.search(_INNERMOST, text)
        if reference is None or len(text) > limits.EXPRESSION_CHARS:
            break
        found = _in_profile(
            site, properties.get(_relaxed(reference[1]), {}), reference[2] is not None
        )
        if found is None and reference[2] is None:
            return unknown(
                node, Doubt(Why.NO_VALUE, f"the property {reference[1]} has no value"), used
            )
        # The environment outranks the files.
        given = Input(
            InputKind.ENVIRONMENT, reference[1].upper().replace(".", "_").replace("-", "")
        )
        used.append(through(found or value, Step(found or value, input=given)))
        text = text.replace(reference[0], (found.text or "") if found else reference[2])
    return unknown(node, AT_RUN_TIME, used) if "{" in text else made(text, node, used)


def _in_profile(site: Site, values: dict[str, Node], has_default: bool) -> Node | None:
    """Each profile that sets it is a world."""
    profiles = [name for name in values if name]
    for name in profiles:
        is_last_resort = name == profiles[-1] and "" not in values and not has_default
        if site.folding.world.holds("the profile", name) or is_last_resort:
            return values[name]
    return values.get("")


def _relaxed(name: str) -> str:
    return re.sub(r"[-_\0]", "", name.lower())


def _properties(context: Context, path: str) -> dict[str, dict[str, Node]]:
    """Each with its value in each profile; the default profile has no name."""
    found: dict[str, dict[str, Node]] = {}
    paths = nearest((p for p in context.files_named(_SETTINGS) if not is_set_aside(p)), path)
    for source in filter(None, map(context.source, paths)):
        is_yaml = not source.path.endswith(".properties")
        for root in parsers.objects_in(source) if is_yaml else parsers.properties(source).roots:
            named = root.text_at("spring.config.activate.on-profile|spring.profiles")
            profile = named or name_of(source.path).rpartition(".")[0].partition("-")[2]
            for name, node in _flattened(root, "", [limits.EVALUATION_STEPS]):
                found.setdefault(_relaxed(name), {})[profile] = node
    return found


def _flattened(node: Node, name: str, budget: list[int]) -> Iterator[tuple[str, Node]]:
    budget[0] -= 1
    if node.text is not None:
        yield name[1:], node
    for key, field in node.fields.items() if budget[0] > 0 else ():
        yield from _flattened(field, f"{name}.{key}", budget)
