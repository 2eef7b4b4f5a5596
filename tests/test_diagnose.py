"""`diagnose` for a run that was an hour off, for names and folders, and with pasted timestamps."""

import shutil
from pathlib import Path

import pytest

from dstlint.times.zones import TZDATA
from samples import NEW_YORK, cron_job, workflow

BERLIN = "Europe/Berlin"
LATE_2026 = ("--now", "2026-12-01", "--horizon-days", "30")


def ask(project, *arguments):
    return project.run("diagnose", *LATE_2026, "--format", "json", *arguments).json


@pytest.mark.parametrize(
    ("arguments", "kinds"),
    [
        ("--ran-at 2026-07-01T09:00:05Z", ["utc"]),
        ("--ran-at 2026-07-01T07:00Z --timezone Europe/Berlin", ["host-zone"]),
        ("--ran-at 2026-03-09T14:00Z", ["old-offset"]),
        ("--ran-at 2026-07-01T13:00", ["log-in-utc"]),
        ("--ran-at 2026-03-09T13:00Z 2026-03-10T09:00Z", []),
    ],
)
def test_the_explanations_that_fit(project, arguments, kinds):
    project.write({"a.yaml": cron_job("0 9 * * *", NEW_YORK)})
    found = ask(project, "a.yaml", *arguments.split())
    assert [explanation["kind"] for explanation in found["explanations"]] == kinds
    assert found["verdict"] == ("ran on another clock" if kinds else "not explained by the clock")


def test_old_tzdata(project, tmp_path):
    (tmp_path / "old/America").mkdir(parents=True)
    shutil.copy(Path(TZDATA.folder, "America/Phoenix"), tmp_path / "old/America/Denver")
    project.write({"a.yaml": cron_job("0 9 * * *", "America/Denver")})
    found = ask(
        project, "a.yaml", "--ran-at", "2026-07-01T16:00Z", "--against", str(tmp_path / "old")
    )
    assert "old-tzdata" in [explanation["kind"] for explanation in found["explanations"]]


@pytest.mark.parametrize(
    ("comment", "arguments"), [("9am ET", ()), ("", ("--view-zone", NEW_YORK))]
)
def test_a_utc_job_that_moved_on_the_readers_clock(project, comment, arguments):
    project.write({"w.yml": workflow("0 14 * * *", comment)})
    found = ask(project, "w.yml", "--ran-at", "2026-03-09T14:00Z", *arguments)
    assert found["verdict"] == "moved on your clock"
    assert "from 09:00 to 10:00 on Sun 2026-03-08" in found["explanations"][0]["message"]
    assert (
        ask(project, "w.yml", "--ran-at", "2026-02-09T14:00Z", *arguments)["verdict"]
        == "as scheduled"
    )


@pytest.mark.parametrize(
    "words",
    [
        ["Jul  1 09:00:01"],
        ["Jul", "1", "09:00:01"],
        ["Jul 01 09:00:01 web-1 CRON[4242]: (root) CMD (/opt/job 12:00)"],
        ["Last Schedule Time:  Wed, 01 Jul 2026 09:00:01 +0200"],
        ["Wed,", "01", "Jul", "2026", "03:00:01", "-0400"],
        ["Wed 2026-07-01 09:00:01 CEST"],
        ["2026-07-01 03:00:01 EDT"],
        ["2026-07-01 09:00:01 UTC+2"],
        ["2026-07-01 07:00:01 +0000 UTC"],
        ["2026-07-01T07:00:01.250Z"],
        ["[01/Jul/2026:09:00:01 +0200] GET /"],
        ["1782889201"],
        ["1782889201000"],
    ],
)
def test_timestamps_as_people_paste_them(project, words):
    found = ask(
        project, "0 9 * * *", "--timezone", BERLIN, "--scheduler", "k8s", "--ran-at", *words
    )
    assert [seen["readings"][0]["instant"] for seen in found["observed"]] == [
        "2026-07-01T07:00:01Z"
    ]


