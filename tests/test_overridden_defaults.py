"""A job is not fine on a default that the repository replaces where it deploys the job."""

import pytest

from samples import NEW_YORK

PARIS = "Europe/Paris"
CHART = {
    "c/Chart.yaml": "name: c\nversion: 1.0.0\n",
    "c/values.yaml": "job:\n  when: 30 2 * * *\n  tz: UTC\n",
    "c/templates/job.yaml": (
        "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: a}\nspec:\n"
        "  schedule: {{ .Values.job.when | quote }}\n  timeZone: {{ .Values.job.tz }}\n"
    ),
}
VALUES = f"{{job: {{tz: {PARIS}}}}}"
IN_BLOCK = f"job:\n  tz: {PARIS}\n"
ARGO = (
    "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\nspec:\n  source:\n"
)
FLUX = (
    "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a}\nspec:\n"
    "  chart:\n    spec:\n      chart: ./c\n  valuesFrom: [{kind: ConfigMap, name: v"
)
RELEASE = 'resource "helm_release" "a" {{\n  chart = "${{path.module}}/c"\n\n  {}\n}}\n'
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: v}\ndata:\n"
TERRAFORM = {
    "live/main.tf": (
        'variable "tz" {\n  default = "UTC"\n}\n'
        'variable "when" {\n  default = "cron(30 2 * * ? *)"\n}\n'
        'resource "aws_scheduler_schedule" "a" {\n  schedule_expression = var.when\n'
        "  schedule_expression_timezone = var.tz\n}\n"
    )
}
STACK = {
    "template.yaml": (
        "Parameters:\n  Zone: {Default: UTC}\n  When: {Default: 'cron(30 2 * * ? *)'}\n"
        "Resources:\n  A:\n    Type: AWS::Scheduler::Schedule\n    Properties:\n"
        "      ScheduleExpression: !Ref When\n      ScheduleExpressionTimezone: !Ref Zone\n"
    )
}
NODE = {
    "app/a.js": (
        "const cron = require('node-cron')\n"
        "cron.schedule('30 2 * * *', f, {timezone: process.env.JOB_TZ || 'UTC'})\n"
    )
}
LARAVEL = {
    "config/app.php": "<?php return ['timezone' => env('APP_TIMEZONE', 'UTC')];",
    "routes/console.php": (
        "<?php use Illuminate\\Support\\Facades\\Schedule;\n"
        "Schedule::command('a')->dailyAt('02:30');"
    ),
}
RAILS = {
    "config/application.rb": 'config.time_zone = ENV.fetch("TIME_ZONE", "UTC")\n',
    "config/recurring.yml": 'production:\n  a: {class: A, schedule: "30 2 * * *"}\n',
}
SPRING = {
    "src/A.java": (
        "import org.springframework.scheduling.annotation.Scheduled;\nclass A {\n"
        '  @Scheduled(cron = "0 30 2 * * *", zone = "${app.time-zone:UTC}") void a() {}\n}\n'
    )
}
COMPOSE = "services:\n  a:\n    image: a\n    environment:\n      CRON: 30 2 * * *\n"


def zones(project, files, *arguments):
    schedules = project.commit(files).report(*arguments)["schedules"]
    return {job["zone"] if job["checked"] else None for job in schedules if job["enabled"]}


