"""The readers of YAML, JSON and unit files."""

import json

import pytest

from samples import NEW_YORK, cron_job, every_format

HOST = "host zone unknown"
SAMPLES = every_format(2, 30, NEW_YORK)
FORMATS = {
    "list": (
        "list.yaml",
        "kind: List\nitems:\n- kind: CronJob\n  apiVersion: batch/v1\n  spec: {schedule:"
        " '@daily', jobTemplate: {}}\n",
        [(5, "kubernetes", "@daily", "UTC", None)],
    ),
    "times in words": (
        "jobs.yaml",
        "tz: Asia/Tokyo\njobs:\n  a: {schedule: daily at 02:30}\n  b: {every: 1 day, at: '09:00'}\n"
        "  c: {run_at: ['01:30']}\n  d: {start: 09:30 Europe/Rome}\n  e: {schedule:"
        " 'Sun *-*-* 02:30'}\n",
        [
            (3, "unknown", "daily at 02:30", "Asia/Tokyo", None),
            (4, "unknown", "09:00", "Asia/Tokyo", None),
            (5, "unknown", "01:30", "Asia/Tokyo", None),
            (6, "unknown", "09:30 Europe/Rome", "Europe/Rome", None),
            (7, "unknown", "Sun *-*-* 02:30", "Asia/Tokyo", None),
        ],
    ),
    "velero": (
        "backup.yaml",
        "apiVersion: velero.io/v1\nkind: Schedule\nspec:\n  schedule:"
        " CRON_TZ=Asia/Tokyo 0 9 * * *\n",
        [(4, "velero", "CRON_TZ=Asia/Tokyo 0 9 * * *", "Asia/Tokyo", None)],
    ),
    "openshift": (
        "template.yaml",
        "kind: Template\nparameters:\n- {name: WHEN, value: 0 9 * * *}\n- name: NONE\nobjects:\n"
        "- kind: CronJob\n  spec: {schedule: '${WHEN}', jobTemplate: {}}\n"
        "- kind: CronJob\n  spec: {schedule: '${NONE}', jobTemplate: {}}\n",
        [
            (7, "kubernetes", "0 9 * * *", "UTC", None),
            (9, "kubernetes", None, "UTC", "parameter without a default"),
        ],
    ),
    "cloudformation": (
        "stack.template",
        "Parameters:\n  Hour: {Default: 9}\n  Zone: {Default: Asia/Tokyo}\nResources:\n"
        "  A:\n    Type: AWS::Scheduler::Schedule\n    Properties:\n"
        "      ScheduleExpression: !Sub cron(0 ${Hour} * * ? *)\n      ScheduleExpressionTimezone:"
        " !Ref Zone\n"
        "  B:\n    Type: AWS::Events::Rule\n    Properties:\n"
        "      ScheduleExpression: !Join ['', ['rate(', {Ref: Hour}, ' hours)']]\n"
        "  C:\n    Type: AWS::Events::Rule\n    Properties:\n      ScheduleExpression:"
        " !If [X, a, b]\n"
        "  D:\n    Type: Custom::Thing\n    Properties: {When: cron(0 1 * * ? *)}\n",
        [
            (8, "eventbridge-scheduler", "cron(0 9 * * ? *)", "Asia/Tokyo", None),
            (13, "eventbridge-rule", "rate(9 hours)", "UTC", None),
            (17, "eventbridge-rule", None, "UTC", "computed"),
            (20, "unknown", "cron(0 1 * * ? *)", "UTC", None),
        ],
    ),
    "cloudformation mapping": (
        "stack.yaml",
        "Mappings:\n  Times:\n    prod: {when: cron(0 9 * * ? *), zone: Asia/Tokyo}\nResources:\n"
        "  A:\n    Type: AWS::Scheduler::Schedule\n    Properties:\n"
        "      ScheduleExpression: !FindInMap [Times, prod, when]\n"
        "      ScheduleExpressionTimezone: {'Fn::FindInMap': [Times, prod, zone]}\n"
        "  B:\n    Type: AWS::Events::Rule\n    Properties:\n"
        "      ScheduleExpression: !FindInMap [Times, !Ref Stage, when]\n",
        [
            (8, "eventbridge-scheduler", "cron(0 9 * * ? *)", "Asia/Tokyo", None),
            (13, "eventbridge-rule", None, "UTC", "computed"),
        ],
    ),
    "spring placeholders": (
        "application.yml",
        "spring: {}\nhour: 9\ntz: Asia/Tokyo\na: {cron: '0 0 ${hour} * * *'}\n"
        "b: {cron: '${B_CRON:0 0 10 * * *}'}\nc: {cron: '${C_CRON}'}\n",
        [
            (4, "spring", "0 0 9 * * *", "Asia/Tokyo", None),
            (5, "spring", "0 0 10 * * *", "Asia/Tokyo", None),
            (6, "unknown", None, "Asia/Tokyo", "templated"),
        ],
    ),
    "sam": (
        "sam.yaml",
        "Resources:\n  F:\n    Type: AWS::Serverless::Function\n    Properties:\n      Events:\n"
        "        A: {Type: Schedule, Properties: {Schedule: rate(1 hour)}}\n"
        "        B: {Type: ScheduleV2, Properties: {ScheduleExpression: rate(1 hours)}}\n",
        [
            (6, "eventbridge-rule", "rate(1 hour)", "UTC", None),
            (7, "eventbridge-scheduler", "rate(1 hours)", "UTC", None),
        ],
    ),
    "serverless": (
        "serverless.yml",
        "provider: {name: aws}\ncustom: {when: rate(2 hours)}\nfunctions:\n  f:\n    events:\n"
        "      - schedule: ${self:custom.when}\n      - schedule:\n          method: scheduler\n"
        "          rate:\n            - cron(0 9 * * ? *)\n          timezone: Asia/Tokyo\n"
        "      - schedule: ${opt:when}\n",
        [
            (6, "eventbridge-rule", "rate(2 hours)", "UTC", None),
            (10, "eventbridge-scheduler", "cron(0 9 * * ? *)", "Asia/Tokyo", None),
            (12, "eventbridge-rule", None, "UTC", "templated"),
        ],
    ),
    "serverless elsewhere": (
        "serverless.yml",
        "provider: {name: openwhisk}\nfunctions:\n  f:\n    events:\n      - schedule:"
        " cron(* * * * *)\n",
        [(5, "unknown", "cron(* * * * *)", "UTC", None)],
    ),
    "json that libyaml refuses": (
        "rule.json",
        '\t{"Name": "\\ud83d\\ude00", "ScheduleExpression"\n: "rate(1 hour)"}',
        [(2, "eventbridge-rule", "rate(1 hour)", "UTC", None)],
    ),
    "azure": (
        "ci.yml",
        "schedules:\n- cron: 0 9 * * Monday\n  branches: {include: [main]}\n",
        [(2, "azure-pipelines", "0 9 * * Monday", "UTC", None)],
    ),
    "circleci": (
        ".circleci/config.yml",
        "workflows:\n  w:\n    triggers:\n      - schedule: {cron: 0 9 * * *}\n",
        [(4, "circleci", "0 9 * * *", "UTC", None)],
    ),
    "vercel": (
        "vercel.json",
        '{"crons": [{"path": "/a", "schedule": "0 9 * * *"}]}',
        [(1, "vercel", "0 9 * * *", "UTC", None)],
    ),
    "beanstalk is not app engine": (
        "cron.yaml",
        "version: 1\ncron:\n- {name: a, url: /a, schedule: 0 9 * * *}\n",
        [(3, "unknown", "0 9 * * *", None, None)],
    ),
    "prefect": (
        "prefect.yaml",
        "deployments:\n- name: a\n  schedules:\n  - {interval: 86400, timezone: Europe/Rome}\n"
        "  - rrule: FREQ=DAILY;BYHOUR=2\n",
        [
            (4, "prefect", "86400", "Europe/Rome", None),
            (5, "prefect", "FREQ=DAILY;BYHOUR=2", "UTC", "recurrence rules are not modelled"),
        ],
    ),
    "sidekiq-scheduler": (
        "sidekiq.yml",
        ":scheduler:\n  :schedule:\n    a: {cron: 0 9 * * * Asia/Tokyo}\n    b: {every:"
        " [45m, first_in: 1m]}\n",
        [
            (3, "sidekiq-scheduler", "0 9 * * * Asia/Tokyo", "Asia/Tokyo", None),
            (4, "sidekiq-scheduler", "45m", None, None),
        ],
    ),
    "solid queue with an anchor and erb": (
        "recurring.yml",
        "default: &all\n  a: {class: A, schedule: every hour}\n<% if x %>\nproduction:\n  <<:"
        " *all\n<% end %>\n",
        [(2, "solid-queue", "every hour", None, HOST)],
    ),
    "ansible": (
        "tasks.yml",
        "- cron: name=a hour=4 minute=5 job=/a\n- cron: {name: b, special_time: daily, job: /b}\n"
        "- cron: {name: c, job: /c, state: absent}\n- cron: {name: d, hour: '{{ h }}', job: /d}\n",
        [
            (1, "debian-cron", "5 4 * * *", None, None),
            (2, "debian-cron", "@daily", None, HOST),
            (4, "debian-cron", None, None, "variable without a value"),
        ],
    ),
    "rundeck": (
        "job.yaml",
        "- name: a\n  sequence: {}\n  timeZone: Asia/Tokyo\n  schedule:\n    time: {hour:"
        " '09', minute: '15'}\n",
        [(5, "quartz", "0 15 09 ? * *", "Asia/Tokyo", None)],
    ),
    "systemd": (
        "a.timer.j2",
        "[Timer]\nOnCalendar=weekly\nOnCalendar=\nOnCalendar={{ when }}\nOnCalendar=daily UTC\n"
        "OnBootSec=5m\n",
        [(4, "systemd", None, None, "templated"), (5, "systemd", "daily UTC", "UTC", None)],
    ),
    "alias and merge": (
        "jobs.yaml",
        "x-when: &when 0 9 * * *\nx-base: &base {tz: Asia/Tokyo}\njobs:\n  a: {<<: *base, cron:"
        " *when}\n  b: {cron: *when}\n",
        [(4, "unknown", "0 9 * * *", "Asia/Tokyo", None), (5, "unknown", "0 9 * * *", None, None)],
    ),
    "dialects disagree": (
        "jobs.yaml",
        "tz: Europe/Berlin\njobs:\n  a: {cron: '0 30 2 ? * 1'}\n  b: {cron: 0 2 * *}\n",
        [
            (3, "unknown", "0 30 2 ? * 1", "Europe/Berlin", "cron dialects disagree"),
            (
                4,
                "unknown",
                "0 2 * *",
                "Europe/Berlin",
                "expression not understood: no common cron dialect accepts it",
            ),
        ],
    ),
    "a time of day on weekdays": (
        "jobs.yaml",
        "jobs:\n- {at: '02:30', tz: Europe/Berlin, days: [mon, fri]}\n- {at: '02:30', tz:"
        " Europe/Berlin, day: 15}\n",
        [
            (2, "unknown", "02:30", "Europe/Berlin", None),
            (3, "unknown", "02:30", "Europe/Berlin", "days not understood"),
        ],
    ),
    "flux interval": (
        "release.yaml",
        "apiVersion: v1\nkind: HelmRelease\nspec: {interval: 24h}\n",
        [],
    ),
    "prometheus interval": ("rules.yaml", "groups:\n- {name: a, interval: 24h, rules: []}\n", []),
    "renovate window": (
        "renovate.json",
        '{"timezone": "Europe/Berlin", "schedule": ["* 1-3 * * *"]}',
        [(1, "renovate", "* 1-3 * * *", "Europe/Berlin", None)],
    ),
    "api example": ("api.yaml", "openapi: 3.0.0\nx: {default: 0 2 * * *}\n", []),
}


