"""Nomad's periodic jobs."""

from collections.abc import Iterator

from dstlint.documents.nodes import Node
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.values import no_references

_PERIODIC = Layout(
    "nomad",
    "job.*",
    "periodic.crons|periodic.cron",
    "periodic.time_zone",
    off=("periodic.enabled=false",),
    concurrency="periodic.prohibit_overlap",
    concurrency_advice="prohibit_overlap = true (or false if that is meant)",
)


def periodic_jobs(root: Node) -> Iterator[Schedule]:
    return layouts.read((_PERIODIC,), (root,), no_references)
