"""The exact change that `help:` offers, and whether `fix` may make it unasked."""

import re

import pytest

from samples import NEW_YORK, cron_job, workflow

LONDON = "Europe/London"
POD_IN_LONDON = (
    "{spec: {template: {spec: {containers: [{env: [{name: TZ, value: Europe/London}]}]}}}}"
)
CRONIE = "# dstlint-file: scheduler=cronie timezone=UTC\n"


def scheduler(expression, description, zone=NEW_YORK, more=""):
    return (
        "Resources:\n  A:\n    Type: AWS::Scheduler::Schedule\n    Properties:\n"
        f"      Description: {description}\n      ScheduleExpression: {expression}\n"
        f"      ScheduleExpressionTimezone: {zone}\n{more}"
    )


def events_rule(expression, description):
    return (
        "Resources:\n  A:\n    Type: AWS::Events::Rule\n    Properties:\n"
        f"      Description: {description}\n      ScheduleExpression: {expression}\n"
    )


SINCE_MONDAY = "      StartDate: 2025-12-01T14:30:00Z\n"
AUTOMATIC = [
    ("a.yaml", scheduler("rate(1 day)", "Report at 9am"), "cron(0 9 * * ? *)"),
    ("a.yaml", scheduler("rate(7 days)", "Fridays at 9am"), "cron(0 9 ? * FRI *)"),
    ("a.yaml", scheduler("rate(1 day)", "Report", more=SINCE_MONDAY), "cron(30 9 * * ? *)"),
    ("a.yaml", scheduler("rate(7 days)", "Report", more=SINCE_MONDAY), "cron(30 9 ? * MON *)"),
    (
        "cron.yaml",
        "cron:\n- description: Report at 9:15am\n  url: /a\n  schedule: every 24 hours\n"
        f"  timezone: {NEW_YORK}\n",
        "every day 09:15",
    ),
    ("a.yml", workflow("0 2 * * 0", "Saturday 9pm ET"), "0 21 * * 6"),
    ("a.yml", workflow("0 22 * * 6", "Sunday 9am Sydney time"), "0 9 * * 0"),
    ("a.yml", workflow("0 2 * * *", "9pm ET"), "0 21 * * *"),
    ("a.yml", workflow("0 14 1 * *", "9am ET"), "0 9 1 * *"),
]
BY_HAND = [
    ("crontab", CRONIE + "# 9am ET\n0 14 * * * /a\n", 'write "0 9 * * *" under CRON_TZ='),
    (
        "a.yaml",
        events_rule("cron(0 14 * * ? *)", "9am ET"),
        f'use EventBridge Scheduler with "cron(0 9 * * ? *)" in {NEW_YORK}',
    ),
    ("a.yaml", scheduler("cron(0 9 ? * 1-5 *)", "Monday to Friday"), "MON-FRI"),
    ("a.yml", workflow("* 4,16 * * 4"), '"0 4,16 * * 4" runs once, on the hour'),
    # Neither the day before the 1st nor two different days can be written in one expression.
    ("a.yml", workflow("0 2 1 * *", "9pm ET"), f"set timezone to {NEW_YORK} and write local"),
    ("a.yml", workflow("0 2,14 * * 1", "9am ET"), f"set timezone to {NEW_YORK} and write local"),
    ("a.yaml", scheduler("rate(3 days)", "Fridays at 9am"), "write a cron() schedule for the"),
    ("a.yaml", scheduler("rate(7 days)", "Report at 9am"), "with ScheduleExpressionTimezone"),
    (
        "a.yaml",
        cron_job("0 9 * * *", None).replace("{}", POD_IN_LONDON),
        f"set timeZone to {LONDON} and write local hours",
    ),
]


@pytest.mark.parametrize(("name", "text", "expression"), AUTOMATIC)
def test_fix_writes_what_the_help_offers(project, name, text, expression):
    assert project.write({name: text}).findings()[0]["help"].startswith(f'write "{expression}"')
    assert project.run("fix", "--write").status == 0
    assert [job[2] for job in project.inventory()] == [expression]
    assert project.found() == []


@pytest.mark.parametrize(("name", "text", "advice"), BY_HAND)
def test_a_change_that_takes_a_decision_is_only_offered(project, name, text, advice):
    assert advice in project.write({name: text}).findings()[0]["help"]
    project.run("fix", "--write")
    assert project.read(name) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (scheduler("cron(0 9 ? * 1-5 *)", "Monday to Friday"), "1 is Sunday"),
        (scheduler("rate(1 day)", "Report", more=SINCE_MONDAY), "2026-03-08 it runs at 10:30"),
    ],
)
def test_the_message_gives_the_cause(project, text, words):
    assert words in project.write({"a.yaml": text}).findings()[0]["message"]


