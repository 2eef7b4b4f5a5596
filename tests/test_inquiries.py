"""preview, diagnose, audit and tzdiff."""

import csv
import io
import itertools
import shutil
import sys
from pathlib import Path

import pytest

from dstlint.cli import terminal
from dstlint.times.zones import TZDATA
from samples import NEW_YORK, cron_job, workflow

IN_NEW_YORK = ("--timezone", NEW_YORK)
KUBERNETES = ("--scheduler", "kubernetes", *IN_NEW_YORK)


def runs(project, expression, since, until, *options):
    result = project.run(
        "preview", expression, "--from", since, "--to", until, "--format", "json", *options
    )
    return result.json["schedules"][0]["runs"]


def columns(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def test_daily_nine_oclock(project):
    listed = runs(project, "0 9 * * *", "2026-03-07", "2026-03-08", *IN_NEW_YORK)
    assert columns(listed, "local", "instant", "hours_since_previous") == [
        ("2026-03-07T09:00:00-05:00", "2026-03-07T14:00:00Z", 24),
        ("2026-03-08T09:00:00-04:00", "2026-03-08T13:00:00Z", 23),
    ]


def test_a_one_day_rate(project):
    listed = runs(project, "rate(1 day)", "2026-03-07T14:00Z", "2026-03-08", *IN_NEW_YORK)
    assert columns(listed, "local", "outcome")[1] == ("2026-03-08T10:00:00-04:00", "drifted")


def test_runs_that_start_together_have_ids_of_their_own(project):
    options = ("--scheduler", "debian-cron", *IN_NEW_YORK)
    listed = runs(project, "0,30 2 * * *", "2026-03-08", "2026-03-08", *options)
    ids = [run["occurrence_id"].partition("-")[2] for run in listed]
    assert ids == ["20260308T070000Z", "20260308T070000Z-2"]


def test_an_id_depends_on_the_zone(project):
    one, other = (
        runs(project, "0 9 * * *", "2026-01-05", "2026-01-05", "--timezone", zone)[0]
        for zone in (NEW_YORK, "America/Toronto")
    )
    assert one["instant"] == other["instant"] and one["occurrence_id"] != other["occurrence_id"]


def test_the_repeated_hour_and_occurrence_ids(project):
    listed = runs(project, "30 1 * * *", "2026-11-01", "2026-11-01", *KUBERNETES)
    assert columns(listed, "instant") == [("2026-11-01T05:30:00Z",), ("2026-11-01T06:30:00Z",)]
    ids = {run["occurrence_id"] for run in listed}
    assert len(ids) == 2
    assert ids < {
        run["occurrence_id"]
        for run in runs(project, "30  1 * * *", "2026-10-01", "2026-11-30", *KUBERNETES)
    }
    assert not ids & {
        run["occurrence_id"]
        for run in runs(project, "30 1 * * 0", "2026-11-01", "2026-11-01", *KUBERNETES)
    }


def test_preview_of_a_file(project):
    project.write({"a.yaml": cron_job() + "---\ncron: ${WHEN}\n"})
    out = project.run("preview", "a.yaml").out
    assert "Sun 2026-03-08: clocks go forward 1 hour" in out
    assert "note: templated" in out
    rows = csv.DictReader(io.StringIO(project.run("preview", "a.yaml:6", "--format", "csv").out))
    assert ("2026-03-08T02:30:00", "", "skipped") in columns(rows, "intended", "instant", "outcome")


def test_compare_translates_the_expression(project):
    result = project.run("preview", "30 2 * * 0", *IN_NEW_YORK, "--compare", "--format", "json")
    answers = {
        column["scheduler"]: (
            column["expression"],
            columns(column["changes"][0]["runs"], "outcome", "instant"),
        )
        for column in result.json["schedulers"]
        if column["expression"]
    }
    assert answers["debian-cron"] == ("30 2 * * 0", [("moved", "2026-03-08T07:00:00Z")])
    assert answers["systemd"] == ("Sun *-*-* 02:30:00", [("skipped", None)])
    assert answers["apscheduler"] == ("30 2 * * SUN", [("moved", "2026-03-08T07:30:00Z")])
    assert "eventbridge-rule" not in answers


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("0 9 * * *", "--timezone", "Mars/Olympus"), "unknown time zone"),
        (("0 9 * * *",), "pass --timezone"),
        (("0 9 * * 7", *KUBERNETES), "Kubernetes refuses it"),
        (
            ("0 9 * * *", *IN_NEW_YORK, "--from", "2026-05-01", "--to", "2026-04-01"),
            "is before --from",
        ),
        (("0 9 * * *", *IN_NEW_YORK, "--from", "soon"), "is not a date"),
        (("* * * * * *", *IN_NEW_YORK, "--to", "2026-12-31"), "more than 100,000 runs"),
        (("a.yaml:2",), "no schedule there; the file has schedules on line 6"),
        (("b.yaml:2",), "no such file"),
    ],
)
def test_clear_messages(project, arguments, message):
    result = project.write({"a.yaml": cron_job()}).run("preview", *arguments)
    assert (result.status, result.out, message in result.err) == (2, "", True)


