"""What is left out for speed must change no result."""

import random

import pytest

from dstlint.readers.platforms.ansible import deployments
from dstlint.readers.platforms.helm import charts
from dstlint.readers.platforms.terraform import places, resources
from samples import NEW_YORK

HEAD = """apiVersion: batch/v1
kind: CronJob
metadata:
  name: job
spec:
  schedule: {{ .Values.when | quote }}
  jobTemplate:
    spec:
      activeDeadlineSeconds: 60
      template:
        spec:
          containers:
            - name: main
"""
IN_POD = (
    "              image: {{ .Values.image }}\n",
    "              {{- if .Values.image }}\n              tty: true\n              {{- end }}\n",
    "              {{- with .Values.env }}\n              env:\n"
    "                {{- toYaml . | nindent 16 }}\n              {{- end }}\n",
    '              {{- include "env" . | nindent 14 }}\n',
    "\n              # A remark\n",
    "              {{- $paused = true }}\n              stdin: true\n",
    '              {{- $_ := set .Values "paused" true }}\n              workingDir: /a\n',
    "              args: ['0 3 * * *']\n",
)
AFTER_POD = (
    "  suspend: {{ or $paused .Values.paused }}\n",
    '{{- include "policy" . | nindent 2 }}\n',
    '{{- include "policy" (dict\n            "a" 1\n            "b" 2) | nindent 2 }}\n',
    "  {{- with .Values.place }}\n  timeZone: {{ . }}\n  {{- end }}\n",
)
HELPERS = """{{- define "policy" }}concurrencyPolicy: Forbid{{ end }}
{{- define "env" }}envFrom: {{ toJson .Values.from }}{{ end }}
"""
VALUES = "when: 30 2 * * *\nimage: a\npaused: false\nfrom: []\n"
LAYERS = (
    "image: b\n",
    "paused: true\n",
    f"env: [{{name: TZ, value: {NEW_YORK}}}]\n",
    "when: '@daily'\n",
)


def chart(pod, after="", layer="image: b\n"):
    return {
        "c/templates/job.yaml": "{{- $paused := false }}\n" + HEAD + pod + after,
        "c/templates/_helpers.tpl": HELPERS,
        "c/values.yaml": VALUES,
        "c/values-prod.yaml": layer,
    }


