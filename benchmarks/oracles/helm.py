"""`helm template`."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import yaml

from oracles import Rendered, jobs_in, output_of


def template(chart: Path, values: Sequence[Path] = ()) -> list[Rendered] | None:
    options = [f"--values={path}" for path in values]
    text = output_of(
        "helm", "template", "r", ".", "--skip-schema-validation", *options, folder=chart
    )
    if text is None:
        return None
    _, *pieces = re.split(r"(?m)^---\n# Source: (.*)\n", text)
    return [
        job
        for file, manifest in zip(pieces[::2], pieces[1::2], strict=True)
        if "kind: Cron" in manifest
        for job in jobs_in(manifest, file.rpartition("/templates/")[2])
    ]


def renderings(top: Path) -> Iterator[tuple[Path, list[Rendered] | None]]:
    """Each chart on its defaults, and under each of its other values files."""
    charts = sorted(path.parent for path in top.rglob("Chart.yaml"))
    for chart in (chart for chart in charts if chart.parent.parent not in charts):
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, "chart")
            _vendor(chart, copy, {each.name: each for each in charts})
            if _keep_jobs(copy):
                others = sorted({*chart.glob("values?*.yaml"), *chart.glob("ci/*.yaml")})
                for values in ([], *([path] for path in others)):
                    yield (*values, chart)[0], template(copy, values)


def _keep_jobs(chart: Path) -> bool:
    """The other objects often need secrets that the repository lacks, so they are left out."""
    files = (p for p in chart.rglob("*") if "templates" in p.parts and p.is_file())
    texts = {path: path.read_bytes() for path in files}
    for path, text in texts.items():
        is_other = b"kind: " in text or path.name == "NOTES.txt"
        if is_other and b"kind: Cron" not in text and b"define " not in text:
            path.write_text("")
    return any(b"kind: Cron" in text for text in texts.values())


def _vendor(chart: Path, copy: Path, by_name: Mapping[str, Path]) -> None:
    """A dependency is taken from the same repository, or else left out."""
    shutil.copytree(chart, copy, dirs_exist_ok=True, ignore_dangling_symlinks=True)
    for file in filter(Path.exists, (copy / "Chart.yaml", copy / "requirements.yaml")):
        manifest = yaml.safe_load(file.read_text()) or {}
        kept = []
        for entry in manifest.get("dependencies") or ():
            name, place = entry["name"], entry.get("repository") or ""
            local = chart / place.removeprefix("file://") if place.startswith("file:") else None
            source = next(
                filter(Path.exists, [chart / "charts" / name]), local or by_name.get(name)
            )
            if source and source != chart and (source / "Chart.yaml").exists():
                others = {key: each for key, each in by_name.items() if each != chart}
                _vendor(source, copy / "charts" / name, others)
                kept.append({**entry, "version": ">=0.0.0-0"})
        file.write_text(yaml.safe_dump({**manifest, "dependencies": kept}))