@pytest.mark.parametrize(
    ("expression", "observed", "verdict"),
    [
        ("0 9 * * *", "--ran-at 2026-03-08T13:00:20Z", "as scheduled"),
        ("0 9 * * *", "--ran-at 2026-03-08T09:07", "late delivery"),
        ("0 9 * * *", "--ran-at 2026-03-08T09:07 --tolerance 10m", "as scheduled"),
        ("0 9 * * *", "--ran-at 2026-03-08T14:00Z", "ran on another clock"),
        ("0 9 * * *", "--ran-at 2026-03-08T16:00Z", "not explained by the clock"),
        ("0 9 * * *", "--ran-at 2026-03-08T13:00Z 2026-03-08T13:00:30Z", "one run delivered twice"),
        ("30 1 * * *", "--ran-at 2026-11-01T05:30Z 2026-11-01T01:30-05:00", "two intended runs"),
        (
            "30 1 * * *",
            "--ran-at 2026-11-01T05:30Z 2026-11-01T06:30Z --scheduler cronie",
            "not explained by the clock",
        ),
        ("30 1 * * *", "--ran-at 2026-11-01T01:30", "ambiguous"),
        (
            "0,30 2 * * *",
            "--ran-at 2026-03-08T07:00Z 2026-03-08T07:00:10Z --scheduler cronie",
            "two intended runs",
        ),
        ("30 2 * * *", "--missed 2026-03-08", "skipped by the gap"),
        ("30 2 * * *", "--missed 2026-03-09", "not explained by the clock"),
        ("30 2 * * 1", "--missed 2026-03-08", "as scheduled"),
        ("@every 24h", "--ran-at 2026-03-07T14:00Z 2026-03-08T14:00Z", "drifted by a rate"),
    ],
)
def test_verdicts(project, expression, observed, verdict):
    arguments = ("diagnose", expression, *KUBERNETES, *observed.split())
    assert project.run(*arguments, "--format", "json").json["verdict"] == verdict
    assert f"Verdict: {verdict}\n" in project.run(*arguments).out


AUDITED = {
    "one/crontab": "30 2 * * * /moved\n*/5 * * * * /steady\n",
    "one/dstlint.toml": f'timezone = "{NEW_YORK}"\n',
    "two/a.yaml": cron_job(name="'=cmd|<b>*x*'", above="  # dstlint: gap=skip\n"),
    "two/b.yml": "name: drifts\n" + workflow("0 14 * * *", "9am ET"),
    "two/crontab": "0 9 * * * /unknown\n",
    "two/broken.yaml": "cron: */5 * * * *\n",
}


