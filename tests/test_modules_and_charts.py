"""Values that sit in another file: Terraform modules and Helm charts."""

import json

import pytest

from samples import NEW_YORK, cron_job

RESOURCE = """resource "aws_scheduler_schedule" "job" {{
  schedule_expression          = {}
  schedule_expression_timezone = {}
}}
"""
MODULE = {
    "m/main.tf": RESOURCE.format(
        '"cron(${var.minute} ${local.hours["night"]} * * ? *)"', "var.zone"
    ),
    "m/inputs.tf": (
        f'variable "minute" {{ default = 30 }}\nvariable "zone" {{\n  default = "{NEW_YORK}"\n}}\n'
    ),
    "m/locals.tf": "locals {\n  hours = { night = 2 }\n}\n",
    "m/other.tf": 'output "a" { value = 1 }\n',
}
TEMPLATE = """{{- if .Values.backup.enabled }}
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ include "name" . }}-backup
  labels: {{- include "labels" . | nindent 4 }}
    part: backup
spec:
  schedule: {{ .Values.backup.when | default "0 9 * * *" | quote }}
  {{- with .Values.zone }}
  timeZone: {{ . }}
  {{- end }}
  concurrencyPolicy: Forbid
  jobTemplate: {}
{{- end }}
"""
CHART = {
    "c/templates/job.yaml": TEMPLATE,
    "c/values.yaml": f"zone: {NEW_YORK}\nbackup:\n  when: 30 2 * * *\n  enabled: true\n",
}


def test_variables_and_locals_across_files(project):
    assert project.write(MODULE).inventory() == [
        (2, "eventbridge-scheduler", "cron(30 2 * * ? *)", NEW_YORK, None)
    ]


def test_a_finding_is_reported_when_any_file_that_it_depends_on_is_named(project):
    project.write(MODULE)
    for name in ("main", "inputs", "locals"):
        assert project.places(f"m/{name}.tf") == ["m/main.tf:2 dst-gap"]
    assert project.places("m/other.tf") == []


def test_variable_files_that_terraform_loads_by_itself(project):
    project.write(
        MODULE
        | {"m/terraform.tfvars": 'zone = "Asia/Tokyo"\n', "m/x.auto.tfvars": 'zone = "UTC"\n'}
    )
    assert project.inventory()[0][3] == "UTC"


def test_what_cannot_be_resolved_is_not_checked(project):
    cases = ("data.a.b.when", "var.missing", "local.a", "each.value.when")
    project.write(
        {
            "a.tf": "locals {\n  a = local.b\n  b = local.a\n}\n"
            + "".join(RESOURCE.format(c, '"UTC"') for c in cases)
        }
    )
    reasons = [
        "computed",
        "variable without a default",
        "circular, or past a limit of evaluation",
        "computed",
    ]
    assert [row[4] for row in project.inventory()] == reasons


def test_a_local_is_listed_only_if_no_resource_is_seen_to_use_it(project):
    local = 'locals {\n  used = "rate(1 hour)"\n  by_stage = { prod = "rate(2 hours)" }\n}\n'
    project.write({"a.tf": RESOURCE.format("local.used", '"UTC"'), "b.tf": local})
    assert [row[:3] for row in project.inventory()] == [
        (2, "eventbridge-scheduler", "rate(1 hour)"),
        (3, "unknown", "rate(2 hours)"),
    ]


def test_comments_heredocs_and_errors(project):
    good = RESOURCE.format('"rate(1 hour)"', '"UTC"')
    hidden = f'/*\n{good}{good}*/\nresource "a" "b" {{\n  text = <<E\n{good}E\n}}\n'
    project.write({"a.tf": f'{hidden}resource "a" "c" {{\n  schedule = = 1\n}}\n{good}'})
    assert [row[0] for row in project.inventory() if row[2]] == [23]
    assert project.found() == ["19 warning unreadable-file"]


def test_other_terraform_carriers(project):
    text = """module "bridge" {
  source    = "terraform-aws-modules/eventbridge/aws"
  schedules = { a = { schedule_expression = "cron(0 9 * * ? *)", timezone = "Asia/Tokyo" } }
  rules     = { b = { schedule_expression = "rate(1 hour)" } }
}
resource "aws_backup_plan" "c" {
  rule { schedule = "cron(0 5 ? * * *)" }
  rule { schedule = "cron(0 6 ? * * *)" }
}
resource "kubernetes_cron_job_v1" "d" {
  spec {
    schedule = "0 9 * * *"
    timezone = "Asia/Tokyo"
  }
}
resource "other" "e" { when = "0 9 * * *" }
"""
    assert [row[:2] + row[3:4] for row in project.write({"a.tf": text}).inventory()] == [
        (3, "eventbridge-scheduler", "Asia/Tokyo"),
        (4, "eventbridge-rule", "UTC"),
        (7, "aws-backup", "UTC"),
        (8, "aws-backup", "UTC"),
        (12, "kubernetes", "Asia/Tokyo"),
        (16, "unknown", "UTC"),
    ]


