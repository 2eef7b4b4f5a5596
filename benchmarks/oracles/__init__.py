"""The jobs that the real tools render, offline. Tests and `agreement.py` compare with them."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml


class Rendered(NamedTuple):
    expression: str
    zone: str | None
    enabled: bool
    file: str = ""  # that defines it, where the tool says


def output_of(*command: str | Path, folder: Path, stdin: str = "") -> str | None:
    done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True)
    if done.returncode:
        print(f"  {command[0]} failed: {' '.join(done.stderr.split())[:200]}")
    return done.stdout if done.returncode == 0 else None


def jobs_in(manifests: str, file: str = "") -> Iterator[Rendered]:
    for document in yaml.load_all(manifests, yaml.CBaseLoader):
        if isinstance(document, dict) and document.get("kind") in ("CronJob", "CronWorkflow"):
            spec = document.get("spec") or {}
            zone = spec.get("timeZone") or spec.get("timezone") or None
            for expression in filter(None, spec.get("schedules") or [spec.get("schedule")]):
                yield Rendered(expression.strip(), zone, spec.get("suspend") != "true", file)
