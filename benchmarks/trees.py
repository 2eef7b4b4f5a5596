"""Seeded generators for the trees that the benchmarks run on."""

import json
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
    _write(root / "crontab", "MAILTO=ops\n30 2 * * * /opt/backup\n*/5 * * * * /opt/poll\n")
    _write(root / "cronjob.yaml", cron_job("dump", "0 2 * * *", "Europe/Berlin"))
    _write(root / "stack.yaml", stack("Dump", "cron(30 2 * * ? *)", "America/New_York"))
    _write(root / "main.tf", ZONE_VARIABLE + terraform_schedule("dump", "cron(30 1 * * ? *)"))


def infrastructure(root: Path, scale: float) -> None:
    """20 files and one schedule for each namespace."""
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
        else:
            job = terraform_schedule(f"job_{number}", f"cron({minute} {hour} * * ? *)")
            _write(folder / "resources" / "schedule.tf", _bucket(number) * 3 + job)


def mentions(root: Path, scale: float) -> None:
    """API models and fixtures that talk of schedules, a megabyte for each service."""
    prose = (
        "<p>The schedule, such as <code>cron(0 20 * * ? *)</code> or <code>rate(5 minutes)</code>."
        " Times are in the given time zone (default UTC); see the user guide for the interval.</p>"
    )
    filler = "<p>The identifier of the resource (an ARN), as returned when it was created.</p>"
    for number in range(int(100 * scale)):
        shapes = {
            f"Request{index}": {
                "type": "structure",
                "members": {
                    "ScheduleExpression" if index % 20 == 0 else "ResourceArn": {
                        "shape": "String",
                        "documentation": prose if index % 20 == 0 else filler,
                    }
                },
            }
            for index in range(2800)
        }
        _write(root / f"service-{number}" / "model.json", json.dumps({"shapes": shapes}, indent=2))
        record = (
            "- id: 7f3a\n  created: 2026-03-01T10:15:00Z\n  state: scheduled\n"
            "  schedule:\n    type: object\n  owner: team@example.org\n"
        )
        _write(root / f"service-{number}" / "fixtures.yaml", record * 2200)
        if number % 10 == 0:
            job = stack("Sync", "rate(1 hour)", "UTC")
            _write(root / f"service-{number}" / "stack.yaml", job)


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
