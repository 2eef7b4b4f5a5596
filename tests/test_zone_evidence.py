"""The zone that the repository shows, and jobs that need none."""

import random
from datetime import UTC, datetime

import pytest

from dstlint.analysis.disturbance import disturbs, is_safe_anywhere
from dstlint.schedulers.syntax import read_pattern
from dstlint.schedulers.table import SCHEDULERS
from dstlint.times.names import zone_names
from dstlint.times.units import DAY, Window, to_instant
from dstlint.times.zones import TZDATA
from samples import NEW_YORK, cron_job

NIGHT = "30 2 * * * /a\n"
COPY = "COPY crontab /etc/crontab\n"
LINK = "RUN ln -sf /usr/share/zoneinfo/{} /etc/localtime\n"


@pytest.mark.parametrize(
    ("dockerfile", "zone"),
    [
        (f"FROM debian\n{LINK.format(NEW_YORK)}{COPY}", NEW_YORK),
        (f"from debian\nARG Z={NEW_YORK}\nenv TZ $Z\n{LINK.format('${TZ}')}{COPY}", NEW_YORK),
        (f'FROM debian AS a\nENV A=1 \\\n  # why\n  TZ="{NEW_YORK}"\nFROM a\n{COPY}', NEW_YORK),
        (f"FROM debian\nENV TZ={NEW_YORK}\nCOPY cron* /a/\nRUN crontab /a/crontab\n", NEW_YORK),
        (f"FROM alpine\nRUN apk add tzdata\nENV TZ={NEW_YORK}\n{COPY}", NEW_YORK),
        (f"FROM alpine\nENV TZ={NEW_YORK}\n{COPY}", None),
        (f"FROM debian\nENV TZ={NEW_YORK}\n{COPY}CMD service cron start\n", None),
        (f"FROM debian\nENV TZ=UTC\n{LINK.format(NEW_YORK)}{COPY}", None),
        (f"FROM debian AS build\nENV TZ={NEW_YORK}\nFROM debian\n{COPY}", None),
        (f"FROM debian\nENV TZ={NEW_YORK}\nCOPY other.cron /etc/cron.d/\n", None),
        (f"FROM debian\n# ENV TZ={NEW_YORK}\n{COPY}", None),
    ],
)
def test_the_image_that_installs_a_crontab(project, dockerfile, zone):
    project.write({"crontab": NIGHT, "docker/Dockerfile": dockerfile})
    assert project.inventory()[0][3] == zone


def test_an_image_is_cited_ranks_above_the_option_and_brings_in_its_crontab(project):
    dockerfile = f"FROM alpine\nRUN apk add tzdata\nENV TZ={NEW_YORK}\n{COPY}CMD crond -f\n"
    project.commit({"crontab": NIGHT, "Dockerfile": dockerfile})
    [finding] = project.findings("Dockerfile", "--timezone", "UTC")
    assert f"({NEW_YORK} is from Dockerfile:3; assuming it runs under BusyBox" in finding["message"]
    project.write({"Dockerfile.eu": dockerfile.replace(NEW_YORK, "Europe/Rome")})
    assert project.jobs() == ["crontab:1 30 2 * * * host zone unknown"]


@pytest.mark.parametrize(
    ("application", "production", "ending"),
    [
        ("config.time_zone = 'Eastern Time (US & Canada)'", "", NEW_YORK),
        ('config.time_zone = "Hong Kong" # HQ', "", "Asia/Hong_Kong"),
        ("config.time_zone = 'Paris'", "config.time_zone = 'Bern'", "Europe/Zurich"),
        ("config.time_zone = ENV.fetch('TZ', 'Rome')", "", "Europe/Rome"),
        ("config.time_zone = 'Paris'", "config.solid_queue.time_zone = 'Tokyo'", "Asia/Tokyo"),
        ("# config.time_zone = 'Paris'", "", "UTC"),
        (
            "config.time_zone = Settings.zone",
            "",
            "the zone at app/config/application.rb:1 is not settled",
        ),
    ],
)
def test_a_rails_queue_follows_its_application(project, application, production, ending):
    project.commit(
        {
            "app/config/application.rb": application,
            "app/config/environments/production.rb": production,
            "app/config/recurring.yml": "a: {class: A, schedule: 30 2 * * *}\n",
        }
    )
    expected = [f"app/config/recurring.yml:1 30 2 * * * {ending}"]
    assert project.jobs("--timezone", "Europe/Oslo") == expected


K8TZ = (
    "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nspec:\n  chartRef: {name: k8tz}\n"
    f"  values: {{timezone: {NEW_YORK}, cronJobTimeZone: true}}\n"
)


def test_k8tz_covers_its_own_cluster(project):
    jobs = {"home/apps/a.yaml": cron_job(zone=None), "work/apps/a.yaml": cron_job(zone=None)}
    project.commit(
        {"home/apps/k8tz/release.yaml": K8TZ, "home/apps/b.yaml": cron_job(zone="UTC")} | jobs
    )
    assert project.jobs() == [
        f"home/apps/a.yaml:6 30 2 * * * {NEW_YORK}",
        f"home/apps/b.yaml:6 30 2 * * * UTC the cluster may replace its zone with {NEW_YORK}",
        "work/apps/a.yaml:6 30 2 * * * UTC",
    ]
    assert project.places("home/apps/k8tz/release.yaml") == ["home/apps/a.yaml:6 dst-gap"]
    project.write({"home/apps/k8tz/release.yaml": K8TZ.replace("true", "false")})
    assert project.places() == []