INSTALLS = [
    {"helmfile.yaml": f"releases:\n- name: a\n  chart: ./c\n  values: [{VALUES}]\n"},
    {
        "e/f/eu.yaml": IN_BLOCK,
        "helmfile.yaml": "releases: [{chart: ./c, values: [e/f/eu.yaml]}]",
    },
    {"helmfile.yaml": f"releases: [{{chart: ./c, set: [{{name: job.tz, value: {PARIS}}}]}}]"},
    {"skaffold.yaml": (f"deploy: {{helm: {{releases: [{{chartPath: c, overrides: {VALUES}}}]}}}}")},
    {
        "kustomization.yaml": "helmGlobals: {chartHome: .}\n"
        f"helmCharts: [{{name: c, valuesInline: {VALUES}}}]"
    },
    {
        "a.yaml": (
            f"{ARGO}    path: c\n    helm: {{parameters: [{{name: job.tz, value: {PARIS}}}]}}"
        )
    },
    {
        "a.yaml": ARGO.replace("Application", "ApplicationSet").replace(
            "  source:", " template:\n  spec:\n   source:"
        )
        + f"    path: c\n    helm: {{valuesObject: {VALUES}}}"
    },
    {"v.yaml": f"{CONFIG_MAP}  values.yaml: '{VALUES}'\n", "a.yaml": FLUX + "}]"},
    {"ship.sh": f"helm upgrade --install a ./c \\\n  --set image=$IMAGE,job.tz={PARIS}\n"},
    {"ship.sh": f"helm install --set-string='job.tz={PARIS}' a c\r\n"},
    {
        "e/f/eu.yaml": IN_BLOCK,
        ".github/workflows/a.yml": "run: >\n  helm upgrade a c\n  -f e/f/eu.yaml\n",
    },
    {"e/f/eu.yaml": IN_BLOCK, "ship.sh": "helm upgrade a c -f e/f/${REGION}.yaml"},
    {
        "e/f/eu.yaml": IN_BLOCK,
        "helmfile.yaml": "releases:\n- chart: ./c\n  values:\n  - e/{{ .Name }}/eu.yaml\n",
    },
    {"e/f/eu.yaml": IN_BLOCK, "a.tf": RELEASE.format('values = [file("e/f/eu.yaml")]')},
    {"a.tf": RELEASE.format(f'set {{\n    name = "job.tz"\n    value = "{PARIS}"\n  }}')},
    {"c/eu.yaml": IN_BLOCK},
    {"c/env/eu.yaml": IN_BLOCK},
]


@pytest.mark.parametrize("files", INSTALLS)
def test_a_chart_is_installed_with_other_values(project, files):
    assert zones(project, CHART | files) == {"UTC", PARIS}
    for path in files:
        assert PARIS in zones(project, {}, path)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"ship.sh": "helm upgrade a c --set job.tz=$ZONE\n"}, {"UTC", None}),
        ({"ship.sh": f"# helm upgrade a c --set job.tz={PARIS}\n"}, {"UTC"}),
        ({"ship.sh": f"helm upgrade a repo/c --set job.tz={PARIS}\n"}, {"UTC"}),
        ({"a.tf": RELEASE.format('set = [{name = "job.tz", value = var.a }]')}, {"UTC", None}),
        ({"c/other.yaml": IN_BLOCK + "kind: Other\n"}, {"UTC"}),
        ({"a.yaml": FLUX + ", targetPath: job.timeZone}]"}, {"UTC", None}),
    ],
)
def test_values_that_are_unknown_or_not_for_the_chart(project, files, expected):
    chart = {k: text.replace("job.tz", "job.timeZone") for k, text in CHART.items()}
    chart["c/values.yaml"] += "  timeZone: UTC\n"
    assert zones(project, (chart if "a.yaml" in files else CHART) | files) == expected


