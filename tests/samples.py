"""One job in each format. `time` is (hour, minute)."""

import json
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
NEW_YORK = "America/New_York"


def cron_job(schedule="30 2 * * *", zone=NEW_YORK, name="job", above=""):
    """The schedule is on line 6, or after the lines of `above`."""
    zone_line = f"  timeZone: {zone}\n" if zone else ""
    return (
        f"apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: {name}\nspec:\n{above}"
        f"  schedule: {json.dumps(schedule)}\n{zone_line}"
        "  concurrencyPolicy: Forbid\n  jobTemplate: {}\n"
    )


def workflow(schedule, comment=""):
    return f'on:\n  schedule:\n    - cron: "{schedule}" # {comment}\njobs: {{}}\n'


def every_format(hour, minute, zone):
    cron, aws = f"{minute} {hour} * * *", f"cron({minute} {hour} * * ? *)"
    clock = f"{hour:02}:{minute:02}"
    api = {"Name": "job", "ScheduleExpression": aws, "ScheduleExpressionTimezone": zone}
    return {
        "crontab": f"# dstlint-file: scheduler=cronie\nCRON_TZ={zone}\n{cron} /opt/job\n",
        "cronjob.yaml": cron_job(cron, zone),
        "argo.yaml": (
            "apiVersion: argoproj.io/v1alpha1\nkind: CronWorkflow\nspec:\n  schedules:\n"
            f"    - {cron}\n  timezone: {zone}\n"
        ),
        "workflow.yml": (
            f"on:\n  schedule:\n    - cron: '{cron}' # nightly\n      timezone: {zone}\n"
        ),
        "stack.yaml": (
            "Resources:\n  Job:\n    Type: AWS::Scheduler::Schedule\n    Properties:\n"
            f"      ScheduleExpression: {aws}\n      ScheduleExpressionTimezone: {zone}\n"
        ),
        "schedule.json": json.dumps(api, indent=2),
        "main.tf": (
            f'resource "google_cloud_scheduler_job" "café" {{\n  schedule  = "{cron}" # né\n'
            f'  time_zone = "{zone}"\n}}\n'
        ),
        "main.bicep": (
            "resource app 'Microsoft.Logic/workflows@2019-05-01' = {\n"
            "  triggers: { job: { type: 'Recurrence', recurrence: {\n"
            f"    frequency: 'Day', interval: 1, timeZone: '{zone}'\n"
            f"    schedule: {{ hours: [{hour}], minutes: [{minute}] }}\n  }} }} }}\n}}\n"
        ),
        "job.nomad": (
            f'job "j" {{\n  periodic {{\n    crons = ["{cron}"]\n    time_zone = "{zone}"\n  }}\n'
            f"}}\n"
        ),
        "job.timer": f"[Timer]\nOnCalendar=*-*-* {clock}:00 {zone}\n",
        "tasks.yml": (
            f"# dstlint-file: timezone={zone}\n- name: job\n  ansible.builtin.cron:\n"
            f'    minute: "{minute}"\n    hour: {hour}\n    job: /opt/job\n'
        ),
        "cron.yaml": f"cron:\n- url: /job\n  schedule: every day {clock}\n  timezone: {zone}\n",
        "recurring.yml": (
            f"job:\n  class: Job\n  schedule: every day at {hour % 12 or 12}:{minute:02}"
            f"{'am' if hour < 12 else 'pm'} {zone}\n"
        ),
        "bundle.yml": (
            f"schedule:\n  quartz_cron_expression: 0 {minute} {hour} * * ?\n  timezone_id: {zone}\n"
        ),
        "dependabot.yml": (
            "updates:\n  - package-ecosystem: pip\n    schedule:\n      interval: weekly\n"
            f'      day: sunday\n      time: "{clock}"\n      timezone: {zone}\n'
        ),
        "jobs.yaml": f"jobs:\n  - {{name: job, at: '{clock}', tz: {zone}}}\n",
        "application.properties": (
            f"spring.application.name=a\njob.cron=0 {cron}\njob.zone={zone}\n"
        ),
    }
