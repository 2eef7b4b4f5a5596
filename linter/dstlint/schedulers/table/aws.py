"""The schedulers of AWS."""

from dstlint.expressions import aws, dialects, grammars
from dstlint.expressions.grammars import Grammar
from dstlint.schedulers.clocks import Clock
from dstlint.schedulers.table.rows import EVERY_HOUR, documented, undocumented, utc_only
from dstlint.schedulers.traits import Case, Gap, Overlap, Scheduler

_REFERENCE = "AWS API reference"
_SCHEDULER = documented(
    "eventbridge-scheduler",
    "EventBridge Scheduler",
    aws.parse_schedule,
    Gap.SKIP,
    Overlap.FIRST,
    "EventBridge Scheduler user guide, schedule types",
)._replace(
    cases=(
        Case("at()", lambda calendar, _: calendar.once, Gap.UNKNOWN, Overlap.UNKNOWN),
        EVERY_HOUR._replace(overlap=Overlap.UNKNOWN),
    )
)


def _service(name: str, title: str, grammar: Grammar = aws.parse_schedule) -> Scheduler:
    return undocumented(name, title, grammar, _REFERENCE)._replace(refusals_known=False)


ROWS = (
    _SCHEDULER,
    utc_only(
        "eventbridge-rule", "EventBridge rule", aws.parse_rule, "EventBridge user guide"
    )._replace(successor=_SCHEDULER),
    utc_only("aws-glue", "AWS Glue", aws.parse_schedule, _REFERENCE)._replace(refusals_known=False),
    _service("aws-autoscaling", "EC2 Auto Scaling", grammars.of(dialects.Unix)),
    _service("aws-app-autoscaling", "Application Auto Scaling"),
    _service("aws-backup", "AWS Backup"),
    _service("aws-ssm", "SSM maintenance window", aws.parse_maintenance_window)._replace(
        clock=Clock.CLUSTER
    ),
)