@pytest.mark.parametrize("name", FORMATS)
def test_inventory(project, name):
    path, text, expected = FORMATS[name]
    assert project.write({path: text}).inventory() == expected
    assert project.found() == []


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_finds_the_gap(project, name):
    [finding] = [f for f in project.write({name: SAMPLES[name]}).findings() if f["level"] != "note"]
    assert finding["rule"] == "dst-gap"
    assert finding["events"][0]["local"] == "2026-03-08T02:30:00"


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1") + b"\n# \xe9\n" * (text[0] != "{"),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS)
def test_files_as_editors_save_them(project, saved):
    def result():
        report = project.report()
        findings = [(f["path"], f["rule"], f["message"]) for f in report["findings"]]
        # A cron daemon chokes on some of these, which is reported on top.
        findings = [
            finding for finding in findings if finding[:2] != ("crontab", "invalid-schedule")
        ]
        return findings, [(s["path"], s["expression"], s["zone"]) for s in report["schedules"]]

    project.write(SAMPLES)
    clean = result()
    project.write({name: SAVED_AS[saved](text) for name, text in SAMPLES.items()})
    assert result() == clean


@pytest.mark.parametrize(
    "name", ["crontab", "cronjob.yaml", "schedule.json", "main.tf", "job.timer"]
)
def test_standard_input(project, name):
    findings = project.report("-", stdin=SAMPLES[name])["findings"]
    assert [(f["path"], f["rule"]) for f in findings] == [("<stdin>", "dst-gap")]


