"""A fix is safe on the other 363 nights, and for everything else in the repository."""

import os
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dstlint
from samples import NEW_YORK, cron_job, workflow
from test_modules_and_charts import CHART, RESOURCE

BERLIN = "Europe/Berlin"
SKIPPING = f"# dstlint-file: timezone={BERLIN} scheduler=busybox\n"
HOURS = st.sampled_from(
    ["0", "1", "2", "2", "3", "4", "2,14", "1,2", "2-23", "*/2", "2,10,18", "*"]
)
JOBS = st.tuples(
    st.sampled_from(["0", "15", "30", "*/30"]), HOURS, st.sampled_from(["*", "0", "1-5"])
)


def ordinary_runs(project, zone):
    start = datetime(2026, 6, 1, tzinfo=UTC)
    window = {"start": start, "end": start + timedelta(days=7)}
    return [
        dstlint.simulate(job["expression"], scheduler="busybox", zone="UTC", **window).runs
        for job in project.report("--timezone", zone)["schedules"]
    ]


@given(
    st.lists(JOBS, min_size=1, max_size=5),
    st.sampled_from([BERLIN, NEW_YORK, "Europe/London"]),
    st.sampled_from(["busybox", "debian-cron", "supercronic"]),
)
def test_fix_keeps_the_order_of_jobs_and_their_number_of_runs(project, jobs, zone, scheduler):
    lines = [f"{minute} {hour} * * {day} /job{n}\n" for n, (minute, hour, day) in enumerate(jobs)]
    project.write({"cron.d/a": "".join(lines[:2]), "cron.d/b": "".join(lines[2:])})
    before = ordinary_runs(project, zone)
    project.run("fix", "--write", "--timezone", zone, "--scheduler", scheduler)
    after = ordinary_runs(project, zone)
    assert list(map(len, after)) == list(map(len, before))
    runs = [
        pair
        for job, old, new in zip(jobs, before, after, strict=True)
        for pair in zip(old, new, strict=True)
        if job[1] != "*"
    ]
    assert all(
        old.date() == new.date() and abs(new - old) <= timedelta(hours=3) for old, new in runs
    )
    for (old, new), (next_old, next_new) in pairwise(sorted(runs)):
        assert old == next_old or new < next_new


def test_where_the_scheduler_copes_fix_declares(project):
    project.write({"crontab": "# at 2am\n0 2 * * * /a\n"}).run(
        "fix", "--write", "--timezone", BERLIN
    )
    assert project.read("crontab") == "# at 2am\n# dstlint: gap=move overlap=first\n0 2 * * * /a\n"


def test_help_offers_the_time_that_fix_writes_whichever_files_are_named(project):
    project.write(
        {"a.yaml": cron_job(zone=BERLIN), "b.yaml": cron_job("15 2 * * *", "Europe/London")}
    )
    assert project.findings("a.yaml")[0]["suggestion"]["expression"] == "30 1 * * *"
    project.run("fix", "--write", "a.yaml")
    assert project.read("a.yaml") == cron_job("30 1 * * *", BERLIN)


def test_the_job_in_the_way_is_named(project):
    text = SKIPPING + "45 1 * * * /dump\n30 2 * * * /export\n15 3 * * * /upload\n"
    result = project.write({"crontab": text}).run("fix", "--write")
    assert project.read("crontab") == text
    assert '"30 3 * * *" would meet or pass /upload (line 4)' in result.err


def test_a_job_on_other_days_is_not_in_the_way(project):
    project.write({"crontab": SKIPPING + "30 2 * * 0 /a\n15 3 * * 1-5 /b\n"}).run("fix", "--write")
    assert "30 3 * * 0" in project.read("crontab")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Export at 2:30am", "Export at 3:30am"),
        (
            "nightly at 2 AM, ahead of the 06:00 report",
            "nightly at 3 AM, ahead of the 06:00 report",
        ),
        ("02:30 Berlin (00:30 UTC in summer)", "03:30 Berlin (01:30 UTC in summer)"),
        (
            "first line\n# every night at 2, for 2 hosts",
            "first line\n# every night at 3, for 2 hosts",
        ),
        ("version 2.30 of the job", "version 2.30 of the job"),
    ],
)
def test_a_comment_follows_its_job(project, before, after):
    project.write({"crontab": f"{SKIPPING}\n# {before}\n30 2 * * * /a\n"}).run("fix", "--write")
    assert project.read("crontab") == f"{SKIPPING}\n# {after}\n30 3 * * * /a\n"


def test_a_description_follows_its_job(project):
    timer = "[Unit]\nDescription=Backup at {0}am\n[Timer]\nOnCalendar=0{0}:00 Europe/Berlin\n"
    project.write({"a.timer": timer.format(2)}).run("fix", "--write")
    assert project.read("a.timer") == timer.format(3)


def test_accepting_does_not_contradict_a_comment(project):
    project.write({"a.yml": workflow("0 14 * * *", "9am ET")}).run("fix", "--accept", "--write")
    assert ("elapsed" in project.read("a.yml"), project.found()) == (False, [])


def test_accept_clears_an_hourly_job(project):
    project.write({"a.yml": workflow("0 * * * *", f"\n      timezone: {NEW_YORK}")})
    assert "may need no zone at all" in project.findings()[0]["help"]
    assert project.run("fix", "--accept", "--write").status == 0
    assert project.found() == []


