"""Baselines and --diff-base, on real git repositories."""

import json
import os
import re
import shutil

import pytest

from samples import NEW_YORK, ROOT, cron_job
from test_modules_and_charts import CHART, MODULE

GATES = {"baseline": ("--baseline", "known.json"), "diff-base": ("--diff-base", "main")}
CRONTAB = "CRON_TZ={}\n30 2 * * * /opt/job\n"


@pytest.fixture(params=GATES)
def gate(request):
    return GATES[request.param]


def started(project, files):
    project.write(files).run("baseline", "--output", "known.json")
    project.commit().git("switch", "-qc", "change")
    return project


def test_old_findings_are_hidden_and_counted(project, gate):
    result = started(project, {"a.yaml": cron_job(), "crontab": "30 2 * * * /a\n"}).run(
        "check", *gate
    )
    assert result.status == 0
    assert "2 findings already in the" in result.out
    assert " fine" not in result.out


def test_moved_lines_and_a_new_year_are_not_new(project, gate):
    started(project, {"a.yaml": cron_job()}).commit({"a.yaml": "# a comment\n\n" + cron_job()})
    assert project.found(*gate) == project.found(*gate, "--now", "2025-01-01") == []


@pytest.mark.parametrize(
    "changed",
    [
        cron_job(zone="America/Chicago"),
        cron_job("45 2 * * *"),
        cron_job(name="other") + "---\n" + cron_job(),
        cron_job() + "---\n" + cron_job(),
    ],
)
def test_a_changed_or_second_job_is_new(project, gate, changed):
    started(project, {"a.yaml": cron_job()}).write({"a.yaml": changed})
    assert [found.split()[-1] for found in project.found(*gate)] == ["dst-gap"]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"crontab": CRONTAB.format(NEW_YORK)}, "crontab"),
        (MODULE, "m/inputs.tf"),
        (CHART, "c/values.yaml"),
    ],
)
def test_a_change_elsewhere_counts_for_the_jobs_it_affects(project, gate, files, name):
    started(project, files)
    assert project.found(*gate) == project.found(*gate, name) == []
    project.commit({name: files[name].replace(NEW_YORK, "America/Chicago")})
    assert len(project.found(*gate)) == len(project.found(*gate, name)) == 1


def test_the_working_folder_does_not_matter(project, gate, monkeypatch):
    started(project, {"deploy/a.yaml": cron_job()})
    monkeypatch.chdir("deploy")
    assert project.found(gate[0], gate[1].replace("known", "../known")) == []


def test_a_rename_is_new_to_a_baseline_but_not_to_the_merge_base(project):
    started(project, {"a.yaml": cron_job(), **MODULE})
    os.rename("a.yaml", "b.yaml")
    os.rename("m", "module")
    assert (
        project.found("--diff-base", "main")
        == project.commit().found("--diff-base", "main", "b.yaml")
        == []
    )
    report = project.report("--baseline", "known.json")
    assert [finding["path"] for finding in report["findings"]] == ["b.yaml", "module/main.tf"]
    assert [entry["path"] for entry in report["stale_baseline_entries"]] == ["a.yaml", "m/main.tf"]


def test_a_copy_is_new(project):
    started(project, {"a.yaml": cron_job()})
    shutil.copy("a.yaml", "b.yaml")
    assert [finding["path"] for finding in project.findings("--diff-base", "main")] == ["b.yaml"]


def test_later_work_on_the_base_branch_does_not_count(project):
    started(project, {"a.yaml": cron_job()}).git("switch", "-q", "main")
    project.commit({"a.yaml": cron_job("0 9 * * *")}).git("switch", "-q", "change")
    assert project.found("--diff-base", "main") == []


def test_diff_base_says_what_to_do(project, monkeypatch):
    assert "needs a git checkout" in project.run("check", "--diff-base", "main").err
    started(project, {"a.yaml": cron_job()}).commit()
    result = project.run("check", "--diff-base=--help")
    assert (result.status, "git fetch origin" in result.err) == (2, True)
    project.git(
        "clone", "-q", "--depth=1", "--no-single-branch", project.root.as_uri(), "../shallow"
    )
    monkeypatch.chdir("../shallow")
    result = project.run("check", "--diff-base", "origin/main")
    assert (result.status, "git fetch --unshallow" in result.err) == (2, True)


