import pytest

UTC = ("--timezone", "UTC")
JOB = "0 12 * * * /opt/job\n"


@pytest.mark.parametrize(
    "name", ["crontab", "etc/cron.d/backup", "jobs.cron", "deploy/CRONTAB.j2", "cron/root"]
)
def test_candidates(project, name):
    assert project.write({name: JOB}).inventory(*UTC) == [
        (1, "debian-cron", "0 12 * * *", "UTC", None)
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cron.daily/clean", "#!/bin/sh\ncat <<E\n0 12 * * * /opt/job\nE\n"),
        ("cron/README.md", JOB),
        ("cron/numbers", "1 2 3 4 5 6\n"),
        ("cron/install", f"set -e\ncd /opt\necho installing\n{JOB}"),
        ("notes.txt", JOB),
    ],
)
def test_not_crontabs_whether_named_or_searched(project, name, text):
    project.write({name: text})
    assert project.inventory() == project.inventory(name) == []


def test_macros_placeholders_and_positions(project):
    text = "@reboot /a\n  @daily /b\n# 0 1 * * * /c\n{{ minute }} 2 * * * /d\n@WHEN@ /e\n"
    report = project.write({"crontab": text}).report(*UTC)
    assert [
        (s["line"], s["column"], s["expression"], s["reason"]) for s in report["schedules"]
    ] == [
        (2, 3, "@daily", None),
        (4, 1, None, "templated"),
        (5, 1, None, "templated"),
    ]
    assert report["findings"] == []


def test_cron_tz_covers_the_lines_below_until_it_is_emptied(project):
    project.write({"crontab": f'{JOB}CRON_TZ="Asia/Tokyo"\n{JOB}CRON_TZ=\n{JOB}'})
    zones = [row[3] for row in project.inventory("--timezone", "Europe/Rome")]
    assert zones == ["Europe/Rome", "Asia/Tokyo", "Europe/Rome"]


def test_supercronic_has_one_zone_and_up_to_seven_fields(project):
    project.write({"crontab": f"# for supercronic\n0 0 12 * * * * /a\nCRON_TZ=Asia/Tokyo\n{JOB}"})
    assert project.inventory() == [
        (2, "supercronic", "0 0 12 * * * *", "Asia/Tokyo", None),
        (4, "supercronic", "0 12 * * *", "Asia/Tokyo", None),
    ]


def test_an_assumed_scheduler_warns_at_most_and_says_so(project):
    [finding] = project.write({"crontab": "CRON_TZ=America/New_York\n30 2 * * * /a\n"}).findings()
    assert finding["level"] == "warning"
    assert finding["message"].endswith("(assuming it runs under cronie and the host is on UTC)")


def test_debian_cron_ignores_cron_tz(project):
    project.write({"crontab": "CRON_TZ=America/New_York\n30 2 * * * /a\n0 3 * * * /b\n"})
    assert project.found("--scheduler", "debian-cron") == ["1 warning ignored-zone"]


def test_an_unknown_cron_tz_means_utc(project):
    [finding] = project.write({"crontab": f"CRON_TZ=Asia/Tokyo # note\n{JOB}"}).findings()
    assert finding["rule"] == "invalid-zone"
    assert "the comment is part of the value; cronie silently uses UTC" in finding["message"]


@pytest.mark.parametrize(
    ("expression", "level", "who"),
    [
        ("61 * * * *", "error", "Debian cron, cronie, BusyBox crond and supercronic cannot read"),
        ("5/15 * * * *", "warning", "Debian cron and cronie refuse"),
        ("0 0 * * 5#3", "warning", "cronie and BusyBox crond cannot read"),
    ],
)
def test_a_bad_line_is_an_error_only_if_every_daemon_refuses_it(project, expression, level, who):
    [finding] = project.write({"crontab": f"{expression} /a\n"}).findings()
    assert (finding["rule"], finding["level"]) == ("invalid-schedule", level)
    assert finding["message"].startswith(who)


def test_weekday_7_is_refused_only_where_it_is(project):
    project.write({"crontab": "0 12 * * 7 /a\n"})
    assert project.found() == []
    assert project.found("--scheduler", "busybox") == ["1 error invalid-schedule"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (JOB.rstrip(), "no line end"),
        (f"\ufeff# jobs\n{JOB}", "byte-order mark"),
        (JOB.encode("utf-16"), "UTF-16"),
        (f"{JOB}\n{JOB}".replace("\n", "\r\n"), "CRLF"),
        (JOB.replace(" ", "\xa0", 1), "no-break space"),
        (f"MAILTO=\n{JOB}", "an empty value needs quotes"),
        (f"export A=1\n{JOB}", "no export"),
        (f'A="x" # note\n{JOB}', "closing quote"),
        (f"0 12 * * * /opt/job \\\n  --quiet\n{JOB}", "neither a job, a variable nor a comment"),
        (f"0 12 * * * root /a\n{JOB}", "names a user"),
    ],
)
def test_what_makes_debian_cron_ignore_the_file(project, content, cause):
    project.write({"crontab": content})
    [finding] = project.findings(*UTC)
    assert (finding["rule"], finding["level"]) == ("invalid-schedule", "warning")
    assert cause in finding["message"]
    assert "Debian cron ignores the whole file" in finding["message"]
    assert project.findings("--scheduler", "debian-cron")[0]["level"] == "error"
    assert project.inventory(*UTC)[-1][2].split() == ["0", "12", "*", "*", "*"]


def test_unknown_zone_is_reported_once_and_its_line_can_be_pasted(project):
    text = "30 2 * * * /a\n30 1 * * * /b\n"
    [finding] = project.write({"crontab": text}).findings()
    assert "# dstlint-file: timezone=UTC" in finding["help"]
    assert project.write({"crontab": f"# dstlint-file: timezone=UTC\n{text}"}).findings() == []


def test_a_backward_range_matches_nothing(project):
    assert project.write({"crontab": "0 22-4 * * * /a\n"}).found() == [
        "1 warning suspicious-schedule"
    ]


def test_a_crontab_that_is_mostly_something_else_is_not_called_empty(project):
    project.write({"crontab": f"Add this\nto the crontab\nof the user:\n{JOB}"})
    assert project.found(notes=True) == ["4 note unreadable-file"]


def test_cronie_reads_a_posix_offset_as_west(project):
    project.write({"crontab": "CRON_TZ=UTC+3\n0 9 * * * /a\n"})
    [job] = project.run("preview", "crontab", "--format", "json").json["schedules"]
    assert job["runs"][0]["instant"] == "2026-01-01T12:00:00Z"


def test_busybox_is_not_said_to_refuse_what_it_runs(project):
    [finding] = project.write({"crontab": "0 0 * * 7 /a\n"}).findings("--scheduler", "busybox")
    assert "refuse" not in finding["message"]
    assert finding["message"].endswith("may run the job at other times")


def test_a_first_line_with_a_shebang_is_a_comment(project):
    project.write(
        {
            "cron.d/a": "#!/bin/bash\n30 2 * * * root /a\n",
            "cron.d/b": "#!/bin/sh\nset -e\n0 2 * * * root /b\n",
        }
    )
    report = project.report()
    assert ([s["path"] for s in report["schedules"]], report["unread_files"]) == (
        ["cron.d/a"],
        ["cron.d/b"],
    )