def test_other_days_than_stated_are_not_blamed_on_the_numbering(project):
    [finding] = project.write({"a.yaml": scheduler("cron(0 9 ? * 5 *)", "On Mondays")}).findings()
    assert finding["level"] == "note" and "Unix" not in finding["message"]


def test_a_zone_inside_the_expression_is_renamed_there(project):
    project.write({"a.timer": "[Timer]\nOnCalendar=09:00 america/new_york\n"}).run("fix", "--write")
    assert project.read("a.timer") == f"[Timer]\nOnCalendar=09:00 {NEW_YORK}\n"


@pytest.mark.parametrize(
    ("called", "status"), [("jobs: {}\n", 0), ("if: github.event.schedule == '0 14 * * *'\n", 1)]
)
@pytest.mark.parametrize("uses", ["{{uses: {}}}", '\n    uses:  "{}"', "\n    uses: {} # shared"])
def test_a_called_workflow_may_test_the_old_expression(project, uses, called, status):
    job = uses.format("./.github/workflows/b.yml")
    caller = workflow("0 14 * * *", "9am ET").replace(" {}", f"\n  a: {job}")
    project.write({".github/workflows/a.yml": caller, ".github/workflows/b.yml": called})
    assert project.run("fix", "--write").status == status
    assert (project.read(".github/workflows/a.yml") == caller) == bool(status)


def test_one_of_two_equal_expressions_that_a_workflow_tests_is_left_alone(project):
    text = (
        'on:\n  schedule:\n    - cron: "0 14 * * *" # 9am ET\n    - cron: "0 14 * * *" # 2pm UTC\n'
        "if: github.event.schedule == '0 14 * * *'\n"
    )
    assert "tests which schedule" in project.write({"a.yml": text}).run("fix", "--write").err
    assert project.read("a.yml") == text


def in_gap(project, expression, scheduler, zone=NEW_YORK):
    project.write({"jobs.yaml": f"jobs:\n  a: {{cron: '{expression}', tz: {zone}}}\n"})
    return next(f for f in project.findings("--scheduler", scheduler) if f["rule"] == "dst-gap")


@pytest.mark.parametrize(
    ("expression", "scheduler", "opening", "words"),
    [
        ("30 2 * * *", "kubernetes", "skipped on", "02:30 does not exist"),
        ("0,30 2 * * *", "kubernetes", "skipped on", "02:00 and 02:30 do not exist"),
        ("0,20,40 2 * * *", "kubernetes", "skipped on", "02:00 to 02:40 do not exist"),
        ("30 2 * * *", "debian-cron", "runs late on", "starts it at 03:00 UTC-4"),
        ("30 2 * * *", "unknown", "may be skipped or moved", "what its scheduler does"),
    ],
)
def test_what_is_said_of_a_gap(project, expression, scheduler, opening, words):
    message = in_gap(project, expression, scheduler)["message"]
    assert message.startswith(opening) and words in message


@pytest.mark.parametrize(
    ("scheduler", "advice", "is_accepted"),
    [("kubernetes", "accept it: # dstlint: gap=skip", True), ("unknown", "gap=skip|move", False)],
)
def test_only_known_behaviour_is_offered_for_accepting(project, scheduler, advice, is_accepted):
    assert advice in in_gap(project, "30 2 * * *", scheduler)["help"]
    assert bool(project.run("fix", "--accept", "--scheduler", scheduler).out) == is_accepted


@pytest.mark.parametrize(
    ("hours", "zone", "moved"),
    [
        ("2,14", NEW_YORK, "3,14"),
        ("2,10,18", NEW_YORK, "3,11,19"),  # a step stays even
        ("2,6,10,14,18", NEW_YORK, None),  # too many would move
        ("2,3", NEW_YORK, None),  # a range is not cut
        ("1,2", "Europe/Berlin", None),
        ("0", "America/Santiago", "1"),
        ("1", "Europe/London", "2"),
    ],
)
def test_which_hours_a_move_takes(project, hours, zone, moved):
    offered = re.findall(
        r'"30 (\S+) .*?" is clear', in_gap(project, f"30 {hours} * * *", "kubernetes", zone)["help"]
    )
    assert offered == ([moved] if moved else [])