def substance(project):
    """All but the names of the instances, and the files on their way."""
    report = project.report()
    keys = ("path", "line", "expression", "zone", "enabled", "reason")
    return (
        {tuple(job[key] for key in keys) for job in report["schedules"]},
        {(finding["path"], finding["line"], finding["rule"]) for finding in report["findings"]},
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_chart_gives_the_same_without_its_pod(project, monkeypatch, seed):
    chance = random.Random(seed)
    pod, after = (
        "".join(chance.sample(parts, chance.randrange(4))) for parts in (IN_POD, AFTER_POD)
    )
    files = chart(pod, after, chance.choice(LAYERS))
    line_end = chance.choice(("\n", "\r\n"))
    brief = substance(project.write({k: text.replace("\n", line_end) for k, text in files.items()}))
    monkeypatch.setattr(charts, "without_pods", lambda _: None)
    assert brief == substance(project)


@pytest.mark.parametrize(
    ("pod", "after"),
    [
        ('              {{- include "pause" . }}\n' + IN_POD[0], AFTER_POD[0]),
        ("", '{{- include "off" (dict\n            "a" 1) | nindent 2 }}\n'),
        ("", '{{- "tty: true" | nindent 14 }}{{- "priority: 1" | nindent 10 }}\n  suspend: true\n'),
    ],
)
def test_what_bears_on_a_job_from_within_its_pod_or_at_its_end(project, pod, after):
    helpers = '{{ define "off" }}suspend: true{{ end }}'
    if "pause" in pod:
        helpers += '{{ define "pause" }}{{ $_ := set .Values "paused" true }}{{ end }}'
    project.write(chart(pod, after) | {"c/templates/_more.tpl": helpers})
    assert project.jobs() == ["c/values.yaml:1 30 2 * * * UTC off"]


def test_a_release_that_changes_only_the_pod_is_no_instance(project):
    [job] = project.write(chart(IN_POD[0])).report()["schedules"]
    assert "c/values-prod.yaml" not in [origin["path"] for origin in job["origins"]]


def test_a_zone_that_a_release_gives_the_pod_is_seen(project):
    findings = project.write(chart(IN_POD[2] + IN_POD[0], layer=LAYERS[2])).findings()
    assert ("c/values-prod.yaml", "ignored-zone") in [(f["path"], f["rule"]) for f in findings]


def test_the_pod_of_another_kind_of_object_is_searched(jobs):
    files = chart(
        "              schedule: {{ .Values.inner | quote }}\n", layer="inner: 0 4 * * *\n"
    )
    files["c/templates/job.yaml"] = files["c/templates/job.yaml"].replace("CronJob", "Batch")
    assert "c/values-prod.yaml:1 0 4 * * * UTC" in jobs(files)


RULE = 'resource "aws_cloudwatch_event_rule" "{}" {{\n  schedule_expression = {}\n  {}\n}}\n'
CALL = 'module "{}" {{\n  source = "{}"\n  schedule = {}\n  {}\n}}\n'
PASSING = {
    "m/main.tf": RULE.format("a", "var.schedule", "") + 'variable "schedule" {}\n',
    "live/main.tf": CALL.format("a", "../m", '"cron(0 2 * * ? *)"', ""),
}
CONDITIONS = ('terraform.workspace == "live"', 'var.open == "a"', "local.is_live", "true", "false")


def test_an_input_that_a_resource_takes_is_listed_once(project):
    assert project.write(PASSING).inventory() == [
        (3, "eventbridge-rule", "cron(0 2 * * ? *)", "UTC", None)
    ]


@pytest.mark.parametrize(
    "files",
    [
        {".gitignore": "m/\n"},
        {"dstlint.toml": 'exclude = ["m/"]\n'},
        {"m/state.tf": 'terraform {\n  backend "s3" {}\n}\n'},
        {"m/override.tf": RULE.format("a", '"rate(1 hour)"', "")},
        {"m/main.tf": RULE.format("a", "var.schedule", "= broken")},
        {"m/main.tf": "# " + RULE.format("a", "var.schedule", "").replace("\n", "\n# ")},
    ],
)
def test_an_input_stands_by_itself_where_no_resource_is_seen_to_take_it(project, files):
    project.commit(PASSING | files)
    assert any(job.startswith("live/main.tf:3 cron(0 2") for job in project.jobs())


@pytest.mark.parametrize(
    ("default", "override", "listed"),
    [
        ("null", "", []),
        ('"rate(1 hour)"', "", ["rate(1 hour)"]),
        ("null", 'module "a" {\n  schedule = "rate(2 hours)"\n}\n', ["rate(2 hours)"]),
    ],
)
def test_a_call_that_gives_no_schedule(project, default, override, listed):
    variable = f'variable "schedule" {{\n  default = {default}\n}}\n'
    files = {
        "m/main.tf": RULE.format("a", "var.schedule", "") + variable,
        "live/main.tf": 'module "a" {\n  source = "../m"\n}\n',
        "live/override.tf": override,
    }
    assert [row[2] for row in project.write(files).inventory()] == listed


def test_a_playbook_reaches_a_role_through_others(project):
    files = {
        "site.yml": "- hosts: all\n  vars: {at: 23}\n  roles: [outer]\n",
        "roles/outer/tasks/main.yml": "- include_role: {name: middle}\n",
        "roles/middle/tasks/main.yml": "[]\n",
        "roles/middle/meta/main.yml": "dependencies: [inner, outer]\n",
        "roles/inner/tasks/main.yml": "- cron: {name: a, hour: '{{ at }}', minute: 0, job: b}\n",
    }
    assert [row[2] for row in project.write(files).inventory()] == ["0 23 * * *"]


@pytest.mark.parametrize("is_checkout", [True, False])
@pytest.mark.parametrize(("folder", "named"), [("", "live/main.tf"), ("", "live"), ("live", ".")])
def test_naming_only_the_call_lists_its_job(project, monkeypatch, is_checkout, folder, named):
    project.commit(PASSING) if is_checkout else project.write(PASSING)
    monkeypatch.chdir(project.root / folder)
    assert [row[:3:2] for row in project.inventory(named)] == [(3, "cron(0 2 * * ? *)")]


def test_a_second_schedule_beside_an_input_that_is_passed_on(jobs):
    call = CALL.format("a", "../m", '"cron(0 2 * * ? *)"', 'cleanup = "0 4 * * *"')
    assert [job[:14] for job in jobs(PASSING | {"live/main.tf": call})] == [
        "live/main.tf:3",
        "live/main.tf:4",
    ]


@pytest.mark.parametrize("seed", range(40))
def test_blocks_give_the_same_whether_or_not_they_share_their_calls(project, monkeypatch, seed):
    chance = random.Random(seed)

    def either(yes, no):
        return f"{chance.choice(CONDITIONS)} ? {yes} : {no}"

    def switch():
        return chance.choice(
            ("", f"count = {either(1, 0)}", f"is_enabled = {either('true', 'false')}")
        )

    shared = 'variable "open" {}\nlocals {\n  is_live = terraform.workspace != "test"\n}\n'
    times = ("var.schedule", "local.own", either('"rate(1 hour)"', "var.schedule"))
    own = either('"cron(0 5 * * ? *)"', '"cron(0 6 * * ? *)"')
    rules = "".join(RULE.format(name, chance.choice(times), switch()) for name in "abcd")
    call = CALL.format("a", "../m", either('"cron(0 2 * * ? *)"', '"cron(0 3 * * ? *)"'), switch())
    project.write(
        {
            "m/main.tf": f'{rules}{shared}variable "schedule" {{}}\nlocals {{\n  own = {own}\n}}\n',
            "live/main.tf": call + shared,
        }
    )
    quick = project.report()
    monkeypatch.setattr(places, "_MOST_KEPT", -1)
    monkeypatch.setattr(resources, "passed_on_by", lambda *_: ())
    assert quick == project.report()


@pytest.mark.parametrize(
    ("count", "listed"), [("var.open ? 1 : 0", ""), ("var.open ? 0 : 0", " off"), ("0", " off")]
)
def test_a_block_is_listed_as_off_only_if_it_exists_in_no_world(jobs, count, listed):
    text = RULE.format("a", '"rate(1 hour)"', f"count = {count}") + 'variable "open" {}\n'
    assert jobs({"main.tf": text}) == [f"main.tf:2 rate(1 hour) UTC{listed}"]


@pytest.mark.parametrize(
    "unit",
    [
        'terraform {\n  source = "..//m"\n}\n',
        'terraform {\n  source = "${get_repo_root()}/m"\n}\n',
        '/*\nterraform {\n  source = "../old"\n}\n*/\nterraform { source = "../m" }\n',
    ],
)
def test_a_unit_names_its_module_plainly_or_not(project, unit):
    unit += 'inputs = {\n  schedule = "rate(2 hours)"\n}\n'
    project.write({"m/main.tf": PASSING["m/main.tf"], "live/terragrunt.hcl": unit}).commit()
    assert [row[1:3] for row in project.inventory()] == [("eventbridge-rule", "rate(2 hours)")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_health_check_is_no_job_whatever_its_service_is_called(jobs, line_end):
    text = (
        "services:\n  cron:\n    image: a\n    command: b\n    healthcheck:\n      interval: 30s\n"
    )
    listing = "x-jobs:\n  report:\n    interval: 1d\n"
    assert jobs({"compose.yml": text.replace("\n", line_end)}) == []
    assert jobs({"compose.yml": (text + listing).replace("\n", line_end)}) == ["compose.yml:9 1d"]


def test_a_job_list_may_have_a_job_called_healthcheck(jobs):
    assert jobs({"a.yml": "jobs:\n  healthcheck:\n    interval: 1d\n"}) == ["a.yml:3 1d"]


@pytest.mark.parametrize("seed", range(30))
def test_hosts_give_the_same_whether_or_not_they_share_their_jobs(project, monkeypatch, seed):
    chance = random.Random(seed)
    settings = ("at: 2", "at: '{{ late }}'", "late: 23", "wanted: false", "past: 5", "other: 1")

    def variables():
        return "{" + ", ".join(chance.sample(settings, chance.randrange(3))) + "}"

    play = "- hosts: {}\n  vars: {}\n  roles: [{{role: a, when: other != 1, vars: {}}}]\n"
    task = "- cron: {name: a, hour: '{{ at }}', minute: '{{ past | d(0) }}', job: b}\n"
    project.write(
        {
            "roles/a/tasks/main.yml": task + "  when: wanted\n",
            "roles/a/defaults/main.yml": "at: 4\nwanted: true\n",
            **{f"{name}.yml": play.format(name, variables(), variables()) for name in "xyz"},
            **{f"group_vars/{name}.yml": variables() for name in ("all", "x", "y", "w")},
        }
    )
    quick = project.report()
    monkeypatch.setattr(deployments, "_MOST_KEPT", 0)
    assert quick["schedules"]
    assert quick == project.report()


def test_a_variable_of_an_ansible_command_makes_no_instance(project):
    files = {
        "site.yml": "- hosts: all\n  roles: [a]\n",
        "roles/a/tasks/main.yml": "- cron: {name: a, hour: 4, job: '{{ what }}'}\n",
        "group_vars/web.yml": "what: b\n",
    }
    assert [job["instance"] for job in project.write(files).report()["schedules"]] == ["site.yml"]
