"""Schedules in scripts, Compose, TOML, SQL, ConfigMaps, Azure's JSON, and windows."""

import json
from textwrap import indent

import pytest

BERLIN = "Europe/Berlin"
UTC = ("--timezone", "UTC")


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ('echo "30 4 * * * /opt/job" | crontab -', 1),
        ("(crontab -l 2>/dev/null; echo '30 4 * * * /opt/job') | sort -u | crontab -", 1),
        ('{ crontab -l; echo "30 4 * * * /opt/job"; } | crontab -u app -', 1),
        ('echo "30 4 * * * root /opt/job" | sudo tee -a /etc/cron.d/job > /dev/null', 1),
        ("printf 'MAILTO=ops\\n30 4 * * * root /opt/job\\n' >> /etc/crontab", 1),
        ("cat > /etc/cron.d/job <<-'END'\n\t# it's nightly\n\t30 4 * * * root /opt/job\n\tEND", 3),
        ("crontab - <<END\n30 4 * * * /opt/job\nEND", 2),
        ('crontab <<< "30 4 * * * /opt/job"', 1),
        ('echo "30 4 * * * /opt/job" >> /tmp/new\ncrontab /tmp/new', 1),
        ('LINE="30 4 * * * /opt/job"\n(crontab -l; echo "$LINE") | crontab -', 1),
        ('echo "${CRON:-30 4 * * *} /opt/job" > /etc/crontabs/root', 1),
        ('CRON="${CRON:-30 4 * * *}"\necho "$CRON /opt/job" | crontab -', 2),
        ("""sudo sh -c 'echo "30 4 * * * root /opt/job" > /etc/cron.d/job'""", 1),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_script_that_writes_a_crontab(project, jobs, script, line, end):
    files = {"setup-cron.sh": f"{script}\n".replace("\n", end)}
    assert jobs(files, *UTC) == [f"setup-cron.sh:{line} 30 4 * * * UTC"]
    assert project.found(*UTC) == []


@pytest.mark.parametrize(
    "script",
    [
        'echo "Add this with crontab -e:"\necho "30 4 * * * /opt/job"',
        '# echo "30 4 * * * /opt/job" | crontab -',
        "cat <<END\nUsage: echo '30 4 * * * /opt/job' | crontab -\nEND",
        'echo "30 4 * * * /opt/job" >&2; crontab -l',
        'echo "$STAMP started" >> /var/log/cron.log',
    ],
)
def test_a_script_that_only_talks_of_one(jobs, script):
    assert jobs({"setup.sh": f"#!/bin/sh\n{script}\n"}) == []


def test_a_time_that_a_script_works_out_is_listed(jobs):
    script = 'minute=$((RANDOM % 60))\necho "$minute 1 * * * root /a" > /etc/cron.d/a\n'
    assert jobs({"a.sh": script}) == ["a.sh:2 set at run time"]


@pytest.mark.parametrize(
    "instruction",
    [
        'RUN apk add tzdata && \\\n  echo "30 2 * * * /opt/job" >> /etc/crontabs/root',
        "COPY <<END /etc/crontabs/root\n30 2 * * * /opt/job\nEND\nRUN apk add tzdata",
        "RUN <<END\necho '30 2 * * * /opt/job' | crontab -\napk add tzdata\nEND",
    ],
)
def test_a_dockerfile_gives_its_crontab_a_zone_and_a_daemon(project, instruction):
    project.write(
        {"Dockerfile": f'FROM alpine\n{instruction}\nENV TZ={BERLIN}\nCMD ["crond", "-f"]\n'}
    )
    assert project.inventory() == [(3, "busybox", "30 2 * * *", BERLIN, None)]
    assert "3 warning dst-gap" in project.found()
    assert project.run("fix", "--write").status == 0
    assert project.inventory() == [(3, "busybox", "30 3 * * *", BERLIN, None)]


