"""Generated charts, overlays and modules, against what the real tools make of them."""

import json
import os
import random
import re
import shutil

import pytest
import yaml

from oracles import bicep, helm, kustomize, tofu

SEEDS = range(int(os.environ.get("SEEDS", 12)))
ZONES = ("Europe/Berlin", "America/New_York", "Asia/Tokyo", "UTC")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def listed(project):
    """What dstlint says, in the oracles' terms. A job that is switched off has no time."""
    schedules = [s for s in project.report()["schedules"] if s["scheduler"] != "unknown"]
    assert [s for s in schedules if not s["checked"]] == []
    return {
        (s["expression"], s["zone"] if s["zone_source"] == "stated" else None)
        for s in schedules
        if s["enabled"]
    }


def running(*renderings):
    assert None not in renderings
    return {(job.expression, job.zone) for jobs in renderings for job in jobs if job.enabled}


def cron(chance):
    return f"{chance.randrange(60)} {chance.randrange(24)} * * *"


def some_of(chance, **choices):
    return {key: value for key, value in choices.items() if chance.random() < 0.5}


SCHEDULES = (
    '{{ .when | default "5 5 * * *" | quote }}',
    '"{{ .minute | default 7 }} {{ mod (add (.hour | default 1) $.Values.shift) 24 }} * * *"',
    '{{ printf "%d %02d * * *" (int (.minute | default 9)) (int $.Values.shift) | quote }}',
    '{{ coalesce .when $.Values.global.when "6 6 * * *" | squote }}',
    '{{ include "when" (dict "job" . "top" $) | trim | quote }}',
    '{{ ternary "1 1 * * *" "2 2 * * *" (empty .when) | quote }}',
    '{{ tpl (.when | default "0 {{ .Values.shift }} * * *") $ | quote }}',
    '{{ if gt (int .hour) 11 }}"@daily"{{ else if .when }}{{ .when }}{{ else }}4 4 * * *{{ end }}',
    '{{ dig "global" "when" "8 8 * * *" (merge (dict) $.Values) | default "9 9 * * *" | toJson }}',
)
ZONE_LINES = (
    "",
    "  {{- with .zone }}\n  timeZone: {{ . }}\n  {{- end }}\n",
    "  {{- if and .zone (not .paused) }}\n  timeZone: {{ .zone | quote }}\n  {{- end }}\n",
    '  {{- $z := "UTC" }}\n  {{- if .zone }}{{ $z = .zone }}{{ end }}\n  timeZone: {{ $z }}\n',
    "  timeZone: {{ .zone | default $.Values.global.zone }}\n",
    "  {{- with $.Values.extra }}\n  {{- toYaml . | nindent 2 }}\n  {{- end }}\n",
)
HELPER = """{{- define "when" -}}
{{- if hasKey .job "minute" }} {{ .job.minute | default 0 }} {{ sub 23 .top.Values.shift }} * * *
{{- else }}{{ .job.when | default "@daily" }}{{ end }}
{{- end }}
"""


def chart_values(chance, *, is_whole):
    def job():
        return some_of(
            chance,
            when=chance.choice([cron(chance), ""]),
            minute=chance.randrange(60),
            hour=chance.randrange(24),
            zone=chance.choice([*ZONES, ""]),
            paused=chance.random() < 0.3,
            skip=chance.random() < 0.3,
        ) or {"hour": 2}

    values = {
        "shift": chance.randrange(12),
        "global": {"zone": chance.choice(ZONES), **some_of(chance, when=cron(chance))},
        "jobs": {name: job() for name in chance.sample("abc", 2)},
        "list": [job() for _ in range(chance.randrange(3))],
        "extra": some_of(chance, timeZone=chance.choice(ZONES)),
    }
    if not is_whole:
        values["jobs"][chance.choice("abc")] = None
    return values if is_whole else some_of(chance, **values)


