"""Where the providers' resources keep their schedules."""

from dstlint.readers.core.layouts import Layout

_CRON_JOB = Layout(
    "kubernetes",
    "",
    "spec.schedule",
    "spec.timezone",
    off=("spec.suspend=true",),
    concurrency="spec.concurrency_policy",
    concurrency_advice='concurrency_policy = "Forbid" (or "Replace", or "Allow" if that is meant)',
    deadline="spec.job_template.spec.active_deadline_seconds",
)
RESOURCES = {
    "aws_scheduler_schedule": Layout(
        "eventbridge-scheduler",
        "",
        "schedule_expression",
        "schedule_expression_timezone",
        off=("state=DISABLED",),
        start="start_date",
        end="end_date",
    ),
    "aws_cloudwatch_event_rule": Layout(
        "eventbridge-rule", "", "schedule_expression", off=("state=DISABLED", "is_enabled=false")
    ),
    "aws_autoscaling_schedule": Layout(
        "aws-autoscaling", "", "recurrence", "time_zone", start="start_time", end="end_time"
    ),
    "aws_appautoscaling_scheduled_action": Layout(
        "aws-app-autoscaling", "", "schedule", "timezone", start="start_time", end="end_time"
    ),
    "aws_backup_plan": Layout("aws-backup", "rule", "schedule", "schedule_expression_timezone"),
    "aws_ssm_maintenance_window": Layout(
        "aws-ssm",
        "",
        "schedule",
        "schedule_timezone",
        off=("enabled=false",),
        days_later="schedule_offset",
        start="start_date",
        end="end_date",
    ),
    "aws_glue_trigger": Layout("aws-glue", "", "schedule", off=("enabled=false",)),
    "google_cloud_scheduler_job": Layout(
        "cloud-scheduler", "", "schedule", "time_zone", off=("paused=true",)
    ),
    "kubernetes_cron_job": _CRON_JOB._replace(
        zone="", zone_advice="kubernetes_cron_job_v1's timezone"
    ),
    "kubernetes_cron_job_v1": _CRON_JOB,
}
EVENTBRIDGE_MODULE = {
    "schedules": RESOURCES["aws_scheduler_schedule"]._replace(
        zone="timezone", off=("state=false", "^create=false", "^create_schedules=false")
    ),
    "rules": RESOURCES["aws_cloudwatch_event_rule"]._replace(
        off=(
            "enabled=false",
            "state=false",
            "state=DISABLED",
            "^create=false",
            "^create_rules=false",
        )
    ),
}
