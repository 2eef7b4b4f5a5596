"""`kustomize build`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from oracles import Rendered, jobs_in, output_of

_NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")


def build(folder: Path) -> list[Rendered] | None:
    text = output_of("kustomize", "build", "--load-restrictor=LoadRestrictionsNone", folder=folder)
    return None if text is None else list(jobs_in(text))


def renderings(top: Path) -> Iterator[tuple[Path, list[Rendered] | None]]:
    """Each overlay that no other includes. One with remote parts is not built."""
    folders = {path.parent.resolve() for name in _NAMES for path in top.rglob(name)}
    included = {entry for folder in folders for entry in _entries(folder)}
    for folder in sorted(folders - included):
        parts = _parts(folder)
        if any(part.is_file() and b"kind: Cron" in part.read_bytes() for part in parts):
            yield folder, build(folder) if all(map(Path.exists, parts)) else None


@cache
def _entries(folder: Path) -> list[Path]:
    file = next(filter(Path.is_file, (folder / name for name in _NAMES)), None)
    try:
        settings = (yaml.load(file.read_text(), yaml.CBaseLoader) if file else None) or {}
    except yaml.YAMLError:
        return [folder / "what could not be read"]
    lists = (settings.get(key) or () for key in ("resources", "bases", "components", "patches"))
    names = (e.get("path") if isinstance(e, dict) else e for entries in lists for e in entries)
    return [(folder / name).resolve() for name in names if name and "\n" not in name]


def _parts(folder: Path) -> list[Path]:
    parts = [folder]
    for part in parts:
        parts += (entry for entry in _entries(part) if entry not in parts)
    return parts