def test_a_command_in_yaml_that_writes_a_crontab(jobs):
    text = f"#cloud-config\ntimezone: {BERLIN}\nruncmd:\n  - echo '0 4 * * * /a' | crontab -\n"
    assert jobs({"init.yaml": text}) == [f"init.yaml:4 0 4 * * * {BERLIN}"]


def test_crontab_lines_in_json(project, jobs):
    lines = '[\n"0 4 * * * $ROOT/a.sh",\n"*/5 * * * * /usr/bin/php $ROOT/b.php"\n]'
    assert jobs({"clevercloud/cron.json": lines, "words.json": lines}) == [
        "clevercloud/cron.json:2 0 4 * * * UTC",
        "clevercloud/cron.json:3 */5 * * * * UTC",
    ]


def config_map(name, content):
    return f"apiVersion: v1\nkind: ConfigMap\ndata:\n  {name}: |\n{indent(content, '    ')}"


def test_yaml_in_a_config_map(project, jobs):
    content = f'jobs:\n  a:\n    cron: "30 2 * * *"\n    timezone: {BERLIN}\n'
    assert jobs({"map.yaml": config_map("jobs.yaml", content)}) == [
        f"map.yaml:7 30 2 * * * {BERLIN}"
    ]
    assert "7 warning dst-gap" in project.found()
    assert jobs({"map.yaml": config_map("jobs.yaml", content + "  b: [\n")}) == [
        "map.yaml:7 jobs.yaml is not valid YAML as it stands"
    ]


def compose(image, rest):
    return f"services:\n  app:\n    image: {image}\n{indent(rest, '    ')}\n"


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        (f"environment:\n  BACKUP_CRON: 0 4 * * *\n  TZ: {BERLIN}", f"5 0 4 * * * {BERLIN}"),
        (f'environment:\n  - "BACKUP_CRON=0 4 * * *"\n  - TZ={BERLIN}', f"5 0 4 * * * {BERLIN}"),
        ("environment:\n  - SCHEDULE=${S:-0 4 * * *}\n  - TZ=${ZONE}", "5 0 4 * * * Asia/Tokyo"),
        ("environment:\n  - SCHEDULE=30 2 * * *", "5 30 2 * * * UTC"),
        ("environment:\n  - SCHEDULE=${S}", "5 UTC set at run time"),
        (
            "environment:\n  - SCHEDULE=30 2 * * *\nvolumes:\n  - /etc/localtime:/etc/localtime:ro",
            "5 30 2 * * * host zone unknown",
        ),
        (
            "environment:\n  - SCHEDULE=30 2 * * *\n  - TZ=$TZ",
            "5 30 2 * * * the zone at compose.yaml:6 is not settled",
        ),
    ],
)
def test_a_compose_service(jobs, rest, expected):
    files = {"compose.yaml": compose("app", rest), ".env": "ZONE=Asia/Tokyo\n"}
    assert jobs(files) == [f"compose.yaml:{expected}"]


@pytest.mark.parametrize(
    ("tag", "expression", "scheduler", "found"),
    [
        ("0.3.18", "0 4 * * *", "robfig-1", ["5 warning suspicious-schedule"]),
        ("0.4.0", "0 4 * * *", "robfig", []),
        ("latest", "0 0 4 * * *", "robfig-seconds", []),
    ],
)
def test_ofelia_follows_its_own_container(project, tag, expression, scheduler, found):
    text = compose("app", f'labels:\n  ofelia.job-exec.a.schedule: "{expression}"')
    text += f"  ofelia:\n    image: mcuadros/ofelia:{tag}\n    environment: [TZ={BERLIN}]\n"
    assert project.write({"compose.yaml": text}).inventory() == [
        (5, scheduler, expression, BERLIN, None)
    ]
    assert project.found() == found