def test_plan(project):
    def resource(name, **values):
        return {"address": name, "type": "aws_scheduler_schedule", "values": values}

    gap = "cron(30 2 * * ? *)"
    child = {
        "resources": [
            resource("a", schedule_expression=gap, schedule_expression_timezone=NEW_YORK),
            resource("b", schedule_expression=gap),
        ]
    }
    plan = {
        "planned_values": {"root_module": {"child_modules": [child]}},
        "resource_changes": [
            {
                "address": "b",
                "change": {
                    "after": {"schedule_expression": gap},
                    "after_unknown": {"schedule_expression_timezone": True},
                },
            }
        ],
    }
    project.write({"plan.json": json.dumps(plan)})
    assert [row[3:] for row in project.inventory()] == [
        (NEW_YORK, None),
        (None, "zone known only after apply"),
    ]
    assert project.found() == ["1 error dst-gap"]


def test_a_chart_has_one_finding_at_the_value(project):
    project.write(CHART)
    assert project.inventory() == [(3, "kubernetes", "30 2 * * *", NEW_YORK, None)]
    assert {"path": "c/templates/job.yaml", "line": 9} in project.report()["schedules"][0][
        "origins"
    ]
    for named in (".", "c/values.yaml", "c/templates/job.yaml", "c/templates"):
        assert project.places(named) == ["c/values.yaml:3 dst-gap"]


def test_template_defaults_and_absent_zones(project):
    project.write(CHART | {"c/values.yaml": "zone: ''\nbackup: {}\n"})
    assert project.inventory() == [(9, "kubernetes", "0 9 * * *", "UTC", None)]


def test_further_values_files_are_laid_over_the_defaults(project):
    files = {
        "c/values.yaml": "zone: UTC\nbackup:\n  when: 30 2 * * *\n  enabled: true\n",
        "c/values-us.yaml": f"zone: {NEW_YORK}\n",
        "c/values-late.yaml": "backup:\n  when: 45 2 * * *\n",
        "values-both.yaml": f"zone: {NEW_YORK}\nbackup:\n  when: 15 2 * * *\n",
    }
    assert project.write(CHART | files).places() == [
        "c/values.yaml:3 dst-gap",
        "values-both.yaml:3 dst-gap",
    ]


def test_range_binds_each_job_to_its_own_zone(project):
    template = (
        "{{- range $name, $job := .Values.jobs }}\n---\napiVersion: batch/v1\nkind: CronJob\n"
        "spec:\n"
        '  schedule: "{{ $job.at }}"\n  {{ if .tz }}timeZone: {{ .tz | quote }}{{ end }}\n'
        "{{- end }}\n"
    )
    values = f"jobs:\n  a: {{at: 30 2 * * *, tz: {NEW_YORK}}}\n  b: {{at: 30 2 * * *}}\n"
    project.write({"c/templates/jobs.yaml": template, "c/values.yaml": values})
    assert [row[3] for row in project.inventory()] == [NEW_YORK, "UTC"]
    assert project.places() == ["c/values.yaml:2 dst-gap"]


def test_values_for_an_unseen_chart_are_fine_only_if_no_zone_disturbs_them(project):
    project.write({"values-prod.yaml": "night: 30 2 * * *\nday: 30 14 * * *\n"})
    assert [row[4] for row in project.inventory("--timezone", NEW_YORK)] == [
        "the chart or module that takes it may add a zone",
        None,
    ]


def test_a_shared_zone_is_reported_once_whichever_user_is_named(project):
    user = RESOURCE.format('"cron(0 9 * * ? *)"', "local.zone")
    files = {"a.tf": user, "b.tf": user, "zone.tf": 'locals {\n  zone = "EST"\n}\n'}
    assert project.write(files).places("b.tf") == ["b.tf:3 fixed-offset-zone"]
    chart = CHART | {"c/templates/more.yaml": TEMPLATE.replace("backup", "more")}
    project.write(
        chart | {"c/values.yaml": "zone: EST\nbackup: {enabled: true}\nmore: {enabled: true}\n"}
    )
    for named in ("c", "c/templates/more.yaml"):
        assert project.places(named) == ["c/values.yaml:1 fixed-offset-zone"]


@pytest.mark.parametrize(
    "pipeline",
    [
        "tpl .Values.backup.when . | quote",
        'required "when is needed" .Values.backup.when',
        'coalesce .Values.none .Values.backup.when "0 9 * * *"',
    ],
)
def test_helm_functions_that_pass_a_value_on(project, pipeline):
    written = '.Values.backup.when | default "0 9 * * *" | quote'
    project.write(CHART | {"c/templates/job.yaml": TEMPLATE.replace(written, pipeline)})

    assert project.places() == ["c/values.yaml:3 dst-gap"]


