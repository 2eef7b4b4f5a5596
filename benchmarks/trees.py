"""Seeded generators for the trees that the benchmarks run on."""

import random
from pathlib import Path

from dstlint.times.names import table_rows

ZONES = random.Random(1).sample([row.split("\t")[2] for row in table_rows("zone1970.tab")], 50)


def cron_job(name: str, expression: str, zone: str) -> str:
    return f"""apiVersion: batch/v1
kind: CronJob
metadata:
  name: {name}
  namespace: batch
spec:
  schedule: "{expression}"
  timeZone: {zone}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: example.org/{name}:1.4
              args: [run, --quiet]
"""


def stack(name: str, expression: str, zone: str) -> str:
    return f"""Resources:
  {name}:
    Type: AWS::Scheduler::Schedule
    Properties:
      ScheduleExpression: {expression}
      ScheduleExpressionTimezone: {zone}
      FlexibleTimeWindow: {{Mode: "OFF"}}
      Target: {{Arn: arn-of-the-function, RoleArn: arn-of-the-role}}
"""


def terraform_schedule(name: str, expression: str) -> str:
    return f"""resource "aws_scheduler_schedule" "{name}" {{
  schedule_expression          = "{expression}"
  schedule_expression_timezone = var.zone

  target {{
    arn      = aws_lambda_function.{name}.arn
    role_arn = aws_iam_role.{name}.arn
  }}
}}
"""


ZONE_VARIABLE = 'variable "zone" {\n  default = "Europe/London"\n}\n'


def _bucket(number: int) -> str:
    return f"""# Storage for team {number}; ask in the channel before changing retention.
module "bucket_{number}" {{
  source        = "example.org/modules/bucket?ref=4.{number % 9}.0"
  team_name     = var.team_name
  business_unit = var.business_unit
  resources     = ["arn:aws:s3:::bucket-{number}/*"]
  tags          = merge(local.tags, {{ owner = "team-{number}@example.org" }})
}}

"""


def _role_binding(number: int) -> str:
    return f"""---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: admin-{number}
subjects:
  - kind: Group
    name: "github:team-{number}"
roleRef:
  kind: ClusterRole
  name: admin
"""


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def single_files(root: Path) -> None:
    """Each in a folder of its own."""
    files = {
        "crontab": "MAILTO=ops\n30 2 * * * /opt/backup\n*/5 * * * * /opt/poll\n",
        "cronjob.yaml": cron_job("dump", "0 2 * * *", "Europe/Berlin"),
        "stack.yaml": stack("Dump", "cron(30 2 * * ? *)", "America/New_York"),
        "main.tf": ZONE_VARIABLE + terraform_schedule("dump", "cron(30 1 * * ? *)"),
        "tasks.py": _celery_job(2),
        "plain.py": "def main():\n    print('no job here')\n",
        "wrangler.toml": '[triggers]\ncrons = ["0 2 * * *"]\n',
        "jobs.sql": "select cron.schedule('dump', '0 2 * * *', 'vacuum');\n",
        "play.yml": "- hosts: all\n  vars: {at: 2}\n  tasks: [cron: {hour: '{{ at }}', job: a}]\n",
        "filter.yml": "- cron: {hour: '{{ at | default(2) }}', minute: 0, job: a}\n",
        "setup.sh": "echo '0 2 * * * /opt/backup' | crontab -\n",
    }
    for number, (name, text) in enumerate(files.items()):
        _write(root / str(number) / name, text)


def _celery_job(hour: int) -> str:
    return f"""from celery.schedules import crontab

app.conf.timezone = "Europe/Berlin"
app.conf.beat_schedule = {{"dump": {{"task": "dump", "schedule": crontab(hour={hour}, minute=0)}}}}
"""


def _overlay(root: Path, name: str, base: str, hour: int) -> None:
    patch = f'[{{"op": "replace", "path": "/spec/schedule", "value": "0 {hour} * * *"}}]'
    text = f"resources: [{base}]\npatches:\n  - target: {{kind: CronJob}}\n    patch: '{patch}'\n"
    _write(root / name / "kustomization.yaml", text)


def _module_call(number: int, source: str) -> str:
    return f'module "job_{number}" {{\n  source = "{source}"\n  zone = "{ZONES[number % 50]}"\n}}\n'


