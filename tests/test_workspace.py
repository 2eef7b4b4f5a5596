"""Paths, instances and the one list of readers."""

import os
import random
import subprocess
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

import dstlint
from dstlint.base import lazy
from dstlint.cli import main
from dstlint.engine import run
from dstlint.engine.selection import select_files
from dstlint.files.trees import holding
from dstlint.readers import registry
from samples import BIN, NEW_YORK, cron_job, workflow
from test_against_ansible import generated
from test_modules_and_charts import CHART, MODULE

SHARING = (
    'base: &base {cron: "30 2 * * *"}\njobs:\n'
    "  - {<<: *base, name: york, tz: America/New_York}\n"
    "  - {<<: *base, name: toronto, tz: America/Toronto}\n"
    "  - {<<: *base, name: tokyo, tz: Asia/Tokyo}\n"
)


def fingerprints(project, *arguments):
    found = [finding["fingerprint"] for finding in project.findings(*arguments)]
    assert found
    return found


def test_results_do_not_depend_on_where_they_are_asked_for(project, monkeypatch):
    settings = '[[override]]\npaths = ["/crontab"]\ntimezone = "Europe/Berlin"\n'
    project.commit(CHART | {"dstlint.toml": settings, "crontab": "30 2 * * * /a\n"})
    whole, chart = fingerprints(project), fingerprints(project, "c")
    os.symlink(project.root, "../link")
    project.write({"../ci.toml": settings, "ci/strict.toml": settings})
    assert fingerprints(project, "../link") == whole
    assert fingerprints(project, "--config", "../ci.toml") == whole
    assert fingerprints(project, "--config", "ci/strict.toml") == whole
    monkeypatch.chdir("c/templates")
    assert fingerprints(project, "job.yaml") == chart
    assert fingerprints(project, "../..", "--config", "../../ci/strict.toml") == whole
    assert project.findings("job.yaml")[0]["path"] == "../values.yaml"
    monkeypatch.chdir(project.root.parent)
    assert fingerprints(project, "link") == fingerprints(project, str(project.root)) == whole


def test_one_expression_can_be_several_jobs(project):
    report = project.write({"jobs.yaml": SHARING}).report()
    assert [(s["instance"], s["zone"]) for s in report["schedules"]][1:] == [
        ("york", NEW_YORK),
        ("toronto", "America/Toronto"),
        ("tokyo", "Asia/Tokyo"),
    ]
    [finding] = [f for f in report["findings"] if f["level"] != "note"]
    assert (finding["instances"], report["summary"]["with_findings"]) == (["york", "toronto"], 2)
    assert "york, toronto" in project.run("check").out


def test_a_job_that_lends_its_time_is_still_a_job(project):
    project.write(
        {
            "jobs.yaml": "a: {cron: &at 0 9 * * *}\nb: {cron: *at}\n",
            "application.yml": "a: {cron: 0 0 9 * * *}\nb: {cron: '${a.cron}'}\n",
        }
    )
    assert [schedule["name"] for schedule in project.report()["schedules"]] == ["a", "b"] * 2


@pytest.mark.parametrize(
    ("files", "options", "source"),
    [
        ({"a.yaml": cron_job()}, (), "stated"),
        ({"a.yml": workflow("0 9 * * *")}, (), "platform"),
        ({"a.yaml": "# dstlint: timezone=UTC\n" + cron_job(zone=None)}, (), "declared"),
        ({"crontab": "30 2 * * * /a\n"}, ("--timezone", "UTC"), "option"),
        ({"a.yaml": cron_job(zone=None)}, (), "assumed"),
        ({"crontab": "30 2 * * * /a\n"}, (), None),
    ],
)
def test_zone_sources(project, files, options, source):
    assert project.write(files).report(*options)["schedules"][0]["zone_source"] == source


@pytest.mark.parametrize(
    ("scheduler", "expression", "cron"),
    [
        ("kubernetes", "@weekly", "0 0 * * 0"),
        ("kubernetes", "0/15 9,10,11,17 1 jan-mar MON", "*/15 9-11,17 1 1-3 1"),
        ("kubernetes", "@every 1h", None),
        ("debian-cron", "0 0 */2 * 1", None),
        ("quartz", "0 30 2 ? * 2-6", "30 2 * * 1-5"),
        ("quartz", "15 30 2 ? * *", None),
        ("quartz", "0 30 2 L * ?", None),
        ("apscheduler", "0 9 * * 0", "0 9 * * 1"),
        ("airflow", "0 9 1,15 * 7", "0 9 1,15 * 0"),
        ("unknown", "0 30 2 ? * 1", None),
    ],
)
def test_the_equal_standard_expression(project, scheduler, expression, cron):
    project.write({"jobs.yaml": f"a: {{cron: '{expression}'}}\n"})
    assert project.report("--scheduler", scheduler)["schedules"][0]["cron"] == cron


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yml", workflow("0 9 * * *") + "x: docker://dstlint:1.0\ny: 'a # dstlint: b'\n"),
        ("a.yml", workflow("0 9 * * *") + "run: |\n  # dstlint-file: nonsense\n"),
        ("a.json", '{"cron": "0 9 * * *", "tz": "UTC", "x": "a // dstlint: b"}'),
        ("a.tf", 'resource "a" "b" {\n  cron = "0 9 * * *"\n  x = "${f("a")} # dstlint: b"\n}\n'),
        ("a.tf", 'resource "a" "b" {\n  x = <<E\n# dstlint: b\nE\n  cron = "0 9 * * *"\n}\n'),
        ("a.yaml", "x: |\n  # 9am ET\ncron: 0 14 * * *\ntz: UTC\n"),
    ],
)
def test_only_a_comment_is_a_comment(project, name, text):
    report = project.write({name: text}).report()
    assert (len(report["schedules"]), report["findings"]) == (1, [])


