"""What --diff-base and --history make of an edit."""

import re

import pytest

GATE = ("--diff-base", "main")


def workflow(cron, rest=""):
    return {"w.yml": f'on:\n  schedule:\n    - cron: "{cron}"{rest}\n'}


@pytest.fixture
def commit(project, monkeypatch):
    def on(date, message, files):
        monkeypatch.setenv("GIT_AUTHOR_DATE", f"{date}T12:00:00Z")
        project.commit(files).git("commit", "--amend", "-qm", message)

    return on


@pytest.mark.parametrize(
    ("date", "message", "new", "level"),
    [
        ("2026-03-30", "Update cron time for BST", "0 7 * * 1-5", "warning"),
        ("2026-03-30", "Run earlier", "0 7 * * 1-5", "note"),
        ("2026-10-26", "Clocks go back", "0 9 * * 1-5", "warning"),
        ("2026-03-30", "Update cron time for BST", "0 9 * * 1-5", None),
        ("2026-03-30", "Update cron time for BST", "0 6 * * 1-5", None),
        ("2026-03-30", "Update cron time for BST", "0 7 * * 6", None),
        ("2026-06-15", "Update cron time for BST", "0 7 * * 1-5", None),
    ],
)
def test_seasonal_edit(project, commit, date, message, new, level):
    commit("2025-12-01", "Add", workflow("0 8 * * 1-5"))
    project.git("checkout", "-qb", "topic")
    commit(date, message, workflow(new))
    assert project.found(*GATE, notes=True) == ([f"3 {level} seasonal-edit"] if level else [])
    assert project.found(notes=True) == []


@pytest.mark.parametrize(
    ("date", "message", "new", "words", "advice"),
    [
        ("2026-03-30", "For BST", "0 7 * * *", "earlier from", 'write "0 8 * * *" and set'),
        ("2026-10-26", "For GMT", "0 9 * * *", "later from", "Europe/London"),
        ("2026-03-10", "For DST", "0 7 * * *", "2026-03-08 in America/New_York, for", "your zone"),
        ("2026-04-06", "For DST", "0 9 * * *", "2026-04-05 in Australia/Sydney, for", "your zone"),
    ],
)
def test_the_nearest_fitting_change_is_named(project, commit, date, message, new, words, advice):
    commit("2025-12-01", "Add", workflow("0 8 * * *"))
    project.git("checkout", "-qb", "topic")
    commit(date, message, workflow(new))
    [finding] = project.findings(*GATE)
    assert words in finding["message"] and advice in finding["help"]


@pytest.mark.parametrize("old_zone", ["", "\n      timezone: Europe/London"])
def test_a_job_on_a_local_clock_is_not_moved_for_the_season(project, old_zone):
    project.commit(workflow("0 8 * * *", old_zone))
    project.write(workflow("0 7 * * *", " # for BST\n      timezone: Europe/London"))
    assert project.findings(*GATE, "--now", "2026-03-27") == []


def test_the_help_ends_the_chore_and_a_directive_hides_it(project, commit):
    commit("2025-12-01", "Add", workflow("30 0 * * 1"))
    project.write(workflow("30 23 * * 0", " # for BST"))
    [finding] = project.findings(*GATE, "--now", "2026-03-27")
    assert finding["help"].startswith('write "30 0 * * 1" and set timezone to Europe/London')
    project.write(workflow("30 23 * * 0", " # dstlint: ignore=seasonal-edit"))
    assert project.findings(*GATE, "--now", "2026-03-27") == []


def test_only_the_changes_unchecked_schedules_are_shown_and_fail(project):
    old = 'a: {cron: "{{ one }}"}\n'
    project.commit({"jobs.yaml": old, "moved.yaml": 'c: {cron: "{{ three }}"}\n'})
    project.git("mv", "moved.yaml", "there.yaml")
    project.write({"jobs.yaml": f"# A remark\n{old}"})
    assert project.run("check", *GATE, "--require-checked").status == 0
    project.write({"jobs.yaml": old.replace("}\n", ", timezone: Europe/London}\n")})
    shown = project.run("check", *GATE)
    assert (shown.status, shown.out.count(": not checked")) == (0, 1)
    assert "jobs.yaml:1: not checked: templated" in shown.out
    failed = project.run("check", *GATE, "--require-checked", "--format", "github")
    assert (failed.status, failed.out.count("::error file=jobs.yaml")) == (1, 1)


def test_markdown_shows_the_runs_before_and_after(project):
    project.commit(workflow("0 8 * * 1"))
    project.write({**workflow("* 9 * * 2"), "crontab": "0 2 * * * echo '<b>|'\n"})
    out = project.run("check", *GATE, "--format", "markdown").out
    edit = next(line for line in out.splitlines() if line.startswith("| (w.yml:3)")).split(" | ")
    assert edit[2].startswith("Mon 2026-01-05 08:00 UTC+0 (08:00Z); Mon 2026-01-12")
    assert edit[4].startswith("Tue 2026-01-06 09:00 UTC+0 (09:00Z); Tue 2026-01-06 09:01")
    assert "| warning: suspicious-schedule | w.yml:3 |" in out
    assert "&lt;b&gt;\\|" in out and "<b>" not in out


def test_history_finds_a_job_that_was_moved_both_ways(project, commit):
    commit("2024-12-01", "Add", workflow("0 8 * * *"))
    commit("2025-03-31", "Earlier", workflow("0 7 * * *"))
    assert project.run("audit", "--history", "--format", "json").json["moved_by_hand"] == []
    commit("2025-10-27", "Later", workflow("0 8 * * *"))
    [job] = project.run("audit", "--history", "--format", "json").json["moved_by_hand"]
    assert [(move["date"], move["hours"]) for move in job["moves"]] == [
        ("2025-03-31", -1),
        ("2025-10-27", 1),
    ]
    assert "Moved by hand" in project.run("audit", "--history").out


@pytest.mark.parametrize(("message", "zones"), [("Earlier", set()), ("BST", {"Europe/London"})])
def test_history_claims_no_zone_that_nobody_named(project, commit, message, zones):
    commit("2024-12-01", "Add", workflow("0 8 * * *"))
    commit("2025-03-31", message, workflow("0 7 * * *"))
    commit("2025-10-27", "Later", workflow("0 8 * * *"))
    shown = project.run("audit", "--history").out
    assert set(re.findall(r"Europe/\w+", shown)) == zones


def test_history_needs_all_of_it(project):
    assert (
        "needs a git history" in project.write(workflow("0 8 * * *")).run("audit", "--history").err
    )
    project.commit().commit().git("clone", "-q", "--depth", "1", f"file://{project.root}", "copy")
    result = project.run("audit", "--history", "copy")
    assert result.status == 2 and "git fetch --unshallow" in result.err