def chart_template(chance, collection):
    return (
        f"{{{{- range .Values.{collection} }}}}\n{{{{- if . }}}}{{{{- if not .skip }}}}\n---\n"
        "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: job}\nspec:\n"
        f"  schedule: {chance.choice(SCHEDULES)}\n{chance.choice(ZONE_LINES)}"
        "  suspend: {{ .paused | default false }}\n{{- end }}{{ end }}\n{{- end }}\n"
    )


@needs("helm")
@pytest.mark.parametrize("seed", SEEDS)
def test_helm(project, seed):
    chance = random.Random(seed)
    manifest = "apiVersion: v2\nname: {}\nversion: 1.0.0\n"
    part = "dependencies:\n- {name: part, version: 1.0.0, condition: part.wanted}\n"

    def values(*, is_whole):
        inner = chart_values(chance, is_whole=False) | some_of(chance, wanted=chance.random() < 0.5)
        return yaml.safe_dump(chart_values(chance, is_whole=is_whole) | {"part": inner})

    project.write(
        {
            "c/Chart.yaml": manifest.format("top") + part,
            "c/values.yaml": values(is_whole=True),
            "c/values-a.yaml": values(is_whole=False),
            "c/values-b.yaml": values(is_whole=False),
            "c/templates/_helpers.tpl": HELPER,
            "c/templates/jobs.yaml": chart_template(chance, "jobs"),
            "c/templates/list.yaml": chart_template(chance, "list"),
            "c/charts/part/Chart.yaml": manifest.format("part"),
            "c/charts/part/values.yaml": yaml.safe_dump(chart_values(chance, is_whole=True)),
            "c/charts/part/templates/list.yaml": chart_template(chance, "list"),
        }
    )
    chart = project.root / "c"
    layers = ([], [chart / "values-a.yaml"], [chart / "values-b.yaml"])
    assert listed(project) == running(*(helm.template(chart, files) for files in layers))


def cron_job(name, spec, **metadata):
    head = {"apiVersion": "batch/v1", "kind": "CronJob"}
    return head | {"metadata": {"name": name, **metadata}, "spec": spec}


def overlay(chance, folder, files):
    """Its patches, in each of the forms that they can take."""
    settings = {}
    for number, name in enumerate(chance.choices("abc", k=chance.randrange(1, 4))):
        spec = some_of(
            chance,
            schedule=cron(chance),
            timeZone=chance.choice(ZONES),
            suspend=chance.random() < 0.4,
        ) or {"timeZone": None}
        steps = [{"op": "add", "path": f"/spec/{key}", "value": v} for key, v in spec.items() if v]
        target = {"kind": "CronJob"} | chance.choice(
            [{"name": name}, {"name": "[ab]"}, {"labelSelector": "tier=night"}, {}]
        )
        body, aim = chance.choice(
            [(cron_job(name, spec), {}), (cron_job("any", spec), {"target": target})]
            + [(steps, {"target": target})] * bool(steps)
        )
        if chance.random() < 0.5:
            entry = {"patch": yaml.safe_dump(body)}
        else:
            entry = {"path": f"patch-{number}.yaml"}
            files[f"{folder}/{entry['path']}"] = yaml.safe_dump(body)
        if "path" in entry and not aim and chance.random() < 0.5:
            settings.setdefault("patchesStrategicMerge", []).append(entry["path"])
        else:
            settings.setdefault("patches", []).append(entry | aim)
    return settings


