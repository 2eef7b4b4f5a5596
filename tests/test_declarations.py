"""Directives, jobs' own keys and the settings file."""

import pytest

import dstlint
from samples import NEW_YORK, cron_job, every_format

GAP = "6 error dst-gap"


@pytest.mark.parametrize(
    "text",
    [
        cron_job(above="  # dstlint: gap=skip\n"),
        cron_job(above="  #DSTLINT: Gap = SKIP, reason='a b'\n\n"),
        "# dstlint: gap=skip\n" + cron_job(),
        cron_job() + "# dstlint-file: gap=skip\n",
        cron_job().replace('* *"', '* *"  # dstlint: ignore=dst-gap'),
        cron_job().replace("  timeZone", "  # dstlint: gap=skip\n  timeZone"),
        cron_job(name="job\n  annotations:\n    dstlint/policy: 'gap=skip reason=\"fine\"'"),
    ],
)
def test_places_for_a_declaration(project, text):
    assert project.write({"a.yaml": text}).found(notes=True) == []


def test_a_directive_covers_only_its_own_job(project):
    job = "  - cron: 30 2 * * *\n"
    project.write({"jobs.yaml": f"tz: {NEW_YORK}\njobs:\n{job}  # dstlint: gap=skip\n{job}{job}"})
    assert project.found() == ["3 warning dst-gap", "6 warning dst-gap"]
    project.write({"jobs.yaml": cron_job(above="  # dstlint: gap=skip\n") + "---\n" + cron_job()})
    assert project.found() == ["17 error dst-gap"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("overlpa=both", 'unknown key "overlpa"; did you mean overlap?'),
        ("gap=skipp", 'unknown gap policy "skipp"; did you mean skip?'),
        ("ignore=dst-gaps", 'unknown rule "dst-gaps"; did you mean dst-gap?'),
        (
            "timezone=Europe/Berlim",
            'unknown time zone "Europe/Berlim"; did you mean Europe/Berlin?',
        ),
        ("skip", '"skip" is not of the form key=value'),
        ("", "it declares nothing"),
    ],
)
def test_misspelt_directives(project, words, message):
    [finding] = project.write(
        {"a.yaml": cron_job("0 9 * * *", above=f"  # dstlint: {words}\n")}
    ).findings()
    assert (finding["rule"], finding["level"], finding["message"]) == (
        "bad-directive",
        "warning",
        message,
    )


def test_an_ignore_that_hides_nothing(project):
    project.write({"a.yaml": cron_job("0 9 * * *", above="  # dstlint: ignore=dst-gap\n")})
    assert project.found(notes=True) == ["6 note bad-directive"]
    assert project.found("--ignore", "dst-gap", notes=True) == []


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("overlap_policy: second", []),
        ("dst: {overlap: first}", []),
        ("on_overlap: forbid", ["3 warning dst-overlap"]),
    ],
)
def test_a_jobs_own_keys(project, key, expected):
    project.write(
        {"jobs.yaml": f"jobs:\n  a:\n    cron: 30 1 * * *\n    tz: {NEW_YORK}\n    {key}\n"}
    )
    assert project.found() == expected


def test_a_declaration_is_checked_once_the_scheduler_is_named(project):
    project.write(
        {
            "jobs.yaml": (
                f"jobs:\n  a:\n    cron: 30 1 * * *\n    tz: {NEW_YORK}\n    overlap: first\n"
            )
        }
    )
    assert project.found("--scheduler", "celery") == []
    assert project.found("--scheduler", "airflow") == [
        "3 warning dst-overlap",
        "3 error policy-mismatch",
    ]


def test_host_options_leave_platforms_alone(project):
    project.write({"a.yaml": cron_job(zone=None)})
    options = ("--timezone", NEW_YORK, "--scheduler", "busybox")
    assert project.inventory(*options) == [(6, "kubernetes", "30 2 * * *", "UTC", None)]
    project.write({"dstlint.toml": f'[[override]]\npaths = ["*.yaml"]\ntimezone = "{NEW_YORK}"\n'})
    assert project.found() == [GAP]