def test_columns_count_characters(project):
    project.write({"jobs.json": json.dumps({"é😀": 1, "cron": "0 9 * * *"}, ensure_ascii=False)})
    assert project.report()["schedules"][0]["column"] == 19


def test_a_broken_document_does_not_hide_its_neighbours(project):
    broken = cron_job(name="b").replace("timeZone: ", 'timeZone: "')
    project.write({"jobs.yaml": f"{cron_job()}---\n{broken}---\n{cron_job(name='c')}"})
    assert project.found() == ["6 error dst-gap", "17 warning unreadable-file", "26 error dst-gap"]
    assert project.inventory()[1][4] == "file partly unreadable"
    assert "1 file not fully read" in project.run("check").out


def test_a_broken_job_does_not_hide_its_neighbours(project):
    project.write(
        {
            "jobs.yaml": (
                "tz: UTC\njobs:\n  a:\n    cron: 0 1 * * *\n  b:\n    cron: */5 * * * *\n  c:\n"
                "    cron: 0 2 * * *\n"
            )
        }
    )
    [finding] = project.findings()
    assert (finding["line"], finding["message"]) == (
        6,
        "not fully read: a value that starts with * needs quotes",
    )
    assert project.inventory() == [
        (4, "unknown", "0 1 * * *", "UTC", None),
        (8, "unknown", "0 2 * * *", "UTC", None),
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", cron_job().replace("  ", "\t"), "tabs"),
        ("a.json", SAMPLES["schedule.json"][:-30], "JSON"),
        ("a.tf", SAMPLES["main.tf"].replace('York"', "York"), "invalid HCL"),
    ],
)
def test_a_broken_file_names_its_cause_and_claims_nothing(project, name, text, cause):
    report = project.write({name: text}).report()
    [finding] = report["findings"]
    assert (finding["rule"], finding["level"]) == ("unreadable-file", "warning")
    assert cause in finding["message"]
    assert not any(schedule["checked"] for schedule in report["schedules"])