def test_audit_lists_worst_first_with_each_checkouts_settings(project):
    result = project.write(AUDITED).run(
        "audit",
        "one",
        "two",
        "--to",
        "2026-06-01",
        "--view-zone",
        "Europe/London",
        "--format",
        "json",
    )
    changes = [
        (change["zone"], columns(change["jobs"], "name", "effect", "accepted"))
        for change in result.json["changes"]
    ]
    assert changes == [
        (
            NEW_YORK,
            [
                ("=cmd|<b>*x*", "lost", True),
                ("/moved", "moved", False),
                ("drifts", "drifting", False),
            ],
        ),
        ("Europe/London", [("drifts", "moves on the office clock", False)]),
    ]
    assert (result.status, len(result.json["schedules"]), result.json["unread_files"]) == (
        0,
        5,
        ["two/broken.yaml"],
    )
    assert project.run("audit", "two", "--require-checked").status == 1


def test_audit_keeps_names_as_text(project):
    project.write(AUDITED)
    assert r"| =cmd\|&lt;b&gt;\*x\* |" in project.run("audit", "--format", "markdown").out
    rows = list(csv.DictReader(io.StringIO(project.run("audit", "--format", "csv").out)))
    assert rows[0]["job"] == "'=cmd|<b>*x*"
    assert ("two/broken.yaml", "not checked") in columns(rows, "where", "state")
    assert "host zone unknown" in project.run("audit").out.partition("Not checked")[2]


@pytest.fixture
def old_tzdata(tmp_path):
    """Before 2026b, Vancouver kept the same time as Los Angeles."""
    (tmp_path / "old/America").mkdir(parents=True)
    for source, name in (("Los_Angeles", "Vancouver"), ("New_York", "New_York")):
        shutil.copy(Path(TZDATA.folder, "America", source), tmp_path / "old/America" / name)
    (tmp_path / "old/tzdata.zi").write_text("# version 2025b\n")
    return str(tmp_path / "old")


def test_tzdiff(project, old_tzdata):
    jobs = [
        ("0 7 * * *", "America/Vancouver"),
        ("*/5 * * * *", "America/Vancouver"),
        ("0 7 * * *", NEW_YORK),
        ("0 7 * * *", "Asia/Tokyo"),
    ]
    project.write({"a.yaml": "---\n".join(cron_job(*job) for job in jobs)})
    result = project.run("tzdiff", "--against", old_tzdata, "--format", "json")
    moved, missing = result.json["differences"]
    [period] = moved["periods"]
    assert (period["from"], period["difference_seconds"]) == ("2026-11-01T09:00:00Z", 3600)
    assert columns(period["runs"] + period["against_runs"], "instant") == [
        ("2026-11-01T14:00:00Z",),
        ("2026-11-01T15:00:00Z",),
    ]
    assert (result.status, result.json["against"]["tzdata"], missing["zone_is_missing"]) == (
        1,
        "2025b",
        True,
    )
    assert [zone["sha256"] == zone["against_sha256"] for zone in result.json["zones"]] == [
        True,
        False,
        False,
    ]
    assert "theirs runs 1 hour later" in project.run("tzdiff", "--against", old_tzdata).out


def test_tzdiff_with_the_same_or_a_bad_folder(project, old_tzdata):
    project.write({"a.yaml": cron_job()})
    assert project.run("tzdiff", "--against", TZDATA.folder).status == 0
    assert "not a zoneinfo folder" in project.run("tzdiff", "--against", ".").err
    Path(old_tzdata, NEW_YORK).write_bytes(b"TZif2 cut short")
    assert "not a usable zone file" in project.run("tzdiff", "--against", old_tzdata).err


def test_a_progress_bar_appears_only_when_the_work_is_long(project, monkeypatch):
    project.write(AUDITED)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(terminal.time, "monotonic", lambda: 0)
    assert project.run("audit").err == ""
    monkeypatch.setattr(terminal.time, "monotonic", itertools.count().__next__)
    assert "] 4/6 files\r" in project.run("audit").err


def test_a_rate_counts_from_its_anchor(project):
    anchor = ("--anchor", "2026-03-01T09:15", *IN_NEW_YORK)
    listed = runs(project, "rate(1 day)", "2026-03-07", "2026-03-08", *anchor)
    assert [run["local"] for run in listed] == [
        "2026-03-07T09:15:00-05:00",
        "2026-03-08T10:15:00-04:00",
    ]
