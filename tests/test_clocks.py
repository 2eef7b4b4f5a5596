"""Whose clock a job is judged on, and the reason given where it is not judged."""

import pytest

from samples import cron_job
from test_advice import scheduler

DECLARED = "# dstlint-file: timezone=Europe/Berlin\n"
SUSPENDED = "  suspend: true\n"
TIMER = "[Timer]\nOnCalendar=*-*-* 02:30 %s\n"
WRAPPED = "run_later(cron_schedule='%s')\n"


@pytest.mark.parametrize(
    ("name", "text", "zone", "source", "reason"),
    [
        ("a.yaml", cron_job(zone="${ZONE}"), None, None, "zone templated"),
        ("a.yaml", DECLARED + cron_job(zone="${ZONE}"), "Europe/Berlin", "declared", None),
        ("a.yaml", cron_job("${AT}", above=SUSPENDED), "America/New_York", "stated", None),
        (
            "a.yaml",
            DECLARED + scheduler("cron(0 9 * * ? *)", "a", "!ImportValue zone"),
            "Europe/Berlin",
            "declared",
            None,
        ),
        (
            "values.yaml",
            "job:\n  schedule: 30 2 * * *\n",
            "UTC",
            "assumed",
            "the chart or module that takes it may add a zone",
        ),
        ("a.timer", DECLARED + TIMER % "CET", "CET", "stated", None),
        ("a.timer", TIMER % "CEST", "CEST", None, 'what "CEST" means depends on the host'),
        ("crontab", "30 2 * * * /a\nCRON_TZ=UTC\n0 9 * * * /b\n", "UTC", "assumed", None),
        ("crontab", "30 2 * * * /a\n", None, None, "host zone unknown"),
        ("a.py", WRAPPED % "30 2 * * *", None, None, "zone set elsewhere"),
    ],
)
def test_the_clock(project, name, text, zone, source, reason):
    job = project.write({name: text}).report()["schedules"][0]
    assert (job["zone"], job["zone_source"], job["reason"]) == (zone, source, reason)
    assert job["checked"] is (reason is None)


def test_an_expression_that_no_known_scheduler_owns_is_not_called_invalid(project):
    report = project.write({"a.yml": "jobs:\n  - {name: a, cron: '61 2 * * *'}\n"}).report()
    assert report["schedules"][0]["reason"].startswith("expression not understood: ")
    assert report["findings"] == []


def test_a_zone_within_an_expression_is_pointed_at_and_renamed(project):
    project.write({"a.timer": TIMER.replace("02:30", "09:00") % "US/Eastern"})
    [finding] = project.findings()
    assert (finding["rule"], finding["column"]) == ("legacy-zone", len("OnCalendar=*-*-* 09:00 U"))
    project.run("fix", "--write", "--min-level", "note")
    assert project.read("a.timer").endswith("09:00 America/New_York\n")


def test_under_cron_tz_the_host_is_taken_to_be_on_utc(project):
    project.write({"crontab": "CRON_TZ=Europe/Berlin\n30 2 * * * /a\n"})
    gap = next(finding for finding in project.findings() if finding["rule"] == "dst-gap")
    assert [event["outcome"] for event in gap["events"]] == ["skipped"]
    assert "the host is on UTC" in project.report()["schedules"][0]["assumptions"]
