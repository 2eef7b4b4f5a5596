import json
import re
from datetime import UTC, datetime, timedelta

import pytest

import dstlint
import dstlint_rules
from dstlint.engine.rules import RULE_NAMES, RULES
from samples import NEW_YORK, ROOT, cron_job, workflow


def test_every_module_with_a_check_is_a_listed_rule():
    modules = (ROOT / "rules/dstlint_rules").glob("*.py")
    checking = [path.stem for path in modules if "\ndef check_" in path.read_text()]
    assert sorted(checking) == sorted(dstlint_rules.MODULES)


@pytest.mark.parametrize("rule", RULES, ids=RULE_NAMES)
def test_the_examples_in_the_manual(project, rule):
    examples = re.findall(r"(Reported|Fine):\n\n```(\w+)\n(.*?)```", rule.manual, re.S)
    assert [label for label, _, _ in examples] == ["Reported", "Fine"]
    for label, language, text in examples:
        arguments = []
        if language == "diff":
            before, text = (re.sub(rf"(?m)^(?:{other}.*\n|.)", "", text) for other in ("[+]", "-"))
            project.commit({"example.yaml": before})
            arguments = ["--diff-base", "HEAD", "--now", "2026-03-27"]
        project.write({"crontab" if language == "crontab" else "example.yaml": text})
        report = project.report(*arguments)
        rules = {finding["rule"] for finding in report["findings"]}
        assert (rule.name in rules) == (label == "Reported")
        assert label == "Reported" or (report["schedules"] and project.found() == [])


@pytest.mark.parametrize(
    ("expression", "scheduler", "expected"),
    [
        ("0 2,8,14,20 * * *", "busybox", ["error dst-gap"]),
        ("0 2,6,10,14,18 * * *", "busybox", ["warning dst-gap"]),
        ("0 2,3 * * *", "croniter", ["error dst-gap"]),
        ("0 2,3 * * *", "debian-cron", ["warning dst-gap"]),
        ("*/10 * * * *", "debian-cron", []),
        ("0 * * * *", "debian-cron", ["warning missing-overlap-policy"]),
        ("0 0-23 * * *", "debian-cron", ["warning dst-overlap", "warning missing-overlap-policy"]),
        ("*/10 * * * *", "celery", ["warning dst-overlap"]),
        ("*/10 * * * *", "unknown", []),
        ("*/10 * * * *", "supercronic", ["warning dst-gap", "warning dst-overlap"]),
        ("0 0,5 * * *", "solid-queue", ["error dst-gap"]),
    ],
)
def test_levels_by_frequency_and_scheduler(project, expression, scheduler, expected):
    project.write({"jobs.yaml": f'a: "{expression}"\ntz: {NEW_YORK}\n'})
    assert project.found("--scheduler", scheduler) == [f"1 {finding}" for finding in expected]


def test_a_systemd_timer_can_stop(project):
    [finding] = project.write(
        {"a.timer": "[Timer]\nOnCalendar=0/6:00 America/Santiago\n"}
    ).findings()
    assert finding["level"] == "error"
    assert finding["message"].startswith("the timer can stop on Sun 2026-09-06")


def test_unusual_changes_are_not_called_fine_where_the_model_is_unsure(project):
    project.write({"jobs.yaml": "a: 0 0 9 * * ?\ntz: America/Santiago\n"})
    assert project.inventory("--scheduler", "quartz")[0][4] == "unusual clock change not modelled"


def test_a_deadline_stops_a_pile_up(project):
    text = cron_job("0 * * * *", None).replace("  concurrencyPolicy: Forbid\n", "")
    for seconds, expected in ((3600, []), (7200, ["6 warning missing-concurrency-policy"])):
        project.write(
            {"a.yaml": text.replace("{}", f"{{spec: {{activeDeadlineSeconds: {seconds}}}}}")}
        )
        assert project.found() == expected


