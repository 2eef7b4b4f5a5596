"""The exact change that `help:` offers, and whether `fix` may make it unasked."""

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
