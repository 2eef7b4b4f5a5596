"""The CDK, Pulumi and Temporal, as each of their languages writes them."""

import pytest

ROME = "Europe/Rome"
GO = "package a\nimport (\n{imports}\n)\nfunc a() {{\n{body}\n}}\n"
IN_CLASS = "{imports}\nclass A {{ void a() {{\n{body}\n}} }}\n"
KITS = {
    "cdk.go": (
        GO,
        '"github.com/aws/aws-cdk-go/awscdk/v2"\n"github.com/aws/aws-cdk-go/awscdk/v2/awsevents"\n'
        '"github.com/aws/aws-cdk-go/awscdk/v2/awsscheduler"\n"github.com/aws/jsii-runtime-go"',
    ),
    "cdk.java": (
        IN_CLASS,
        "import software.amazon.awscdk.Duration;\nimport"
        " software.amazon.awscdk.services.events.*;\n"
        "import software.amazon.awscdk.services.scheduler.CfnScheduleProps;",
    ),
    "cdk.cs": (IN_CLASS, "using Amazon.CDK.AWS.Events;\nusing Amazon.CDK.AWS.Scheduler;"),
    "cdk.ts": ("{imports}\n{body}\n", "import * as ssm from 'aws-cdk-lib/aws-ssm'"),
    "pulumi.go": (
        GO,
        '"github.com/pulumi/pulumi-gcp/sdk/v8/go/gcp/cloudscheduler"\n'
        '"github.com/pulumi/pulumi/sdk/v3/go/pulumi"',
    ),
    "pulumi.java": (IN_CLASS, "import com.pulumi.gcp.cloudscheduler.JobArgs;"),
    "pulumi.cs": (IN_CLASS, "using Pulumi;\nusing Aws = Pulumi.Aws;"),
    "temporal.java": (IN_CLASS, "import io.temporal.client.schedules.*;"),
    "temporal.cs": (IN_CLASS, "using Temporalio.Client.Schedules;"),
    "firebase.py": ("{imports}\n{body}\n", "from firebase_functions import scheduler_fn"),
}
NIGHTLY = "cron(30 2 * * ? *)"
CASES = [
    (
        "cdk.go",
        f'x := awsevents.Schedule_Expression(jsii.String("{NIGHTLY}"))',
        f"eventbridge-rule {NIGHTLY} UTC",
    ),
    (
        "cdk.go",
        "x := &awsevents.RuleProps{Enabled: jsii.Bool(false),"
        " Schedule: awsevents.Schedule_Rate(awscdk.Duration_Days(jsii.Number(1)))}",
        "eventbridge-rule rate(1 day) UTC off",
    ),
    (
        "cdk.go",
        "x := awsscheduler.ScheduleExpression_Cron(&awsscheduler.CronOptionsWithTimezone{"
        'Minute: jsii.String("30"), Hour: jsii.String("2"),'
        " TimeZone: awscdk.TimeZone_EUROPE_ROME()})",
        f"eventbridge-scheduler {NIGHTLY} {ROME}",
    ),
    (
        "cdk.java",
        'Rule.Builder.create(this, "a").enabled(false)'
        '.schedule(Schedule.cron(CronOptions.builder().minute("30").hour("2").build())).build();',
        f"eventbridge-rule {NIGHTLY} UTC off",
    ),
    (
        "cdk.java",
        f'CfnScheduleProps.builder().scheduleExpression("{NIGHTLY}")'
        f'.scheduleExpressionTimezone("{ROME}").build();',
        f"eventbridge-scheduler {NIGHTLY} {ROME}",
    ),
    (
        "cdk.java",
        'CfnRule.Builder.create(this, "a").scheduleExpression("rate(1 day)").build();',
        "eventbridge-rule rate(1 day) UTC",
    ),
    (  # another statement gives the builder its zone, so UTC must not be taken for it
        "cdk.java",
        f'var b = CfnScheduleProps.builder(); b.scheduleExpressionTimezone("{ROME}");'
        f' b.scheduleExpression("{NIGHTLY}").build();',
        f"unknown {NIGHTLY}",
    ),
    (
        "cdk.cs",
        f'new Rule(this, "a", new RuleProps {{ Schedule = Schedule.Expression("{NIGHTLY}") }});',
        f"eventbridge-rule {NIGHTLY} UTC",
    ),
    (
        "cdk.cs",
        f'new CfnSchedule(this, "a", new CfnScheduleProps {{ ScheduleExpression = "{NIGHTLY}",'
        f' ScheduleExpressionTimezone = "{ROME}" }});',
        f"eventbridge-scheduler {NIGHTLY} {ROME}",
    ),
    (
        "cdk.java",
        "ScalingSchedule.builder().schedule(software.amazon.awscdk.services.applicationautoscaling"
        f'.Schedule.expression("{NIGHTLY}")).timeZone(TimeZone.EUROPE_ROME).build();',
        f"aws-app-autoscaling {NIGHTLY} {ROME}",
    ),
    (
        "cdk.ts",
        "new ssm.CfnAssociation(this, 'a', { scheduleExpression: 'rate(1 day)' })",
        "unknown rate(1 day)",
    ),
    (
        "pulumi.go",
        'x := &cloudscheduler.JobArgs{Schedule: pulumi.StringPtr("30 2 * * *"),'
        f' TimeZone: pulumi.StringPtr("{ROME}"), Paused: pulumi.Bool(true)}}',
        f"cloud-scheduler 30 2 * * * {ROME} off",
    ),
    (
        "pulumi.java",
        f'JobArgs.builder().schedule("30 2 * * *").timeZone("{ROME}").build();',
        f"cloud-scheduler 30 2 * * * {ROME}",
    ),
    (
        "pulumi.cs",
        f'new Aws.Scheduler.Schedule("a", new() {{ ScheduleExpression = "{NIGHTLY}",'
        f' ScheduleExpressionTimezone = "{ROME}" }});',
        f"eventbridge-scheduler {NIGHTLY} {ROME}",
    ),
    (
        "temporal.java",
        "ScheduleSpec.newBuilder().setIntervals(Collections.singletonList("
        "new ScheduleIntervalSpec(Duration.ofDays(1)))).build();",
        "temporal every 1d UTC",
    ),
    (
        "temporal.java",
        "ScheduleSpec.newBuilder().setCalendars(List.of(ScheduleCalendarSpec.newBuilder()"
        f'.setHour(List.of(new ScheduleRange(2))).build())).setTimeZoneName("{ROME}").build();',
        f"temporal 0 2 * * * {ROME}",
    ),
    (
        "temporal.java",
        f'builder.setCronExpressions(List.of("30 2 * * *")).setTimeZoneName("{ROME}");',
        f"temporal 30 2 * * * {ROME}",
    ),
    (
        "temporal.cs",
        'var s = new ScheduleSpec { CronExpressions = new List<string> { "30 2 * * *" } };',
        "temporal 30 2 * * * UTC",
    ),
    (
        "temporal.cs",
        'var s = new ScheduleSpec { CronExpressions = ["30 2 * * *"] };',
        "temporal 30 2 * * * UTC",
    ),
    (
        "firebase.py",
        f'@scheduler_fn.on_schedule(schedule="30 2 * * *", timezone=scheduler_fn.Timezone'
        f'("{ROME}"))'
        "\ndef a(event): ...",
        f"cloud-scheduler 30 2 * * * {ROME}",
    ),
]


@pytest.mark.parametrize(("name", "body", "expected"), CASES)
def test_kit(project, jobs, name, body, expected):
    frame, imports = KITS[name]
    jobs({name: frame.format(imports=imports, body=body)})
    [job] = project.report()["schedules"]
    parts = (job["scheduler"], job["expression"], job["zone"], "off" * (not job["enabled"]))
    assert " ".join(filter(None, parts)) == expected


def test_a_command_on_scalingo_may_start_with_a_test(jobs):
    text = '{"jobs": [{"command": "0 3 * * * [[ -n $A ]] && run"}]}'
    assert jobs({"cron.json": text}) == ["cron.json:1 0 3 * * * UTC"]
