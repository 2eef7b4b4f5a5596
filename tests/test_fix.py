import os
import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dstlint.fixing import editor, planning
from dstlint.fixing.edits import Edit
from samples import NEW_YORK, cron_job, every_format, workflow
from test_modules_and_charts import CHART, MODULE, RESOURCE

ZONES = [
    NEW_YORK,
    "Europe/Berlin",
    "Europe/London",
    "Australia/Sydney",
    "Europe/Helsinki",
    "America/Santiago",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


@given(
    name=st.sampled_from(sorted(every_format(0, 0, ""))),
    zone=st.sampled_from(ZONES),
    hour=st.sampled_from([0, 1, 2, 3, 23]),
    minute=st.integers(0, 59),
    encoding=st.sampled_from(ENCODINGS),
    line_end=st.sampled_from(["\n", "\r\n"]),
)
def test_fix_moves_the_hour_or_declares_and_does_nothing_else(
    project, name, zone, hour, minute, encoding, line_end
):
    def saved(hour):
        text = every_format(hour, minute, zone)[name]
        return text.encode() if name == "crontab" else text.replace("\n", line_end).encode(encoding)

    for earlier in project.root.iterdir():  # which would stand in the job's way
        earlier.unlink()
    project.write({name: saved(hour)})
    had_findings = bool(project.found(name))
    status = project.run("fix", "--write", name).status
    coding = "utf-8" if name == "crontab" else encoding
    text = (project.root / name).read_bytes().decode(coding)
    after = re.sub(r"(?m)^ *(?:#|//) dstlint: .*\n", "", text)
    [new_hour] = [candidate for candidate in range(24) if saved(candidate).decode(coding) == after]
    has_changed = [new_hour != hour, after != text]
    is_left = status == 1 and (zone == "America/Santiago" or name.endswith((".json", ".bicep")))
    assert is_left or (status, project.found(name), sum(has_changed)) == (0, [], had_findings)
    assert len(project.inventory(name)) == 1
    assert project.run("fix", "--write", name).out == ""


@given(
    name=st.sampled_from(sorted(every_format(0, 0, ""))),
    zone=st.sampled_from(ZONES),
    hour=st.integers(0, 3),
)
def test_accept_only_adds_a_declaration(project, name, zone, hour):
    text = every_format(hour, 15, zone)[name]
    result = project.write({name: text}).run("fix", "--accept", "--write", name)
    lines = project.read(name).splitlines(keepends=True)
    assert "".join(line for line in lines if " dstlint: " not in line) == text
    assert len(project.found(name)) == result.err.count("left alone [")
    assert "did not cure" not in result.err
    assert project.run("fix", "--accept", "--write", name).out == ""


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.yml",
            workflow("30 1 * * 2-6", "Monday to Friday, 21:30 Eastern"),
            workflow(
                "30 21 * * 1-5", f"Monday to Friday, 21:30 Eastern\n      timezone: {NEW_YORK}"
            ),
        ),
        (
            "a.yml",
            "on: {schedule: [{cron: '0 8 * * *'}]} # 08:00 Paris",
            "on: {schedule: [{cron: '0 8 * * *', timezone: Europe/Paris}]} # 08:00 Paris",
        ),
        (
            "a.yaml",
            cron_job("0 14 * * *", "UTC", above="  # 9am ET\n"),
            cron_job("0 9 * * *", above="  # 9am ET\n"),
        ),
        (
            "a.yaml",
            cron_job("CRON_TZ=Asia/Tokyo 0 9 * * *", None),
            cron_job("0 9 * * *", "Asia/Tokyo"),
        ),
        ("a.yaml", cron_job("0 9 * * *", "america/new_york"), cron_job("0 9 * * *")),
        (
            "a.yaml",
            cron_job("0 2,8,14,20 * * *", "Europe/Berlin"),
            cron_job("0 3-21/6 * * *", "Europe/Berlin"),
        ),
        ("a.yaml", cron_job("0 02,14 * * *"), cron_job("0 03,14 * * *")),
        ("a.yaml", cron_job("@daily", "America/Havana"), cron_job("0 1 * * *", "America/Havana")),
        (
            "a.timer",
            "# 9am ET\n[Timer]\nOnCalendar=Mon 14:00 UTC\n",
            f"# 9am ET\n[Timer]\nOnCalendar=Mon 09:00 {NEW_YORK}\n",
        ),
        (
            "a.tf",
            'resource "aws_scheduler_schedule" "a" {\n'
            '  schedule_expression = "rate(7 days)" # Mondays 9am ET\n}\n',
            'resource "aws_scheduler_schedule" "a" {\n'
            '  schedule_expression          = "cron(0 9 ? * MON *)" # Mondays 9am ET\n'
            f'  schedule_expression_timezone = "{NEW_YORK}"\n}}\n',
        ),
        (
            "a.json",
            '{\n  "Description": "9am ET",\n  "ScheduleExpression": "cron(0 14 * * * *)",\n'
            '  "Target": {}\n}',
            '{\n  "Description": "9am ET",\n  "ScheduleExpression": "cron(0 14 * * * *)",\n'
            '  "Target": {}\n}',
        ),
        (
            "a.json",
            '{\n  "Description": "9am ET",\n  "ScheduleExpression": "cron(0 14 * * ? *)",\n'
            '  "Target": {}\n}',
            '{\n  "Description": "9am ET",\n  "ScheduleExpression": "cron(0 9 * * ? *)",\n'
            f'  "ScheduleExpressionTimezone": "{NEW_YORK}",\n  "Target": {{}}\n}}',
        ),
    ],
)
def test_edits(project, name, before, after):
    project.write({name: before}).run("fix", "--write")
    assert project.read(name) == after


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (MODULE, "comes from a template"),
        (
            {
                "a.tf": 'locals {\n  at = "cron(0 2 * * ? *)"\n}\n'
                + RESOURCE.format("local.at", f'"{NEW_YORK}"') * 2
            },
            "shared with another job",
        ),
        (
            {
                "jobs.yaml": (
                    f"a: {{cron: &at 0 2 * * *, tz: {NEW_YORK}}}\nb: {{cron: *at, tz: UTC}}\n"
                )
            },
            "shared with another job",
        ),
        ({"a.yaml": cron_job().encode() + b"# \xe9\n"}, "would not keep its bytes"),
        ({"a.yaml": cron_job("0 * * * *")}, "takes a decision"),
        ({"a.yaml": cron_job("0 9 * * *", "America/New_Yrok")}, "takes a decision"),
    ],
)
def test_left_alone(project, files, reason):
    result = project.write(files).run("fix", "--write")
    assert (result.status, result.out) == (1, "")
    assert reason in result.err


