"""What holds for code in any language: names, imports, versions, comments and fixes."""

import pytest

from samples import NEW_YORK

NODE = "const cron = require('node-cron')\n"
JOB = f"{NODE}cron.schedule({{}}, run, {{{{ timezone: '{NEW_YORK}' }}}})\n"
CELERY = "from celery.schedules import crontab\n"


def times(project, *arguments):
    return [row[2] or row[4] for row in project.inventory(*arguments)]


@pytest.mark.parametrize(
    ("before", "expression", "found"),
    [
        ("const at = '0 5 * * *'", "at", ["0 5 * * *"]),
        ("const h = 2 + 3", "`0 ${h} * * *`", ["0 5 * * *"]),
        ("", "process.env.AT ?? '0 5 * * *'", ["0 5 * * *"]),
        ("const { a } = { ...{ a: '0 5 * * *' }, b: 1 }", "a", ["0 5 * * *"]),
        ("function at(h) { return `0 ${h} * * *` }", "at(5)", ["0 5 * * *"]),
        ("", "live ? '0 5 * * *' : '0 6 * * *'", ["0 5 * * *", "0 6 * * *"]),
        ("for (const at of ['0 5 * * *', '0 6 * * *'])", "at", ["0 5 * * *", "0 6 * * *"]),
        ("let at = '0 4 * * *'; at = '0 5 * * *'", "at", ["0 5 * * *"]),
        ("let at = '0 4 * * *'; if (a) { at = '0 5 * * *' }", "at", ["set at run time"]),
        ("function f() { const at = '0 5 * * *' }", "at", ["set at run time"]),
        ("const a = b, b = a", "a", ["circular, or past a limit of evaluation"]),
        ("", "settings.at", ["set at run time"]),
        ("", "process.env.AT", ["variable without a value"]),
    ],
)
def test_values(project, before, expression, found):
    project.write({"a.js": f"{NODE}{before}\ncron.schedule({expression}, run)\n"})
    assert times(project) == found


def test_a_helper_gives_a_job_for_each_call(project):
    helper = (
        f"{NODE}function add(at) {{ cron.schedule(at, run) }}\nadd('0 5 * * *')\nadd('0 6 * * *')\n"
    )
    assert [row[:3:2] for row in project.write({"a.js": helper}).inventory()] == [
        (3, "0 5 * * *"),
        (4, "0 6 * * *"),
    ]


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.ts": "import { AT } from './b.js'\n" + JOB.format("AT"),
            "b.ts": "export const AT = '0 2 * * *'",
        },
        {
            "a.ts": "import c from '@/b'\n" + JOB.format("c.at"),
            "src/b.ts": "export default { at: '0 2 * * *' }",
        },
        {"a.js": JOB.format("require('./b').at"), "b.js": "module.exports = { at: '0 2 * * *' }"},
        {
            "app/a.py": f"from . import b\nfrom dagster import schedule\n"
            f"schedule(b.AT, execution_timezone='{NEW_YORK}')",
            "app/b.py": "AT = '0 2 * * *'",
        },
        {
            "A.java": f'class A {{ @Scheduled(cron = B.AT, zone = "{NEW_YORK}") void a() {{}} }}',
            "B.java": 'class B {\n  static final String AT = "0 0 2 * * *";\n}',
        },
        {
            "src/main/java/A.java": f'class A {{ @Scheduled(cron = "${{a.atNight}}",'
            f' zone = "{NEW_YORK}") void a() {{}} }}',
            "src/main/resources/application.yml": "a:\n  at-night: ${AT:0 0 2 * * *}\n",
        },
        {"app/a.py": f"{CELERY}crontab(0, 2)\n", "app/settings.py": f"TIME_ZONE = '{NEW_YORK}'\n"},
        {
            "routes/console.php": "<?php\n$schedule->command('a')->dailyAt('02:00');",
            "config/app.php": f"<?php return [\n'timezone' => env('Z', '{NEW_YORK}')];",
        },
        {
            "src/a.js": f"{NODE}cron.schedule('0 2 * * *', f)",
            "Dockerfile": f"FROM node:alpine\nENV TZ={NEW_YORK}\n",
        },
    ],
)
def test_another_file_settles_a_job_and_reports_it(project, files):
    job, other = files
    project.commit(files)
    for named in (".", job, other):
        assert [f["path"] for f in project.findings(named) if f["rule"] == "dst-gap"] == [job]
    assert len(project.inventory()) == 1


@pytest.mark.parametrize(
    ("files", "scheduler", "is_assumed"),
    [
        ({}, "node-cron", True),
        ({"package.json": '{"node-cron": "^3.0.3"}'}, "node-cron-3", False),
        ({"package.json": '{"node-cron": "^4.2.1"}'}, "node-cron", True),
        ({"package.json": '{"node-cron": "~4.2.0"}'}, "node-cron-4.2", False),
        (
            {"package-lock.json": '{"node_modules/node-cron": {"version": "4.2.1"}}'},
            "node-cron-4.2",
            False,
        ),
        ({"yarn.lock": 'node-cron@^4:\n  version "4.5.0"\n'}, "node-cron-4.3", False),
        ({"pnpm-lock.yaml": "packages:\n  node-cron@2.0.3:\n"}, "node-cron-3", True),
    ],
)
def test_the_version_decides(project, files, scheduler, is_assumed):
    [job] = project.write({"src/a.js": JOB.format("'0 9 * * *'")} | files).report()["schedules"]
    assert (job["scheduler"], bool(job["assumptions"])) == (scheduler, is_assumed)


