"""The models against what the real schedulers did."""

import gzip
import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

import dstlint

FOLDER = Path(__file__).parent / "recordings"
SCHEDULERS = {
    "cronie-cron-tz": "cronie",
    "cronie-cron-tz.dst-host": "cronie",
    "robfig": "kubernetes",
    "fugit": "solid-queue",
    "fugit-previous": "sidekiq-cron",
    "croniter-8": "croniter",
    "cron": "npm-cron",
    "laravel-app-zone": "laravel",
    "schedule": "python-schedule",
    "schedule-host-zone": "python-schedule",
}
ON_A_UTC_HOST = ("cronie-cron-tz", "laravel", "schedule")
COMPLETE_DESPITE_ERROR = ("supercronic", "pg-boss")
ORDINARY_ZONES = {"America/New_York", "Europe/Berlin", "Europe/London"}
WITH_UNMODELLED_FORMS = "croner bullmq bullmq-5 node-schedule laravel dagster hangfire".split()
instant = datetime.fromisoformat


def names(suffix):
    found = (path.name.removesuffix(suffix) for path in sorted(FOLDER.glob(f"*{suffix}")))
    return [name for name in found if not name.endswith(".syntax")]


def rows(name):
    with gzip.open(FOLDER / f"{name}.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize("name", names(".jsonl.gz"))
def test_runs_at_clock_changes(name):
    for row in rows(name):
        result = dstlint.simulate(
            row["expr"],
            scheduler=SCHEDULERS.get(name, name),
            zone=row["zone"],
            start=instant(row["from"]),
            end=instant(row["to"]),
            host_zone=row.get("host_zone", "UTC" if name in ON_A_UTC_HOST else None),
        )
        if "error" in row and name not in COMPLETE_DESPITE_ERROR:
            assert not result.certain, row
        elif result.certain:
            assert result.runs == [instant(run) for run in row["fires"]], row
        else:
            assert name not in ("debian-cron", "cronie", "busybox", "robfig"), row
            assert row["zone"] not in ORDINARY_ZONES, row


@pytest.mark.parametrize("name", names(".syntax.jsonl.gz"))
def test_grammar(name):
    scored = [row for row in rows(f"{name}.syntax") if not row.get("unscored")]
    uncertain = 0
    for row in scored:
        expected = [instant(run) for run in row.get("next", [])]
        start = instant(row.get("after", "2026-01-01T00:00:00Z")) + timedelta(seconds=1)
        end = expected[-1] + timedelta(seconds=1) if expected else start + timedelta(days=400)
        options = {
            "scheduler": SCHEDULERS.get(name, name),
            "zone": "UTC",
            "start": start,
            "end": end,
        }
        try:
            result = dstlint.simulate(row["expr"], **options)
        except dstlint.InvalidSchedule:
            assert not row["valid"], row
        else:
            assert not result.certain or (row["valid"] and result.runs == expected), row
            uncertain += not result.certain
    assert uncertain <= len(scored) * 0.2 * (name in WITH_UNMODELLED_FORMS)


@pytest.mark.parametrize("name", ["robfig", "fugit", "debian-cron", "systemd", "spring"])
def test_what_a_scheduler_accepts_by_accident_is_not_called_invalid(name):
    start = instant("2026-01-01T00:00:00Z")
    accepted, refused = [], []
    for row in rows(f"{name}.syntax"):
        is_plain = (
            len(row["expr"].split()) in (5, 6 if name == "spring" else 5) or name == "systemd"
        )
        if row.get("unscored") and row["valid"] and is_plain:
            scheduler = SCHEDULERS.get(name, name)
            try:
                dstlint.simulate(
                    row["expr"], scheduler=scheduler, zone="UTC", start=start, end=start
                )
            except dstlint.InvalidSchedule:
                refused.append(row["expr"])
            else:
                accepted.append(row["expr"])
    assert accepted
    assert refused == []