def overlays(root: Path, scale: float) -> None:
    _write(root / "base/job.yaml", cron_job("dump", "0 2 * * *", "Europe/Berlin"))
    _write(root / "base/kustomization.yaml", "resources: [job.yaml]\n")
    for number in range(int(200 * scale)):
        _overlay(root, f"overlays/{number}", "../../base", number % 24)


def module_calls(root: Path, scale: float) -> None:
    _write(root / "job/main.tf", ZONE_VARIABLE + terraform_schedule("dump", "cron(30 1 * * ? *)"))
    for number in range(int(200 * scale)):
        _write(root / f"live/jobs-{number // 10}-{number % 10}.tf", _module_call(number, "../job"))


def values_files(root: Path, scale: float) -> None:
    _write(root / "chart/Chart.yaml", "name: dump\n")
    _write(root / "chart/templates/job.yaml", cron_job("dump", "{{ .Values.at }}", "Europe/Berlin"))
    for number in range(int(200 * scale)):
        name = f"values-{number}.yaml" if number else "values.yaml"
        _write(root / "chart" / name, f'at: "{number % 60} {number % 24} * * *"\n')


def override_tables(root: Path, scale: float) -> None:
    numbers = range(int(500 * scale))
    table = '[[override]]\npaths = ["hosts/{}/crontab"]\ntimezone = "{}"\n'.format
    _write(root / "dstlint.toml", "".join(table(n, ZONES[n % 50]) for n in numbers))
    for number in numbers:
        _write(root / f"hosts/{number}/crontab", f"0 {number % 24} * * * /opt/job\n")


def source_files(root: Path, scale: float) -> None:
    for number in range(int(200 * scale)):
        _write(root / f"app_{number}/tasks.py", _celery_job(number % 24))
        _write(root / f"app_{number}/views.py", "def view(request):\n    return None\n" * 50)


def infrastructure(root: Path, scale: float) -> None:
    """20 files and one schedule for each namespace; one in ten has an overlay or a module call."""
    rng = random.Random(2)
    for number in range(int(1000 * scale)):
        folder = root / f"cluster-{number % 7}" / f"namespace-{number}"
        minute, hour = rng.randrange(60), rng.randrange(24)
        for index in range(7):
            _write(folder / f"{index:02}-access.yaml", _role_binding(number) * rng.randint(1, 5))
        for index in range(11):
            _write(folder / "resources" / f"part-{index}.tf", _bucket(number) * rng.randint(1, 9))
        _write(folder / "resources" / "variables.tf", ZONE_VARIABLE)
        if number % 2:
            job = cron_job(f"job-{number}", f"{minute} {hour} * * *", rng.choice(ZONES))
            _write(folder / "cronjob.yaml", job)
            if number % 10 == 1:
                _write(folder / "kustomization.yaml", "resources: [cronjob.yaml]\n")
                _overlay(folder, "prod", "..", hour)
        else:
            job = terraform_schedule(f"job_{number}", f"cron({minute} {hour} * * ? *)")
            _write(folder / "resources" / "schedule.tf", _bucket(number) * 3 + job)
            if number % 10 == 0:
                _write(folder / "live" / "main.tf", _module_call(number, "../resources"))


def schedules(root: Path, scale: float) -> None:
    """Distinct schedules, 20 in a file; one in 20 runs every minute and one every second."""
    rng = random.Random(3)
    for number in range(int(500 * scale)):
        documents = []
        for index in range(19):
            days = rng.choice(("* * *", "* * *", "* * 1-5", f"{rng.randint(1, 28)} * *", "* * 0"))
            times = (
                f"{rng.randrange(60)} {rng.choice((rng.randrange(24), rng.randrange(24), '*/6'))}"
            )
            expression = f"{times if index else '* *'} {days}"
            documents.append(cron_job(f"job-{number}-{index}", expression, rng.choice(ZONES)))
        documents.append(
            f'schedule:\n  quartz_cron_expression: "* * * {rng.randint(1, 9)}-31 * ?"\n'
            f"  timezone_id: {rng.choice(ZONES)}\n"
        )
        _write(root / f"group-{number % 20}" / f"jobs-{number}.yaml", "---\n".join(documents))