def test_watchtower_is_offered_its_seconds(project):
    project.write(
        {"compose.yaml": compose("containrrr/watchtower", 'command: --schedule "10 4 * * *"')}
    )
    assert [finding["help"] for finding in project.findings()] == ['write "0 10 4 * * *"']


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "wrangler.toml",
            '[triggers]\ncrons = [\n  "0 4 * * 1", # é\n]\n[env.b.triggers]\ncrons = ["0 5 L'
            ' * *"]\n',
            [(3, "cloudflare", "0 4 * * 0"), (6, "cloudflare", None)],
        ),
        ("netlify.toml", '[functions."a b"]\nschedule = "@daily"\n', [(2, "netlify", "0 0 * * *")]),
        (
            "render.yaml",
            'services:\n  - type: cron\n    schedule: "0 4 * * *"\n',
            [(3, "render", "0 4 * * *")],
        ),
        (
            "app.toml",
            "[[jobs]]\nwhen.cron = '0 4 * * *'\n[[jobs]]\na = { cron = \"0 5 * * *\" }\n",
            [(2, "unknown", "0 4 * * *"), (4, "unknown", "0 5 * * *")],
        ),
        (
            "f/function.json",
            '{"bindings": [{"type": "timerTrigger", "schedule": "0 0 4 * * 1"}]}',
            [(1, "azure-functions", "0 4 * * 1")],
        ),
        ("dstlint.toml", '[[override]]\nintent = "09:00 Europe/London"\ntimezone = "UTC"\n', []),
    ],
)
def test_files_of_hosts(project, jobs, path, text, expected):
    jobs({path: text})
    listed = project.report()["schedules"]
    assert [(s["line"], s["scheduler"], s["cron"]) for s in listed] == expected


def test_toml_is_fixed_and_declared_in_its_own_syntax(project):
    project.write({"a.toml": f'[backup]\ncron = "30 2 * * *"\ntimezone = "{BERLIN}"\n'})
    assert project.run("fix", "--write").status == 0
    assert 'cron = "30 3 * * *"' in project.read("a.toml")
    project.write({"a.toml": '[backup]\ncron = "30 2 * * *\n'})
    assert project.report()["unread_files"] == ["a.toml"]


def test_a_later_migration_replaces_a_job_by_name(project, jobs):
    files = {
        "db/9_a.sql": "select cron.schedule('a', '0 1 * * *', $$ select 'it;s' $$);\n"
        "-- select cron.schedule('x', '0 2 * * *', '');\n"
        "select cron.schedule(job_name => 'b', schedule => '0 3 $ * *', command => '');\n"
        "select cron.schedule('30 seconds', 'select 1');\n",
        "db/10_b.sql": "do $$ begin perform cron.schedule('a', '0 4 * * *', 'x'); end $$;\n"
        "select cron.unschedule(jobid) from cron.job where jobname in ('c', 'b');\n"
        "-- +goose Down\nselect cron.unschedule('a');\n",
    }
    assert jobs(files) == [
        "db/10_b.sql:1 0 4 * * * UTC",
        "db/9_a.sql:1 0 1 * * * UTC off",
        "db/9_a.sql:3 0 3 $ * * UTC off",
        "db/9_a.sql:4 30 seconds UTC",
    ]
    assert project.jobs("db/9_a.sql")[0].endswith("off")


def test_pg_cron_follows_the_servers_setting_and_takes_directives(project):
    job = "select cron.schedule('a', '30 2 * * *', 'x');\n"
    project.write(
        {"a.sql": job, "postgresql.conf": f"#cron.timezone = 'GMT'\ncron.timezone = '{BERLIN}'\n"}
    )
    assert "1 error dst-gap" in project.found()
    assert project.write({"a.sql": f"-- dstlint: gap=skip overlap=both\n{job}"}).found() == []