@pytest.mark.parametrize(
    ("properties", "level"),
    [
        ({"Description": "daily clean-up, nightly"}, "note"),
        ({"Description": "runs at 06:00 UTC each morning"}, "note"),
        ({"StartDate": "2026-01-05T14:00:00Z"}, "note"),
        ({"Description": "before business hours"}, "warning"),
        ({"Name": "report-9am"}, "warning"),
        ({"ScheduleExpressionTimezone": "Europe/Rome"}, "warning"),
        ({"Description": "at 9am JST"}, None),
    ],
)
def test_signs_of_local_intent(project, properties, level):
    api = {"ScheduleExpression": "rate(1 day)", "FlexibleTimeWindow": {}} | properties
    findings = project.write({"a.json": json.dumps(api)}).findings("--timezone", NEW_YORK)
    assert [finding["level"] for finding in findings] == [level] * bool(level)
    assert all(finding["events"] == [] for finding in findings)


def test_a_declared_intent_makes_an_error(project):
    declared = '  # dstlint: intent="09:00 Europe/London"\n'
    for schedule, rule in (
        ("@every 24h", "rate-days-local-intent"),
        ("0 9 * * *", "utc-drift"),
        ("0 5 * * *", "intent-mismatch"),
    ):
        project.write({"a.yaml": cron_job(schedule, None, above=declared)})
        assert project.found() == [f"7 error {rule}"]
        assert project.findings()[0]["suggestion"] == {
            "expression": "0 9 * * *",
            "zone": "Europe/London",
            "scheduler": None,
        }


@pytest.mark.parametrize(
    ("schedule", "comment", "expected"),
    [
        ("0 13 * * *", "daily at 9am ET", "warning utc-drift"),
        ("0 13 * * 1", "9am est", "warning utc-drift"),
        ("0 17 * * *", "noon, US/Eastern", "warning utc-drift"),
        ("30 7 * * *", "08:30 Amsterdam time", "warning utc-drift"),
        ("0 19 * * *", "19.00 UK", "warning utc-drift"),
        ("1 13 * * *", "15:01 Europe/Warsaw", "warning utc-drift"),
        (
            "30 15 * * *",
            "before and after local noon (8h30 PDT and 16h30 PDT)",
            "warning utc-drift",
        ),
        ("0 7 * * *", "CET 8:00", "warning utc-drift"),
        ("0 15 * * *", "9am CST", "warning utc-drift"),
        ("0 8 * * *", "9am IST", "warning utc-drift"),
        ("0 5 * * *", "05:00 UTC (06:00 BST)", "note utc-drift"),
        ("10 15 * * *", "At 15:10 (8:10 AM PST)", "note utc-drift"),
        ("30 7 * * *", "08:30 London in summer, 07:30 in winter", "note utc-drift"),
        ("0 13 * * *", "8/9am ET", "note utc-drift"),
        ("0 9 * * *", "9am in São Paulo", "warning intent-mismatch"),
        ("*/15 9-17 * * *", "9am-5pm ET", "warning intent-mismatch"),
        ("0 9 * * *", "毎日9:00(JST)", "warning intent-mismatch"),
        ("0 9 * * *", "9:00 JST", "warning intent-mismatch"),
        ("0 9 * * *", "9am IST", "note intent-mismatch"),
        ("0 5 * * *", "9am ET", "note intent-mismatch"),
        ("0 23 * * 1-5", "weekdays at 08:00 JST", "warning intent-mismatch"),
        ("0 23 * * 0-4", "weekdays at 08:00 JST", None),
        ("0 0 * * *", "UTC 0:00 JST 9:00", None),
        ("30 3 * * *", "9am IST", None),
        ("0 1 * * *", "9am CST", None),
        ("0 14 * * *", "7am MST", None),
        ("0 3 * * *", "every day at 03:00 GMT", None),
        ("0 7 * * *", "ahead of the 08:00 London digest", None),
        ("0 13 * * *", "must finish before 9am ET", None),
        ("0 8 * * *", "2024-05-01 10:00 CEST: moved here", None),
        ("0 2 * * *", "02:00 Canary deploy", None),
        ("0 6 * * *", "during working hours, v1.06 est", None),
        ("0 13 * 7 *", "9am ET", None),
        ("0 13,14 * * *", "9am ET", None),
    ],
)
def test_intent_in_comments(project, schedule, comment, expected):
    project.write({"a.yml": workflow(schedule, comment)})
    assert project.found(notes=True) == [f"3 {expected}"] * bool(expected)


