"""What `dstlint diagnose` prints: three questions in order, and a verdict."""

from dstlint.analysis.occurrences import Occurrence
from dstlint.inquiry.diagnose.diagnosis import Diagnosis, Observation
from dstlint.inquiry.preview.report import run_entry
from dstlint.inquiry.targets import label
from dstlint.reports.escaping import printable
from dstlint.reports.json_report import document, schedule_entry
from dstlint.reports.moments import moment_entry, show_moment
from dstlint.times.showing import iso_wall, show_clock, show_date
from dstlint.times.zones import TZDATA, Zone

_HOW_OFTEN = ("did not exist", "happened once", "happened twice")


def render(diagnosis: Diagnosis, form: str) -> str:
    job, plan, scheduled, observations, verdict, certain = diagnosis
    zone = plan.zone
    walls = {run.wall: zone.readings(run.wall) for run in scheduled}
    if form == "json":
        return document(
            {
                "schedule": schedule_entry(job),
                "local_times": [
                    {
                        "intended": iso_wall(wall),
                        "occurs": len(found),
                        "readings": [moment_entry(r, zone) for r in found],
                    }
                    for wall, found in walls.items()
                ],
                "scheduled": [run_entry(run, zone) for run in scheduled],
                "observed": [_observation_entry(seen, zone) for seen in observations],
                "verdict": verdict,
                "certain": certain,
                "next": diagnosis.next_step,
            }
        )
    existence = [
        f"{show_date(w)} {show_clock(w)} {_HOW_OFTEN[len(found)]} in {zone.name}"
        for w, found in walls.items()
    ]
    answers = {
        "1. Did the local time exist?": existence or ["no run was due"],
        "2. Which instants did the scheduler choose?": [_choice(run, zone) for run in scheduled]
        or ["none"],
        "3. Was each observed run on time?": [_observation(seen, zone) for seen in observations]
        or ["none was observed"],
    }
    lines = [f"{label(job)} ({job.title}, {zone.name})"]
    lines += [f"note: assuming {assumption}" for assumption in job.assumptions]
    if not job.schedule.enabled:
        lines.append("note: the job is disabled")
    for question, answer in answers.items():
        lines += ["", question, *(f"   {line}" for line in answer)]
    doubt = "" if certain else " (probably: the evidence does not settle what this scheduler does)"
    lines += [
        "",
        f"Verdict: {verdict}{doubt}",
        f"Next: {diagnosis.next_step}",
        f"tzdata {TZDATA.version}",
        "",
    ]
    return "\n".join(map(printable, lines))


def _choice(run: Occurrence, zone: Zone) -> str:
    if run.instant is None:
        return f"none for {show_clock(run.wall)}: {run.outcome}"
    return f"{show_moment(run.instant, zone)}: {run.outcome}"


def _observation(seen: Observation, zone: Zone) -> str:
    return (
        f"{show_moment(seen.readings[0], zone) if len(seen.readings) == 1 else seen.given}:"
        f" {seen.status}"
    )


def _observation_entry(seen: Observation, zone: Zone) -> dict[str, object]:
    return {
        "given": seen.given,
        "readings": [moment_entry(reading, zone) for reading in seen.readings],
        "status": seen.status,
        "delay_seconds": seen.readings[0] - seen.run.due if seen.run else None,
    }