def test_a_comparison_with_the_schedule_changes_with_it(project):
    test = "if: github.event.schedule == '{}'\n"
    project.write({"a.yml": workflow("0 14 * * *", "9am ET") + test.format("0 14 * * *")})
    assert project.run("fix", "--write").status == 0
    assert project.read("a.yml").endswith(test.format("0 9 * * *"))


DRIFTING = (
    RESOURCE.format('"cron(0 14 * * ? *)" # 9am ET', "local.zone") + 'locals {\n  zone = "UTC"\n}\n'
)
PARAMETER = (
    "Parameters:\n  When: {Default: cron(30 2 * * ? *)}\nOutputs: {A: {Value: !Ref When}}\n"
    "Resources:\n  A:\n    Type: AWS::Scheduler::Schedule\n    Properties:\n"
    f"      ScheduleExpression: !Ref When\n      ScheduleExpressionTimezone: {BERLIN}\n"
)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (
            {"a.tf": DRIFTING, "b.tf": 'output "a" { value = true ? local.zone : "" }'},
            "something else",
        ),
        ({"a.yaml": PARAMETER}, "something else"),
        (CHART | {"c/templates/b.yaml": "a: {{ toJson .Values.backup }}\n"}, "something else"),
        ({"a.yaml": "tz: UTC\njobs:\n  a:\n    cron: 0 14 * * * # 9am ET\n"}, "outside the job"),
        (
            {"crontab": SKIPPING + '30 2 * * * watch --due "30 2 * * *" /a\n'},
            "also stands on line 2",
        ),
        (
            {
                "a.yml": workflow("0 14 * * *", "9am ET")
                + "if: contains(github.event.schedule, '14')\n"
            },
            "tests which schedule",
        ),
        (
            {"a.yml": SKIPPING + "- cron: {name: Backup at 2am, minute: 0, hour: 2, job: /a}\n"},
            "states the time",
        ),
        ({"a.yaml": cron_job("0 9 ? * 2-7")}, "if those are the days"),
        ({"a.yaml": cron_job("0 2-23 * * *")}, "takes a decision"),
    ],
)
def test_left_alone(project, files, reason):
    result = project.write(files).run("fix", "--write")
    assert (result.status, result.out) == (1, "")
    assert reason in result.err


def test_accept_does_not_overrule_a_declaration(project):
    project.write({"a.yaml": cron_job(above="  # dstlint: gap=move\n")})
    assert project.run("fix", "--accept").out == ""


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.yaml",
            cron_job("0 14 * * *", " ", above="  # 9am ET\n").replace(":  \n", ":\n"),
            cron_job("0 9 * * *", above="  # 9am ET\n"),
        ),
        (
            "a.json",
            '{"Description": "9am ET", "ScheduleExpressionTimezone": null,'
            ' "ScheduleExpression": "cron(0 14 * * ? *)"}',
            f'{{"Description": "9am ET", "ScheduleExpressionTimezone": "{NEW_YORK}",'
            ' "ScheduleExpression": "cron(0 9 * * ? *)"}',
        ),
        (
            "a.tf",
            'resource "google_cloud_scheduler_job" "a" {\n  description = "9am ET"\n'
            '  schedule    = "0 14 * * *"\n\n  a = 1\n}\n',
            'resource "google_cloud_scheduler_job" "a" {\n  description = "9am ET"\n'
            f'  schedule    = "0 9 * * *"\n  time_zone   = "{NEW_YORK}"\n\n  a = 1\n}}\n',
        ),
    ],
)
def test_a_zone_is_written_once_and_in_line(project, name, before, after):
    project.write({name: before}).run("fix", "--write")
    assert project.read(name) == after


def test_a_declaration_keeps_terraform_formatted(project):
    text = RESOURCE.format('"cron(0 2 * * ? *)"', f'"{NEW_YORK}"')
    project.write({"a.tf": text.replace("{\n", '{\n  name                         = "a"\n')})
    project.run("fix", "--accept", "--write")
    assert project.read("a.tf") == text.replace("{\n", '{\n  name = "a"\n  # dstlint: gap=skip\n')


def test_a_declaration_never_lands_in_a_string(project):
    job = f'  - {{name: a, tz: {NEW_YORK}, description: "one\n     two", cron: "30 2 * * *"}}\n'
    project.write({"a.yaml": f"jobs:\n{job}"})
    project.run("fix", "--accept", "--write", "--scheduler", "kubernetes")
    assert project.read("a.yaml") == f"jobs:\n  # dstlint: gap=skip\n{job}"


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_fix_across_files_is_written_whole_or_not_at_all(project, monkeypatch, step):
    resource, _, rest = DRIFTING.partition("locals")
    files = {"a.tf": resource, "b.tf": f"locals{rest}"}
    calls = []

    def fail_the_second_time(*arguments, real=getattr(os, step)):  # noqa: B008
        calls.append(arguments)
        if len(calls) == 2:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, step, fail_the_second_time)
    result = project.write(files).run("fix", "--write")
    assert (result.status, {name: project.read(name) for name in os.listdir()}) == (2, files)
    assert "b.tf: cannot write: No space left on device; a.tf stays as it was too" in result.err
    assert project.run("fix", "--write").status == 0


def test_read_only_and_hard_linked_files_are_left_alone(project):
    project.write({"a.yaml": cron_job(), "b.yaml": cron_job()})
    os.chmod("a.yaml", 0o444)
    os.link("b.yaml", "b.txt")
    result = project.run("fix", "--write")
    assert (result.status, result.out) == (1, "")
    assert "the file is read-only" in result.err
    assert "the file has hard links" in result.err
