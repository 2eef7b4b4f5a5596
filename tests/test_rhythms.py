"""Where the rules about days and frequency start to speak, and where they must stay silent."""

import pytest

from samples import workflow


@pytest.mark.parametrize(
    ("expression", "comment", "words"),
    [
        ("0 9 * * 1", "every day", "it runs every 7 days"),
        ("0 9 1 * *", "every week", "it runs every month"),
        ("0 * * * *", "every day", "it runs every hour"),
        ("0 9 * * *", "every week", "it runs every day"),
        ("0 9 * * 1", "every week", None),
        ("0 9 1 * *", "every 30 days", None),
        ("0 */6 * * *", "every day", None),
        ("0 9 * * 1-5", "every day", None),
        ("0 9 * * 1,4", "every day", None),
        ("0 9 1,15 * *", "every week", None),
        ("0 9 1 6 *", "every week", None),
        ("0 9,10 * * *", "every 12 hours", None),
        ("0 9 * * 1", "Monday to Friday", None),  # its other expressions may do the rest
        ("0 23 * * 6", "On Sundays", None),  # which it is, east of Greenwich
        ("0 2 * * 0", "On Saturdays", None),  # and west of it
        ("0 2 * * 5", "On Saturdays", "it runs on Fri"),
        ("* 16 * * *", "", "every minute from 16:00 to 16:59"),
        ("* 14,16 * * *", "", "every minute from 14:00"),
        ("* 9-17 * * *", "", None),
        ("* * 1,3 * *", "", "every minute of days 1, 3 of"),
        ("* * 1-3 * *", "", None),
        ("0 9 31 2 *", "", "never runs"),
        ("0 9 31 2 1", "", None),
        ("0 9 8-15 * 1", "", "days 8 to 15 and also on every Mon"),
        ("0 9 1-3 * 1", "", None),
        ("0 9 1,3,5,7,9,11,13 * 1", "", None),
    ],
)
def test_what_is_said_of_a_rhythm(project, expression, comment, words):
    findings = project.write({"a.yml": workflow(expression, comment)}).findings()
    assert len(findings) == bool(words)
    assert all(words in finding["message"] for finding in findings)


@pytest.mark.parametrize(
    ("above", "expression", "is_reported"),
    [("", "0 9 * * *", True), ("", "*/5 * * * *", False), ("CRON_TZ=UTC\n", "0 9 * * *", False)],
)
def test_a_stray_zone_matters_only_to_a_sparse_job_without_one(
    project, above, expression, is_reported
):
    project.write({"crontab": f"{above}TZ=Asia/Tokyo\n{expression} /a\n"})
    found = project.found("--scheduler", "cronie", "--timezone", "UTC")
    assert found == ["1 warning ignored-zone"] * is_reported


@pytest.mark.parametrize(("second", "found"), [("30 1-23/3", 0), ("30 1-23/6", 1)])
def test_two_expressions_may_make_the_stated_rhythm_together(project, second, found):
    crons = f"    - cron: 0 */3 * * *\n    - cron: {second} * * *\n"
    project.write({"a.yml": f"on:\n  schedule:\n    # Every 90 minutes\n{crons}"})
    assert len([f for f in project.findings() if f["line"] == 4]) == found
