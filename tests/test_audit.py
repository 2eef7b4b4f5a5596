"""What every format of the audit says first, and what it says to do."""

import icalendar
import pytest

from samples import NEW_YORK, cron_job, workflow

FILES = {
    "a.yaml": cron_job("30 2 * * *", NEW_YORK, "lost-one"),
    "b.yaml": cron_job("0 9 * * 7", NEW_YORK, "refused"),
    "c.yaml": cron_job("0 9 * * *", None, "on-utc"),
    "w.yml": workflow("0 14 * * *", "9am ET; é, " * 20),
    "crontab": "0 2 * * * /opt/job\n",
}


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_it_opens_with_the_next_change_and_its_limits(project, form):
    result = project.write(FILES).run("audit", ".", "gone", "--format", form)
    out = result.out.partition("<body>")[2] or result.out
    top = out[:2500]
    assert result.status == 2
    assert "Next change that affects a job: Sun 2026-03-08, in 66 days" in top
    assert form == "html" or "1 lost, 0 doubled, 0 moved, 1 drifting" in top
    for limit in (
        "gone: no such file",
        "1 schedule invalid",
        "1 schedule not checked",
        "1 job judged on",
    ):
        assert limit in top
    for remedy in ("is clear of every change", "set timezone to America/New", "pass --timezone"):
        assert remedy in out
    assert "UTC (assumed)" in out and "dstlint audit . gone" in out


def test_a_remedy_holds_outside_the_window(project):
    project.write(
        {"a.yaml": cron_job("30 2,3 * * *", NEW_YORK), "b.yaml": cron_job("30 1 * * *", NEW_YORK)}
    )
    [change] = project.run(
        "audit", "b.yaml", "--from", "2026-10-30", "--to", "2026-11-02", "--format", "json"
    ).json["changes"]
    assert change["jobs"][0]["help"] == '"30 0 * * *" is clear of every change'


def test_all_lost_runs_are_counted_and_named(project):
    timer = f"[Timer]\nOnCalendar=*:00 {NEW_YORK}\n"
    out = (
        project.write({"a.yaml": cron_job("* 2 * * *", NEW_YORK), "a.timer": timer})
        .run("audit")
        .out
    )
    assert "60 runs skipped, from 02:00 to 02:59" in out
    assert "1 lost: 01:00 UTC-5 (06:00Z)" in out


def test_names_are_whole(project):
    start = "/opt/" + "long-" * 20
    project.write({"crontab": f"0 2 * * * {start}one\n0 2 * * * {start}two\n"})
    assert f"{start}two" in project.run("audit", "--timezone", NEW_YORK).out


def test_the_calendar_has_an_event_for_each_change(project):
    out = project.write(FILES).run("audit", "--format", "ics").out
    events = icalendar.Calendar.from_ical(out).walk("VEVENT")
    assert [event["DTSTART"].dt.isoformat() for event in events] == [
        "2026-03-08T07:00:00+00:00",
        "2026-11-01T06:00:00+00:00",
    ]
    assert "lost: lost-one (a.yaml:6)" in events[0]["DESCRIPTION"]
    assert max(len(line.encode()) for line in out.split("\r\n")) <= 75


def test_a_folder_of_checkouts_is_audited_checkout_by_checkout(project):
    for name, zone in (("one", NEW_YORK), ("two", "Europe/Berlin")):
        project.write(
            {f"{name}/crontab": "30 2 * * * /a\n", f"{name}/dstlint.toml": f'timezone = "{zone}"\n'}
        )
        project.git("init", "-q", name)
    listed = project.run("audit", "--format", "json").json["schedules"]
    assert [(job["repository"], job["zone"]) for job in listed] == [
        ("one", NEW_YORK),
        ("two", "Europe/Berlin"),
    ]
    assert project.run("audit", "--output", "two/crontab").status == 2
    assert project.read("two/crontab") == "30 2 * * * /a\n"
