import io
import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from dstlint.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", 150)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Every test looks at 2026, whose clock changes no tzdata release will alter.
PAST_YEAR = ("--now", "2026-01-01", "--horizon-days", "364")
WITH_SETTINGS = ("check", "fix", "baseline", "preview", "diagnose", "audit", "tzdiff")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Project:
    """A scratch folder, and the command line run inside it."""

    def __init__(self, root, capture, monkeypatch):
        self.root, self._capture, self._monkeypatch = root, capture, monkeypatch

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def run(self, command, *arguments, stdin=None):
        if stdin is not None:
            self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main([command, *PAST_YEAR * (command in WITH_SETTINGS), *arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *self._capture.readouterr())

    def report(self, *arguments, **options):
        return self.run("check", "--format", "json", *arguments, **options).json

    def findings(self, *arguments):
        return self.report(*arguments)["findings"]

    def found(self, *arguments, notes=False):
        """Each finding as `line level rule`."""
        return [
            f"{f['line']} {f['level']} {f['rule']}"
            for f in self.findings(*arguments)
            if notes or f["level"] != "note"
        ]

    def inventory(self, *arguments):
        """Each schedule as line, scheduler, expression, zone, and why it was not checked."""
        keys = ("line", "scheduler", "expression", "zone", "reason")
        return [tuple(s[key] for key in keys) for s in self.report(*arguments)["schedules"]]

    def jobs(self, *arguments):
        """Each schedule as `path:line expression zone`, and `off` or why it was not checked."""
        return [
            " ".join(filter(None, (f"{s['path']}:{s['line']}", s["expression"], s["zone"], state)))
            for s in self.report(*arguments)["schedules"]
            for state in [s["reason"] or "off" * (not s["enabled"])]
        ]

    def places(self, *arguments):
        """Each warning and error as `path:line rule`."""
        shown = (f for f in self.findings(*arguments) if f["level"] != "note")
        return [f"{f['path']}:{f['line']} {f['rule']}" for f in shown]

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], capture_output=True, text=True, check=True)
        return done.stdout

    def commit(self, files=None):
        self.write(files or {})
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-qm", "change", "--allow-empty")
        return self


@pytest.fixture
def project(tmp_path, capsys, monkeypatch):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    return Project(root, capsys, monkeypatch)


@pytest.fixture
def jobs(project):
    """Writes files and lists their jobs, which must be the same without the prefilter."""

    def listed(files, *arguments):
        from dstlint.engine import run, selection

        project.write(files)
        sifted, whole = (
            [
                job.span.place
                for job in run.check(selection.select_files(["."], {}), sieves=on).schedules
            ]
            for on in (True, False)
        )
        assert sifted == whole, "the prefilter lost a file"
        return project.jobs(*arguments)

    return listed
