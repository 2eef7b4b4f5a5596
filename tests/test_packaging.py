"""dstlint as people install it: a wheel, a git URL, a pre-commit hook and an action."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from dstlint.documents.templates import EXTENSIONS
from dstlint.readers.registry import readers_for
from samples import BIN, ROOT, cron_job

ALWAYS_BAD = cron_job("0 0 * * 7")
SHIPPED = (
    "linter",
    "rules",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".pre-commit-hooks.yaml",
    "action.yml",
)


def run(*command, check=True, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The working tree as a git repository of its own."""
    folder = tmp_path_factory.mktemp("release")
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.org")
    for arguments in (("init",), ("add", "."), ("commit", "-m", "release"), ("tag", "v0")):
        run(*git, *arguments, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_does_the_main_job(project, release, tmp_path, source):
    requirement = f"git+{release.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", release)
        [requirement] = (tmp_path / "dist").glob("*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", requirement)
    shutil.copytree(ROOT / "examples", project.root, dirs_exist_ok=True)
    dstlint = tmp_path / "venv/bin/dstlint"
    done = run(dstlint, "check", "--now", "2026-01-01", "--horizon-days", "364", check=False)
    assert (done.returncode, done.stdout) == (1, project.run("check").out)
    assert "<svg" in run(dstlint, "audit", "--now", "2026-01-01", "--format", "html").stdout
    assert "findings" in run(dstlint, "schema", "report").stdout


def test_pre_commit(project, release, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    config = {"repos": [{"repo": str(release), "rev": "v0", "hooks": [{"id": "dstlint"}]}]}
    project.commit({".pre-commit-config.yaml": yaml.dump(config)})
    run(BIN / "pre-commit", "install")

    def commit(files):
        project.write(files).git("add", "-A")
        done = run("git", "commit", "-m", "change", check=False)
        return done.returncode, done.stdout + done.stderr

    status, output = commit({"job.yaml": ALWAYS_BAD})
    assert (status, "error[invalid-schedule]" in output) == (1, True)
    status, output = commit({"job.yaml": cron_job("0 12 * * *", "UTC")})
    assert (status, "Passed" in output) == (0, True)
    status, output = commit({"etc/cron.d/backup": "61 0 * * * root /opt/backup\n"})
    assert (status, "etc/cron.d/backup:1:1" in output) == (1, True)


def test_the_hook_lets_through_whatever_a_search_reads():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert hook["require_serial"]
    endings = (
        "yaml YML json jsonc tf tofu tfvars hcl nomad timer template properties conf txt cron"
    ).split()
    names = [f"{stem}.{ending}" for stem in ("a", "application") for ending in endings] + [
        "Crontab",
        "root",
    ]
    names += [f"{name}.{ending}" for name in names for ending in EXTENSIONS]
    paths = [
        folder + name
        for folder in ("", "a/", "etc/cron.d/", "CronJobs/", "a.timer.d/")
        for name in names
    ]
    assert [
        path for path in paths if readers_for(path) and not re.search(hook["files"], path)
    ] == []
    assert re.search(hook["files"], "dstlint.toml")
    assert not re.search(hook["files"], "docs/index.md")


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("a b.yaml\n$(touch executed).yaml\n", ["a b.yaml", "$(touch executed).yaml"]),
        ("a.yaml b.yaml\n", ["a.yaml", "b.yaml"]),  # as `paths: >` gives them
    ],
)
def test_the_action_runs_with_its_inputs_as_data(project, release, tmp_path, paths, names):
    action = yaml.safe_load((release / "action.yml").read_text())
    given = {"paths": paths, "fail-on": "error"}
    project.write(dict.fromkeys(names, ALWAYS_BAD))
    env = os.environ | {
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTION_PATH": str(release),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        "PATH": f"{BIN}:{os.environ['PATH']}",
    }
    for step in action["runs"]["steps"]:
        assert "${{" not in step["run"]
        for variable, reference in step.get("env", {}).items():
            name = re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", reference)[1]
            env[variable] = given.get(name, action["inputs"][name].get("default", ""))
        done = run("bash", "-eo", "pipefail", "-c", step["run"], env=env, check=False)
    assert (done.returncode, done.stdout.count("::error file="), done.stderr) == (1, 2, "")
    assert not (project.root / "executed").exists()
    assert (tmp_path / "summary.md").read_text().count("| error: ") == 2


def test_the_action_is_clean_under_zizmor():
    assert (
        "No findings"
        in run(BIN / "zizmor", "--offline", "--persona", "auditor", ROOT / "action.yml").stdout
    )


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_action_and_the_documented_workflows_are_clean_under_actionlint(project):
    snippets = re.findall(r"```yaml\n(name: .*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
    local = (re.sub(r"uses: OWNER/dstlint@\S+", "uses: ./", snippet) for snippet in snippets)
    project.write({f".github/workflows/{number}.yml": text for number, text in enumerate(local)})
    project.commit({"action.yml": (ROOT / "action.yml").read_text()})
    assert snippets
    assert run("actionlint").stdout == ""
