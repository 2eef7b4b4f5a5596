"""What `dstlint diagnose` prints: three questions in order, and a verdict."""

from collections import Counter

from dstlint.analysis.occurrences import Occurrence
from dstlint.inquiry.diagnose.diagnosis import Diagnosis, Observation
from dstlint.inquiry.diagnose.lineup import Lineup
from dstlint.inquiry.preview.report import run_entry
from dstlint.inquiry.targets import label
from dstlint.reports.escaping import printable
from dstlint.reports.json_report import document, schedule_entry
from dstlint.reports.moments import moment_entry, show_moment
from dstlint.reports.summary import count
from dstlint.times.showing import iso_wall, show_clock, show_date
from dstlint.times.zones import TZDATA, Zone

_HOW_OFTEN = ("did not exist", "happened once", "happened twice")


_LISTED = 20


def render_lineup(lineup: Lineup, form: str) -> str:
    fits, others, untested = lineup
    if form == "json":
        skipped = [{**schedule_entry(job), "cause": cause} for job, cause in untested]
        return document({"fits": list(map(_entry, fits)), "others": others, "not_tested": skipped})
    lines = [
        f"{len(fits)} of {count(len(fits) + others, 'tested job')} fit{'s' * (len(fits) == 1)}"
    ]
    for found in fits[:_LISTED]:
        zone = found.plan.zone
        facts = [_observation(seen, zone) for seen in found.observations]
        facts = facts or [_choice(run, zone) for run in found.scheduled if run.instant is None][:3]
        lines += ["", *_heading(found), *(f"   {fact}" for fact in facts), *_closing(found)]
    lines += ["", f"and {len(fits) - _LISTED} more, which --format json lists"] * (
        len(fits) > _LISTED
    )
    causes = Counter(cause for _, cause in untested)
    lines += ["", f"{count(len(untested), 'job')} could not be tested:"] * bool(untested)
    lines += (f"   {number} {cause}" for cause, number in causes.most_common(_LISTED))
    return "\n".join(map(printable, [*lines, f"tzdata {TZDATA.version}", ""]))


def _entry(diagnosis: Diagnosis) -> dict[str, object]:
    zone = diagnosis.plan.zone
    walls = {run.wall: zone.readings(run.wall) for run in diagnosis.scheduled}
    return {
        "schedule": schedule_entry(diagnosis.job),
        "local_times": [
            {
                "intended": iso_wall(wall),
                "occurs": len(found),
                "readings": [moment_entry(r, zone) for r in found],
            }
            for wall, found in walls.items()
        ],
        "scheduled": [run_entry(run, zone) for run in diagnosis.scheduled],
        "observed": [_observation_entry(seen, zone) for seen in diagnosis.observations],
        "read_in": diagnosis.read_in and diagnosis.read_in.name,
        "verdict": diagnosis.verdict,
        "explanations": [{"kind": e.kind, "message": e.words} for e in diagnosis.explanations],
        "certain": diagnosis.certain,
        "next": diagnosis.next_step,
    }


def _heading(diagnosis: Diagnosis) -> list[str]:
    job = diagnosis.job
    notes = [f"assuming {assumption}" for assumption in job.assumptions]
    notes += ["the job is disabled"] * (not job.schedule.enabled)
    if diagnosis.read_in:
        notes.append(f"a time without an offset is read in {diagnosis.read_in.name}")
    return [
        f"{label(job)} ({job.title}, {diagnosis.plan.zone.name})",
        *(f"note: {n}" for n in notes),
    ]


def _closing(diagnosis: Diagnosis) -> list[str]:
    doubt = " (probably: the evidence does not settle what this scheduler does)"
    return [
        f"Verdict: {diagnosis.verdict}{doubt * (not diagnosis.certain)}",
        *(f"Fits: {explanation.words}" for explanation in diagnosis.explanations),
        f"Next: {diagnosis.next_step}",
    ]


def render(diagnosis: Diagnosis, form: str) -> str:
    if form == "json":
        return document(_entry(diagnosis))
    zone, scheduled, observations = diagnosis.plan.zone, diagnosis.scheduled, diagnosis.observations
    walls = {run.wall: zone.readings(run.wall) for run in scheduled}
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
    lines = _heading(diagnosis)
    for question, answer in answers.items():
        lines += ["", question, *(f"   {line}" for line in answer)]
    lines += ["", *_closing(diagnosis), f"tzdata {TZDATA.version}", ""]
    return "\n".join(map(printable, lines))


def _choice(run: Occurrence, zone: Zone) -> str:
    if run.instant is None:
        return f"none for {show_clock(run.wall)}: {run.outcome}"
    return f"{show_moment(run.instant, zone)}: {run.outcome}"


def _observation(seen: Observation, zone: Zone) -> str:
    return (
        f"{show_moment(seen.readings[0], zone) if len(seen.readings) == 1 else seen.stamp.given}:"
        f" {seen.status}"
    )


def _observation_entry(seen: Observation, zone: Zone) -> dict[str, object]:
    return {
        "given": seen.stamp.given,
        "readings": [moment_entry(reading, zone) for reading in seen.readings],
        "status": seen.status,
        "delay_seconds": seen.readings[0] - seen.run.due if seen.run else None,
    }
