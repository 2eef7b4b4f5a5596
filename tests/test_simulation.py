"""Worked examples from the platforms' own documents, and independent oracles."""

import os
import random
import re
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
import whenever
from croniter import croniter
from hypothesis import given
from hypothesis import strategies as st

import dstlint
from dstlint.expressions import grammars
from dstlint.schedulers import robfig
from dstlint.schedulers.simulation import Plan
from dstlint.schedulers.table import SCHEDULERS
from dstlint.times.names import zone_names
from dstlint.times.units import Window, to_datetime, to_instant
from dstlint.times.zones import TZDATA

YEAR = Window(*(to_instant(datetime(year, 1, 1)) for year in (2026, 2027)))


def simulate(expression, scheduler, zone, start, end, **options):
    start, end = (datetime.fromisoformat(edge).replace(tzinfo=UTC) for edge in (start, end))
    result = dstlint.simulate(
        expression, scheduler=scheduler, zone=zone, start=start, end=end, **options
    )
    return [run.strftime("%m-%d %H:%M") for run in result.runs], result.certain


@pytest.mark.parametrize(
    ("expression", "scheduler", "days", "runs", "certain"),
    [
        (
            "cron(30 2 * * ? *)",
            "eventbridge-scheduler",
            ("03-07", "03-10"),
            ["03-07 07:30", "03-09 06:30"],
            True,
        ),
        ("cron(30 1 * * ? *)", "eventbridge-scheduler", ("11-01", "11-02"), ["11-01 05:30"], True),
        (
            "cron(15 10 ? * 6L 2026)",
            "eventbridge-scheduler",
            ("01-01", "03-01"),
            ["01-30 15:15", "02-27 15:15"],
            True,
        ),
        (
            "at(2026-11-20T13:00:00)",
            "eventbridge-scheduler",
            ("01-01", "12-31"),
            ["11-20 18:00"],
            True,
        ),
        ("at(2026-03-08T02:30:00)", "eventbridge-scheduler", ("03-08", "03-09"), [], False),
        ("30 2 * * *", "github-actions", ("03-08", "03-09"), ["03-08 07:00"], True),
        ("0,30 2 * * *", "github-actions", ("03-08", "03-09"), [], False),
        ("30 1 * * *", "github-actions", ("11-01", "11-02"), ["11-01 05:30"], False),
        ("0,30 2 * * *", "debian-cron", ("03-08", "03-09"), ["03-08 07:00", "03-08 07:00"], True),
        ("0 0,5 * * *", "solid-queue", ("03-08", "03-09"), ["03-08 05:00"], True),
        ("0 0,5 * * *", "sidekiq-cron", ("03-08", "03-09"), ["03-08 05:00", "03-08 09:00"], True),
        ("0 9 * * 0", "apscheduler", ("01-01", "01-08"), ["01-05 14:00"], True),
        ("30 2 * * *", "prefect", ("03-08", "03-09"), ["03-08 07:30"], True),
        (
            "1st,third mon of jan 9:00",
            "app-engine",
            ("01-01", "03-01"),
            ["01-05 14:00", "01-19 14:00"],
            True,
        ),
        (
            "every 2 hours from 10:00 to 13:00",
            "app-engine",
            ("01-01", "01-02"),
            ["01-01 15:00", "01-01 17:00"],
            True,
        ),
        ("cron(0 9 * * ? *)", "eventbridge-rule", ("03-08", "03-09"), ["03-08 09:00"], True),
        ("0 0 9 ? * 1", "unknown", ("01-01", "01-08"), ["01-04 14:00"], False),
        ("rate(1 day)", "eventbridge-scheduler", ("03-07", "03-09"), [], False),
    ],
)
def test_new_york(expression, scheduler, days, runs, certain):
    start, end = (f"2026-{day}" for day in days)
    assert simulate(expression, scheduler, "America/New_York", start, end) == (runs, certain)