@needs("kustomize")
@pytest.mark.parametrize("seed", SEEDS)
def test_kustomize(project, seed):
    chance, files = random.Random(seed), {}

    def kustomization(folder, settings):
        name = chance.choice(("kustomization.yaml", "kustomization.yml", "Kustomization"))
        style = chance.choice(("|", None))  # of its inline patches
        files[f"{folder}/{name}"] = yaml.safe_dump(settings, default_style=style)

    files["base/jobs.yaml"] = yaml.safe_dump_all(
        cron_job(
            name,
            {"schedule": cron(chance), **some_of(chance, timeZone=chance.choice(ZONES))},
            labels={"tier": "night" if name == "a" else chance.choice(("night", "day"))},
        )
        for name in "abc"
    )
    kustomization("base", {"resources": ["jobs.yaml"]})
    head = {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"}
    kustomization("part", head | overlay(chance, "part", files))
    renaming = some_of(chance, namePrefix="x-", namespace="jobs")
    kustomization(
        "middle", {"resources": ["../base"]} | renaming | overlay(chance, "middle", files)
    )
    user = chance.choice(("one", "two"))
    for folder, below in (("one", "../middle"), ("two", "../base")):
        settings = {"resources": [below], "components": ["../part"] * (folder == user)}
        kustomization(folder, settings | overlay(chance, folder, files))
    project.write(files)
    assert listed(project) == running(*(kustomize.build(project.root / f) for f in ("one", "two")))


EXPRESSIONS = (
    '"cron(${each.value.minute} ${var.hour} * * ? *)"',
    'format("cron(%02d %d * * ? *)", each.value.minute, (var.hour + local.shift) % 24)',
    'each.key == "a" ? local.times["early"] : lookup(local.times, var.tier, "rate(2 hours)")',
    '"cron(${join(" ", [each.value.minute, max(var.hour, 3), "*", "*", "?", "*"])})"',
    'coalesce(each.value.when, "cron(0 ${element([4, 5, 6], var.hour)} * * ? *)")',
    'try(local.times[var.tier], replace(local.times.early, "15", tostring(length(var.jobs))))',
)
TIME_ZONES = (
    "var.zone",
    "null",
    'var.hour > 11 ? var.zone : "UTC"',
    "try(local.zones[var.tier], null)",
)
REPEATS = (
    "var.jobs",
    "{ for name, job in var.jobs : upper(name) => job if job.minute < 40 }",
    "merge(var.jobs, { z = { minute = 1, on = true, when = null } })",
)
INNER = """variable "hour" { default = 2 }
variable "zone" { default = "Europe/Berlin" }
variable "tier" { default = "early" }
variable "jobs" {
  type = map(object({
    minute = optional(number, 30), on = optional(bool, true), when = optional(string)
  }))
}
locals {
  shift = 3
  times = { early = "cron(15 1 * * ? *)", late = "cron(45 23 * * ? *)" }
  zones = { late = "Asia/Tokyo" }
}
"""


@needs("tofu")
@pytest.mark.parametrize("seed", SEEDS)
def test_terraform(project, tmp_path, seed):
    chance = random.Random(seed)

    def assigned(values):
        return "".join(f"{key} = {text}\n" for key, text in values.items())

    def inputs():
        return some_of(chance, hour=chance.randrange(24), zone=chance.choice(ZONES))

    def call(name, source, **always):
        jobs = {
            key: some_of(chance, minute=chance.randrange(60), on=chance.random() < 0.6)
            for key in chance.sample("abc", 2)
        }
        given = some_of(chance, hour="var.hour", zone="var.zone", tier='"late"')
        given |= chance.choice([{}, {"count": "var.hour % 2"}, {"count": 2, "hour": "count.index"}])
        body = assigned({"source": f'"{source}"', "jobs": json.dumps(jobs)} | given | always)
        return f'module "{name}" {{\n{body}}}\n'

    resource = {
        "for_each": chance.choice(REPEATS),
        "schedule_expression": chance.choice(EXPRESSIONS),
        "schedule_expression_timezone": chance.choice(TIME_ZONES),
        "state": 'each.value.on ? "ENABLED" : "DISABLED"',
    }
    outer = 'variable "hour" { default = 9 }\nvariable "zone" { default = "UTC" }\n'
    project.write(
        {
            "inner/main.tf": f"{INNER}resource aws_scheduler_schedule j {{\n{assigned(resource)}}}",
            "middle/main.tf": INNER + call("deep", "../inner", jobs="var.jobs"),
            "root/main.tf": outer + call("a", "../inner") + call("b", "../middle"),
            "root/override.tf": f'variable "hour" {{ default = {chance.randrange(24)} }}\n',
            "root/terraform.tfvars.json": json.dumps(inputs()),
            "root/envs/a.tfvars": assigned({k: json.dumps(v) for k, v in inputs().items()}),
            "root/envs/b.tfvars.json": json.dumps(inputs()),
        }
    )
    copy, root = tofu.Copy(project.root, tmp_path), project.root / "root"
    renderings = (copy.console(root, [file]) for file in (root / "envs").iterdir())
    assert listed(project) == running(*renderings)


BICEP_VARIABLES = """var hour = 7
var tier = 'Late'
var times = { early: 1, Late: 23, none: null }
var steps = [5, 10, 45]
"""
# In each form, I stands for a number, S for a string and B for a condition.
BICEP_FORMS = {
    "I": (
        *("hour", "3", "-4", "times.early", "times[tier]", "steps[1]", "last(steps)"),
        *("(I + I)", "I - I * I", "(I / 3)", "(I % 5)", "-(I)", "(B ? I : I)", "length(S)"),
        *("(times.?none ?? I)", "min(I, I)", "max(I, I, I)", "int(string(I))", "any(I)"),
        *("length(split(S, 'a'))", "first(range(I, 2))", "length(concat(steps, range(I, 2)))"),
        "int(padLeft(hour, 3, '0'))",
    ),
    "S": (
        *(
            "tier",
            "'late'",
            "''",
            "'10'",
            "'a\\'b'",
            "'True'",
            "string(B)",
            "'${B}'",
            "'${I}:${S}'",
        ),
        *("toLower(S)", "toUpper(S)", "(B ? S : S)", "concat(S, I)", "replace(S, 'a', S)"),
        *("format('{1}-{0:D2}', I, S)", "padLeft(I, 2, '0')", "join(split(S, 'a'), ',')"),
    ),
    "B": (
        *("true", "false", "tier == 'late'", "contains(times, 'late')", "contains(steps, hour)"),
        *("empty(times.none)", "(I < I)", "(I >= I)", "(S == S)", "(S != S)", "!(B)", "empty(S)"),
        *("(B && B || B)", "(B || B && B)", "contains(S, 'a')", "(string(B) == 'True')"),
        "('${B}' == 'True')",
    ),
}


def bicep_expression(chance, kind, depth):
    forms = BICEP_FORMS[kind]
    return re.sub(
        r"\b[ISB]\b",
        lambda place: bicep_expression(chance, place[0], depth - 1),
        chance.choice(forms if depth else forms[:6]),
    )


@needs("bicep")
@pytest.mark.parametrize("seed", SEEDS)
def test_bicep(project, tmp_path, seed):
    chance = random.Random(seed)
    numbers = (bicep_expression(chance, "I", 4) for _ in range(300))
    expressions = [f"'${{(({number}) % 60 + 60) % 60}} 4 * * *'" for number in numbers]
    jobs = (
        f"resource job{n} 'Microsoft.App/jobs@2024-03-01' = {{ properties: {{ configuration: {{"
        f" triggerType: 'Schedule', scheduleTriggerConfig: {{ cronExpression: {each} }} }} }} }}\n"
        for n, each in enumerate(expressions)
    )
    project.write({"main.bicep": BICEP_VARIABLES + "".join(jobs)})
    ours = [job["expression"] for job in project.report()["schedules"]]
    theirs = bicep.values_of(BICEP_VARIABLES, expressions, tmp_path)
    compared = zip(expressions, ours, theirs, strict=True)
    assert sorted((each for each in compared if each[1] != each[2]), key=lambda e: len(e[0])) == []