def test_stale_entries_only_for_what_was_checked(project):
    started(project, {"a.yaml": cron_job(), "b.yaml": cron_job()}).write(
        {"a.yaml": cron_job("0 9 * * *")}
    )
    result = project.run("check", *GATES["baseline"])
    assert (result.status, "stale baseline entry: a.yaml: dst-gap job" in result.out) == (0, True)
    for narrower in (("b.yaml",), ("--select", "utc-drift")):
        assert "stale" not in project.run("check", *GATES["baseline"], *narrower).out


def test_rewriting_part_of_a_baseline_keeps_the_rest(project):
    started(project, {"b.yaml": cron_job(), "a.yaml": cron_job(), "c.yaml": cron_job()})
    project.write({"b.yaml": cron_job("0 9 * * *")}).run(
        "baseline", "b.yaml", "--output", "known.json"
    )
    assert [entry["path"] for entry in json.loads(project.read("known.json"))["findings"]] == [
        "a.yaml",
        "c.yaml",
    ]


def test_a_version_1_baseline_keeps_working(project):
    """Users have stored such files. Never update this text to make the test pass."""
    stored = """{"version": 1, "findings": [{"path": "a.yaml", "rule": "dst-gap", "job": "job",
      "expression": "30 2 * * *", "zone": "America/New_York",
      "fingerprint": "63d8adcc0451ac5888a08cc3c8a0db32"}]}"""
    project.write({"a.yaml": cron_job(), "known.json": stored})
    report = project.report(*GATES["baseline"])
    assert (report["findings"], report["summary"]["baseline_findings"]) == ([], 1)
    assert [schedule["path"] for schedule in report["schedules"]] == ["a.yaml"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a dstlint baseline"),
        ('{"version": 1, "findings": [1]}', "not a dstlint baseline"),
        ('{"version": 2}', "upgrade dstlint"),
    ],
)
def test_a_broken_or_newer_baseline_is_refused_and_kept(project, content, message):
    project.write({"known.json": content})
    for result in (
        project.run("check", *GATES["baseline"]),
        project.run("baseline", "--output", "known.json"),
    ):
        assert (result.status, message in result.err) == (2, True)
    assert project.read("known.json") == content


STORED = ROOT / "tests/baseline-1"


@pytest.mark.parametrize("folder", [".", "chart"])
def test_a_baseline_from_the_first_release_hides_the_same_findings(project, monkeypatch, folder):
    shutil.copytree(STORED / "tree", project.root, dirs_exist_ok=True)
    project.commit()
    monkeypatch.chdir(folder)
    stored = STORED / "known.json"
    report = project.report("--baseline", str(stored), os.path.relpath(project.root))
    assert [f for f in report["findings"] if f["level"] != "note"] == []
    assert report["stale_baseline_entries"] == []
    assert report["summary"]["baseline_findings"] == len(json.loads(stored.read_text())["findings"])


def test_a_renamed_job_and_an_edited_command_are_not_new(project, gate):
    crontab = CRONTAB.format(NEW_YORK)
    started(project, {"a.yaml": cron_job(), "crontab": crontab})
    project.write({"a.yaml": cron_job(name="other"), "crontab": crontab.replace("job", "job >log")})
    result = project.run("check", *gate)
    assert (result.status, "stale" in result.out) == (0, False)


def test_a_first_release_baseline_from_outside_the_checkout(project, monkeypatch):
    stored = """{"version": 1, "findings": [{"path": "project/a.yaml", "rule": "dst-gap",
      "job": "job", "expression": "30 2 * * *", "zone": "America/New_York",
      "fingerprint": "e694b7d0d5f691cedca1f6d7ddcc3524"}]}"""
    project.commit({"a.yaml": cron_job()}).write({"../known.json": stored})
    monkeypatch.chdir("..")
    report = project.report("--baseline", "known.json", "project")
    assert (report["findings"], report["stale_baseline_entries"]) == ([], [])


def test_a_blobless_clone_fetches_what_changed_in_one_go(project, monkeypatch, tmp_path):
    def files(text):
        return {f"{n}.{ending}": f"a: {text} {n}\n" for n in range(20) for ending in ("txt", "yml")}

    started(project, files("old") | {"a.yaml": cron_job()}).commit(files("new"))
    for key in ("allowFilter", "allowAnySHA1InWant"):
        project.git("config", f"uploadpack.{key}", "true")
    project.git("clone", "-q", "--filter=blob:none", project.root.as_uri(), "../clone")
    monkeypatch.chdir("../clone")
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert project.found("--diff-base", "origin/main") == []
    assert len(re.findall(r"run_command: git.* fetch", (tmp_path / "trace").read_text())) == 1