def test_a_chart_is_fixed_at_its_value_if_that_file_was_asked_for(project):
    assert (
        "c/values.yaml, which was not among" in project.write(CHART).run("fix", "c/templates").err
    )
    assert project.run("fix", "--write").status == 0
    assert project.read("c/values.yaml") == CHART["c/values.yaml"].replace("30 2", "30 3")


def test_without_write_it_prints_a_diff_that_git_applies(project):
    files = every_format(2, 30, NEW_YORK) | {
        "two jobs.yaml": ("\ufeff" + cron_job() + "---\n" + cron_job(name="b")).replace(
            "\n", "\r\n"
        ),
        "last.yml": workflow("0 14 * * *", "9am ET").removesuffix("\njobs: {}\n"),
    }
    result = project.commit(files).run("fix")
    assert (result.status, project.git("status", "--short")) == (1, "")
    subprocess.run(["git", "apply"], input=result.out.encode(), check=True)
    assert project.found() == []


def test_permissions_and_links_survive(project):
    project.write({"real/a.txt": cron_job()})
    os.chmod("real/a.txt", 0o640)
    os.symlink("real/a.txt", "a.yaml")
    project.run("fix", "--write")
    assert (os.path.islink("a.yaml"), os.stat("a.yaml").st_mode & 0o777) == (True, 0o640)
    assert (os.listdir("real"), project.found()) == (["a.txt"], [])


def test_a_failed_write_leaves_the_file_whole(project, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    result = project.write({"a.yaml": cron_job()}).run("fix", "--write")
    assert (result.status, result.err) == (
        2,
        "dstlint: a.yaml: cannot write: No space left on device\nWrote 0 of 1 file.\n",
    )
    assert (os.listdir(), project.read("a.yaml")) == (["a.yaml"], cron_job())


def test_an_edit_whose_trial_fails_is_not_kept(project, monkeypatch):
    monkeypatch.setattr(
        editor, "replacements", lambda value, _: [Edit(value.literal[0], "45 2 * * *")]
    )
    result = project.write({"a.yaml": cron_job()}).run("fix", "--write")
    assert (result.status, project.read("a.yaml")) == (1, cron_job())
    assert "did not cure it when tried" in result.err


def test_a_file_that_changed_meanwhile_is_not_overwritten(project, monkeypatch):
    def plan_and_meddle(*arguments, real=planning.plan, **options):
        planned = real(*arguments, **options)
        project.write({"a.yaml": "edited: meanwhile\n"})
        return planned

    monkeypatch.setattr(planning, "plan", plan_and_meddle)
    result = project.write({"a.yaml": cron_job()}).run("fix", "--write")
    assert (result.status, project.read("a.yaml")) == (2, "edited: meanwhile\n")
    assert "a.yaml: it changed while dstlint ran" in result.err


def test_the_diff_is_the_one_that_git_makes(project):
    filler = "".join(f"# Remark {number}\n" for number in range(9))
    jobs = (f"{minute} 2 * * * /job{minute}\n" for minute in (10, 20, 30))
    project.commit({"crontab": f"\n{filler}\n".join(jobs)})
    diff = project.run("fix", "--accept", "--write", "--timezone", "Europe/Berlin").out
    ours, theirs = (re.findall(r"(?m)^@@.*?@@", text) for text in (diff, project.git("diff")))
    assert len(ours) == 3
    assert [hunk.split(",")[0] for hunk in ours] == [hunk.split(",")[0] for hunk in theirs]
    project.git("checkout", "-q", ".")
    applied = subprocess.run(["git", "apply", "-v"], input=diff, text=True, capture_output=True)
    assert applied.returncode == 0 and "offset" not in applied.stderr
