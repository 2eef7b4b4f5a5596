"""Where AWS keeps schedules: CloudFormation, SAM and the API."""

from collections.abc import Iterator
from typing import Any

from dstlint.documents.nodes import Node, Trail
from dstlint.model.schedule import Schedule
from dstlint.readers.core import layouts
from dstlint.readers.core.context import Context
from dstlint.readers.core.layouts import Layout
from dstlint.readers.core.scene import RESOURCE, Scene
from dstlint.readers.generic.walk import walk
from dstlint.readers.platforms.aws import references

_API_SCHEDULE = Layout(
    "eventbridge-scheduler",
    "",
    "ScheduleExpression",
    "ScheduleExpressionTimezone",
    off=("State=DISABLED",),
    start="StartDate",
    end="EndDate",
)
_API_RULE = Layout("eventbridge-rule", "", "ScheduleExpression", off=("State=DISABLED",))
_SAM_EVENTS = (
    Layout(
        "eventbridge-rule",
        "Properties.Events.*",
        "Properties.Schedule",
        off=("Properties.Enabled=false", "Properties.State=DISABLED"),
        when="Type=Schedule",
    ),
    Layout(
        "eventbridge-scheduler",
        "Properties.Events.*",
        "Properties.ScheduleExpression",
        "Properties.ScheduleExpressionTimezone",
        off=("Properties.State=DISABLED",),
        when="Type=ScheduleV2",
        start="Properties.StartDate",
        end="Properties.EndDate",
    ),
)


def _in_properties(layout: Layout) -> tuple[Layout, ...]:
    """The same keys under a resource's `Properties`."""
    paths = {
        name: getattr(layout, name) for name in ("expression", "zone", "start", "end", "days_later")
    }
    moved: dict[str, Any] = {name: f"Properties.{path}" for name, path in paths.items() if path}
    return (layout._replace(off=tuple(f"Properties.{off}" for off in layout.off), **moved),)


CLOUDFORMATION = {
    "AWS::Scheduler::Schedule": _in_properties(_API_SCHEDULE),
    "AWS::Events::Rule": _in_properties(_API_RULE),
    "AWS::Serverless::Function": _SAM_EVENTS,
    "AWS::Serverless::StateMachine": _SAM_EVENTS,
    "AWS::AutoScaling::ScheduledAction": _in_properties(
        Layout("aws-autoscaling", "", "Recurrence", "TimeZone", start="StartTime", end="EndTime")
    ),
    "AWS::ApplicationAutoScaling::ScalableTarget": (
        Layout(
            "aws-app-autoscaling",
            "Properties.ScheduledActions",
            "Schedule",
            "Timezone",
            off=("^Properties.SuspendedState.ScheduledScalingSuspended=true",),
            start="StartTime",
            end="EndTime",
        ),
    ),
    "AWS::Backup::BackupPlan": (
        Layout(
            "aws-backup",
            "Properties.BackupPlan.BackupPlanRule",
            "ScheduleExpression",
            "ScheduleExpressionTimezone",
        ),
    ),
    "AWS::SSM::MaintenanceWindow": _in_properties(
        Layout(
            "aws-ssm",
            "",
            "Schedule",
            "ScheduleTimezone",
            start="StartDate",
            end="EndDate",
            days_later="ScheduleOffset",
        )
    ),
    "AWS::Glue::Trigger": _in_properties(Layout("aws-glue", "", "Schedule")),
}

_RULE_KEYS = frozenset(
    {"Name", "Arn", "ScheduleExpression", "State", "Description", "RoleArn", "EventBusName"}
    | {"EventPattern", "Tags", "ManagedBy", "CreatedBy", "ResponseMetadata"}
)
_SCHEDULE_KEYS = _RULE_KEYS | {
    "GroupName",
    "StartDate",
    "EndDate",
    "Target",
}


def template(context: Context, top: Trail, _: Scene) -> Iterator[Schedule] | None:
    resources = top[0].fields["Resources"]
    scene = RESOURCE._replace(expand=references.cloudformation(top[0]))
    return walk(context, (*top, resources), scene) if resources.fields else None


def resource(_: Context, trail: Trail, scene: Scene) -> Iterator[Schedule] | None:
    known = CLOUDFORMATION.get(trail[-1].text_at("Type"))
    return layouts.read(known, trail, scene.expand) if known else None


def api_object(_: Context, trail: Trail, scene: Scene) -> Iterator[Schedule] | None:
    layout = _api_layout(trail[-1]) if scene.is_job_list else None
    return layouts.read((layout,), trail, scene.expand) if layout else None


def _api_layout(node: Node) -> Layout | None:
    """For a request or response. Other services use the key `ScheduleExpression` too."""
    keys = node.fields.keys()
    is_zoned = "ScheduleExpressionTimezone" in keys and "RuleName" not in keys  # Backup has it too
    if is_zoned or "FlexibleTimeWindow" in keys or ":scheduler:" in node.text_at("Arn"):
        return _API_SCHEDULE
    is_one_time = node.text_at("ScheduleExpression").startswith("at(")
    if keys <= _RULE_KEYS and "Name" in keys and not is_one_time:
        return _API_RULE
    return _API_SCHEDULE if keys <= _SCHEDULE_KEYS else None
