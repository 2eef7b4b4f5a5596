"""The YAML and JSON files that a ConfigMap or the like carries."""

import re

from dstlint.base.source import Span
from dstlint.documents.nodes import Trail
from dstlint.documents.parsers import BLOCK_HEADER, yaml_in
from dstlint.model.doubts import Doubt, Why
from dstlint.model.schedule import Runner, Schedule, Value
from dstlint.readers.core.context import Context
from dstlint.readers.core.scene import INPUTS, Scene
from dstlint.readers.generic import prefilter
from dstlint.readers.generic.vocabulary import is_values_file
from dstlint.readers.generic.walk import walk

_LARGE = 10_000
_SIEVE = prefilter.yaml(())
_SCHEDULE_LINE = r"""(?im)^[ \t-]*["']?[\w-]*(?:schedule|cron)["']?:[ \t]*([^\s#].*)"""


def read(context: Context, trail: Trail, scene: Scene) -> list[Schedule] | None:
    node, name = trail[-1], trail[-1].key
    is_data = len(trail) > 2 and trail[-3].text_at("kind") in ("ConfigMap", "Secret")
    is_file = name.endswith((".yaml", ".yml", ".json")) or (is_data and "." not in name)
    if not (is_file and BLOCK_HEADER.match(node.span.text)):
        return None
    written = node.span.text.encode(errors="replace")
    if len(written) > _LARGE and not _SIEVE(name, written):  # such as a dashboard
        return None
    roots, holes = yaml_in(node)
    if holes and "." in name:
        doubt = Doubt(Why.UNREADABLE, f"{name} is not valid YAML as it stands")
        return [
            Schedule(name, Runner("unknown"), Value(None, span, doubt), is_loose=True)
            for line in re.finditer(_SCHEDULE_LINE, node.span.text)
            for span in [Span(node.source, *(node.start + at for at in line.span(1)))]
        ]
    inner = (
        INPUTS if is_values_file(name) else Scene(seconds_first="spring" * ("application" in name))
    )
    inner = inner._replace(expand=scene.expand, cluster=scene.cluster)
    return [schedule for root in roots for schedule in walk(context, (root,), inner)] or None
