"""What each rule says in full: its level, its place, its message, its help and its events."""

import pytest

from samples import NEW_YORK, cron_job, workflow
from test_advice import CRONIE, POD_IN_LONDON, scheduler

UNKNOWN_LIST = "jobs:\n  - {name: a, cron: '%s'}\n"
SERVERLESS = (
    "provider: {name: aws}\nfunctions:\n  a:\n    events:\n      - schedule:\n"
    "          rate: cron(0 9 * * ? *)\n          timezone: Europe/Berlin\n"
)
ANSIBLE = "- cron: {name: a, minute: '{{ 59 | random }}', hour: 14, job: a} # %s\n"


def says(name, text, rule, place, *parts):
    return pytest.param(name, text, rule, place, parts, id=f"{rule}: {parts[0][:40]}")


@pytest.mark.parametrize(
    ("name", "text", "rule", "place", "parts"),
    [
        says("crontab", "30 2 * * * /a\n", "unknown-zone", "1 warning", "02:30 does not exist on"),
        says("crontab", "30 1 * * * /a\n", "unknown-zone", "1 warning", "01:30 happens twice on"),
        says("a.yml", UNKNOWN_LIST % "30 2 * * *", "unknown-zone", "2 note", "is not stated"),
        says(
            "crontab",
            "61 2 * * * /a\n",
            "invalid-schedule",
            "1 error",
            '| Debian cron, cronie, BusyBox crond and supercronic cannot read "61 2 * * *"',
            "; Debian cron then ignores the whole file",
            "| correct the expression",
        ),
        says(
            "a.yaml",
            cron_job("61 2 * * *"),
            "invalid-schedule",
            "6 error",
            '| Kubernetes refuses "61 2 * * *"',
        ),
        says(
            "serverless.yml",
            SERVERLESS,
            "invalid-zone",
            "7 error",
            "| the deployment is refused: ",
            "| add `method: scheduler`",
        ),
        says("a.yaml", cron_job(zone="Mars/Olympus"), "invalid-zone", "7 error", "| use an IANA"),
        says(
            "crontab",
            CRONIE + "CRON_TZ=Europe/Berlin # ours\n0 9 * * * /a\n",
            "invalid-zone",
            "2 error",
            "is not a time zone, because the comment is part of the value; cronie silently uses",
        ),
        says("a.yaml", cron_job("0 9 * * *", "EST"), "fixed-offset-zone", "7 warning", "all year"),
        says("a.yaml", cron_job(zone="Etc/GMT+3"), "fixed-offset-zone", "7 warning", "is reversed"),
        says("a.yaml", cron_job("0 9 * * *", "US/Eastern"), "legacy-zone", "7 note", NEW_YORK),
        says(
            "a.yaml",
            cron_job("0 * * * *").replace("concurrencyPolicy: Forbid", "x: y"),
            "missing-concurrency-policy",
            "6 warning",
            "lasts longer than 1 hour",
            "| set concurrencyPolicy: Forbid",
        ),
        says(
            "a.yaml",
            cron_job("0 9 * * *").replace("concurrencyPolicy: Forbid", "x: y"),
            "missing-concurrency-policy",
            "6 note",
            "lasts until the next is due",
        ),
        says(
            "a.yaml",
            scheduler("rate(1 day)", "At 7am, or 9am London time", "UTC"),
            "rate-days-local-intent",
            "6 warning",
            '"9am London time" suggests',
            "in Europe/London moves by 1 hour on Sun 2026-03-29",
            "say so: # dstlint: intent=elapsed",
        ),
        says(
            "a.yaml",
            cron_job("0 9 * * *", None).replace("{}", POD_IN_LONDON),
            "ignored-zone",
            "8 warning",
            "the schedule follows UTC",
            "set timeZone to UTC if that is meant",
        ),
        says(
            "crontab",
            "TZ=Europe/London\n0 9 * * * /a\n",
            "ignored-zone",
            "1 warning",
            "the schedule follows the zone of its host",
            "say so: # dstlint-file: timezone=Europe/London",
        ),
        says(
            "a.yml",
            workflow("0 9,18 * * *", "4pm ET"),
            "intent-mismatch",
            "3 note",
            "never met: on Thu 2026-01-01 it runs at 13:00",
            ", and at 14:00 from Sun 2026-03-08",
        ),
        says(
            "a.yml",
            workflow("0 9 * * *", "10:00 UTC"),
            "intent-mismatch",
            "3 note",
            "| correct the schedule; or correct the stated time",
        ),
        says(
            "a.yml",
            workflow("0 14 * * *", "9am ET"),
            "utc-drift",
            "3 warning",
            "accept the drift: # dstlint: ignore=utc-drift",
        ),
        says("a.yml", workflow("0 12 * * *", "9:00 UTC+2"), "intent-mismatch", "3 note", "14:00"),
        says(
            "a.yml",
            workflow("* 16 * * *"),
            "suspicious-schedule",
            "3 warning",
            "every minute from 16:00 to 16:59",
        ),
        says("a.yml", UNKNOWN_LIST % "* 16 * * *", "suspicious-schedule", "2 note", "every minute"),
        says("a.yml", workflow("0 9 31 2 *"), "suspicious-schedule", "3 note", "| suspend the job"),
        says("a.yml", workflow("*/7 * * * *"), "suspicious-schedule", "3 note", "| use a step"),
        says(
            "crontab",
            "0 9 * * * /a $(date +%F)\n",
            "unescaped-percent",
            "1 warning",
            'after "/a $(date +" (assuming it runs under',
        ),
    ],
)
def test_a_finding(project, name, text, rule, place, parts):
    [finding] = [f for f in project.write({name: text}).findings() if f["rule"] == rule]
    assert f"{finding['line']} {finding['level']}" == place
    whole = f"| {finding['message']} | {finding['help']}"
    assert [part for part in parts if part not in whole] == [], whole