def test_both_branches_of_an_undecided_condition(project):
    project.write(
        {"a.tf": RESOURCE.format('"cron(30 2 * * ? *)"', f'var.us ? "{NEW_YORK}" : "UTC"')}
    )
    assert [(s["instance"], s["zone"]) for s in project.report()["schedules"]] == [
        ("if var.us is true", NEW_YORK),
        ("if var.us is not true", "UTC"),
    ]


def test_a_variable_file_reports_its_environment_and_a_broken_one_is_not_checked(project):
    files = {"m/envs/eu.tfvars": 'zone = "UTC"\n', "m/envs/us.tfvars": "minute = 5\n"}
    project.commit(MODULE | files | {"m/envs/bad.tfvars": 'zone = = "UTC"\n'})
    assert project.places("m/envs/us.tfvars") == ["m/envs/us.tfvars:1 dst-gap"]
    assert project.places("m/envs/eu.tfvars") == []
    assert [s["checked"] for s in project.report()["schedules"] if "bad" in s["instance"]] == [
        False
    ]


def test_variable_files_for_the_modules_beside_their_folder(project):
    project.write(MODULE | {"shared.tf": "", "envs/eu.tfvars": 'zone = "UTC"\n'})
    assert [row[3] for row in project.inventory()] == ["UTC"]


@pytest.mark.parametrize("line", ['state = "DISABLED"', "count = 0", "for_each = {}"])
def test_a_resource_that_is_switched_off(project, line):
    resource = RESOURCE.format('"cron(30 2 * * ? *)"', f'"{NEW_YORK}"\n{line}')
    assert project.write({"a.tf": resource}).jobs() == [f"a.tf:2 cron(30 2 * * ? *) {NEW_YORK} off"]


def test_a_chart_that_is_switched_off_is_listed(project):
    project.write(CHART | {"c/values.yaml": CHART["c/values.yaml"].replace("true", "false")})
    assert project.jobs() == [f"c/values.yaml:3 30 2 * * * {NEW_YORK} off"]


def test_a_zone_that_a_helper_computes(project):
    helper = (
        '{{ define "job" }}'
        + TEMPLATE.replace("{{ . }}", 'Etc/{{ printf "GMT%+d" . }}')
        + "{{ end }}"
    )
    values = CHART["c/values.yaml"].replace(NEW_YORK, "3")
    project.commit(
        {
            "c/templates/_a.tpl": helper,
            "c/templates/b.yaml": '{{ include "job" . }}',
            "c/values.yaml": values,
        }
    )
    assert project.jobs("c/templates/b.yaml") == ["c/values.yaml:3 30 2 * * * Etc/GMT+3"]


CALL = 'module "{}" {{ source = "{}" }}\n'
ENDLESS = {
    "a module that calls itself": MODULE | {"m/call.tf": CALL.format("a", "./")},
    "calls that double at each level": MODULE
    | {
        f"l{n}/a.tf": CALL.format("a", f"../l{n + 1}") + CALL.format("b", f"../l{n + 1}")
        for n in range(40)
    }
    | {"l40/a.tf": CALL.format("a", "../m")},
    "locals that double at each level": {
        "a.tf": RESOURCE.format("local.a0", '"UTC"')
        + 'locals {\n a60 = "x"\n'
        + "".join(f'a{n} = "${{local.a{n + 1}}}${{local.a{n + 1}}}"\n' for n in range(60))
        + "}\n"
    },
    "a helper that includes itself twice": CHART
    | {
        "c/templates/_a.tpl": '{{ define "a" }}{{ include "a" . }}{{ include "a" . }}{{ end }}',
        "c/templates/job.yaml": cron_job('{{ include "a" . }}'.replace('"', "`")),
    },
    "loops within loops": CHART
    | {"c/templates/job.yaml": cron_job("{{ range until 9999 }}" * 3 + "{{ end }}" * 3)},
}


@pytest.mark.parametrize("files", ENDLESS.values(), ids=ENDLESS)
def test_endless_evaluation_is_cut_short_and_not_checked(project, files):
    schedules = [
        s for s in project.write(files).report()["schedules"] if s["scheduler"] != "unknown"
    ]
    assert schedules
    assert not any(schedule["checked"] for schedule in schedules)


def test_a_template_may_change_what_it_has_decoded(project):
    change = '{{ $m := fromYaml "a: {at: 0 4 * * *}" }}{{ $_ := set $m.a "at" "0 5 * * *" }}\n'
    project.write(
        {
            "c/Chart.yaml": "name: c\n",
            "c/templates/a.yaml": change + cron_job("{{ $m.a.at }}", "UTC"),
        }
    )
    assert [job[2] for job in project.inventory()] == ["0 5 * * *"]
