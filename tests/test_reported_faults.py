"""Faults that are not about the night of a change: wrong days, cut commands, stated times."""

import pytest

from dstlint.prose.statements import statements_in

UTC = ("--timezone", "UTC")


def workflow(cron, comment=""):
    return {"w.yml": f'on:\n  schedule:\n    - cron: "{cron}" # {comment}\n'}


@pytest.mark.parametrize(
    ("cron", "level"),
    [
        ("0 9 8-14 * 2", "warning"),
        ("0 9 1,15 * 2", None),
        ("* * 1 * *", "warning"),
        ("* * 1-3 * *", None),
        ("0 9 */45 * *", "warning"),
        ("0 9 */2 * *", None),
        ("*/45 * * * *", "note"),
        ("0 */5 * * *", "note"),
        ("*/20 * * * *", None),
    ],
)
def test_suspicious(project, cron, level):
    found = project.write(workflow(cron)).found(notes=True)
    assert found == ([f"3 {level} suspicious-schedule"] if level else [])


def test_a_first_monday_is_fine_where_both_fields_must_match(project):
    project.write({"a.timer": "[Timer]\nOnCalendar=Mon *-*-1..7 09:00 UTC\n"})
    assert project.found(notes=True) == []


@pytest.mark.parametrize(
    ("unit", "drop_in", "found"),
    [
        ("a", "OnCalendar=06:00", ["2 warning suspicious-schedule"]),
        ("apt-daily", "OnCalendar=06:00", ["2 warning suspicious-schedule"]),
        ("other", "OnCalendar=06:00", []),
        ("a", "OnCalendar=\nOnCalendar=06:00", []),
        ("a", "# Also in the morning\nOnCalendar=06:00", []),
    ],
)
def test_a_drop_in_that_adds(project, unit, drop_in, found):
    files = {
        "a.timer": "[Timer]\nOnCalendar=12:00\n",
        f"{unit}.timer.d/x.conf": f"[Timer]\n{drop_in}\n",
    }
    assert project.write(files).found(*UTC) == found


@pytest.mark.parametrize(
    ("cron", "description", "level"),
    [
        ("0 6 ? * 1-5 *", "Runs on weekdays", "warning"),
        ("0 6 ? * 2-6 *", "Runs on weekdays", None),
        ("0 23 ? * 1-5 *", "Runs on weekdays", "note"),  # which it does, in Tokyo
        ("0 23 ? * 1-5 *", "Weekdays at 23:00 UTC", "warning"),
        ("0 23 ? * 1-5 *", "Weekdays at 8am JST", None),
        ("0 0 ? * 1 *", "Every Monday at 9am JST", "warning"),
        ("0 6 ? * WED *", "Every Monday at 6am", "note"),
        ("0 6 ? * WED *", "Builds the report for Monday", None),
        ("5 * * * ? *", "Runs every 5 minutes", "note"),
        ("0 6 * * ? *", "Runs weekly", "note"),
        ("0 6,18 * * ? *", "Runs every day", None),
        ("0 * * * ? *", "Builds the daily report", None),
    ],
)
def test_stated_days_and_frequency(project, cron, description, level):
    text = (
        f'resource "aws_cloudwatch_event_rule" "a" {{\n  description = "{description}"\n'
        f'  schedule_expression = "cron({cron})"\n}}\n'
    )
    found = project.write({"a.tf": text}).found(notes=True)
    assert found == ([f"3 {level} intent-mismatch"] if level else [])