@pytest.mark.parametrize(
    ("comment", "expression", "event"),
    [
        ("9am ET", "0 14 * * *", ("2026-03-08T09:00:00", "drifted", ["2026-03-08T14:00:00Z"])),
        ("9am ET", "0 9 * * *", ("2026-01-01T04:00:00", "on-time", ["2026-01-01T09:00:00Z"])),
    ],
)
def test_the_event_of_a_stated_time(project, comment, expression, event):
    [finding] = project.write({"a.yml": workflow(expression, comment)}).findings()
    assert [(e["local"], e["outcome"], e["instants"]) for e in finding["events"]] == [event]


@pytest.mark.parametrize(("comment", "found"), [("9am ET", ["utc-drift"]), ("9:30am ET", [])])
def test_a_random_minute_is_compared_with_whole_hours_only(project, comment, found):
    findings = project.write({"a.yml": ANSIBLE % comment}).findings("--timezone", "UTC")
    assert [finding["rule"] for finding in findings] == found


def test_of_two_mismatches_only_the_graver_is_told(project):
    project.write({"a.yml": workflow("0 9 * * *", "Every week at 9am ET")})
    assert project.found(notes=True) == ["3 warning intent-mismatch"]


def test_a_declared_intent_cannot_be_accepted_away(project):
    project.write({"a.yml": workflow("0 14 * * *", 'dstlint: intent="09:00 America/New_York"')})
    [finding] = project.findings()
    assert finding["level"] == "error" and "accept" not in finding["help"]
    assert project.run("fix", "--accept").status == 1


@pytest.mark.parametrize(
    ("command", "is_cut"),
    [
        ("/a \"$(/b 'x')\" 5%", False),
        ('/a "it\'s" 5%', False),
        ("/a '\"' 5%", False),
        ("/a \"$(/b '5%')\"", True),
        ("/a # date +%F", False),
        ("/a '#' $(date +%F)", True),
    ],
)
def test_a_percent_sign_counts_within_quotes_however_they_nest(project, command, is_cut):
    found = project.write({"crontab": f"0 9 * * * {command}\n"}).found()
    assert found == ["1 warning unescaped-percent"] * is_cut
