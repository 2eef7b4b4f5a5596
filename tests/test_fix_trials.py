"""An edit is tried in memory, and dropped if it does more or less than it should."""

import json

import pytest

from dstlint.base.source import Span
from dstlint.fixing.editor import Editor
from dstlint.fixing.edits import Edit
from samples import NEW_YORK, cron_job, workflow
from test_advice import scheduler

TWO_JOBS = cron_job("30 2 * * *") + "---\n" + cron_job("0 9 * * *", "Europe/Berlin", "other")
CURE = {"30 2": "30 4"}
NO_CURE, SHARED = "did not cure it", "shared with another job"


@pytest.mark.parametrize(
    ("replaced", "reason"),
    [
        (CURE, None),
        ({"30 2": "45 2"}, NO_CURE),
        ({"30 2": "30 1"}, NO_CURE),  # into the overlap
        ({**CURE, "name: other": "name: [other"}, NO_CURE),
        ({**CURE, '  schedule: "0 9 * * *"\n': ""}, NO_CURE),
        ({**CURE, "0 9": "0 10"}, SHARED),
        ({**CURE, "Europe/Berlin": "Europe/London"}, SHARED),
        ({**CURE, '0 9 * * *"': '0 9 * * *" # 9am ET'}, SHARED),
        ({**CURE, "Europe/Berlin": "Europe/Paris"}, None),  # the same clock
    ],
)
def test_a_faulty_remedy_is_not_written(project, monkeypatch, replaced, reason):
    def remedy(_, finding):
        source = finding.span.source
        starts = {old: source.text.index(old) for old in replaced}
        return [Edit(Span(source, at, at + len(old)), replaced[old]) for old, at in starts.items()]

    monkeypatch.setattr(Editor, "remedy", remedy)
    result = project.write({"a.yaml": TWO_JOBS}).run("fix", "--write")
    assert (project.read("a.yaml") == TWO_JOBS) is bool(reason)
    assert (reason or "") in result.out + result.err


def test_only_a_sure_new_name_replaces_a_zone(project):
    zones = {"a.yaml": "US/Eastern", "b.yaml": "EST"}
    project.write({name: cron_job("0 9 * * *", zone) for name, zone in zones.items()})
    project.run("fix", "--write", "--min-level", "note")
    assert [job[3] for job in project.inventory()] == [NEW_YORK, "EST"]


def test_twins_are_left_to_their_author(project):
    crons = '    - cron: "0 14 * * *" # 9am ET\n    - cron: "0 13 * * *" # 9am ET\n'
    project.write({"a.yml": f"on:\n  schedule:\n{crons}", "b.yml": workflow("0 13 * * *")})
    assert all(finding["help"].startswith("drop its twin") for finding in project.findings())
    assert project.run("fix", "--write").status == 1 and crons in project.read("a.yml")


@pytest.mark.parametrize(
    ("description", "declaration"),
    [("Report at 9am", "ignore=rate-days-local-intent"), ("Report", "intent=elapsed")],
)
def test_accepting_a_rate_does_not_contradict_its_words(project, description, declaration):
    project.write({"a.yaml": scheduler("rate(1 day)", description)})
    project.run("fix", "--accept", "--write")
    assert f"# dstlint: {declaration}\n" in project.read("a.yaml")


def test_a_zone_joins_json_that_stands_on_one_line(project):
    job = {"Name": "a", "Description": "9am ET", "ScheduleExpression": "cron(0 14 * * ? *)"}
    project.write({"a.json": json.dumps({**job, "FlexibleTimeWindow": {"Mode": "OFF"}})})
    project.run("fix", "--write")
    zoned = f'"cron(0 9 * * ? *)", "ScheduleExpressionTimezone": "{NEW_YORK}", "Flexible'
    assert zoned in project.read("a.json")


def test_no_zone_is_added_where_the_expression_is_a_parameter(project):
    text = (
        'variable "at" { default = "0 14 * * *" } # 9am ET\n'
        'resource "google_cloud_scheduler_job" "a" {\n  schedule = var.at\n}\n'
    )
    result = project.write({"a.tf": text}).run("fix", "--write")
    assert project.read("a.tf") == text and "is a parameter" in result.out + result.err


def test_what_was_not_reported_is_not_fixed_along_the_way(project):
    project.write({"a.yaml": TWO_JOBS.replace("Europe/Berlin", "US/Eastern")}).run("fix", "--write")
    assert project.found(notes=True) == ["17 note legacy-zone"]