@pytest.mark.parametrize(
    ("expression", "scheduler", "second_run"),
    [("rate(1 day)", "eventbridge-scheduler", "03-08 14:00"), ("86400", "prefect", "03-08 13:00")],
)
def test_a_day_is_elapsed_time_except_in_prefect(expression, scheduler, second_run):
    anchor = datetime(2026, 3, 7, 14, tzinfo=UTC)
    result = simulate(
        expression, scheduler, "America/New_York", "2026-03-01", "2026-03-09", anchor=anchor
    )
    assert result == (["03-07 14:00", second_run], True)


def test_kubernetes_at_a_midnight_gap():
    wrong_day = simulate("0 9 * * 6", "kubernetes", "America/Santiago", "2026-09-05", "2026-09-07")
    assert wrong_day == (["09-05 13:00", "09-06 12:00"], True)
    wrong_day = simulate("0 9 * * 4", "kubernetes", "Africa/Cairo", "2026-04-23", "2026-04-25")
    assert wrong_day == (["04-23 07:00", "04-24 06:00"], True)


@pytest.mark.parametrize(
    ("english", "cron"),
    [
        ("Every day at 00:30", "30 0 * * *"),
        ("every hour at minute 12", "12 * * * *"),
        ("every 90 minutes", "0 * * * *"),
        ("every 24 hours", "0 0 * * *"),
        ("every 2 days", "0 0 */2 * *"),
        ("every weekday at five", "0 5 * * 1-5"),
        ("every monday and thursday at 2:15am", "15 2 * * 1,4"),
        ("at 12am every day", "0 0 * * *"),
        ("every day at 5am and 5 pm", "0 5,17 * * *"),
        ("every week", "0 0 * * 0"),
        ("every month on the 3rd at noon", "0 12 3 * *"),
    ],
)
def test_fugit_english(english, cron):
    window = ("solid-queue", "UTC", "2026-01-01", "2026-02-10")
    assert simulate(english, *window) == simulate(cron, *window)


def test_bad_arguments():
    start = datetime(2026, 1, 1, tzinfo=UTC)
    good = {"scheduler": "kubernetes", "zone": "UTC", "start": start, "end": start}
    for bad in (
        {"scheduler": "k9s"},
        {"zone": "../../etc/passwd"},
        {"start": datetime(2026, 1, 1)},
        {"end": start - timedelta(1)},
    ):
        with pytest.raises(dstlint.UsageError):
            dstlint.simulate("0 9 * * *", **good | bad)


def test_transitions_agree_with_whenever():
    whenever.reset_tzpath([TZDATA.folder])
    for name in sorted(zone_names()):
        expected, moment = [], whenever.Instant.from_timestamp(YEAR.start).to_tz(name)
        while (following := moment.next_transition()) and following.timestamp() < YEAR.end:
            expected += [following.timestamp()] * (following.offset != moment.offset)
            moment = following
        assert [t.at for t in TZDATA.get(name).transitions(*YEAR)] == expected, name


def field(low, high):
    number = st.integers(low, high)
    span = (
        st.tuples(number, number).filter(lambda pair: pair[0] < pair[1]).map("{0[0]}-{0[1]}".format)
    )
    lists = st.lists(number.map(str) | span, min_size=1, max_size=3).map(",".join)
    return lists | st.just("*") | st.integers(2, high).map("*/{}".format)


DAY_FIELDS = st.builds("{} {} *".format, field(1, 28), field(1, 12)) | field(0, 6).map(
    "* * {}".format
)
PLAIN_CRON = st.builds("{} {} {}".format, field(0, 59), field(0, 23), DAY_FIELDS)


@given(
    PLAIN_CRON,
    st.sampled_from(["debian-cron", "cronie", "kubernetes", "sidekiq-cron", "celery", "nomad"]),
)
def test_plain_expressions_agree_with_croniter(expression, scheduler):
    oracle = croniter(expression, datetime(2026, 1, 1))
    expected = [oracle.get_next(datetime).replace(tzinfo=UTC) for _ in range(6)]
    start, end = datetime(2026, 1, 1, 0, 0, 1, tzinfo=UTC), expected[-1] + timedelta(seconds=1)
    assert (
        dstlint.simulate(expression, scheduler=scheduler, zone="UTC", start=start, end=end).runs
        == expected
    )


