"""Readers find the schedules in a file. They know formats, and nothing about time."""

from dstlint.base.errors import LeavesTree, Unreadable
from dstlint.base.source import Source, Span
from dstlint.engine import directives
from dstlint.model.schedule import Flaw, Reading
from dstlint.readers.core.context import Context
from dstlint.readers.core.kinds import Kind
from dstlint.readers.generic import prefilter
from dstlint.readers.platforms.helm import paths as helm_paths


def read(context: Context, path: str, kind: Kind) -> Reading | None:
    """None where the file is gone or plainly holds no schedule."""
    try:
        data = context.tree.read(path)
        if context.prefilters and not _may_hold_schedules(context, path, kind, data):
            return None
        reading = _read_source(context, Source(path, data), kind)
    except FileNotFoundError:
        return None
    except Unreadable as error:
        source = Source(path, b"")
        is_doubtful = isinstance(error, LeavesTree) or not prefilter.is_promising(path, kind)
        flaw = Flaw("skipped" if is_doubtful else "unreadable", Span(source, 0, 0), str(error))
        return directives.attach(Reading(source, [], [flaw]), context.settings)
    if not reading.schedules and not (
        reading.flaws and prefilter.seems_to_hold_schedules(path, kind, data)
    ):
        return None
    return directives.attach(reading, context.settings)


def is_worth_reading(context: Context, path: str, kind: Kind) -> bool:
    """False only where `read` would give None."""
    try:
        return _may_hold_schedules(context, path, kind, context.tree.read(path))
    except (FileNotFoundError, Unreadable):
        return True


def _may_hold_schedules(context: Context, path: str, kind: Kind, data: bytes) -> bool:
    return prefilter.seems_to_hold_schedules(path, kind, data) or (
        kind is Kind.YAML and helm_paths.is_chart_values(context, path)
    )


def _read_source(context: Context, source: Source, kind: Kind) -> Reading:
    # Parsers are imported on first use: a hook run on one crontab should not load the others.
    if "\n" not in source.text and "\r" in source.text.rstrip() and not source.is_json:
        raise Unreadable("its lines end with a bare carriage return; save it with LF line ends")
    if kind is Kind.YAML_OR_JSON:
        kind = Kind.JSON if source.is_json else Kind.YAML
    match kind:
        case Kind.CRONTAB:
            from dstlint.readers.platforms.crontab import lines as crontab

            return crontab.read(context, source)
        case Kind.TIMER:
            from dstlint.readers.platforms import systemd

            return systemd.read(source)
        case Kind.HCL:
            from dstlint.readers.platforms.terraform import resources as terraform

            return terraform.read(context, source)
        case Kind.YAML if helm_paths.belongs_to_chart(context, source.path):
            from dstlint.readers.platforms.helm import charts as helm

            return helm.read(context, source)
    from dstlint.readers.generic import walk as structured

    return structured.read(context, source, structured.parse(source, kind))


def companions(context: Context, path: str, kind: Kind) -> list[str]:
    """The files whose schedules may depend on this one."""
    if kind is Kind.HCL:
        return context.module_files(path.rpartition("/")[0])
    return helm_paths.chart_files(context, path) if kind is Kind.YAML else []