def test_drift_quotes_its_words_and_dates_the_move(project):
    [finding] = project.write(
        {"a.yml": workflow("0 14 * * *", "Report at 9am (ET) sharp")}
    ).findings()
    assert finding["message"] == (
        '"9am (ET)" holds for only part of the year:'
        " from Sun 2026-03-08 it runs at 10:00 UTC-4 (14:00Z) in America/New_York"
    )


def test_a_commented_out_schedule_keeps_its_comment(project):
    project.write(
        {
            "a.yml": (
                'on:\n  schedule:\n    # 9am ET\n    # - cron: "0 13 * * *"\n    - cron:'
                ' "0 9 * * *"\n'
            )
        }
    )
    assert project.findings() == []


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.yaml", cron_job("0 9 * * *").replace("timeZone", "timezone"), 7),
        ("a.yml", "on:\n  schedule:\n    - cron: 0 9 * * *\n    - timezone: Asia/Tokyo\n", 4),
        ("a.timer", "[Timer]\nOnCalendar=09:00\nTimezone=Asia/Tokyo\n", 3),
        (
            "a.tf",
            'resource "aws_scheduler_schedule" "a" {\n  schedule_expression = "cron(0 9 * * ? *)"\n'
            '  timezone = "Asia/Tokyo"\n}\n',
            3,
        ),
    ],
)
def test_misplaced_zones(project, name, text, line):
    assert project.write({name: text}).found() == [f"{line} warning ignored-zone"]


@pytest.mark.parametrize(
    ("schedule", "suggestion"),
    [
        ("0 0 * * 7", "0 0 * * 0"),
        ("0 0 * * 5-7", "0 0 * * 5-6,0"),
        ("0 0 * * SAT-SUN", "0 0 * * SAT,SUN"),
        ("0 0 * * Monday", "0 0 * * Mon"),
        ("@DAILY", "@daily"),
        ("@every 2d", "@every 48h"),
        ("30 2 * * 7", None),  # respelt, it would fall in the gap
    ],
)
def test_the_nearest_valid_spelling(project, schedule, suggestion):
    zone = None if "@" in schedule else NEW_YORK
    [finding] = project.write({"a.yaml": cron_job(schedule, zone)}).findings()
    assert finding["rule"] == "invalid-schedule"
    assert (finding["suggestion"] or {}).get("expression") == suggestion


def test_remedies_suit_the_platform(project):
    rule = (
        'resource "aws_cloudwatch_event_rule" "a" {\n'
        '  schedule_expression = "cron(0 14 * * ? *)" # 9am ET\n}\n'
    )
    project.write(
        {
            "a.tf": rule,
            "crontab": "# 9am ET\n0 14 * * * /a\n",
            "b.yaml": cron_job("30 1 * * *", above="  # 01:30 New York\n"),
        }
    )
    helps = {finding["path"]: finding["help"] for finding in project.findings("--timezone", "UTC")}
    assert 'use EventBridge Scheduler with "cron(0 9 * * ? *)" in America/New_York' in helps["a.tf"]
    assert "CRON_TZ" not in helps["crontab"]
    assert "UTC" not in helps["b.yaml"]


def test_fugit_keeps_the_hour_of_a_daily_interval(project):
    project.write({"jobs.yaml": f"tz: {NEW_YORK}\njobs:\n  a: {{schedule: every 24 hours}}\n"})
    assert project.found() == ["3 warning rate-days-local-intent"]
    assert project.found("--scheduler", "solid-queue") == []


@pytest.mark.parametrize(
    "text",
    [
        "# Sends the report at 9am ET.\nname: Report\non:\n  schedule:\n    - cron: 0 14 * * *\n",
        "provider: aws\nservice: a\nfunctions:\n  f:\n    description: at 9am ET\n"
        "    events:\n    - schedule: cron(0 14 * * ? *)\n",
        "Parameters:\n  # 9am ET\n  When: {Default: 'cron(0 14 * * ? *)'}\nResources:\n"
        "  R: {Type: AWS::Events::Rule, Properties: {ScheduleExpression: !Ref When}}\n",
    ],
)
def test_intent_further_from_the_expression(project, text):
    findings = project.write({"a.yml": text}).findings()
    assert [finding["rule"] for finding in findings] == ["utc-drift"]