def test_overrides_annotate_json(project):
    project.write({"aws/a.json": every_format(2, 30, NEW_YORK)["schedule.json"]})
    assert "[[override]]" in project.findings()[0]["help"]
    override = '[[tool.dstlint.override]]\npaths = ["aws/**"]\nnames = ["{}"]\ngap = "skip"\n'
    assert project.write({"pyproject.toml": override.format("other")}).found() == [
        "3 error dst-gap"
    ]
    assert project.write({"pyproject.toml": override.format("j*")}).found() == []


def test_exclude_covers_named_files_from_any_folder(project, monkeypatch):
    project.write(
        {
            "dstlint.toml": 'exclude = ["deploy/old"]\n',
            "deploy/old/a.yaml": cron_job(),
            "deploy/b.yaml": cron_job(),
        }
    )
    assert project.found("deploy/old/a.yaml") == []
    monkeypatch.chdir("deploy")
    assert [finding["path"] for finding in project.findings()] == ["b.yaml"]


def test_options_win_over_the_file(project):
    project.write({"dstlint.toml": 'fail-on = "never"\n', "a.yaml": cron_job()})
    assert (project.run("check").status, project.run("check", "--fail-on", "error").status) == (
        0,
        1,
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("timezon = 'UTC'", 'unknown setting "timezon"; did you mean timezone?'),
        ("horizon-days = '5'", "horizon-days: must be a whole number"),
        ("select = ['gap']", "select: unknown rule"),
        ("[[override]]\npath = 'a'", 'override: unknown key "path"'),
        ("timezone = ", "cannot read the settings"),
    ],
)
def test_bad_settings(project, text, message):
    result = project.write({"dstlint.toml": text}).run("check")
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith(f"dstlint: dstlint.toml: {message}")


def test_python_interface(project):
    project.write({"a.yaml": cron_job()})
    report = dstlint.check([project.root / "a.yaml"], now="2026-01-01", horizon_days=300)
    assert [(f.rule, str(f.level), f.path, f.line) for f in report.findings] == [
        ("dst-gap", "error", "a.yaml", 6)
    ]
    assert [(s.expression, s.zone, s.checked) for s in report.schedules] == [
        ("30 2 * * *", NEW_YORK, True)
    ]
    assert report.exit_status == 1


def test_the_nearest_declaration_wins(project):
    zones = ("Asia/Tokyo", "Asia/Seoul", "Asia/Dubai", "Asia/Kabul", "Asia/Dhaka")
    override = '[[override]]\ntimezone = "{}"\n'
    for count, expected in enumerate(zones, 1):
        first, second, in_file, above_job, above_expression = (
            form.format(zone) if number < count else ""
            for number, (form, zone) in enumerate(
                zip(
                    (override, override, "# dstlint-file: timezone={}\n")
                    + ("# dstlint: timezone={}\n",) * 2,
                    zones,
                    strict=True,
                )
            )
        )
        job = above_job + cron_job(zone=None, above=above_expression) + in_file
        project.write({"dstlint.toml": first + second, "a.yaml": job})
        assert project.inventory()[0][3] == expected


def test_a_jobs_own_key_stands_between_the_two_kinds_of_directive(project):
    job = f"jobs:\n  a:\n    cron: 30 1 * * *\n    tz: {NEW_YORK}\n    overlap: first\n"
    project.write({"jobs.yaml": job + "# dstlint-file: overlap=both scheduler=celery\n"})
    assert project.found() == []
    project.write({"jobs.yaml": job.replace("* *\n", "* * # dstlint: overlap=both\n")})
    assert "3 error policy-mismatch" in project.found("--scheduler", "celery")


def test_a_declared_zone_wins_over_the_option(project):
    project.write({"crontab": "# dstlint-file: timezone=Asia/Tokyo\n30 2 * * * /a\n"})
    assert project.inventory("--timezone", NEW_YORK)[0][3] == "Asia/Tokyo"


def test_hidden_findings_never_fail_the_run(project):
    project.write({"a.yaml": cron_job("0 * * * *")})
    assert project.found() == ["6 warning missing-overlap-policy"]
    assert project.run("check", "--min-level", "error", "--fail-on", "warning").status == 0