def test_node_cron_4_2_is_to_be_upgraded(project):
    project.write({"a.js": JOB.format("'0 9 * * *'"), "package.json": '{"node-cron": "4.2.1"}'})
    finding = project.findings("package.json")[0]
    assert (finding["rule"], finding["level"]) == ("dst-gap", "error")
    assert finding["message"].startswith("lost on Sun 2026-03-08: 09:00")
    assert finding["help"].startswith("upgrade to node-cron 4.6.2")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", f'{CELERY}"""crontab(0, 2)"""\n# crontab(0, 2)\n'),
        ("a.py", "import celery\nfrom mine import crontab\ncrontab(0, 2)\n"),
        ("a.js", f"{NODE}/* cron.schedule('0 2 * * *', f) */ cron.validate('0 2 * * *')"),
        (
            "a.js",
            "const cronPresets = [{ label: 'Daily', cron: '0 2 *"
            " * *' }]; db.where({ cron: '0 2 * * *' })",
        ),
        ("tests/a.py", f"{CELERY}crontab(0, 2)\n"),
        ("a.spec.ts", JOB.format("'0 2 * * *'")),
        ("vendor/a.js", JOB.format("'0 2 * * *'")),
        ("a.js", "// @generated\n" + JOB.format("'0 2 * * *'")),
        ("a.js", JOB.format("'0 2 * * *'") + "a();" * 2000),
    ],
)
def test_what_schedules_nothing(project, name, text):
    assert project.write({name: text}).inventory() == []


def test_a_wrapper_is_found_by_its_value(project):
    project.write({"a.py": f"register(cron='30 2 * * *', timezone='{NEW_YORK}')\n"})
    assert project.inventory() == [(1, "unknown", "30 2 * * *", NEW_YORK, None)]
    project.write({"requirements.txt": "APScheduler==3.11\n"})
    assert project.inventory()[0][1] == "apscheduler"


@pytest.mark.parametrize(
    "comment", ["// dstlint: gap=skip", "/* dstlint: gap=skip */", "/**\n * dstlint: gap=skip\n */"]
)
def test_a_directive_in_the_languages_own_comment(project, comment):
    text = JOB.format("'30 2 * * *'")
    assert project.write({"a.js": text}).found() == ["2 warning dst-gap"]
    assert project.write({"a.js": text.replace("\n", f"\n{comment}\n", 1)}).found() == []
    assert project.write({"a.js": text.replace("\n", "\n`\n// dstlint: gap=skip\n`\n", 1)}).found()


@pytest.mark.parametrize(
    ("name", "text", "old", "new"),
    [
        ("a.js", JOB.format("'30 2 * * *'").replace("\n", "\n// at 2:30am\n", 1), "2", "3"),
        (
            "a.php",
            f"<?php\n$schedule->command('a')->dailyAt('02:30')->timezone('{NEW_YORK}');\n",
            "2",
            "3",
        ),
        ("Jenkinsfile", f"cron('''TZ={NEW_YORK}\nH 2 * * *''')\n", "2", "3"),
        (
            "a.py",
            f"{CELERY}timezone = '{NEW_YORK}'\ncrontab(0, 2)\n",
            "crontab(0",
            "# dstlint: gap=move\ncrontab(0",
        ),
    ],
)
def test_fix_edits_a_literal(project, name, text, old, new):
    assert project.write({name: text}).run("fix", "--write").status == 0
    assert project.read(name) == text.replace(old, new)


def test_fix_leaves_a_constant_alone_and_accepts_in_the_right_syntax(project):
    text = "const at = '30 2 * * *'\n" + JOB.format("at")
    result = project.write({"a.js": text}).run("fix", "--write")
    assert (project.read("a.js"), "put together from other values" in result.err) == (text, True)
    project.run("fix", "--accept", "--write")
    assert project.read("a.js") == text.replace("cron.s", "// dstlint: gap=skip\ncron.s")


def test_the_other_commands_take_a_job_in_code(project):
    project.write({"a.js": JOB.format("'30 2 * * *'")})
    assert "skipped" in project.run("diagnose", "a.js:2", "--missed", "2026-03-08").out
    assert "02:30" in project.run("preview", "a.js").out
    assert "a.js:2" in project.run("audit").out


def test_a_half_broken_file_gives_what_can_be_read(project):
    project.write({"a.py": f"{CELERY}def f(:\n    pass\n\nx = crontab(0, 5)\n"})
    assert times(project) == ["0 5 * * *"]


@pytest.mark.parametrize("opening", ["(", "[", "f(", "a + ", "{a: "])
def test_deep_nesting(project, opening):
    closing = {"(": ")", "[": "]", "f(": ")", "{a: ": "}"}.get(opening, "")
    project.write({"a.js": JOB.format(f"{opening}\n" * 3000 + "a" + closing * 3000)})
    assert [row[2] for row in project.inventory()] == [None]


@pytest.mark.parametrize(
    ("declaration", "receiver", "is_found"),
    [
        ("function a(Schedule $s) {", "$s", True),
        ("private Schedule $held; function a() {", "$this->held", True),
        ("function a(Schedule $s) { $this->held = $s;", "$this->held", True),
        ("function a() { $s = $this->app->make(Schedule::class);", "$s", True),
        ("function a() {", "app(Schedule::class)", True),
        ("function a() {", "$this->app[Schedule::class]", True),
        ("function a(Schedule $s, Queue $other) {", "$other", False),
        ("function a(Schedule $s) { $job = $s->pending;", "$job", False),
    ],
)
def test_laravels_scheduler_under_another_name(jobs, declaration, receiver, is_found):
    text = (
        "<?php\nuse Illuminate\\Console\\Scheduling\\Schedule;\n"
        f"class A {{ {declaration}\n{receiver}->command('a')->hourlyAt(5);\n}} }}\n"
    )
    assert [job[:17] for job in jobs({"A.php": text})] == ["A.php:4 5 * * * *"] * is_found


FLASK = "from flask_apscheduler import APScheduler\nscheduler = APScheduler()\n"
TASK = "@scheduler.task('cron', id='a', hour=2, minute=30)\ndef a(): ...\n"
IN_ROME = "class Config:\n    SCHEDULER_TIMEZONE = 'Europe/Rome'\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": FLASK + TASK}, "host zone unknown"),
        ({"a.py": FLASK + TASK, "config.py": IN_ROME}, "Europe/Rome"),
        (
            {"a.py": FLASK + TASK + "app.config.update(SCHEDULER_TIMEZONE=z)\n"},
            "zone set at run time",
        ),
        (
            {
                "a.py": IN_ROME
                + "    JOBS = [{'func': f, 'trigger': 'cron', 'hour': 2, 'minute': 30}]\n"
            },
            "Europe/Rome",
        ),
        (
            {
                "a.py": "JOBS = [{'func': f, 'trigger':"
                " {'type': 'cron', 'hour': 2, 'minute': 30, 'timezone': 'Asia/Tokyo'}}]\n"
            },
            "Asia/Tokyo",
        ),
    ],
)
def test_flask_apscheduler(jobs, files, expected):
    assert [job.partition(" ")[2] for job in jobs(files)] == [f"30 2 * * * {expected}"]


HANGFIRE = (
    "using Hangfire;\nclass A {{ void a() {{\nvar o = new RecurringJobOptions();\n{}\n"
    'RecurringJob.AddOrUpdate("a", () => F(), "30 2 * * *", o);\n}} }}\n'
)
SCALING = (
    "from aws_cdk import aws_applicationautoscaling as a\n"
    "nightly = a.Schedule.cron(hour='2', minute='30')\n"
    "target.scale_on_schedule('a', schedule={}, time_zone=zone)\n"
)
GOCRON = (
    'package a\nimport ("time"; "github.com/go-co-op/gocron")\nfunc a() {{\n'
    's := gocron.NewScheduler(time.UTC)\n{}\ns.Every(1).Day().At("02:30").Do(f)\n}}\n'
)


@pytest.mark.parametrize(
    ("name", "text", "is_checked"),
    [
        ("A.cs", HANGFIRE.format("o.TimeZone = zone;"), False),
        ("A.cs", HANGFIRE.format("// o.TimeZone = zone;"), True),
        ("A.cs", HANGFIRE.format("user.TimeZone = zone;"), True),
        ("a.py", SCALING.format("nightly"), False),
        ("a.py", SCALING.format("another"), True),
        ("a.go", GOCRON.format("s.ChangeLocation(zone)"), False),
        ("a.go", GOCRON.format(""), True),
    ],
)
def test_a_zone_from_another_statement_is_not_taken_for_utc(project, name, text, is_checked):
    [(*_, zone, reason)] = project.write({name: text}).inventory()
    assert (zone, reason) == (("UTC", None) if is_checked else (None, "zone set at run time"))


def test_whenever_with_cron_tz(project):
    text = "every 1.day, at: '2:30 am' do\n  runner 'A'\nend\nenv 'CRON_TZ', 'Europe/Rome'\n"
    assert project.write({"config/schedule.rb": text}).inventory() == [
        (1, "cronie", "30 2 * * *", "Europe/Rome", None)
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("hour_of_day=2", "a.py:2 set at run time"),
        ("cron_schedule='0 9 * * *', execution_timezone='UTC'", "a.py:2 0 9 * * * UTC"),
    ],
)
def test_a_schedule_from_dagsters_partitions_is_listed(jobs, arguments, expected):
    text = f"import dagster as dg\ndg.build_schedule_from_partitioned_job(job, {arguments})\n"
    assert jobs({"a.py": text}) == [expected]