def test_a_bare_time_is_read_in_a_stated_zone_and_the_latest_year(project):
    job = ("diagnose", "0 9 * * *", *LATE_2026, "--timezone", BERLIN, "--ran-at", "Dec 24 09:00:00")
    out = project.run(*job).out
    assert f"a time without an offset is read in {BERLIN}" in out and "2025-12-24T08:00:00Z" in out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("03/04/2026 09:00", "either way round"),
        ("2026-07-01 09:00 IST", "not clear what IST is"),
        ("09:00", "is not a date or time"),
        ("2026-07-01", "needs a time of day"),
        ("99999-01-01 09:00", "is not a date or time"),
    ],
)
def test_timestamps_that_are_refused(project, text, message):
    result = project.run("diagnose", "0 9 * * *", "--timezone", BERLIN, "--ran-at", text)
    assert result.status == 2 and message in result.err


@pytest.fixture
def jobs(project):
    return project.write(
        {
            "a.yaml": cron_job("30 2 * * *", NEW_YORK, "daily"),
            "b.yaml": cron_job("0 9 * * *", BERLIN, "send-invoices"),
            "crontab": "0 1 * * * /opt/unknown\n",
        }
    )


def test_a_whole_repository(jobs):
    seen = ask(jobs, ".", "--ran-at", "2026-07-01T07:00:10Z")
    assert [(fit["schedule"]["name"], fit["verdict"]) for fit in seen["fits"]] == [
        ("send-invoices", "as scheduled"),
        ("daily", "late delivery"),
    ]
    missed = ask(jobs, ".", "--missed", "2026-03-08")
    assert [fit["schedule"]["name"] for fit in missed["fits"]] == ["daily"]
    assert (missed["others"], [job["name"] for job in missed["not_tested"]]) == (
        1,
        ["/opt/unknown"],
    )
    assert "1 job could not be tested" in jobs.run("diagnose", ".", "--missed", "2026-03-08").out


def test_names(jobs):
    assert ask(jobs, "daily", "--missed", "2026-03-08")["verdict"] == "skipped by the gap"
    assert jobs.run("preview", "Invoices").out.startswith("b.yaml:6 send-invoices")
    assert "did you mean send-invoices?" in jobs.run("preview", "send-invoces").err


def test_tzdiff_takes_an_expression(project, tmp_path):
    (tmp_path / "old/Europe").mkdir(parents=True)
    shutil.copy(Path(TZDATA.folder, "Europe/London"), tmp_path / "old" / BERLIN)
    result = project.run(
        "tzdiff", "0 9 * * *", "--timezone", BERLIN, "--against", str(tmp_path / "old")
    )
    assert result.status == 1 and "theirs runs 1 hour later" in result.out


@pytest.mark.parametrize(
    ("expression", "scheduler", "words"),
    [
        ("30 2 * * *", "k8s", "at 02:30, every day"),
        ("0 9,17 * * 1-5", "k8s", "at 09:00 and 17:00, on Monday to Friday"),
        ("*/15 9-17 * * *", "k8s", "every 15 minutes from 09:00 to 17:45, every day"),
        ("5 * * * *", "k8s", "every hour from minute 5, every day"),
        ("0 9 1-7 * 1", "k8s", "at 09:00, on days 1 to 7 of the month and also on Monday"),
        ("0 0 9 1-7 * 1", "spring", "at 09:00, on days 1 to 7 of the month if it is Monday"),
        (
            "cron(0 9 ? 1,7 6#3 *)",
            "aws-glue",
            "at 09:00, on the 3rd Friday of the month in January and July",
        ),
        ("cron(0 9 L * ? *)", "aws-glue", "at 09:00, on the last day of the month"),
        ("rate(1 day)", "eventbridge-rule", "every day of elapsed time"),
    ],
)
def test_preview_gives_the_meaning(project, expression, scheduler, words):
    out = project.run("preview", expression, "--scheduler", scheduler, "--timezone", "UTC").out
    assert f"\nmeans: {words}\n" in out