@given(PLAIN_CRON, st.sampled_from(["America/New_York", "Europe/Berlin", "Australia/Adelaide"]))
def test_robfig_search_equals_its_short_rule_at_ordinary_changes(expression, name):
    zone, calendar = TZDATA.get(name), grammars.robfig(expression)
    searched = [robfig.night(calendar, zone, transition) for transition in zone.transitions(*YEAR)]
    assert [night for night in searched if night.slots] == Plan(
        calendar, SCHEDULERS["kubernetes"], zone
    ).nights(YEAR)


@given(
    PLAIN_CRON, st.sampled_from(["kubernetes", "debian-cron", "supercronic", "airflow"]), st.data()
)
def test_splitting_a_window_changes_no_run(expression, name, data):
    zone = TZDATA.get(
        data.draw(st.sampled_from(["America/Santiago", "Australia/Lord_Howe", "Europe/London"]))
    )
    at = data.draw(st.sampled_from(zone.transitions(*YEAR))).at
    plan = Plan(SCHEDULERS[name].grammar(expression), SCHEDULERS[name], zone)
    start, cut, end = at - 30_000, at + data.draw(st.integers(-8000, 8000)), at + 30_000
    assert plan.runs(Window(start, cut)) + plan.runs(Window(cut, end)) == plan.runs(
        Window(start, end)
    )


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
@pytest.mark.parametrize(
    "name",
    [
        "America/New_York",
        "Europe/Berlin",
        "Europe/Dublin",
        "America/Santiago",
        "Africa/Cairo",
        "Pacific/Chatham",
        "Australia/Lord_Howe",
    ],
)
def test_systemd_against_the_real_one(name):
    rng, zone = random.Random(name), TZDATA.get(name)
    certain = 0
    for transition in zone.transitions(*YEAR) * 15:
        hour = rng.choice(
            ["*", "0/2", "1/3", "0..4", "1,2,3", "23", "0", "1", "2", "3", "9", "1,14"]
        )
        minute = rng.choice(["00", "30", "50", "0/20", "15,45", "10..40/15"])
        expression = f"{rng.choice(['', '', 'Sun ', 'Fri..Sat ', '*-*~1..28 '])}{hour}:{minute}"
        start, end = (to_datetime(transition.at + hours * 3600) for hours in (-5, 20))
        model = dstlint.simulate(expression, scheduler="systemd", zone=name, start=start, end=end)
        real = subprocess.run(
            [
                "systemd-analyze",
                "calendar",
                "--iterations=90",
                f"--base-time=@{transition.at - 5 * 3600 - 1}",
                expression,
            ],
            env={**os.environ, "TZ": name, "TZDIR": TZDATA.folder, "LC_ALL": "C"},
            capture_output=True,
            text=True,
            check=False,
        )
        runs = [
            datetime.fromisoformat(f"{run}Z")
            for run in re.findall(r"UTC\): \w+ (.*) UTC", real.stdout)
        ]
        if model.certain:
            certain += 1
            assert (real.stderr, model.runs) == ("", [run for run in runs if run < end]), expression
    assert certain >= 10


def test_fugit_reads_an_offset_as_east():
    start = datetime(2026, 1, 5, tzinfo=UTC)
    end = start + timedelta(days=1)
    result = dstlint.simulate(
        "0 9 * * * +03:00", scheduler="sidekiq-cron", zone="UTC", start=start, end=end
    )
    assert [run.hour for run in result.runs] == [6]


@pytest.mark.parametrize(("minutes", "certain"), [("0-4", True), ("0-5", False)])
def test_the_minute_of_a_long_catch_up_is_uncertain(minutes, certain):
    start = datetime(2026, 3, 8, tzinfo=UTC)
    end = start + timedelta(days=1)
    result = dstlint.simulate(
        f"{minutes} 2 * * *", scheduler="debian-cron", zone="America/New_York", start=start, end=end
    )
    assert result.certain is certain
