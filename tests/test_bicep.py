"""Bicep, with its parameter files and modules."""

import json

import pytest

BERLIN = "Europe/Berlin"


def logic_app(recurrence, opening="", closing=""):
    return (
        f"resource app 'Microsoft.Logic/workflows@2019-05-01' = {opening}{{\n"
        "  name: 'report'\n"
        "  properties: { definition: { triggers: { nightly: {\n"
        "    type: 'Recurrence'\n"
        f"    recurrence: {recurrence}\n"
        "  } } } }\n"
        f"}}{closing}\n"
    )


def daily(hours="[2]", zone="'W. Europe Standard Time'", more=""):
    schedule = f"{{ hours: {hours}, minutes: [30] }}"
    return f"{{ frequency: 'Day', interval: 1, timeZone: {zone}, schedule: {schedule}{more} }}"


def container_job(expression, trigger="'Schedule'"):
    return (
        "resource job 'Microsoft.App/jobs@2024-03-01' = {\n"
        f"  properties: {{ configuration: {{ triggerType: {trigger}\n"
        f"    scheduleTriggerConfig: {{ cronExpression: {expression} }}\n"
        "  } }\n}\n"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (logic_app(daily()), [f"5 30 2 * * * {BERLIN}"]),
        (logic_app(daily("[\n2\n14\n]")), [f"6 30 2,14 * * * {BERLIN}"]),
        (logic_app(daily("[h + 1]")) + "var h = 1\n", [f"5 30 2 * * * {BERLIN}"]),
        (logic_app(daily("range(2, 2)")), [f"5 30 2,3 * * * {BERLIN}"]),
        (logic_app("r") + f"var r = {daily()}\n", [f"8 30 2 * * * {BERLIN}"]),
        (logic_app(daily(), "if (false) "), [f"5 30 2 * * * {BERLIN} off"]),
        (logic_app(daily(), "if (on) ") + "param on bool\n", [f"5 30 2 * * * {BERLIN}"]),
        (logic_app(daily(), "[for x in []: ", "]"), [f"5 30 2 * * * {BERLIN} off"]),
        (
            logic_app(daily("[h]"), "[for (h, n) in [2, 4, 6]: if (n != 1) ", "]"),
            [f"1 30 {h} * * * {BERLIN}" + " off" * (h == 4) for h in (2, 4, 6)],
        ),
        (logic_app(daily("h")) + "param h array?\n", [f"5 {BERLIN} parameter without a default"]),
        (logic_app("lookup()"), ["5 computed"]),
        (logic_app(daily(zone="z.outputs.zone")), ["5 30 2 * * * zone computed"]),
        (logic_app("{ ...base, frequency: 'Day', interval: 1 }"), ["5 computed"]),
        (container_job("'0 ${h} * * *'") + "param h int = 3\n", ["3 0 3 * * * UTC"]),
        (container_job("a.?b ?? '0 4 * * *'") + "var a = {}\n", ["3 0 4 * * * UTC"]),
        (container_job("'0 4 * * *'", "'Manual'"), ["3 0 4 * * * UTC off"]),
        (f"/*\n{container_job(repr('0 4 * * *'))}*/\n// var cron = '0 4 * * *'\n", []),
        ("@description('''\nvar cron = '0 4 * * *'\n''')\nparam a string\n", []),
    ],
)
def test_a_file_by_itself(jobs, text, expected):
    assert jobs({"a.bicep": text}) == [f"a.bicep:{job}" for job in expected]


def test_each_parameter_file_makes_an_instance_through_the_modules(project, jobs):
    call = "module job '../modules/job.bicep' = {\n  params: { cron: when }\n}\n"
    files = {
        "modules/job.bicep": "param cron string = '0 1 * * *'\n" + container_job("cron"),
        "modules/tests/main.test.bicep": "module t '../job.bicep' = {}\n",
        "app/main.bicep": f"param when string\n{call}/*\n{call.replace('job ', 'old ')}*/\n",
        "app/prod.bicepparam": "using './main.bicep'\nparam when = '0 2 * * *'\n",
        "app/test.bicepparam": "using 'main.bicep'\nvar h = 3\nparam when = '0 ${h} * * *'\n",
    }
    assert [job for job in jobs(files) if job.endswith("UTC")] == [
        "app/prod.bicepparam:2 0 2 * * * UTC",
        "app/test.bicepparam:3 0 3 * * * UTC",
    ]
    [job] = project.report("app/prod.bicepparam")["schedules"]
    assert (job["scheduler"], job["instance"]) == (
        "azure-container-apps",
        "app/prod.bicepparam: job",
    )


def test_parameters_in_json_replace_the_default(project, jobs):
    def parameters(**values):
        given = {name: {"value": value} for name, value in values.items()}
        return json.dumps({"$schema": "deploymentParameters.json#", "parameters": given})

    files = {
        "main.bicep": "param zone string = 'UTC'\n" + logic_app(daily(zone="zone")),
        "parameters/prod.json": parameters(zone="W. Europe Standard Time"),
        "parameters/other.json": parameters(zone="Tokyo Standard Time", undeclared=1),
    }
    assert jobs(files) == [f"main.bicep:6 30 2 * * * {BERLIN}"]
    assert project.jobs("parameters/prod.json") == [f"main.bicep:6 30 2 * * * {BERLIN}"]


def test_a_description_states_intent_and_a_directive_is_heard(project):
    text = "@description('At 09:00 Europe/Berlin')\nparam cron string = '0 8 * * *'\n"
    project.write({"a.bicep": text + container_job("cron")})
    assert project.found() == ["5 warning utc-drift"]
    assert project.run("fix", "--accept", "--write").status == 0
    assert "// dstlint: ignore=utc-drift" in project.read("a.bicep") and project.found() == []


def test_a_broken_declaration_is_reported_and_the_next_is_read(project):
    project.write({"a.bicep": container_job("'0 4 * * *") + logic_app(daily("[9]"))})
    assert project.jobs() == [f"a.bicep:10 30 9 * * * {BERLIN}"]
    assert "invalid Bicep, near line 3" in project.findings()[0]["message"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [("0 4 * * *", "0 4 * * * UTC"), ("[parameters('cron')]", "UTC templated")],
)
def test_a_container_job_in_an_arm_template(jobs, expression, expected):
    job = {"triggerType": "Schedule", "scheduleTriggerConfig": {"cronExpression": expression}}
    assert jobs({"a.json": json.dumps({"configuration": job})}) == [f"a.json:1 {expected}"]


@pytest.mark.parametrize(
    ("hour", "expected"),
    [  # as Bicep 0.29 works them out
        ("-7 / 2 + 5", 2),
        ("'${1 < 2}' == 'True' ? 1 : 2", 1),
        ("string(false) == 'False' ? 1 : 2", 1),
        ("length(format('{0:D2}', -4))", 3),
        ("int(last(split(replace('a-9', '-', ':'), ':')))", 9),
        ("contains({ Late: 1 }, 'late') ? max(3, 4) : 0", 4),
        ("'10' < '9' ? 1 : 2", None),
    ],
)
def test_functions(project, hour, expected):
    text = f"var hour = {hour}\n" + container_job("'0 ${hour} * * *'")
    found = [row[2] for row in project.write({"main.bicep": text}).inventory()]
    assert found == ([f"0 {expected} * * *"] if expected else ["0 1 * * *", "0 2 * * *"])