def test_exclude_matches_as_git_does(project):
    project.write({f"v{n}/a.yaml": cron_job() for n in (1, 2, 3)} | {"v1/b.yaml": cron_job()})
    project.write({"dstlint.toml": 'exclude = ["./v[12]/*", "!b.yaml"]\n'})
    assert [finding["path"] for finding in project.findings()] == ["v1/b.yaml", "v3/a.yaml"]


def test_a_job_list_may_have_the_keys_of_a_report(project):
    project.write({"jobs.yaml": "version: 1\ntzdata: 2026a\nfindings: [a]\ncron: 0 9 * * *\n"})
    assert len(project.inventory()) == 1


def test_a_variable_file_may_start_with_any_name(project):
    project.write({"prod.tfvars": 'output_bucket = "a"\nschedule = "cron(30 2 * * ? *)"\n'})
    assert project.inventory()[0][2] == "cron(30 2 * * ? *)"


def test_helpers_work_where_sigchld_is_ignored(project):
    project.write({f"{n}.yaml": "a: 1\n" for n in range(300)} | {"a.yaml": cron_job("0 0 * * 7")})
    done = subprocess.run(
        ["bash", "-c", f"trap '' CHLD; exec {BIN}/dstlint check"], capture_output=True
    )
    assert (done.returncode, done.stderr) == (1, b"")


def test_every_function_in_the_registry_exists():
    rows = (*registry.READERS, *registry.RECOGNISERS)
    functions = [field for row in rows for field in row if isinstance(field, lazy.Function)]
    assert len(functions) > len(rows) / 2
    assert all(callable(function.target) for function in functions)


def test_a_change_drops_what_was_derived_from_that_file_and_no_more(project):
    project.write(MODULE | {"a.yaml": workflow("0 9 * * *")})
    selection = select_files(["."], {"now": "2026-01-01"})
    workspace = selection.workspace
    before = run.check(selection).schedules
    changed = {"m/inputs.tf": MODULE["m/inputs.tf"].replace(NEW_YORK, "UTC").encode()}
    workspace.change(holding(workspace.tree, changed), changed)
    after = run.check(selection).schedules
    assert [job.zone for job in after] == ["UTC", "UTC"]
    assert before[1].zone == NEW_YORK
    assert after[0].schedule is before[0].schedule


@pytest.mark.parametrize("seed", range(8))
def test_edits_of_an_ansible_project_give_what_a_fresh_reading_does(project, seed):
    def jobs_of(selection):
        jobs = run.check(selection).schedules
        return [(job.span.place, job.full_name, job.expression, job.zone) for job in jobs]

    files, others = generated(seed), generated(seed + 100)
    project.write(files)
    edited = select_files(["."], {})
    jobs_of(edited)
    for path in random.Random(seed).sample(sorted(files.keys() & others.keys()), 25):
        project.write({path: others[path]})
        edited.workspace.change(edited.workspace.tree, [path])
        assert jobs_of(edited) == jobs_of(select_files(["."], {}))


def test_arguments_of_the_python_interface(project):
    berlin = ZoneInfo("Europe/Berlin")
    first_pass = datetime(2026, 10, 25, 2, 58, tzinfo=berlin)
    options = {"scheduler": "kubernetes", "zone": "UTC", "start": first_pass}
    second_pass = first_pass.replace(minute=1, fold=1)
    assert len(dstlint.simulate("* * * * *", **options, end=second_pass).runs) == 3
    with pytest.raises(dstlint.UsageError, match="must be strings"):
        dstlint.simulate("* * * * *", **options | {"zone": UTC}, end=second_pass)
    project.write({"a.yaml": cron_job()})
    assert dstlint.check([]).schedules == []


@pytest.mark.parametrize(
    ("words", "status", "text"),
    [
        (["--version"], 0, "dstlint 0."),
        (["--help"], 0, "tzdiff"),
        (["check", "-h"], 0, "--require-checked"),
        (["check", "--", "-a.yaml"], 1, "invalid-schedule"),
        (["check", "-a.yaml"], 1, "invalid-schedule"),
        (["check", "--min-level", "note", "-a.yaml"], 1, "invalid-schedule"),
        (["check", ".", "--fail-on=NEVER", "."], 0, "invalid-schedule"),
        (["check", "--nonsense"], 2, "No such option"),
        (["audit", "--format", "sarif"], 2, "not one of"),
        (["diagnose", "0 9 * * *"], 2, "either --ran-at or --missed"),
        ([], 2, "Missing command"),
    ],
)
def test_command_lines(project, capsys, words, status, text):
    project.write({"-a.yaml": cron_job("0 0 * * 7")})
    assert main(words) == status
    assert text in "".join(capsys.readouterr())


def test_naming_the_settings_file_checks_what_it_covers(project):
    project.write({"crontab": "30 2 * * * /a\n", "dstlint.toml": f'timezone = "{NEW_YORK}"\n'})
    assert project.found("dstlint.toml") == ["1 warning dst-gap"]
    project.write({"pyproject.toml": "[project]\n"})
    assert project.run("check", "pyproject.toml").out.startswith("No schedules found in 1 file\n")
