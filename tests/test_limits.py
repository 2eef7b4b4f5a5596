"""Input that could run away, under a cap on memory and time. The other jobs are still checked."""

import json

import pytest

from samples import cron_job
from test_odd_input import capped_check

MANY, DEEP = 3000, 5000
JOB = cron_job("0 9 * * *", "UTC")
SCHEDULE = 'resource "aws_scheduler_schedule" "a" {{\n  {}\n  schedule_expression = {}\n}}\n'.format
CHART = {"c/Chart.yaml": "name: c\n", "c/values.yaml": "a: 1\n"}
BICEP_JOB = "param at string\nresource a 'a' = { scheduleTriggerConfig: { cronExpression: at } }\n"
CELERY = "from celery.schedules import crontab\n"


def template(schedule, before="", after=""):
    return {**CHART, "c/templates/a.yaml": before + cron_job(schedule, "UTC") + after}


def nested(opening, closing, inner='"0 9 * * *"'):
    return opening * DEEP + inner + closing * DEEP


# In each of these, a job cannot be judged.
UNRESOLVED = {
    "modules that all hand a schedule to one another": {
        f"m{own}/main.tf": SCHEDULE("", "var.schedule")
        + "".join(
            f'module "m{n}" {{\n  source = "../m{n}"\n  schedule = var.schedule\n}}\n'
            for n in range(12)
        )
        for own in range(12)
    },
    "overlays in a cycle": {
        "a/kustomization.yaml": "resources: [../b, job.yaml]\n",
        "b/kustomization.yaml": "resources: [../a]\n",
        "a/job.yaml": JOB,
    },
    "overlays that double": {
        "0/kustomization.yaml": "resources: [job.yaml]\n",
        "0b/kustomization.yaml": "resources: [../0]\n",
        "0/job.yaml": JOB,
        **{
            f"{n + 1}{twin}/kustomization.yaml": f"resources: [../{n}, ../{n}b]\n"
            for n in range(30)
            for twin in ("", "b")
        },
    },
    "modules in a cycle": {
        "a/main.tf": 'module "b" {\n  source = "../b"\n}\nvariable "v" {}\n'
        + SCHEDULE("", "var.v"),
        "b/main.tf": 'module "a" {\n  source = "../a"\n  v = "rate(1 hour)"\n}\n',
    },
    "locals in a cycle": {
        "a.tf": "locals {\n  a = local.b\n  b = local.a\n}\n" + SCHEDULE("", "local.a")
    },
    "a count of millions": {"a.tf": SCHEDULE("count = 90000000", '"rate(${count.index} days)"')},
    "a for_each that multiplies": {
        "a.tf": SCHEDULE(
            "for_each = {for t in setproduct(range(999), range(999), range(999)): t[0] => t}",
            '"rate(${each.key} days)"',
        )
    },
    "an include of itself": {
        **template("{{ include `a` . }}"),
        "c/templates/_a.tpl": '{{ define "a" }}{{ include "a" . }}{{ include "a" . }}{{ end }}',
    },
    "ranges that multiply": template(
        "{{ .Values.a }} 9 * * *", "{{ range until 999 }}" * 3 + "\n---\n", "{{ end }}" * 3
    ),
    "imports in a cycle": {
        "a.py": f"{CELERY}from b import HOUR\ncrontab(minute=0, hour=HOUR)\n",
        "b.py": "from a import HOUR\n",
    },
    "variables in a cycle": {
        "a.yml": "- hosts: a\n  vars: {a: '{{ b }}', b: '{{ a }}'}\n"
        "  tasks:\n    - cron: {name: a, hour: '{{ a }}', job: a}\n"
    },
    "a rendered object that nests deeply": {
        **CHART,
        "c/templates/a.yaml": cron_job("{{ .Values.a }} 9 * * *", None).replace(
            "jobTemplate: {}", f"jobTemplate: {{zone: {'{a: ' * 195}1{'}' * 195}, z: 1}}"
        ),
    },
    "aliases that nest deeply": {
        "a.yml": "- hosts: a\n  vars:\n    a0: &a0 [1]\n"
        + "".join(f"    a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(900))
        + "  tasks:\n    - cron: {name: a, hour: '{{ item.name }}', job: a}\n"
        "      loop: [{name: *a900}]\n"
    },
    "Bicep modules in a cycle": {
        "a.bicep": BICEP_JOB + "module b 'b.bicep' = { params: { at: at } }\n",
        "b.bicep": "param at string\nmodule a 'a.bicep' = { params: { at: at } }\n",
    },
    "Bicep loops that multiply": {
        "0.bicep": BICEP_JOB,
        **{
            f"{n + 1}.bicep": f"module a '{n}.bicep' = [for n in range(0, 999): "
            "{ params: { at: '0 9 * * *' } }]\n"
            for n in range(3)
        },
    },
    "a file outside the checkout": {
        "../at.txt": "rate(1 hour)",
        "../at.yaml": "a: rate(1 hour)\n",
        "a.tf": SCHEDULE("", 'yamldecode(file("../at.yaml")).a'),
    },
    "an import from outside the checkout": {
        "../times.js": "export const AT = '0 9 * * *'\n",
        "a.js": (
            "import cron from 'node-cron'\nimport {AT} from '../times.js'\ncron.schedule(AT, f)\n"
        ),
    },
}
# These only have to end.
LARGE = {
    "a.py": CELERY + f"crontab(hour={nested('(', ')', '1')})\n",
    "a.ts": f"import cron from 'node-cron'\ncron.schedule({nested('[', ']')})\n".replace(
        "[", "[\n"
    ),
    "A.java": f"class A {{ @Scheduled(cron = {nested('(', ')')}) void a() {{}} }}\n".replace(
        "(", "(\n"
    ),
    "A.kt": f"@Scheduled(cron = {nested('(', ')')})\nfun a() {{}}\n".replace("(", "(\n"),
    "a.go": 'package a\nimport "github.com/robfig/cron/v3"\n'
    + f"func a() {{ c.AddFunc({nested('(', ')')}) }}\n".replace("(", "(\n"),
    "schedule.rb": f"every {nested('[', ']')} do\nend\n".replace("[", "[\n"),
    "a.php": f"<?php\n$schedule->job(1)->cron({nested('(', ')')});\n".replace("(", "(\n"),
    "A.cs": f"RecurringJob.AddOrUpdate(1, () => 1, {nested('(', ')')});\n".replace("(", "(\n"),
    "a.exs": f"config :a, crontab: {nested('[', ']')}\n".replace("[", "[\n"),
    "Jenkinsfile": f"triggers {{ cron{nested('(', ')')} }}\n",
    "a.pp": f"cron {{ 'a': hour => {nested('[', ']', '1')} }}\n",
    "a.bicep": f"var cron = {nested('[', ']')}\n" + "var cron = " + "'${" * DEEP,
    "long.bicep": "resource a 'a' = { cron: {}" + ".a + !b" * 10 * MANY + " }\n",
    "many.bicep": "var cron = {\n" * 10 * MANY + "var a 'a' " * 10 * MANY,
    "sql.py": 'run("""\n' + "SELECT cron.schedule('0 9 * * *', 'a');\n" * MANY + '""")\n',
    "a.toml": f"cron = {nested('[', ']')}\n",
    "keys.toml": "a." * DEEP + 'cron = "0 9 * * *"\n',
    "a.sql": f"select cron.schedule{nested('(', ')')};\n",
    "many.sql": "select " + "cron.schedule('0 9 * * *', 'a'), cron.unschedule(b), " * MANY + "1;\n",
    "a.sh": nested("(", ")", "echo '0 9 * * * /a'") + " | crontab -\n",
    "many.sh": "echo '0 9 * * * /a' >> /etc/cron.d/a\necho a >> /tmp/b\n" * MANY,
    "pipes.sh": "echo '0 9 * * * /a' | " * MANY + "crontab -\n",
    "heredocs.sh": "crontab " + "<<A " * 10 * MANY + "\n0 9 * * * /a\n",
    "quotes.sh": "crontab -\n" + '\\"$(${' * 200_000,
    "a.min.js": "cron.schedule('0 9 * * *',f);" * 100_000,
    "bundle.js": "require('node-cron').schedule('0 9 * * *',f);" * 100_000,
    "line.json": json.dumps([{"cron": f"0 9 * * * /{'a' * 999}"}] * 1000),
    "compose.yaml": "services:\n  a:\n    image: a\n    environment:\n"
    + "".join(f"      A{n}_CRON: 0 9 * * *\n" for n in range(MANY)),
    "crontab": "0 9 * * * /a " + "'$(<%{{" * 200_000 + "%\n",
}


def capped_report(project, files):
    return capped_check(project.commit().write(files))


@pytest.mark.parametrize("files", UNRESOLVED.values(), ids=UNRESOLVED)
def test_the_job_is_listed_as_not_checked(project, files):
    *others, good = capped_report(project, files)["schedules"]
    assert good["checked"] and not all(job["checked"] for job in others)


@pytest.mark.parametrize("name", LARGE)
def test_it_ends(project, name):
    assert capped_report(project, {name: LARGE[name]})["schedules"][-1]["checked"]


def test_a_job_at_the_start_of_an_endless_chain_leaves_its_file_unread(project):
    text = (
        "import software.amazon.awscdk.services.scheduler.*;\nclass A { void a() {\n"
        'CfnScheduleProps.builder().scheduleExpression("rate(1 day)")\n'
    )
    report = capped_report(project, {"A.java": text + ".a(1)\n" * DEEP + ".build(); } }"})
    assert [(f["line"], f["rule"]) for f in report["findings"] if f["path"] == "A.java"] == [
        (3, "unreadable-file")
    ]