@pytest.mark.parametrize(
    ("prose", "time", "zone"),
    [
        ("毎日 日本時間 18時に実行", "18:00", "Asia/Tokyo"),
        ("毎朝9時半(日本時間)", "09:30", "Asia/Tokyo"),
        ("毎日JST9:00に実行", "09:00", "Asia/Tokyo"),
        ("午後6時30分 JSTに実行", "18:30", "Asia/Tokyo"),
        ("ニューヨーク時間の午前8時", "08:00", "America/New_York"),
        ("北京时间每天晚上8点", "20:00", "Asia/Shanghai"),
        ("美国东部时间 9:30", "09:30", "America/New_York"),
        ("한국 시간 오후 6시 30분", "18:30", "Asia/Seoul"),
        ("매일 오전 9시 (KST)", "09:00", "Asia/Seoul"),
        ("Täglich um 6 Uhr deutscher Zeit", "06:00", "Europe/Berlin"),
        ("um 6.30 Uhr Wiener Zeit", "06:30", "Europe/Vienna"),
        ("Tous les jours à 7h30, heure de Paris", "07:30", "Europe/Paris"),
        ("à 7 heures (heure française)", "07:00", "Europe/Paris"),
        ("a las 8 de la tarde, hora de España", "20:00", "Europe/Madrid"),
        ("a las 9 hora de Nueva York", "09:00", "America/New_York"),
        ("todo dia às 9h (horário de Brasília)", "09:00", "America/Sao_Paulo"),
    ],
)
def test_a_time_and_its_place_in_other_languages(prose, time, zone):
    [statement] = statements_in(prose)
    assert ("{:02}:{:02}".format(*divmod(statement.minute, 60)), statement.places) == (
        time,
        (zone,),
    )
    assert statement.is_own


@pytest.mark.parametrize(
    "prose",
    [
        "日本時間で6時間ごと",
        "toutes les 2 heures, heure de Paris",
        "日本時間の9時までに終わる",
        "vor 9 Uhr MEZ",
    ],
)
def test_other_times_in_other_languages(prose):
    assert not any(statement.is_own for statement in statements_in(prose))


@pytest.mark.parametrize(
    ("command", "is_cut"),
    [
        ("tar cf /b/`date +%F`.tar /srv", True),
        ("date +%s > /run/beat", True),
        ("curl https://example.org/a%20b", True),
        ("df | grep '9[0-9]%'", True),
        ("date +\\%s > /run/beat", False),
        ("mail -s 'it is time' ops%Rotate the tapes", False),
        ("/opt/job # takes 50% of the disk", False),
        ("/opt/job '<%= @name %>'", False),
    ],
)
def test_percent(project, command, is_cut):
    project.write({"crontab": f"0 6 * * * {command}\n"})
    assert project.found(*UTC) == ["1 warning unescaped-percent"] * is_cut
    assert project.found(*UTC, "--scheduler", "busybox") == []


def test_percent_in_an_ansible_job(project):
    task = "- cron:\n    name: a\n    minute: 0\n    hour: 6\n    job: dump > $(date +%F).sql\n"
    assert project.write({"tasks.yml": task}).found(*UTC) == ["5 warning unescaped-percent"]


@pytest.mark.parametrize(
    ("instructions", "found"),
    [
        ("COPY crontab /etc/cron.d/app", ["1 warning invalid-schedule"]),
        ("COPY crontab /etc/cron.d/app\nRUN crontab /etc/cron.d/app", []),
        ("COPY crontab /var/spool/cron/crontabs/root", []),
    ],
)
def test_a_missing_user_counts_where_the_file_is_a_system_crontab(project, instructions, found):
    dockerfile = f"FROM debian\nRUN apt-get install -y cron\n{instructions}\n"
    project.write({"Dockerfile": dockerfile, "crontab": "0 6 * * * /opt/job\n"})
    assert project.found(*UTC) == found


def test_a_dot_in_the_name_counts_only_under_debian(project):
    project.write(
        {"etc/cron.d/a.cron": "0 6 * * * root /a\n", "etc/cron.d/b.j2": "0 6 * * * root /a\n"}
    )
    assert project.places(*UTC) == []
    assert project.places(*UTC, "--scheduler", "debian-cron") == [
        "etc/cron.d/a.cron:1 invalid-schedule"
    ]
