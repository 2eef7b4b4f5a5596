"""Auditing checkouts apart: each has its own settings, and can have a process of its own."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dstlint.base.paths import Root, checkout_of, name_of, real_path
from dstlint.cli.outputs import refuse_input
from dstlint.cli.surveys import survey
from dstlint.engine.reading import Progress
from dstlint.engine.selection import locate
from dstlint.inquiry.audit import impacts
from dstlint.inquiry.audit.records import Audit
from dstlint.readers.registry import readers_for
from dstlint.settings.values import Settings
from dstlint.times.units import Window
from dstlint.times.zones import TZDATA


class Request(NamedTuple):
    options: dict[str, object]
    window: Window
    office: str | None
    with_history: bool
    output: str | None


def grouped(paths: list[str], options: Mapping[str, object]) -> list[list[str]]:
    groups: dict[tuple[Root, str], list[str]] = {}
    for path in (each for given in paths for each in _checkouts_in(given)):
        root, _, home = _locate(path, options)
        groups.setdefault((root, home), []).append(path)
    return list(groups.values())


def audit_of(request: Request, paths: list[str], progress: Progress = iter) -> Audit:
    place = _locate(paths[0], request.options)
    report = survey(paths, *place, request.window, impacts.RULES, progress)
    if request.output:
        refuse_input(request.output, report)
    office = TZDATA.require(request.office) if request.office else None
    return impacts.audit(report, office, with_history=request.with_history)


def _locate(path: str, options: Mapping[str, object]) -> tuple[Root, Settings, str]:
    return locate([path], options, start=real_path(path) if os.path.isdir(path) else None)


def _checkouts_in(path: str) -> Iterator[str]:
    """A folder that only collects checkouts stands for each of them."""
    is_loose = os.path.isdir(path) and checkout_of(real_path(path)) is None
    names = sorted(os.listdir(path)) if is_loose and os.access(path, os.R_OK) else []
    inner = [os.path.join(path, name) for name in names]
    folders = list(filter(os.path.isdir, inner))
    if folders and all(os.path.exists(os.path.join(folder, ".git")) for folder in folders):
        yield from folders
        yield from (file for file in inner if file not in folders and readers_for(name_of(file)))
    else:
        yield path