def test_a_remedy_does_not_lead_into_a_gap(project):
    [finding] = project.write({"a.yml": workflow("0 7 * * *", "2am ET")}).findings()
    assert finding["suggestion"] is None
    assert "but not 02:00, which a clock change disturbs" in finding["help"]


@pytest.mark.parametrize(("hours", "is_fault"), [("0-22", True), ("0-23", False)])
def test_only_a_job_for_every_hour_may_lose_one(project, hours, is_fault):
    project.write({"a.yaml": cron_job(f"0 {hours} * * *")})
    assert ("6 warning dst-gap" in project.found()) is is_fault


@pytest.mark.parametrize(("names", "is_pair"), [(("a", "b"), False), (("a-edt", "a-est"), True)])
def test_a_summer_and_winter_pair_is_one_job_twice(project, names, is_pair):
    jobs = (
        cron_job(f"0 {hour} * * *", "UTC", name, "  # 9am ET\n")
        for hour, name in zip((13, 14), names, strict=True)
    )
    findings = project.write({"a.yaml": "---\n".join(jobs)}).findings()
    assert ["twin" in finding["message"] + finding["help"] for finding in findings] == [is_pair] * 2


def test_a_declared_intent_is_checked_against_another_changing_zone(project):
    project.write({"a.yaml": cron_job("0 9 * * *", above='  # dstlint: intent="14:00 London"\n')})
    [finding] = project.findings()
    assert finding["message"].endswith(
        "from Sun 2026-03-08 it runs at 13:00 UTC+0 (13:00Z) in Europe/London"
    )
    assert finding["suggestion"]["expression"] == "0 14 * * *"


def test_a_job_for_every_second_is_called_that(project):
    [finding] = project.write({"a.yaml": "cron: '* * 16 * * *'\ntz: UTC\n"}).findings(
        "--scheduler", "spring"
    )
    assert finding["message"].startswith("runs in every second from 16:00")


@pytest.mark.parametrize(
    ("scheduler", "expression", "outcome"),
    [
        ("dependabot", "0 7 * * 1#1", "checked"),
        ("dependabot", "0 7 ? * 1", "not checked"),
        ("sidekiq-cron", "2am every day", "checked"),
        ("sidekiq-cron", "12:30 on monday", "checked"),
        ("sidekiq-cron", "5 past noon of some day", "not checked"),
        ("sidekiq-cron", "0 9 * * * +0900", "checked"),
        ("circleci", "0 9 * * 7", "not checked"),
        ("circleci", "*/5 * * * *", "invalid"),
        ("cloud-scheduler", "0 9 L * *", "not checked"),
        ("cloud-scheduler", "0 24 * * *", "invalid"),
        ("azure-pipelines", "0 9 * * Tues", "not checked"),
        ("nomad", "0 9 L-2 * *", "not checked"),
        ("github-actions", "0 22-2 * * *", "invalid"),
        ("prefect", "P1M", "not checked"),
        ("eventbridge-scheduler", "rate(5 Minutes)", "not checked"),
        ("aws-ssm", "cron(0 0 9 ? * TUE *)", "checked"),
    ],
)
def test_only_a_known_refusal_is_claimed(scheduler, expression, outcome):
    start = datetime(2026, 1, 1, tzinfo=UTC)
    try:
        result = dstlint.simulate(
            expression, scheduler=scheduler, zone="UTC", start=start, end=start + timedelta(days=9)
        )
    except dstlint.InvalidSchedule:
        assert outcome == "invalid"
    else:
        assert outcome == ("checked" if result.certain and result.runs else "not checked")


def test_azure_swaps_the_ends_of_a_backward_range(project):
    [finding] = project.write(
        {"ci.yml": "pool: a\nschedules:\n- cron: 0 9 * * Mon-Sun\n"}
    ).findings()
    assert finding["message"] == 'the range "Mon-Sun" runs backward, so it is read as Sun-Mon'
