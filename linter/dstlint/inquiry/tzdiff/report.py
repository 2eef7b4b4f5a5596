"""What `dstlint tzdiff` prints."""

from dstlint.inquiry.targets import label
from dstlint.inquiry.tzdiff.differences import Period, TzDiff
from dstlint.reports.escaping import printable
from dstlint.reports.json_report import document, schedule_entry
from dstlint.reports.moments import moment_entry
from dstlint.reports.summary import count, unread_remark
from dstlint.times.showing import (
    iso_instant,
    iso_wall,
    show_clock,
    show_date,
    show_duration,
    show_run,
)
from dstlint.times.units import Instant, wall_of
from dstlint.times.zones import TZDATA, UTC, Zone


def render(diff: TzDiff, form: str) -> str:
    report, other, differences, hashes = diff
    if form == "json":
        return document(
            {
                "against": {"folder": other.folder, "tzdata": other.version},
                "zones": [
                    {"zone": name, "sha256": ours, "against_sha256": theirs}
                    for name, (ours, theirs) in hashes.items()
                ],
                "differences": [
                    {
                        **schedule_entry(job),
                        "zone_is_missing": not periods,
                        "periods": [
                            _period_entry(period, TZDATA.require(name), other.get(name) or UTC)
                            for period in periods
                        ],
                    }
                    for job, name, periods in differences
                ],
                "not_checked": [schedule_entry(job) for job in report.unchecked],
                "unread_files": list(map(report.root.label, report.unread_files)),
                "errors": report.errors,
            }
        )
    lines = [
        f"ours: tzdata {TZDATA.version}",
        f"theirs: tzdata {other.version} in {other.folder}",
        "",
    ]
    for job, name, periods in differences:
        lines.append(f"{label(job)} ({job.title}, {name})")
        described = (
            _period(period, TZDATA.require(name), other.get(name) or UTC) for period in periods
        )
        lines += [line for pair in described for line in pair] or [f"  theirs has no {name}"]
        lines.append("")
    for name in dict.fromkeys(difference.zone for difference in differences):
        lines += [
            f"{name} sha256",
            f"  ours:   {hashes[name][0]}",
            f"  theirs: {hashes[name][1] or 'no file'}",
            "",
        ]
    unread = unread_remark(len(report.unread_files))
    same = len(report.schedules) - len(differences) - len(report.unchecked)
    lines.append(
        f"{count(len(report.schedules), 'schedule')}: {len(differences)} with different runs,"
        f" {max(same, 0)} the same, {len(report.unchecked)} not checked{unread}"
    )
    return "\n".join([*map(printable, lines), ""])


def _period(period: Period, ours: Zone, theirs: Zone) -> tuple[str, str]:
    def runs(instants: tuple[Instant, ...], zone: Zone) -> str:
        return (
            " and ".join(show_run(run, zone.offset_at(run)) for run in instants) or "no certain run"
        )

    lag = period.our_offset - period.their_offset
    start, end = (show_date(wall_of(edge, period.our_offset)) for edge in period.window)
    return (
        f"  {start} to {end}:"
        f" theirs runs {show_duration(abs(lag))} {'later' if lag > 0 else 'earlier'}",
        f"    {show_date(period.wall)} {show_clock(period.wall)}:"
        f" ours {runs(period.ours, ours)}, theirs {runs(period.theirs, theirs)}",
    )


def _period_entry(period: Period, ours: Zone, theirs: Zone) -> dict[str, object]:
    return {
        "from": iso_instant(period.window.start),
        "to": iso_instant(period.window.end),
        "difference_seconds": period.our_offset - period.their_offset,
        "intended": iso_wall(period.wall),
        "runs": [moment_entry(run, ours) for run in period.ours],
        "against_runs": [moment_entry(run, theirs) for run in period.theirs],
    }