def test_a_broken_file_without_schedules_is_not_our_business(project):
    status, out, err = project.write({"a.yaml": "a: [1\n"}).run("check", "--require-checked")
    assert (status, out.splitlines()[0], err) == (0, "No schedules found in 1 file", "")


def test_start_and_end_dates_bound_the_simulation(project):
    api = json.loads(SAMPLES["schedule.json"])
    assert (
        project.write({"a.json": json.dumps(api | {"EndDate": "2026-03-01T00:00:00Z"})}).found()
        == []
    )
    assert project.write({"a.json": json.dumps(api | {"StartDate": 1775000000})}).found() == []


def test_a_disabled_job_is_only_validated(project):
    suspended = "  suspend: true\n"
    assert project.write({"a.yaml": cron_job(above=suspended)}).found() == []
    assert project.write({"a.yaml": cron_job("0 0 * * 7", above=suspended)}).found() == [
        "7 error invalid-schedule"
    ]


def argo(condition, *schedules):
    return (
        "apiVersion: argoproj.io/v1alpha1\nkind: CronWorkflow\nspec:\n"
        f"  schedules: {list(schedules)}\n"
        f"  timezone: {NEW_YORK}\n  when: '{{{{= cronworkflow.lastScheduledTime == nil ||"
        f" (now() - cronworkflow.lastScheduledTime).{condition} }}}}'\n"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (argo("Seconds() > 7200", "30 1 * * *"), []),
        (
            argo("Hours() > 1", "30 1 * * *"),
            ["error dst-overlap", "warning missing-overlap-policy"],
        ),
        (argo("Foo()", "30 1 * * *"), ["warning dst-overlap", "warning missing-overlap-policy"]),
        (argo("Seconds() > 3600", "30 2 * * *", "0 3 * * *"), []),
        (argo("Minutes() > 5", "30 2 * * *", "0 3 * * *"), ["error dst-gap"]),
        (argo("Hours() > 2", "30 2 * * *"), ["error dst-gap"]),
        (argo("Hours() > 2", "30 2 * * *", "0 15 * * *"), ["error dst-gap"]),
        (argo("Minutes() > 61", "30 1 * * *"), []),
    ],
)
def test_argo_guards(project, text, expected):
    assert [found[2:] for found in project.write({"a.yaml": text}).found()] == expected
    assert project.run("fix").out == ""


