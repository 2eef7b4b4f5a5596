"""Compare dstlint's inventory with what the real tools render: `agreement.py REPOSITORY...`."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from oracles import Rendered, helm, kustomize, tofu

DSTLINT = Path(sys.executable).with_name("dstlint")


def verdict(job: Rendered, place: str, schedules: list[dict[str, Any]]) -> str:
    """Among the schedules that come from the job's file, or else through the folder."""
    related = [
        schedule
        for schedule in schedules
        for paths in [[schedule["path"], *(origin["path"] for origin in schedule["origins"])]]
        if any(path.endswith(job.file) if job.file else path.startswith(place) for path in paths)
    ]
    for schedule in related:
        is_same = (schedule["expression"], schedule["enabled"]) == (job.expression, job.enabled)
        is_in_zone = schedule["zone_source"] == "any" or (
            schedule["zone"] == job.zone if job.zone else schedule["zone_source"] != "stated"
        )
        if schedule["checked"] and is_same and is_in_zone:
            return "right"
    unchecked = (s for s in related if not s["checked"])
    return (
        "not checked"
        if any(s["expression"] in (None, job.expression) for s in unchecked)
        else "wrong"
    )


def compare(top: Path) -> Counter[str]:
    report = subprocess.run((DSTLINT, "check", "--format", "json"), cwd=top, capture_output=True)
    schedules = json.loads(report.stdout)["schedules"]
    counts: Counter[str] = Counter()
    for oracle in (helm, kustomize, tofu):
        for place, jobs in oracle.renderings(top):
            counts["renderings that failed"] += jobs is None
            for job in jobs or ():
                result = verdict(job, str(place.relative_to(top)).removeprefix("."), schedules)
                counts[result] += 1
                if result != "right":
                    print(f"  {result}: {place.relative_to(top)}: {job}")
    return counts


if __name__ == "__main__":
    total: Counter[str] = Counter()
    for folder in sys.argv[1:]:
        total += (counts := compare(Path(folder).resolve()))
        print(Path(folder).name, dict(+counts), flush=True)
    print("total", dict(total))