@pytest.mark.parametrize(
    ("job", "files"),
    [
        (TERRAFORM, {".github/workflows/a.yml": f"env:\n  TF_VAR_tz: {PARIS}\n"}),
        (TERRAFORM, {"live/Makefile": f'apply:\n\ttofu apply -var "tz={PARIS}"\n'}),
        (STACK, {"params/eu.json": f'[{{"ParameterKey": "Zone",\n "ParameterValue": "{PARIS}"}}]'}),
        (STACK, {"samconfig.toml": f'parameter_overrides = "A=\\"b\\" Zone=\\"{PARIS}\\""'}),
        (STACK, {"a.yaml": f"Type: AWS::CloudFormation::Stack\nParameters: {{Zone: {PARIS}}}"}),
        (NODE, {"compose.yaml": f"services:\n  a:\n    environment: [JOB_TZ={PARIS}]\n"}),
        (NODE, {"k8s/a.yaml": f"env:\n- name: JOB_TZ\n  value: {PARIS}\n"}),
        (NODE, {"app/Dockerfile": f"FROM node\nENV JOB_TZ={PARIS}\n"}),
        (LARAVEL, {".env.example": f'APP_TIMEZONE="{PARIS}"\r\n'}),
        (RAILS, {".env.example": f"TIME_ZONE={PARIS}\n"}),
        (SPRING, {"deploy/a.yml": f"APP_TIMEZONE: ${{APP_TIMEZONE:-{PARIS}}}\n"}),
        ({"compose.yaml": COMPOSE + "      TZ: ${TZ:-UTC}\n"}, {".env.sample": f"TZ={PARIS}\n"}),
    ],
)
def test_an_input_is_given_another_zone(project, job, files):
    assert zones(project, job | files) == {"UTC", PARIS}
    [gap] = [finding for finding in project.findings() if finding["rule"] == "dst-gap"]
    assert gap["level"] != "error"
    assert f"{next(iter(files))}:" in gap["message"].partition("assuming")[2]


@pytest.mark.parametrize(
    ("job", "files"),
    [
        (TERRAFORM, {"a.yml": f"tz: {PARIS}\n"}),
        (NODE, {".env": "JOB_TZ=Etc/UTC\n"}),
        ({"compose.yaml": COMPOSE + "      TZ: ${AT:-UTC}\n"}, {"other.yaml": f"AT: {PARIS}\n"}),
        (TERRAFORM, {"other/apply.sh": f"export TF_VAR_tz={PARIS}\n"}),
        (STACK, {"a.yaml": f"Parameters: {{}}\nType: AWS::Other\nZone: {PARIS}\n"}),
        (NODE, {".env.test": f"JOB_TZ={PARIS}\n", ".env": f"# JOB_TZ={PARIS}\nMY_JOB_TZ={PARIS}"}),
        (NODE, {".github/workflows/a.yml": f"env:\n  JOB_TZ: {PARIS}\n"}),
        ({k: v.replace("JOB_", "") for k, v in NODE.items()}, {"a.yml": f"db:\n  TZ: {PARIS}\n"}),
    ],
)
def test_a_name_alone_does_not_tie_a_file_to_a_job(project, job, files):
    assert zones(project, job | files) == {"UTC"}


@pytest.mark.parametrize(
    ("when", "listed"), [("cron(30 4 * * ? *)", "cron(30 4 * * ? *)"), ("$WHEN", None)]
)
def test_the_file_that_gives_the_zone_gives_the_time_too(project, when, listed):
    project.write(
        STACK | {"ship.sh": f'sam deploy --parameter-overrides Zone={PARIS} When="{when}"'}
    )
    assert [row[2] for row in project.inventory() if row[3] == PARIS] == [listed]
    assert project.found() == []


def test_an_application_patches_its_kustomization(project):
    patch = f"'[{{op: add, path: /spec/timeZone, value: {PARIS}}}]'"
    files = {
        "b/job.yaml": "apiVersion: batch/v1\nkind: CronJob\nspec:\n  schedule: 30 2 * * *\n",
        "b/kustomization.yaml": "resources: [job.yaml]\n",
        "a.yaml": f"{ARGO}    path: b\n    kustomize:\n      patches:\n"
        f"      - {{target: {{kind: CronJob}}, patch: {patch}}}\n",
    }
    assert zones(project, files) == {PARIS}


@pytest.mark.parametrize(("name", "zone"), [("override", PARIS), ("prod", None), ("dev", "UTC")])
def test_a_second_compose_file(project, name, zone):
    overlay = f"services:\n  a:\n    environment: {{TZ: {PARIS}}}\n"
    assert zones(project, {"compose.yaml": COMPOSE, f"compose.{name}.yaml": overlay}) == {zone}