@pytest.mark.parametrize(
    ("name", "text", "options", "expected"),
    [
        ("a.nomad", SAMPLES["job.nomad"].replace(NEW_YORK, "Local"), (), []),
        ("a.yaml", cron_job(zone="Local"), (), ["7 error invalid-zone"]),
        ("a.timer", "OnCalendar=04:30 CEST\n", (), []),
        ("a.timer", "OnCalendar=04:30 CEST\n", ("--timezone", "UTC"), ["1 error invalid-zone"]),
        ("a.yml", SAMPLES["tasks.yml"] + "    disabled: 1\n", (), []),
        ("a.yml", "- cron: {name: A, env: y, job: b}\n", ("--require-checked",), []),
        (
            "a.yaml",
            f"jobs:\n- {{at: '02:30', tz: {NEW_YORK}, days: [sun], months: [6, jul]}}\n",
            (),
            [],
        ),
        (
            "a.yaml",
            f"jobs:\n- {{at: '02:30', tz: {NEW_YORK}, months: [mar]}}\n",
            (),
            ["2 warning dst-gap"],
        ),
        ("a.yaml", "jobs:\n- {every: 3 months, run: a}\n", ("--scheduler", "kubernetes"), []),
    ],
)
def test_what_is_valid_draws_no_error(project, name, text, options, expected):
    assert project.write({name: text}).found(*options) == expected


def test_properties_continue_lines_and_need_no_equals_sign(project):
    text = f"spring.a=b\njob.cron 0 30 \\\n    2 * * *\njob.zone\t{NEW_YORK}\n"
    assert project.write({"application.properties": text}).inventory() == [
        (2, "spring", "0 30 2 * * *", NEW_YORK, None)
    ]