@pytest.mark.parametrize(
    ("crontab", "source"),
    [
        ("0 14 * * * /a\n", "any"),
        ("# 14:00 UTC\n0 14 * * * /a\n", "any"),
        ("0 * * * * /a\n", "any"),
        ("# 2pm in London\n0 14 * * * /a\n", None),
        ("# dstlint: intent=local\n0 14 * * * /a\n", None),
        ("TZ=Europe/London\n0 14 * * * /a\n", None),
        ("0 0 * * * /a\n", None),  # Havana
        ("30 23 * * * /a\n", None),  # Santiago
        ("0 0 * 7 * /a\n", "any"),
    ],
)
def test_a_job_that_no_zone_disturbs(project, crontab, source):
    [job] = project.write({"crontab": crontab}).report()["schedules"]
    assert (job["zone_source"], job["checked"], job["zone"]) == (source, bool(source), None)


@pytest.mark.parametrize("year", [2012, 2022])
def test_the_zones_that_are_tried_stand_for_all(year):
    chance, start = random.Random(year), to_instant(datetime(year, 1, 1, tzinfo=UTC))
    window, zones = Window(start, start + 365 * DAY), list(map(TZDATA.get, zone_names()))
    for _ in range(60):
        scheduler = SCHEDULERS[chance.choice(("debian-cron", "supercronic", "unknown"))]
        hour, month = chance.choice((22, 23, 0, 1, 2, 3, 4, 5)), chance.randrange(1, 13)
        calendar = read_pattern(scheduler, f"{chance.randrange(60)} {hour} * {month} *")
        is_safe = not any(disturbs(zone, calendar, scheduler, window) for zone in zones)
        assert is_safe_anywhere(calendar, scheduler, window) == is_safe


@pytest.mark.parametrize("scheduler", SCHEDULERS.values(), ids=SCHEDULERS)
def test_one_year_and_one_zone_of_each_kind_stand_for_all_under_every_scheduler(scheduler):
    chance, start = random.Random(scheduler.name), to_instant(datetime(2023, 11, 1, tzinfo=UTC))
    window = Window(start, start + 730 * DAY)
    zones = {zone.offsets(window): zone for zone in map(TZDATA.get, sorted(zone_names()))}
    for hours in (chance.randrange(24), chance.choice((4, 5, 20, 21, 22)), "*"):
        for days in ("* * *", f"* {chance.choice((3, 4, 9, 10, 11))} *"):
            text = f"{chance.choice((0, 20, 50))} {hours} {days}"
            calendar = read_pattern(SCHEDULERS["cronie"], text)
            tried = (*zones.values(), TZDATA.get("Europe/Dublin"))
            is_safe = not any(disturbs(zone, calendar, scheduler, window) for zone in tried)
            assert is_safe_anywhere(calendar, scheduler, window) == is_safe, text


@pytest.mark.parametrize(
    ("expression", "zone", "found"),
    [
        ("H 2 * * *", NEW_YORK, ["02:00 to 02:59"]),
        ("H(10-20) 2 * * *", NEW_YORK, ["02:10 to 02:20"]),
        ("0~30 2 * * *", NEW_YORK, ["02:00 to 02:30"]),
        ("H 3 * * *", NEW_YORK, []),
    ],
)
def test_a_random_minute_is_judged_by_its_hour(project, expression, zone, found):
    report = project.write({"a.yaml": f"cron: '{expression}'\ntimezone: {zone}\n"}).report()
    assert [f["message"].split(": ")[1][:14] for f in report["findings"]] == found
    assert [(s["checked"], s["cron"]) for s in report["schedules"]] == [(True, None)]


def test_a_random_minute_is_not_checked_where_the_minute_decides(project):
    project.write({"a.yaml": "cron: 'H 2 * 9 *'\ntimezone: Pacific/Chatham\n"})  # a gap from 02:45
    assert project.inventory()[0][4] == "unusual clock change not modelled"


def test_the_summary_says_what_is_assumed_and_what_would_settle_the_rest(project):
    project.write(
        {"a.yaml": cron_job(zone=None), "b.yaml": cron_job(zone="UTC"), "crontab": "0 0 * * * /a\n"}
    )
    assert project.run("check").out.splitlines()[:2] == [
        "3 schedules: 2 fine (1 assuming UTC), 1 not checked",
        "  1 host zone unknown: pass --timezone, or add `# dstlint-file: timezone=ZONE`",
    ]
    assert project.report()["summary"]["fine_assuming_utc"] == 1


def test_a_containers_zone_is_seen_through_an_alias(project):
    shared = "  x: &env [{name: TZ, value: Europe/Berlin}]\n"
    job = cron_job("0 9 * * *", None, above=shared).replace("{}", "{env: *env}")
    assert "ignored-zone" in [f["rule"] for f in project.write({"a.yaml": job}).findings()]