def test_settings_that_build_on_those_of_the_job(project):
    files = {
        "p/settings/base.py": "from celery.schedules import crontab\nCELERY_TIMEZONE = 'UTC'\n"
        "CELERY_BEAT_SCHEDULE = {'a': {'task': 'a', 'schedule': crontab(30, 2)}}\n",
        "p/settings/live.py": f"from .base import *\nCELERY_TIMEZONE = '{PARIS}'\n",
    }
    assert zones(project, files) == {None}


JOB = (
    "resources:\n  jobs:\n    a:\n      schedule:\n        quartz_cron_expression: 0 30 2 * * ?\n"
    "        timezone_id: ${var.tz}\n        pause_status: PAUSED\n"
)
BUNDLE = "variables:\n  tz: {default: UTC}\ntargets:\n  dev: {}\n  live:\n"


@pytest.mark.parametrize(
    ("changes", "listed"),
    [
        ("pause_status: UNPAUSED", f"r/a.yml:5 0 30 2 * * ? {NEW_YORK}"),
        (f"pause_status: UNPAUSED, timezone_id: {PARIS}", f"r/a.yml:5 0 30 2 * * ? {PARIS}"),
        ("quartz_cron_expression: '0 0 4 * * ?'", f"databricks.yml:7 0 0 4 * * ? {NEW_YORK} off"),
    ],
)
def test_the_targets_of_a_databricks_bundle(project, changes, listed):
    live = f"    variables: {{tz: {NEW_YORK}}}\n"
    live += f"    resources: {{jobs: {{a: {{schedule: {{{changes}}}}}}}}}\n"
    project.write({"databricks.yml": BUNDLE + live, "r/a.yml": JOB})
    assert set(project.jobs()) == {"r/a.yml:5 0 30 2 * * ? UTC off", listed}


@pytest.mark.parametrize(("queue", "zone"), [("job_queue", "UTC"), ("jobs", None)])
def test_the_defaults_of_a_telegram_bot_may_stand_elsewhere(project, queue, zone):
    job = f"import datetime, telegram\n{queue}.run_daily(a, datetime.time(2, 30))\n"
    assert zones(project, {"jobs.py": job}) == {zone}
    main = f"from zoneinfo import ZoneInfo\ndefaults = Defaults(tzinfo=ZoneInfo('{PARIS}'))\n"
    assert zones(project, {"main.py": main}) == {PARIS}


@pytest.mark.parametrize(
    ("files", "zone"),
    [
        ({"compose.yaml": "services:\n  a:\n    build: .\n"}, "UTC"),
        ({"compose.yaml": f"services:\n  a:\n    build: .\n    environment: [TZ={PARIS}]\n"}, None),
        ({"Dockerfile": f"FROM node\nENV TZ=UTC\nCMD java -Duser.timezone={PARIS}\n"}, None),
        ({"start.js": f"process.env.TZ = '{PARIS}'\n"}, None),
        ({"a.test.js": f"process.env.TZ = '{PARIS}'\n", "b.js": "process.env.TZ === 'a'"}, "UTC"),
    ],
)
def test_the_zone_of_an_image_may_be_replaced(project, files, zone):
    job = "require('node-cron').schedule('30 2 * * *', f)\n"
    assert zones(project, {"Dockerfile": "FROM node\nENV TZ=UTC\n", "a.js": job} | files) == {zone}


@pytest.mark.parametrize(("other", "zone"), [(PARIS, PARIS), ("utc", None)])
def test_the_default_zone_of_airflow_in_the_environment(project, other, zone):
    name = "AIRFLOW__CORE__DEFAULT_TIMEZONE"
    files = {
        "dags/a.py": "from airflow import DAG\nDAG('a', schedule='30 2 * * *')\n",
        "docker-compose.yaml": f"environment:\n  {name}: '{PARIS}'\n",
        "Dockerfile": f"ENV {name}={other}\n",
    }
    assert zones(project, files) == {zone}