@pytest.mark.parametrize(
    ("recurrence", "expected"),
    [
        ({"schedule": {"hours": [2, 14], "minutes": [30]}}, f"30 2,14 * * * {BERLIN}"),
        ({"startTime": "2020-01-01T06:15:00"}, f"15 6 * * * {BERLIN}"),
        (
            {"frequency": "Week", "schedule": {"hours": ["6"], "weekDays": ["Monday", "Friday"]}},
            f"H 6 * * MON,FRI {BERLIN}",
        ),
        (
            {"frequency": "Month", "schedule": {"hours": [6], "minutes": [0], "monthDays": [-1]}},
            f"0 6 L * * {BERLIN}",
        ),
        ({"frequency": "Minute", "interval": 15}, f"every 15m {BERLIN}"),
        ({"schedule": {"hours": "[parameters('h')]"}}, f"{BERLIN} templated"),
        ({}, f"{BERLIN} its time of day is that of its first run"),
    ],
)
@pytest.mark.parametrize("is_factory", [True, False])
def test_azure_recurrences(jobs, recurrence, expected, is_factory):
    whole = {"frequency": "Day", "interval": 1, "timeZone": "W. Europe Standard Time", **recurrence}
    factory = {"name": "a", "properties": {"typeProperties": {"recurrence": whole}}}
    app = {"definition": {"triggers": {"a": {"type": "Recurrence", "recurrence": whole}}}}
    assert jobs({"a.json": json.dumps(factory if is_factory else app)}) == [f"a.json:1 {expected}"]


def test_databricks_periodic(jobs):
    text = (
        "resources:\n  jobs:\n    a:\n      trigger:\n        periodic: {interval: 2, unit: DAYS}\n"
    )
    assert jobs({"job.yml": text}) == ["job.yml:5 every 2d UTC"]


@pytest.mark.parametrize(
    ("window", "found"),
    [
        ("* 0-5 * * 0", []),
        ("* 2,3 * * *", []),
        ("* 2 * * *", ["1 warning dst-gap"]),
        ("* 2 * * 1-5", []),
        ("after 2am and before 3am on sunday", ["1 warning dst-gap"]),
        ("after 10pm and before 5am every weekday", []),
        ("before 3am on the first day of the month", []),
        ("*/5 3 * * *", ["1 error invalid-schedule"]),
    ],
)
def test_a_renovate_window_is_reported_only_if_it_vanishes(project, jobs, window, found):
    text = f"{{timezone: '{BERLIN}', packageRules: [{{schedule: ['{window}']}}]}}"
    assert jobs({"preset.json5": text}) == [f"preset.json5:1 {window} {BERLIN}"]
    assert project.found(notes=True) == found


@pytest.mark.parametrize(
    ("start", "end", "found"),
    [
        ("0 1 * * *", "0 6 * * *", []),
        ("30 * * * *", "45 * * * *", []),
        ("30 2 * * *", "0 6 * * *", ["7 warning dst-gap"]),
        ("0 6 * * *", "0 6 * * *", ["8 error invalid-schedule"]),
    ],
)
def test_keda(project, start, end, found):
    text = (
        "apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nspec:\n  triggers:\n  - type: cron\n"
        f"    metadata:\n      start: {start}\n      end: {end}\n      timezone: {BERLIN}\n"
        '      desiredReplicas: "2"\n'
    )
    assert project.write({"a.yaml": text}).found() == found


def test_a_crontab_in_terraforms_user_data(jobs):
    text = "locals {\n  data = <<EOF\ncat <<EOT > /etc/cron.d/a\n0 7 * * * root /a\nEOT\nEOF\n}\n"
    assert jobs({"a.tf": text}, *UTC) == ["a.tf:4 0 7 * * * UTC"]


def test_a_wrapper_that_is_given_a_constant(jobs):
    files = {
        "times.py": "NIGHTLY = '0 7 * * *'\nNAME = 'x'\n",
        "jobs.py": "from times import NIGHTLY, NAME\nadd(f, cron=NIGHTLY)\nadd(f, schedule=NAME)\n",
    }
    assert jobs(files) == ["jobs.py:2 0 7 * * *"]