def test_serverless_refuses_a_zone_on_a_rule(project):
    text = (
        "provider: aws\nfunctions:\n  f:\n    events:\n    - schedule: {rate:"
        " [cron(0 9 * * ? *)], timezone: Asia/Tokyo}\n"
    )
    assert project.write({"serverless.yml": text}).found() == ["5 error invalid-zone"]


def test_a_kustomize_patch_may_leave_its_zone_and_policy_to_the_base(project):
    patch = "apiVersion: batch/v1\nkind: CronJob\nspec:\n  schedule: 0 2 * * *\n"
    project.write(
        {"prod/job.yaml": patch, "prod/kustomization.yaml": "patches:\n  - path: job.yaml\n"}
    )
    assert (project.inventory()[0][3:], project.found()) == ((None, "zone set elsewhere"), [])


def test_names_in_a_job_list(project):
    project.write(
        {
            "jobs.yaml": (
                "crons:\n  a: 0 1 * * *\nb: {when: 0 2 * * *}\nc:\n- {id: d, schedule: {cron:"
                " 0 3 * * *}}\n"
            )
        }
    )
    assert [schedule["name"] for schedule in project.report()["schedules"]] == ["a", "b", "d"]


@pytest.mark.parametrize("name", ["crontab", "job.timer", "cronjob.yaml"])
def test_bare_carriage_returns_do_not_pass_for_a_clean_file(project, name):
    [finding] = project.write({name: SAMPLES[name].replace("\n", "\r")}).findings()
    assert "bare carriage return" in finding["message"]


def test_our_own_reports_are_not_job_lists(project):
    project.write({"a.yaml": cron_job()})
    for form in ("json", "sarif", "gitlab"):
        project.run("check", "--format", form, "--output", f"{form}.json")
    project.run("audit", "--format", "json", "--output", "audit.json")
    assert len(project.inventory()) == 1


def test_a_job_is_not_judged_if_the_zone_that_it_inherits_is_broken(project):
    project.write({"jobs.yaml": 'tz: "UTC\n\njobs:\n  a:\n    cron: 30 2 * * *\n'})
    assert project.found("--timezone", NEW_YORK) == ["1 warning unreadable-file"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("main.tf", "  time_zone", "  count = 0\n  time_zone"),
        ("jobs.yaml", "name: job", "name: job, enabled: false"),
        ("tasks.yml", "    job:", "    disabled: yes\n    job:"),
    ],
)
def test_off_switches(project, name, old, new):
    report = project.write({name: SAMPLES[name].replace(old, new)}).report()
    assert ([s["enabled"] for s in report["schedules"]], report["findings"]) == ([False], [])


def test_an_ansible_variable_covers_the_jobs_of_its_own_crontab(project):
    tasks = (
        f"- cron: {{name: CRON_TZ, env: yes, job: {NEW_YORK}, user: app}}\n"
        "- cron: {name: a, minute: 30, hour: 2, job: /a, user: app}\n"
        "- cron: {name: b, minute: 30, hour: 2, job: /b}\n"
    )
    assert project.write({"tasks.yml": tasks}).inventory() == [
        (2, "cronie", "30 2 * * *", NEW_YORK, None),
        (3, "debian-cron", "30 2 * * *", None, HOST),
    ]


def test_dependabots_daily_means_weekdays(project):
    daily = SAMPLES["dependabot.yml"].replace("weekly", "daily")
    assert project.write({"dependabot.yml": daily}).found() == []
    window = ("--from", "2026-03-06", "--to", "2026-03-09", "--format", "json")
    [job] = project.run("preview", "dependabot.yml", *window).json["schedules"]
    assert [run["intended"][:10] for run in job["runs"]] == ["2026-03-06", "2026-03-09"]
