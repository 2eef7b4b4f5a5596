import json
import shutil
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases").glob("*/case.json"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.parent.name)
def test_case(project, path):
    case = json.loads(path.read_text())
    shutil.copytree(
        path.parent, project.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("case.json")
    )
    result = project.run(
        "check", "--format", "json", "--now", case.get("now", "2026-01-01"), *case.get("args", [])
    )
    loud = [finding for finding in result.json["findings"] if finding["level"] != "note"]

    schedules = result.json["schedules"]
    assert schedules or case.get("may_be_empty")
    assert loud or not case.get("fails")
    assert not case.get("all_checked") or all(schedule["checked"] for schedule in schedules)
    assert result.status == bool(loud)
    rest = list(loud)
    for expected in case["expect"]:
        matching = [finding for finding in rest if expected.items() <= finding.items()]
        assert matching, expected
        rest.remove(matching[0])
    assert [
        finding["rule"] for finding in rest if finding["rule"] not in case.get("allow", [])
    ] == []
    due = set(case.get("instants", []))
    events = [set(event["instants"]) for finding in loud for event in finding["events"]]
    assert set().union(*(instants for instants in events if instants & due)) == due

    diff = project.run("fix", "--now", case.get("now", "2026-01-01"), *case.get("args", [])).out
    assert not (diff and case.get("fix_leaves"))
    assert "fix_never_writes" not in case or case["fix_never_writes"] not in diff
