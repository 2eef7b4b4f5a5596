"""Each library's ways to write a job: its scheduler, its time as standard cron, and its zone."""

import pytest

ROME, TOKYO = "Europe/Rome", "Asia/Tokyo"
AIRFLOW = "import pendulum\nfrom airflow import DAG\nfrom airflow.timetables import trigger\n"
APS = "from apscheduler.schedulers.background import BackgroundScheduler\n"
CDK = (
    'import * as cdk from "aws-cdk-lib";\n'
    'import { ScheduleExpression } from "aws-cdk-lib/aws-scheduler";\n'
)
GO = (
    'package a\nimport (\n"time"\n"{}"\n)\nfunc f() {{\n'
    'rome, _ := time.LoadLocation("Europe/Rome")\n{}\n}}\n'
)
PHP = "<?php\nuse Illuminate\\Support\\Facades\\Schedule;\n"
SHARP = "using Hangfire; using Quartz;\nclass A {{ void M() {{ {} }} }}"
# The file, its text, and each job.
SAMPLES = {
    "airflow": (
        "a.py",
        f"{AIRFLOW}args = {{'start_date': pendulum.datetime(2020, 1, 1, tz='{ROME}')}}\n"
        "DAG('a', schedule='@daily', default_args=args | {'owner': 'me'})\n"
        f"DAG('b', schedule=trigger.CronTriggerTimetable('5"
        f" 4 * * *', timezone='{TOKYO}'), **args)\n"
        "DAG('c', schedule=pendulum.duration(hours=2))\n"
        "DAG('d', schedule=None)\nDAG('e', schedule='@once')\n",
        [f"airflow 0 0 * * * {ROME}", f"airflow 5 4 * * * {TOKYO}", "airflow every 2h UTC"],
    ),
    "celery": (
        "a.py",
        "from celery.schedules import crontab as at\nfrom datetime import timedelta\n"
        f"CONFIG = {{'timezone': '{ROME}', 'beat_schedule': {{\n"
        "'a': {'task': 'a', 'schedule': at(0, [1, 13], 'sunday')},\n"
        "'b': {'task': 'b', 'schedule': timedelta(minutes=90)}}}\n",
        [f"celery 0 1,13 * * 0 {ROME}", f"celery every 90m {ROME}"],
    ),
    "arq": (
        "a.py",
        "from arq import cron\nfrom zoneinfo import ZoneInfo\nclass WorkerSettings:\n"
        "    cron_jobs = [cron(a, hour=set(range(2, 24, 12)), minute={30}), cron(b,"
        " weekday='tues', hour=4,"
        " minute=0),"
        " cron(c, weekday=0, hour=5, minute=0)]\n"
        f"    timezone = ZoneInfo('{ROME}')\n",
        [f"arq 30 2,14 * * * {ROME}", f"arq 0 4 * * 2 {ROME}", f"arq 0 5 * * 1 {ROME}"],
    ),
    "chalice": (
        "a.py",
        "from chalice import Chalice, Cron, Rate\napp = Chalice(app_name='a')\n"
        "@app.schedule(Cron(30, 2, '*', '*', '?', '*'))\ndef a(e): pass\n"
        "@app.schedule(Rate(1, unit=Rate.DAYS))\ndef b(e): pass\n"
        "@app.schedule('cron(0 4 * * ? *)')\ndef c(e): pass\n",
        [
            "eventbridge-rule 30 2 * * * UTC",
            "eventbridge-rule rate(1 day) UTC",
            "eventbridge-rule 0 4 * * * UTC",
        ],
    ),
    "discord.py": (
        "a.py",
        "import datetime\nfrom zoneinfo import ZoneInfo\nfrom discord.ext.tasks import loop\n"
        f"TIMES = [datetime.time(2, 30, tzinfo=ZoneInfo('{ROME}')), datetime.time(hour=9)]\n"
        "@loop(time=TIMES)\nasync def a(): pass\n"
        "@loop(hours=24)\nasync def b(): pass\n",
        [f"discord.py 30 2 * * * {ROME}", "discord.py 0 9 * * * UTC", "discord.py every 1d UTC"],
    ),
    "python-telegram-bot": (
        "a.py",
        "from datetime import time\nimport pytz\nfrom telegram.ext import Defaults\n"
        f"defaults = Defaults(tzinfo=pytz.timezone('{TOKYO}'))\ndef main(app):\n"
        f"    app.job_queue.run_daily(a, time(2, 30, tzinfo=pytz.timezone('{ROME}')), days="
        f"(0, 1))\n"
        "    app.job_queue.run_daily(b, time=time(hour=9))\n",
        [f"apscheduler 30 2 * * 0,1 {ROME}", f"apscheduler 0 9 * * * {TOKYO}"],
    ),
    "agenda": (
        "a.js",
        "const Agenda = require('agenda'); const queue = new Agenda();\n"
        f"queue.every('30 2 * * *', 'a', {{}}, {{timezone: '{ROME}'}});\n"
        f"queue.create('b').repeatEvery('0 4 * * *', {{timezone: '{TOKYO}'}});\n"
        "queue.every('3 minutes', 'c');\nagendas.every(isDone);\n",
        [f"agenda 30 2 * * * {ROME}", f"agenda 0 4 * * * {TOKYO}", "agenda every 3 minutes"],
    ),
    "asynq": (
        "a.go",
        GO.format(
            "github.com/hibiken/asynq",
            "s := asynq.NewScheduler(r, &asynq.SchedulerOpts{Location: rome})\n"
            's.Register("30 2 * * *", task)\nprometheus.Register(counter)',
        ),
        [f"robfig 30 2 * * * {ROME}"],
    ),
    "ejb": (
        "A.java",
        "import jakarta.ejb.Schedule;\nclass A {\n"
        f'@Schedule(hour = "2", minute = "30", timezone = "{ROME}") void a() {{}}\n'
        f'@Schedule(dayOfWeek = "Mon-Fri", timezone = "{TOKYO}") void b() {{}}\n}}\n',
        [f"ejb 30 2 * * * {ROME}", f"ejb 0 0 * * 1-5 {TOKYO}"],
    ),
    "quantum": (
        "config/config.exs",
        f'import Config\nconfig :a, A.Clock, timezone: "{ROME}", jobs: [\n'
        '  {"30 2 * * *", {A, :b, []}},\n  {"@daily", fn -> :ok end}\n]\n'
        'config :a, A.Other, jobs: [\n  b: [schedule: "0 4 * * *", task: {A, :b, []}],\n'
        f'  c: [schedule: "0 5 * * *", task: {{A, :c, []}}, timezone: "{TOKYO}"]\n]\n'
        'config :a, :workers, jobs: [{"mail", 5}]\n',
        [
            f"quantum 30 2 * * * {ROME}",
            f"quantum 0 0 * * * {ROME}",
            "quantum 0 4 * * * UTC",
            f"quantum 0 5 * * * {TOKYO}",
        ],
    ),
    "apscheduler": (
        "a.py",
        f"{APS}s = BackgroundScheduler(timezone='{ROME}')\n"
        f"s.add_job(f, 'cron', day_of_week=0, hour=2)\n"
        "@s.scheduled_job('cron', day=3)\ndef g(): pass\n"
        "s.add_job(f, 'interval', days=1, hours=12)\n"
        "s.add_job(f, 'date', run_date=d)\n",
        [f"apscheduler 0 2 * * 1 {ROME}", f"apscheduler 0 0 3 * * {ROME}", "apscheduler every 36h"],
    ),
    "dagster": (
        "a.py",
        f"import dagster as dg\n@dg.schedule(['0 1 * * *', '0 5 * *"
        f" 0'], execution_timezone='{ROME}')\ndef a(): pass",
        [f"dagster 0 1 * * * {ROME}", f"dagster 0 5 * * 0 {ROME}"],
    ),
    "prefect": (
        "a.py",
        f"from prefect.schedules import Cron\n"
        f"f.serve(schedule=Cron('0 1 * * *', timezone='{ROME}'))\n"
        "f.serve(name='a', cron='0 2 * * *')\n",
        [f"prefect 0 1 * * * {ROME}", "prefect 0 2 * * * UTC"],
    ),
    "huey": ("a.py", "from huey import crontab\nt(crontab(0, 2, 3))\n", ["huey 0 2 3 * * UTC"]),
    "django-q": (
        "settings.py",
        f"from django_q.tasks import schedule\nTIME_ZONE = '{ROME}'\n"
        f"schedule('f', cron='0 2 * * *')\n",
        [f"django-q 0 2 * * * {ROME}"],
    ),
    "django-crontab": ("a.py", "CRONJOBS = [('0 2 * * *', 'a.f')]\n", ["debian-cron 0 2 * * *"]),
    "schedule": (
        "a.py",
        f"import schedule\nschedule.every().monday.at('02:30', '{ROME}').do(f)\n"
        "schedule.every(10).minutes.do(f)\nschedule.every().day.do(f)\n",
        [
            f"python-schedule 30 2 * * 1 {ROME}",
            "python-schedule every 10m",
            "python-schedule every 1d",
        ],
    ),
    "modal": (
        "a.py",
        f"import modal\nf(schedule=modal.Cron('0 2 * * *', timezone='{ROME}'))\n"
        f"f(modal.Period(days=2))\n",
        [f"modal 0 2 * * * {ROME}", "modal every 2d UTC"],
    ),
    "node-cron": (
        "a.mjs",
        f"import c from 'node-cron'\nconst timezone = '{ROME}'\n"
        f"c.schedule('0 2 * * *', f, {{ timezone }})\n",
        [f"node-cron 0 2 * * * {ROME}"],
    ),
    "cron": (
        "a.ts",
        f"import {{ CronJob }} from 'cron'\n"
        f"CronJob.from({{ cronTime: '0 0 2 * * *', timeZone: '{ROME}' }})\n"
        f"new CronJob('0 3 * * *', f, null, true, '{TOKYO}')\nnew CronJob(new Date(), f)\n",
        [f"npm-cron 0 2 * * * {ROME}", f"npm-cron 0 3 * * * {TOKYO}"],
    ),
    "nestjs": (
        "a.ts",
        "import { Cron, CronExpression as E, Interval } from '@nestjs/schedule'\nclass A {\n"
        f"@Cron(E.MONDAY_TO_FRIDAY_AT_09_30AM, {{ timeZone: '{ROME}' }}) a() {{}}\n"
        "@Cron(E.EVERY_DAY_AT_MIDNIGHT, { disabled: true }) b() {}\n"
        "@Interval('c', 60_000) c() {}\n}",
        [f"nestjs 30 9 * * 1-5 {ROME}", "nestjs 0 0 * * * off", "nestjs every 1m"],
    ),
    "croner": (
        "a.js",
        f"const {{ Cron }} = require('croner')\n"
        f"new Cron('0 2 * * *', {{ timezone: '{ROME}' }}, () => 1)\n",
        [f"croner 0 2 * * * {ROME}"],
    ),
    "node-schedule": (
        "a.js",
        "const s = require('node-schedule')\nconst rule = new s.RecurrenceRule()\nrule.hour = 2\n"
        f"rule.minute = 5\nrule.tz = '{ROME}'\ns.scheduleJob(rule, () => 1)\n"
        f"s.scheduleJob('a', {{ rule: '0 1 * * *', tz: '{TOKYO}' }}, () => 1)\n",
        [f"node-schedule 5 2 * * * {ROME}", f"node-schedule 0 1 * * * {TOKYO}"],
    ),
    "bullmq": (
        "a.ts",
        f"import {{ Queue }} from 'bullmq'\n"
        f"q.upsertJobScheduler('a', {{ pattern: '0 2 * * *', tz: '{ROME}' }})\n"
        "q.add('b', {}, { repeat: { every: 60 * 60 * 1000 } })\n",
        [f"bullmq 0 2 * * * {ROME}", "bullmq every 1h"],
    ),
    "pg-boss": ("a.js", "boss.schedule('a', '0 2 * * *')\n", ["pg-boss 0 2 * * * UTC"]),
    "firebase": (
        "a.js",
        "const f = require('firebase-functions')\nf.pubsub.schedule('every day 02:30').onRun(g)\n"
        f"f.region('a').pubsub.schedule('0 2 * * *').timeZone('{ROME}').onRun(g)\n",
        ["cloud-scheduler 30 2 * * * America/Los_Angeles", f"cloud-scheduler 0 2 * * * {ROME}"],
    ),
    "inngest": (
        "a.ts",
        f"inngest.createFunction({{ id: 'a' }}, {{ cron: 'TZ={ROME} 0 2 * * *' }}, f)\n",
        [f"inngest 0 2 * * * {ROME}"],
    ),
    "trigger.dev": (
        "a.ts",
        "import { schedules } from '@trigger.dev/sdk'\n"
        "schedules.task({ id: 'a', cron: '0 1 * * *' })\n"
        f"schedules.task({{ id: 'b', cron: {{ pattern: '0 2 * * *', timezone: '{ROME}' }} }})\n",
        ["trigger.dev 0 1 * * * UTC", f"trigger.dev 0 2 * * * {ROME}"],
    ),
    "cdk": (
        "a.ts",
        f"{CDK}new R(this, 'a', {{ schedule: cdk.aws_events.Schedule.cron({{"
        f" minute: '0', weekDay: '7' }}) }})\n"
        "ScheduleExpression.cron({ minute: '0', hour: '2', timeZone: cdk.TimeZone.EUROPE_ROME })\n"
        "new R(this, 'c', { enabled: false, schedule:"
        " cdk.aws_events.Schedule.rate(cdk.Duration.days(1)) })\n",
        [
            "eventbridge-rule 0 * * * 6 UTC",
            f"eventbridge-scheduler 0 2 * * * {ROME}",
            "eventbridge-rule rate(1 day) UTC off",
        ],
    ),
    "pulumi": (
        "a.py",
        "import pulumi_aws as aws\n"
        "aws.scheduler.Schedule('a', schedule_expression='cron(0 2 * * ? *)',"
        f" schedule_expression_timezone='{ROME}')\n",
        [f"eventbridge-scheduler 0 2 * * * {ROME}"],
    ),
    "sst": (
        "a.ts",
        "new sst.aws.Cron('a', { schedule: 'rate(1 hour)' })\n",
        ["eventbridge-rule rate(1 hour) UTC"],
    ),
    "temporal": (
        "a.ts",
        "import { Client } from '@temporalio/client'\n"
        "c.schedule.create({ spec: { cronExpressions: ['0 1 * * *'],"
        f" calendars: [{{ hour: 2, dayOfWeek: [{{ start: 1,"
        f" end: 5 }}] }}], timezone: '{ROME}' }} }})\n",
        [f"temporal 0 1 * * * {ROME}", f"temporal 0 2 * * 1-5 {ROME}"],
    ),
    "spring in java": (
        "A.java",
        f'class A {{ static final String Z = "{ROME}";\n'
        f'@Scheduled(cron = "0 0 2 * * " + "*", zone = Z) void a() {{}}\n'
        "@Scheduled(fixedRate = 2, timeUnit = TimeUnit.HOURS) void b() {}\n"
        '@Scheduled(cron = "-") void c() {} }',
        [f"spring 0 2 * * * {ROME}", "spring every 2h", "spring off"],
    ),
    "spring in kotlin": (
        "A.kt",
        'class A {\n@Scheduled(cron = "0 0 $HØUR * * *", zone'
        ' = "\\${a.zone:Europe/Rome}")\nfun a() {}\n'
        '@Scheduled(cron = $$"${b:0 0 3 * * *}")\nfun b() {}\n'
        "companion object {\nconst val HØUR = 2\n}\n}\n",
        [f"spring 0 2 * * * {ROME}", "spring 0 3 * * *"],
    ),
    "quartz": (
        "A.java",
        "import org.quartz.*;\nclass A { void a() { t.withSchedule(CronScheduleBuilder"
        f'.cronSchedule("0 0 2 ? * 1").inTimeZone(TimeZone.getTimeZone("{ROME}"))); }} }}',
        [f"quartz 0 2 * * 0 {ROME}"],
    ),
    "robfig": (
        "a.go",
        GO.format(
            "github.com/robfig/cron/v3",
            "c := cron.New(cron.WithSeconds(), cron.WithLocation(rome))\n"
            'c.AddFunc("0 0 2 * * *", g)\n'
            f'd := cron.New()\nd.AddFunc("CRON_TZ={TOKYO} 0 1 * * *", g)',
        ),
        [f"robfig-seconds 0 2 * * * {ROME}", f"robfig 0 1 * * * {TOKYO}"],
    ),
    "gocron 1": (
        "a.go",
        GO.format(
            "github.com/go-co-op/gocron",
            's := gocron.NewScheduler(rome)\ns.Every(1).Day().At("02:30").Do(g)\n'
            "s.Every(5).Minutes().Do(g)",
        ),
        [f"gocron 30 2 * * * {ROME}", "gocron every 5m"],
    ),
    "gocron 2": (
        "a.go",
        GO.format(
            "github.com/go-co-op/gocron/v2",
            "s, _ := gocron.NewScheduler(gocron.WithLocation(rome))\n"
            "s.NewJob(gocron.DailyJob(1, gocron.NewAtTimes(gocron.NewAtTime(2, 30, 0))), t)\n"
            "s.NewJob(gocron.DurationJob(2*time.Hour), t)",
        ),
        [f"gocron 30 2 * * * {ROME}", "gocron every 2h"],
    ),
    "whenever": (
        "config/schedule.rb",
        "every :day, at: '3:00' do\nend\nevery 7.minutes do\nend\n"
        "every :weekend, at: ['12am', '04:30'] do\nend\n",
        [
            f"debian-cron {at}"
            for at in (
                "0 15 * * *",
                "7,14,21,28,35,42,49,56 * * * *",
                "0 0 * * 0,6",
                "30 4 * * 0,6",
            )
        ],
    ),
    "good_job": (
        "a.rb",
        f"config.good_job.cron = {{ a: {{ cron: '0 2 * * * {ROME}', class: 'A' }} }}\n",
        [f"good-job 0 2 * * * {ROME}"],
    ),
    "sidekiq-cron": (
        "a.rb",
        "Sidekiq::Cron::Job.create(name: 'a', cron: '0 2 * * *', class: 'A')\n",
        ["sidekiq-cron 0 2 * * *"],
    ),
    "rufus": (
        "a.rb",
        "s = Rufus::Scheduler.new\ns.cron '0 2 * * *' do\nend\n",
        ["rufus 0 2 * * *"],
    ),
    "chef": (
        "a.rb",
        "cron 'a' do\n  hour '2'\n  minute 5\n  command 'a'\n"
        "end\ncron 'b' do\n  action :delete\nend\n"
        "systemd_timer 'c' do\n  on_calendar '03:00'\nend\n",
        ["debian-cron 5 2 * * *", "systemd 0 3 * * *"],
    ),
    "laravel": (
        "routes/console.php",
        f"{PHP}Schedule::command('a')->weeklyOn(Schedule::MONDAY, '2:30')->timezone('{ROME}');\n"
        "Schedule::command('b')->twiceDaily()->weekdays();\n"
        f"Schedule::timezone('{TOKYO}')->daily()->group(function ()"
        f" {{ Schedule::command('c')->at('4:05'); }});\n"
        "Schedule::command('d')->hourly()->between('8:00', '10:00');\n"
        "Artisan::command('e', fn () => 1);\n",
        [
            f"laravel 30 2 * * 1 {ROME}",
            "laravel 0 1,13 * * 1-5 UTC",
            f"laravel 5 4 * * * {TOKYO}",
            "laravel 0 8-10 * * * UTC",
        ],
    ),
    "hangfire": (
        "A.cs",
        SHARP.format(
            'RecurringJob.AddOrUpdate("a", () => F(),'
            " Cron.Weekly(DayOfWeek.Sunday, 2), new RecurringJobOptions"
            ' { TimeZone = TimeZoneInfo.FindSystemTimeZoneById("Tokyo Standard Time") });'
            'RecurringJob.AddOrUpdate("b", () => F(), Cron.Daily);'
        ),
        [f"hangfire 0 2 * * 0 {TOKYO}", "hangfire 0 0 * * * UTC"],
    ),
    "quartz.net": (
        "A.cs",
        SHARP.format('t.WithCronSchedule("0 0 2 * * ?", x => x.InTimeZone(TimeZoneInfo.Utc));'),
        ["quartz.net 0 2 * * * UTC"],
    ),
    "timer trigger": (
        "A.cs",
        'class A { void M([TimerTrigger("0 0 2 * * *")] T t) {}\n'
        'void N([TimerTrigger("%When%")] T t) {} }',
        ["azure-functions 0 2 * * * UTC", "azure-functions UTC"],
    ),
    "oban": (
        "config/prod.exs",
        f"config :a, Oban, plugins: [{{Oban.Plugins.Cron, crontab:"
        f' [{{"0 2 * * *", A}}, {{"@reboot", B}},\n'
        f'{{"@daily", C, timezone: "{TOKYO}"}}], timezone: "{ROME}"}}]\n',
        [f"oban 0 2 * * * {ROME}", f"oban 0 0 * * * {TOKYO}"],
    ),
    "jenkins": (
        "Jenkinsfile",
        f"// cron('0 1 * * *')\ntriggers {{ cron(main ? 'TZ={ROME}\\n"
        f"5 2 * * *\\nH 3 * * *' : '') }}\n",
        [f"jenkins 5 2 * * * {ROME}", f"jenkins H 3 * * * {ROME}"],
    ),
    "puppet": (
        "a.pp",
        "cron { default: minute => 5;\n 'a': hour => [2, 14], weekday => 'Saturday';\n"
        " 'b': ensure => absent; }\n"
        "cron { 'c': hour => 3, minute => fqdn_rand(60) }\n",
        ["debian-cron 5 2,14 * * 6", "debian-cron H 3 * * *"],
    ),
}


def jobs(project, *arguments):
    return [
        " ".join(
            filter(
                None,
                (
                    s["scheduler"],
                    s["cron"] or s["expression"],
                    s["zone"],
                    "off" * (not s["enabled"]),
                ),
            )
        )
        for s in project.report(*arguments)["schedules"]
    ]


@pytest.mark.parametrize(("name", "text", "expected"), SAMPLES.values(), ids=SAMPLES)
def test_library(project, name, text, expected):
    assert jobs(project.write({name: text})) == expected


@pytest.mark.parametrize(("name", "text", "expected"), SAMPLES.values(), ids=SAMPLES)
def test_as_saved_on_windows(project, name, text, expected):
    assert jobs(project.write({name: text.replace("\n", "\r\n").encode("utf-16")})) == expected


@pytest.mark.parametrize(("name", "text", "_"), SAMPLES.values(), ids=SAMPLES)
def test_cut_short_anywhere(project, name, text, _):
    folder, _, file = name.rpartition("/")
    project.write({f"{end}/{folder}/{file}": text[:end] for end in range(0, len(text), 7)})
    assert project.run("check").status in (0, 1)