def test_tables_of_a_time_and_what_it_runs(project, jobs):
    files = {
        "config.exs": (
            'rows = [{"0 7 * * *", A.Job}]\nconfig :a, Oban, crontab: List.flatten(rows)\n'
        ),
        "scheduler.ex": (
            'defmodule A do\n  def scheduled_jobs do\n    [{"0 8 * * *", &B.run/0}]\n  end\nend\n'
        ),
        "mix.exs": '[{:oban, "~> 2"}, {:quantum, "~> 3"}]\n',
        "choices.py": "CRON_CHOICES = [('0 7 * * *', 'Daily')]\n",
    }
    assert jobs(files) == ["config.exs:1 0 7 * * * UTC", "scheduler.ex:3 0 8 * * *"]
    assert [job[1] for job in project.inventory()] == ["oban", "unknown"]


def test_a_template_that_is_no_yaml_is_only_noted(project):
    project.write({".env.template": "# a\nA=1\n# b\nJOB_CRON=0 * * * *\n"})
    assert project.found(notes=True) == ["4 note unreadable-file"]


def test_july_is_a_month_to_aws(jobs):
    assert jobs({"a.yaml": 'ScheduleExpression: "cron(0 1 ? JUL,OCT 1#1 *)"\n'})[0].endswith("UTC")


def test_a_block_that_is_named_like_a_yaml_file_is_one(jobs):
    text = 'spec:\n  data:\n    app.yaml: |\n      backup:\n        cron: "0 7 * * *"\n'
    assert jobs({"secret.yaml": text}) == ["secret.yaml:5 0 7 * * *"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("path: /etc/a.timer, line: 'OnCalendar=hourly', regexp: 'OnCalendar=daily'", ["hourly"]),
        ("path: /etc/crontab, line: '30 4 * * * root /opt/job'", ["30 4 * * *"]),
        ("path: /etc/crontab, line: '30 4 * * * root /opt/job', state: absent", []),
        ("path: /etc/motd, line: 'OnCalendar=hourly'", []),
    ],
)
def test_a_line_that_ansible_adds(jobs, arguments, expected):
    found = jobs({"a.yml": f"- lineinfile: {{{arguments}}}\n"}, *UTC)
    assert found == [f"a.yml:1 {expression} UTC" for expression in expected]


def test_a_binary_block_hides_nothing_around_it(jobs):
    blob = "    QUJD\n" * 2000
    assert jobs({"a.yml": f"data: !!binary |\n{blob}schedule: 0 4 * * *\n"}, *UTC) == [
        "a.yml:2002 0 4 * * * UTC"
    ]


def test_a_large_file_in_a_config_map_is_still_read(jobs):
    padding = "    a: b\n" * 2000
    text = f"kind: ConfigMap\ndata:\n  a.yaml: |\n{padding}    cron: 0 4 * * *\n"
    assert jobs({"a.yml": text}, *UTC) == ["a.yml:2004 0 4 * * * UTC"]


@pytest.mark.parametrize(
    ("kind", "body", "listed"),
    [
        (
            "logic_app_trigger_recurrence",
            'frequency = "Week"\ninterval = 1\ntime_zone = var.zone\nschedule {\n'
            'at_these_hours = [2]\nat_these_minutes = [30]\non_these_days = ["Sunday"]\n}',
            "30 2 * * SUN Europe/Berlin",
        ),
        (
            "data_factory_trigger_schedule",
            'frequency = "Day"\ntime_zone = var.zone\nactivated = false\nstart_time = null\n'
            'dynamic "schedule" {\nfor_each = [1]\ncontent {\nhours = [2]\nminutes = [0]\n}\n}',
            "0 2 * * * Europe/Berlin off",
        ),
        ("data_factory_trigger_schedule", "interval = 5", "every 5m UTC"),
        ("logic_app_trigger_recurrence", 'frequency = "Hour"\ninterval = 2', "every 2h UTC"),
    ],
)
def test_the_recurrences_of_azure_in_terraform(jobs, kind, body, listed):
    variable = 'variable "zone" {\n  default = "W. Europe Standard Time"\n}\n'
    [job] = jobs({"a.tf": f'resource "azurerm_{kind}" "a" {{\n{body}\n}}\n{variable}'})
    assert job.partition(" ")[2] == listed
